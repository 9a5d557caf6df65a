/* What the files of `sim` share. */
#pragma once

#include "sim/engines/engine.h"
#include "sim/probe.h"

/* The values of a run's own signals, kept while the engines stand still. */
typedef struct Reading {
    size_t run;
    uint64_t tick;
    double t;
    double *values;
    bool exact;   /* of rates: they are the model's own, and not differences */
    size_t known; /* of values: how many of the first have been found */
} Reading;

enum { READING_COUNT = 8 };

/* A pose, kept likewise, since each of many points may ask for it. */
typedef struct KeptPose {
    Pose pose;
    size_t run;
    uint64_t tick;
    double t;
    PoseDetail detail;
} KeptPose;

/* Doubles of working memory: for a record or a state, for a model's signals, and for scratch. */
typedef struct Workspace {
    size_t record, values, scratch;
} Workspace;

enum {
    STENCIL = 4,     /* states about an instant, from which a rate is found */
    ENERGY_PARTS = 3 /* kinetic, potential and work: they follow the signals, among the rates */
};

typedef struct ScenePoint ScenePoint;
typedef struct Measure Measure;

struct Sim {
    double time;
    uint64_t tick; /* counts the engines' moves */
    Run *runs;
    size_t run_count;
    bool prepared; /* `dt: auto` has been settled */

    Engine **engines;
    size_t engine_count;
    Pool *pool;
    unsigned cpu;
    double effort;     /* numbers stepped for each simulated second, roughly */
    bool fixed_steps;  /* every run has a dt, and no event to cut a step short */
    bool adaptive;     /* some run chooses its own steps, which `effort` cannot foresee */
    bool in_step;      /* all the runs are stepped with one dt */
    double unreported; /* effort times seconds, since sim_travel last reported */

    /* One block, which sim_reserve sizes. */
    Workspace sizes;
    double *scratches; /* one for each of the pool's workers; readers use the first */
    double *spares[2]; /* each holds a state or a record, and they lie in a row */
    double *stencils;  /* two of STENCIL states, then a slope */
    double *samples;   /* the values at each state of a stencil */
    Reading readings[READING_COUNT], rates[2];
    double *inputs; /* of the probe being read */
    size_t input_capacity;
    KeptPose pose, glimpse; /* for sim_pose and for sim_point_at */

    /* A fork has runs and engines of its own, and takes all that follows from the whole sim. */
    Sim *whole; /* itself, if it is not a fork */
    SignalTable table;
    ProbeList columns;
    const ScenePoint *points;
    size_t point_count;
    Measure *measures;
    ProbeList measure_columns;
    size_t measure_count;
    bool reads_lyapunov, warned_of_saturation;

    Arena arena;        /* what lasts as long as the sim */
    Arena engine_arena; /* what sim_build_engines makes */
};

/* build.c */

/* NaN where there is no fixed step yet. */
double given_step(const SimRun *spec);
/* Makes the run's model for a step of dt, and checks it against the integrator. `earlier` is as in
 * ModelSetup, but may be of any class. */
bool run_build_model(Run *run, double dt, const Model *earlier, Arena *arena, Diag *diag);
/* Needs the sim's workspace to have been sized for the model. */
void run_set_energy_scales(Sim *sim, Run *run);
void workspace_widen(Workspace *sizes, const Model *model);
/* Grows the workspace to at least these sizes. False if memory is short. */
bool sim_reserve(Sim *sim, Workspace sizes);
/* Makes all that depends on the models and their steps, and rewinds. */
bool sim_build_engines(Sim *sim, Diag *diag);

/* fork.c */

/* With space for that many runs, but none yet, and no pool. NULL if memory is short. */
Sim *sim_fork(Sim *whole, size_t capacity);
/* How many runs fork_gather may need for these probes. */
size_t fork_capacity(const Probe *const *probes, size_t count);
/* Gives a fork `run`, then the other runs that reading these probes of it needs. */
void fork_gather(Sim *fork, const Run *run, const Probe *const *probes, size_t count);
/* The place in `sim` of a run of the whole sim. */
size_t sim_place_of(const Sim *sim, size_t index);

/* The functions below take a time within the run's last step. */

/* sim.c */

/* The time that the run's model is given: its state holds once it has stopped or failed. */
static inline double run_time(const Run *run, double t) {
    return run->failure.cause ? run->failure.t : t < run->stop_time ? t : run->stop_time;
}

/* It may be built in `spare`. */
const double *run_state(Sim *sim, const Run *run, double t, double *spare);
/* The run's record if a step ends at t and the model can read one; otherwise NULL. */
const double *run_record(Sim *sim, const Run *run, double t);

/* signals/ */

bool run_has_signal(const Run *run, size_t signal);
bool any_run_has(const Sim *sim, size_t signal);
/* The place among the model's values of the highest rate of a signal, up to *order, that the model
 * has; *order becomes what remains. NO_PLACE if the signal is not the model's own. */
uint32_t run_signal_place(const Run *run, size_t signal, unsigned *order);
/* A signal, or its rate of that order. A run that has failed gives its last good values. */
double run_signal(Sim *sim, size_t run, size_t signal, unsigned order, double t);
/* The first or second rates of the model's values; with `of_energy`, then of its ENERGY_PARTS. */
const double *run_rates(Sim *sim, size_t run, unsigned order, bool of_energy, double t);
/* Of the run's separation from its reference. */
double separation_rate(Sim *sim, const Run *run, unsigned order, double t);
/* The distance between two states of a model, with its angles folded; `b` may be NULL for zeros. */
double phase_distance(const Model *model, const double *a, const double *b);

/* Lists the signals and checks the scene's names against them. */
bool sim_list_signals(Sim *sim, Diag *diag);
/* Compiles the scene's signals, and lists the usual columns. */
bool sim_list_columns(Sim *sim, Diag *diag);

/* With space for that many, but none yet. False if memory is short. */
bool probe_list_allocate(ProbeList *columns, size_t most, Arena *arena);
/* False, adding nothing, if the probe is NULL. */
bool probe_list_add(ProbeList *columns, const char *name, const Probe *probe);

/* Compiles the scene's points, and gives each run its figure. */
bool sim_add_points(Sim *sim, Diag *diag);
/* After its model is made again. False if memory is short. */
bool run_build_figure(Sim *sim, Run *run);
/* Fills in the scene's points, after the model's. */
void pose_scene_points(Sim *sim, size_t run, double t, PoseDetail detail, Pose *pose);

/* measures/ */

bool sim_compile_measures(Sim *sim, Diag *diag);
/* Takes every run's measures. False on failure, or with nothing in diag if cancelled. */
bool sim_take_measures(Sim *sim, double duration, const ProgressCallback *on_progress, Diag *diag);

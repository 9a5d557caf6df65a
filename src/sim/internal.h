/* What the files of `sim` share. */
#pragma once

#include "sim/engines/engine.h"

/* The signals that no model supplies. They are the first of a sim's families. */
typedef enum Common {
    SIGNAL_T,
    SIGNAL_KINETIC,
    SIGNAL_POTENTIAL,
    SIGNAL_ENERGY,
    SIGNAL_WORK,
    SIGNAL_DRIFT,
    SIGNAL_SEPARATION,
    SIGNAL_LYAPUNOV,
    COMMON_COUNT
} Common;

/* One signal: a family, and a place in it from 0. */
typedef struct Signal {
    size_t family, index;
} Signal;

typedef struct SignalColumn {
    const char *name;
    Signal signal;
} SignalColumn;

/* For each of the sim's families, where a run's first value lies and how many it has. */
struct SignalLayout {
    size_t place, count;
};

/* A run's own signals, kept while the clock stands still. */
typedef struct Reading {
    size_t run;
    uint64_t tick;
    double *values;
} Reading;

enum { READING_COUNT = 8 };

/* A pose, kept while the clock stands still, since each of many points may ask for it. */
typedef struct KeptPose {
    Pose pose;
    size_t run;
    uint64_t tick;
    double t;
    PoseDetail detail;
} KeptPose;

struct Sim {
    double time;
    uint64_t tick; /* counts the clock's moves */
    Run *runs;
    size_t run_count;
    bool prepared; /* `dt: auto` has been settled */

    Engine **engines;
    size_t engine_count;
    Pool *pool;
    unsigned cpu;
    double effort;       /* numbers stepped for each simulated second, roughly */
    bool adaptive;       /* some run chooses its own steps, which `effort` cannot foresee */
    bool in_step;        /* all the runs are stepped with one dt */
    double unreported;   /* effort times seconds, since sim_travel last reported */
    double *scratches;   /* one for each of the pool's workers; readers use the first */
    size_t scratch_size; /* in doubles */

    KeptPose pose, glimpse; /* for sim_pose and for sim_point_at */
    double *spares[2];      /* each holds a state or a record, and they lie in a row */
    Reading readings[READING_COUNT];

    SignalInfo *families; /* the union of the runs', each with the largest count */
    size_t family_count;
    SignalColumn *columns;
    size_t column_count;

    Arena arena;        /* what lasts as long as the sim */
    Arena engine_arena; /* what sim_build_engines makes */
};

/* Makes the run's model for a step of dt, and checks it against the integrator. */
bool sim_build_model(Sim *sim, Run *run, double dt, Diag *diag);
/* Makes all that depends on the models and their steps, and rewinds. */
bool sim_build_engines(Sim *sim, Diag *diag);
/* Lists the families and the columns. False if memory is short. */
bool sim_list_signals(Sim *sim);

/* The state at a time within the run's last step. It may be built in `spare`. */
const double *run_state(Sim *sim, const Run *run, double t, double *spare);
/* The run's record if a step ends at t and the model can read one; otherwise NULL. */
const double *run_record(Sim *sim, const Run *run, double t);
bool run_has_signal(const Run *run, Signal signal);
double run_signal(Sim *sim, size_t run, Signal signal);
/* The distance between two states of a model, with its angles folded. */
double phase_distance(const Model *model, const double *a, const double *b);

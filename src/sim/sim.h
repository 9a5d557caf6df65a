/* The runs of one clip, on one clock. It only moves forward, or back to the start.
 *
 * Steps never land on the times asked for: each run steps until it has passed the clock, and
 * what is read is interpolated within that last step. So the motion depends on the system and
 * the integrator alone. At the very time of a step or an event, a reader sees what follows it: the
 * torque about to be held, the velocity after the impact. */
#pragma once

#include "base/pool.h"
#include "base/state_copy.h"
#include "model/definitions.h"
#include "model/model.h"

typedef struct Sim Sim;

enum {
    SIM_STEP_LIMIT = 1000000000, /* of one run */
    SIM_STATE_LIMIT = 5000000,   /* numbers in the states of all the runs */
    SIM_MODEL_MEGABYTES = 1024   /* of all the runs' models, with their wires */
};
#define SIM_EFFORT_LIMIT 1e13 /* steps times the size of the state, summed over the runs */

typedef struct SimRun {
    Variant system;
    const IntegratorSpec *integrator;
    size_t reference;               /* the run that its separation is measured from, or NO_INDEX */
    const Symbols *symbols;         /* NULL if it has no names of the user's */
    const Definitions *definitions; /* the same for every run; may be NULL */
} SimRun;

/* Builds the models and checks them against their integrators, without simulating. The specs and
 * the pool must outlive it. NULL on failure. */
Sim *sim_create(const SimRun *runs, size_t count, Pool *pool, unsigned cpu, Diag *diag);
void sim_destroy(Sim *sim);

/* Refuses a duration (NaN for auto) that is beyond the limit on steps. Does not simulate. */
bool sim_check_duration(const Sim *sim, double duration, Location where, Diag *diag);
/* Settles `dt: auto`, with a note, a duration of NaN, and the measures. Call it once, before the
 * clock moves. False on failure, or with nothing in diag if cancelled. */
bool sim_prepare(Sim *sim, double *duration, const ProgressCallback *on_progress, Diag *diag);

size_t sim_run_count(const Sim *sim);
const Model *sim_model(const Sim *sim, size_t run);
/* The model's figure, with the scene's own points after the model's. */
const Figure *sim_figure(const Sim *sim, size_t run);
/* The run's fixed step, once prepared; NaN if its steps are adaptive. */
double sim_step(const Sim *sim, size_t run);
double sim_time(const Sim *sim);
void sim_rewind(Sim *sim);
/* Saves or restores the clock and all that its future depends on, in a prepared sim. */
void sim_copy_state(Sim *sim, StateCopy *copy);
/* Moves the clock forward to t. Takes as long as its steps do. */
void sim_seek(Sim *sim, double t);
/* The same, for a move that may be long. After every so much stepping, counted across calls, it
 * reports the clock as a share of `whole`. False if cancelled. */
bool sim_travel(Sim *sim, double t, double whole, const ProgressCallback *on_progress);
/* The earliest time after the clock at which any run's step ends; infinite if all have failed.
 * Seeking from one of these to the next visits every step, with nothing interpolated. */
double sim_next_step(Sim *sim);
/* The same if all the runs have one dt. Otherwise, the last such time within the shortest step from
 * the clock: every run is then seen about once a step or more, in far fewer moves. */
double sim_next_tick(Sim *sim);
/* Whether the runs' steps differ, but are all fixed, with no event to cut one short. */
bool sim_is_staggered(const Sim *sim);

/* The run at the clock. Valid until the next call to sim_pose or the clock moves. */
const Pose *sim_pose(Sim *sim, size_t run, PoseDetail detail);
/* The state at the clock, valid until the next call on this sim. */
const double *sim_state(Sim *sim, size_t run);

/* The model's `drag`, from the state at the clock. */
bool sim_drag(Sim *sim, size_t run, size_t point, Vec2 target, Buffer *settings);

/* The step that reached the clock: from < clock <= to; both 0 at the start. For a run that has
 * failed, the time since. */
typedef struct StepSpan {
    double from, to;
} StepSpan;

StepSpan sim_step_span(const Sim *sim, size_t run);
/* Whether the clock is at one of a run's samples: a row of its table, or else the end of a step. */
bool sim_is_sample(const Sim *sim, size_t run);
/* Where a point is at a time within that step. */
Vec2 sim_point_at(Sim *sim, size_t run, size_t point, double t);

/* A run that blows up, or whose solve does not converge, freezes in its last good state, and its
 * signals are undefined from then on. */
typedef struct RunFailure {
    double t;
    const char *cause;       /* a phrase: "the state is no longer finite" */
    const ModelFault *fault; /* the rest of what the model said, if it is the model's cause */
} RunFailure;

/* NULL if the run has not failed by the clock. */
const RunFailure *sim_failure(const Sim *sim, size_t run);
/* Records a run's failure as the render's: its time, its cause and what to try. Returns false. */
bool sim_report_failure(const Sim *sim, size_t run, Diag *diag);

/* The largest |drift| that any run that has not failed has shown, since creation; NaN if none has
 * energy. */
double sim_largest_drift(Sim *sim);
/* The same for one run; NaN if it has ever failed, or has no energy. */
double sim_run_drift(const Sim *sim, size_t run);
/* With the clock at the end: warns of runs that failed, of a step too large, suggesting one, and of
 * what models review. */
void sim_review(Sim *sim, Diag *diag);
/* Lines of facts for `marey check`. */
void sim_describe(const Sim *sim, Buffer *out);

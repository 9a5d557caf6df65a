/* Measuring many runs, each by itself and as fast as it can go.
 *
 * A job is a list of runs and of the times at which to report on each. Workers take runs from it in
 * turn. A task is one run being measured: it is shown each step, wherever that step was taken. */
#pragma once

#include "sim/cells.h"
#include "sim/measures/reducer.h"
#include "sim/signals/inputs.h"

#include <stdatomic.h>

typedef struct MeasureJob {
    Sim *sim;
    CellJob cells;           /* without `vary`, the runs are the sim's own */
    const Run *const *order; /* in which to take the sim's own */
    const ProgressCallback *on_progress;

    const Measure *measures[MEASURE_LIMIT]; /* those that the probes name */
    size_t measure_count;
    const Probe **formulas; /* the job's probes, and those measures' */
    size_t formula_count;
    bool steady;     /* the probes read no signal */
    bool needs_twin; /* for `lyapunov` */
    bool reads_time;

    atomic_size_t taken, finished;
    atomic_bool cancelled;
} MeasureJob;

/* A twin starts very near its run, and is brought back near it every so often. */
typedef struct TwinState {
    double growth;   /* the logarithm of how much their distance grew before the last time */
    double distance; /* just after it */
    double due;      /* the number of the step that ends at the next time */
} TwinState;

typedef struct MeasureTask {
    const MeasureJob *job;
    Sim *fork;
    size_t cell;
    size_t run, twin; /* in the fork; the twin is NO_INDEX if there is none */
    size_t reported;  /* of the job's times */
    TwinState twin_state;
    Reducer *reducers; /* one for each of the job's measures */
    double *results;   /* one for each of the sim's */
} MeasureTask;

/* Gives it its arrays. False if memory is short. */
bool task_allocate(MeasureTask *task, const MeasureJob *job, Sim *fork, Arena *arena);
/* Whether `lyapunov` can be measured on the run. */
bool can_have_twin(const Run *run);

/* Each of these three is true if the task has then reported for the last time. */

/* With its runs at their start. */
bool task_start(MeasureTask *task);
/* After a step. `values` may hold each measure's formula at t, `stride` apart. */
bool task_step(MeasureTask *task, double start, double t, const double *values, size_t stride);
/* If all of its measures are settled, reports for all the times that remain. */
bool task_finish_early(MeasureTask *task);

/* Reports for the times that remain, after one of its runs has failed. */
void task_fail(MeasureTask *task);
/* The first time at which it must be shown a step, whatever the values. */
double task_due(const MeasureTask *task);

/* What one thread needs. */
typedef struct MeasureWorker {
    MeasureJob *job;
    bool reports; /* it is the caller's thread */
    Diag diag;    /* what ends the job */
    Diag refusal; /* why the first cell that could not be made was refused */
    size_t refused;
    MeasureTask single; /* for a run that is not in a lane */
    Arena arena;
} MeasureWorker;

/* Gives the next run that could be made, allocating from `arena`. False if there is none left. */
bool worker_take(MeasureWorker *worker, Arena *arena, Run *run, size_t *cell);
/* Call it every so often. False if the job is to end. */
bool worker_goes_on(MeasureWorker *worker);
void measure_alone(MeasureWorker *worker, const Run *run, size_t cell);
/* Takes runs until none is left, and steps those that it can in a block of lanes. */
void measure_in_lanes(MeasureWorker *worker);

/* False on failure, or with nothing in diag if cancelled. */
bool measure_job_run(Sim *sim, const CellJob *cells, const Run *const *order,
                     const ProgressCallback *on_progress, Diag *diag);

/* states.c */

/* Sizes them for a job. False if memory is short. */
bool cell_states_prepare(CellStates *states, const MeasureJob *job);
/* For a task in a lane that has just made its last report. */
void cell_states_save(CellStates *states, const MeasureTask *task);
/* Puts the task's lanes where it had got to. False if it must start from 0. */
bool cell_states_restore(const CellStates *states, MeasureTask *task);

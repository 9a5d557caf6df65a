/* Formulas of measures and signals for a great many variations of one run, as a heatmap needs.
 *
 * Each cell's run is made, stepped and forgotten, so memory does not grow with their number. A
 * cell's values are those of that run alone, bit for bit. */
#pragma once

#include "sim/probe.h"

/* Where cells had got to, so that a later job for the same cells need not start again from 0. */
typedef struct CellStates CellStates;

typedef struct CellJob {
    size_t count;
    /* Turns `run`, a copy of the sim's first, into the cell's, allocating from the arena. Several
     * threads call it at once. A cell for which it fails counts as failed. */
    bool (*vary)(const void *context, size_t cell, Arena *arena, SimRun *run, Diag *diag);
    const void *context;

    const Probe *const *probes; /* each has passed cells_check */
    size_t probe_count;
    /* Rising, and within the duration. At each, a measure covers the motion so far. */
    const double *times;
    size_t time_count;

    double *values;     /* [time][cell][probe]; NaN where undefined */
    bool *failed;       /* [time][cell]: undefined because its run failed; may be NULL */
    CellStates *states; /* may be NULL */
} CellJob;

/* Refuses a formula that names another run. */
bool cells_check(const Probe *probe, Location where, Diag *diag);

/* The sim must be prepared; its clock is left alone. Cells that could not be made draw one warning.
 * False on failure, or with nothing in diag if cancelled. */
bool cells_evaluate(Sim *sim, const CellJob *job, const ProgressCallback *on_progress, Diag *diag);

/* Keeps as many of `count` cells as fit in `bytes`. The rest, and any whose last time lies beyond a
 * job's first, start again from 0. Results do not depend on it. NULL if memory is short. */
CellStates *cell_states_create(size_t count, size_t bytes);
void cell_states_destroy(CellStates *states);

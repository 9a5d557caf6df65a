/* The engine that steps runs of the same equations together, one in each lane. */
#pragma once

#include "sim/engines/engine.h"

enum { DT_ROWS = 3 };

/* What the kernels below are given: a LaneKernel's `work` points to one of these. */
typedef struct SimdWork {
    LaneWork work;
    LaneBlock block;
    const LaneClass *class;
    const Model *model; /* of the first lane */
    bool has_energy;
    double steps; /* taken so far */
    double *dts;  /* DT_ROWS rows: each lane's step, a half of it and a sixth */
    double *late; /* a row: how many steps had been taken when each lane's run began */
} SimdWork;

/* For a model with no fused kernel: one lane, by its ordinary functions. */
extern const LaneKernel single_kernel;

/* Steps LANE_BLOCK lanes by a model's LaneClass. */
typedef struct BlockKernel {
    LaneKernel kernel;
    /* Fills a row with each lane's time, and then the rows of the signals. */
    void (*signals)(SimdWork *simd, double *scratch, double *times, double *out);
    uint32_t (*outside)(const double *values, const double *low, const double *high);
} BlockKernel;

/* In vectors of 2, 4 and 8. */
extern const BlockKernel block_kernel_2, block_kernel_4, block_kernel_8;

/* Rows of scratch that a block kernel needs beyond the model's own and the stages'. */
enum { BLOCK_SCRATCH = 2 };

static inline bool can_use_lanes(const Run *run) {
    return run->model->lanes.class && !method_is_implicit(run->spec.integrator->method);
}

/* Runs that this finds equal can share a block, if each lane has its own clock. */
int simd_compare_equations(const Run *a, const Run *b);
/* Runs that this finds equal can share an engine on one clock. */
int simd_compare(const Run *a, const Run *b);
/* Takes as many of the `count` runs as suit the CPU, and says how many in `taken`. */
Engine *simd_create(Run *const *runs, size_t count, unsigned cpu, Arena *arena, size_t *taken);

/* An engine with a block of empty lanes, for runs like this one. Runs come and go, and each lane
 * has its own clock, so it is moved by the functions below and only read through its class. */
Engine *simd_create_block(const Run *like, unsigned cpu, Arena *arena);
/* Puts a run at its start. Call simd_complete before the next step or reading. */
void simd_load(Engine *engine, size_t lane, Run *run);
void simd_unload(const Run *run);
/* Gives the state at the start of the run's last step, and returns how many steps came before. */
double simd_save(const Run *run, double *y);
/* Moves a run that has just been loaded to where it was saved. */
void simd_resume(const Run *run, const double *y, double steps);
void simd_complete(Engine *engine, double *scratch);
/* Takes `count` steps, or stops after one that a run fails in. Returns how many it took, and marks
 * the lanes of runs that failed. */
uint64_t simd_step(Engine *engine, uint64_t count, double *scratch, uint32_t *failed);

/* The record of the whole block at the end of the last step. */
const double *simd_rows(const Engine *engine);
/* Fills a row with each lane's time, and a row for each value of the model's signals. */
void simd_signals(Engine *engine, double *scratch, double *times, double *out);
/* Marks the lanes whose value does not lie from `low` to `high`. */
uint32_t simd_outside(const Engine *engine, const double *values, const double *low,
                      const double *high);

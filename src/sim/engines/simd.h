/* The engine that steps runs of the same equations together, one in each lane. */
#pragma once

#include "sim/engines/engine.h"

/* What the kernels below are given: a LaneKernel's `work` points to one of these. */
typedef struct SimdWork {
    LaneWork work;
    LaneBlock block;
    const LaneClass *class;
    const Model *model; /* of the first lane */
    bool has_energy;
    double steps; /* taken so far */
    double *dts,
        *late; /* rows: each lane's step, and how many steps had been taken when it began */
} SimdWork;

/* For a model with no fused kernel: one lane, by its ordinary functions. */
extern const LaneKernel single_kernel;
/* LANE_BLOCK lanes, by its LaneClass, in vectors of 2, 4 and 8. */
extern const LaneKernel block_kernel_2, block_kernel_4, block_kernel_8;

/* Rows of scratch that a block kernel needs beyond the model's own and the stages'. */
enum { BLOCK_SCRATCH = 2 };

static inline bool can_use_lanes(const Run *run) {
    return run->model->lanes.class && !method_is_implicit(run->spec.integrator->method);
}

/* Runs that this finds equal can share an engine. */
int simd_compare(const Run *a, const Run *b);
/* Takes as many of the `count` runs as suit the CPU, and says how many in `taken`. */
Engine *simd_create(Run *const *runs, size_t count, unsigned cpu, Arena *arena, size_t *taken);

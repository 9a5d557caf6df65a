/* The pendulum's lane kernels. A file names LANE_WIDTH and LANE_KERNELS, and includes this. */
#pragma once

#include "ode/explicit.h"
#include "systems/pendulum/block.h"

_Static_assert(EXPLICIT_SCRATCH + 1 == 4, "STEP_SCRATCH holds the stepper's scratch and one stage");

typedef struct Stage {
    size_t n;
    bool damped;
    const Lane *constants;
    Lane *scratch;
} Stage;

LANE_INLINE void stage_derivative(void *context, double t, const Lane *y, Lane *dydt) {
    const Stage *stage = context;
    const Rods rods = rods_at(stage->n, stage->constants, y,
                              stage->scratch + SOLVE_SCRATCH(stage->n), stage->scratch);
    (void)t;
    rods_derivative(&rods, stage->damped, y, dydt);
}

LANE_INLINE uint64_t take_steps(size_t n, bool damped, Method method, LaneWork *work,
                                Lane *restrict scratch, uint64_t count) {
    const size_t size = STATE_SIZE(n);
    Stage stage = {n, damped, (const Lane *)work->constants, scratch};
    Lane *next = scratch + SOLVE_SCRATCH(n) + 3 * n, *monitors = (Lane *)work->monitors;
    Lane *from = (Lane *)work->from, *to = (Lane *)work->to;
    const double dt = work->dt;
    uint64_t ok = 0;
    for (; ok < count; ok++) {
        Lane *const spare = from;
        from = to, to = spare;
        explicit_step(method, stage_derivative, &stage, size, 0, dt, from + RECORD_STATE,
                      from + RECORD_STATE + size, next + size, next);
        for (size_t i = 0; i < size; i++) to[RECORD_STATE + i] = next[i];
        complete_record(n, damped, stage.constants, scratch, to);

        const Lane error = lane_abs(to[RECORD_KINETIC] + to[RECORD_POTENTIAL] -
                                    monitors[MONITOR_START_ENERGY] - to[RECORD_WORK]);
        monitors[MONITOR_WORST_ERROR] = lane_max(error, monitors[MONITOR_WORST_ERROR]);
        if (lane_beyond(error, monitors[MONITOR_ERROR_LIMIT])) break;
    }
    work->from = (double *)from;
    work->to = (double *)to;
    return ok;
}

LANE_INLINE uint64_t advance(bool damped, LaneWork *work, double *scratch, uint64_t count) {
    if (work->size == STATE_SIZE(2) && work->method == METHOD_RK4) {
        Lane registers[STEP_SCRATCH(2)]; /* the usual case unrolls, and needs no memory */
        return take_steps(2, damped, METHOD_RK4, work, registers, count);
    }
    return take_steps(work->size / 2, damped, work->method, work, (Lane *)scratch, count);
}

LANE_TARGET static uint64_t advance_free(LaneWork *work, double *scratch, uint64_t count) {
    return advance(false, work, scratch, count);
}

LANE_TARGET static uint64_t advance_damped(LaneWork *work, double *scratch, uint64_t count) {
    return advance(true, work, scratch, count);
}

LANE_TARGET static void complete_free(LaneWork *work, double *scratch) {
    complete_record(work->size / 2, false, (const Lane *)work->constants, (Lane *)scratch,
                    (Lane *)work->to);
}

LANE_TARGET static void complete_damped(LaneWork *work, double *scratch) {
    complete_record(work->size / 2, true, (const Lane *)work->constants, (Lane *)scratch,
                    (Lane *)work->to);
}

const PendulumKernels LANE_KERNELS = {
    {{complete_free, advance_free}, {complete_damped, advance_damped}},
    {block_derivative, block_complete, block_signals, NULL, block_rk4_step}};

/* The pendulum's lane kernels. A file names LANE_WIDTH and LANE_KERNELS, and includes this. */
#pragma once

#include "ode/explicit.h"
#include "systems/pendulum/dynamics.h"

_Static_assert(EXPLICIT_ROOM + 1 == 4, "STEP_ROOM holds the stepper's room and one stage");

typedef struct Stage {
    size_t n;
    bool damped;
    const Lane *constants;
    Lane *room;
} Stage;

LANE_INLINE void stage_derivative(void *context, double t, const Lane *y, Lane *dydt) {
    const Stage *stage = context;
    const Rods rods =
        rods_at(stage->n, stage->constants, y, stage->room + SOLVE_ROOM(stage->n), stage->room);
    (void)t;
    rods_derivative(&rods, stage->damped, y, dydt);
}

LANE_INLINE uint64_t take_steps(size_t n, bool damped, Method method, LaneWork *work,
                                Lane *restrict room, uint64_t count) {
    const size_t size = STATE_SIZE(n);
    Stage stage = {n, damped, (const Lane *)work->constants, room};
    Lane *next = room + SOLVE_ROOM(n) + 3 * n, *gauges = (Lane *)work->gauges;
    Lane *from = (Lane *)work->from, *to = (Lane *)work->to;
    const double dt = work->dt;
    uint64_t sound = 0;
    for (; sound < count; sound++) {
        Lane *const spare = from;
        from = to, to = spare;
        explicit_step(method, stage_derivative, &stage, size, 0, dt, from + KNOT_STATE,
                      from + KNOT_STATE + size, next + size, next);
        for (size_t i = 0; i < size; i++) to[KNOT_STATE + i] = next[i];
        complete_knot(n, damped, stage.constants, room, to);

        const Lane error = lane_abs(to[KNOT_KINETIC] + to[KNOT_POTENTIAL] -
                                    gauges[GAUGE_START_ENERGY] - to[KNOT_WORK]);
        gauges[GAUGE_WORST_ERROR] = lane_max(error, gauges[GAUGE_WORST_ERROR]);
        if (!lane_all_within(error, gauges[GAUGE_ERROR_LIMIT])) break;
    }
    work->from = (double *)from;
    work->to = (double *)to;
    return sound;
}

LANE_INLINE uint64_t advance(bool damped, LaneWork *work, double *room, uint64_t count) {
    if (work->size == STATE_SIZE(2) && work->method == METHOD_RK4) {
        Lane registers[STEP_ROOM(2)]; /* the usual case unrolls, and needs no memory */
        return take_steps(2, damped, METHOD_RK4, work, registers, count);
    }
    return take_steps(work->size / 2, damped, work->method, work, (Lane *)room, count);
}

LANE_TARGET static uint64_t advance_free(LaneWork *work, double *room, uint64_t count) {
    return advance(false, work, room, count);
}

LANE_TARGET static uint64_t advance_damped(LaneWork *work, double *room, uint64_t count) {
    return advance(true, work, room, count);
}

LANE_TARGET static void complete_free(LaneWork *work, double *room) {
    complete_knot(work->size / 2, false, (const Lane *)work->constants, (Lane *)room,
                  (Lane *)work->to);
}

LANE_TARGET static void complete_damped(LaneWork *work, double *room) {
    complete_knot(work->size / 2, true, (const Lane *)work->constants, (Lane *)room,
                  (Lane *)work->to);
}

const LaneKernel LANE_KERNELS[2] = {{complete_free, advance_free},
                                    {complete_damped, advance_damped}};

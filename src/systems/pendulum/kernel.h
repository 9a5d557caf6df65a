/* The pendulum's lane kernels. A file names LANE_WIDTH and LANE_KERNELS, and includes this. */
#pragma once

#include "ode/explicit.h"
#include "systems/pendulum/dynamics.h"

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
        if (!lane_all_within(error, monitors[MONITOR_ERROR_LIMIT])) break;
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

/* A block's sines come first, and then the rest is worked through one vector at a time. The vectors
 * do not depend on each other, so in loops this short the CPU overlaps them. */
enum { ROW = LANE_BLOCK / LANE_WIDTH };

LANE_INLINE void take_column(const double *rows, size_t vector, size_t count, Lane *out) {
    for (size_t i = 0; i < count; i++) out[i] = ((const Lane *)rows)[i * ROW + vector];
}

LANE_INLINE void put_column(const Lane *values, size_t count, size_t vector, double *rows) {
    for (size_t i = 0; i < count; i++) ((Lane *)rows)[i * ROW + vector] = values[i];
}

/* From the states `y`: their derivatives, or with `whole` their records. */
LANE_INLINE void solve_block(size_t n, bool damped, bool whole, const LaneBlock *block,
                             Lane *restrict scratch, const double *y, double *out) {
    Lane *constants = scratch + SOLVE_SCRATCH(n), *record = constants + CONSTANT_COUNT(n);
    Lane *state = record + RECORD_STATE;
    Lane *sines = whole ? (Lane *)out + RECORD_SINES(n) * ROW : (Lane *)block->scratch;
    lane_sincos(n * ROW, (const Lane *)y, sines, sines + n * ROW);
    for (size_t vector = 0; vector < ROW; vector++) {
        take_column(block->constants, vector, CONSTANT_COUNT(n), constants);
        take_column(y, vector, STATE_SIZE(n), state);
        take_column((const double *)sines, vector, 2 * n, record + RECORD_SINES(n));
        const Rods rods = rods_from(n, constants, record + RECORD_SINES(n), scratch);
        rods_derivative(&rods, damped, state, state + STATE_SIZE(n));
        put_column(state + STATE_SIZE(n), STATE_SIZE(n), vector,
                   whole ? out + (RECORD_STATE + STATE_SIZE(n)) * LANE_BLOCK : out);
        if (!whole) continue;
        rods_energy(&rods, state, record);
        put_column(record, RECORD_STATE, vector, out);
        put_column(rods.tensions, n, vector, (double *)(sines + 2 * n * ROW));
    }
}

LANE_INLINE void solve_any_block(bool whole, const LaneBlock *block, const double *y, double *out) {
    const bool damped = *(const bool *)block->equations;
    if (block->size == STATE_SIZE(2) && !damped) {
        Lane registers[BLOCK_ROWS(2)];
        solve_block(2, false, whole, block, registers, y, out);
    } else {
        const size_t n = block->size / 2;
        solve_block(n, damped, whole, block, (Lane *)block->scratch + 2 * n * ROW, y, out);
    }
}

LANE_TARGET static void block_derivative(const LaneBlock *block, const double *t, const double *y,
                                         double *dydt) {
    (void)t;
    solve_any_block(false, block, y, dydt);
}

LANE_TARGET static void block_complete(const LaneBlock *block, const double *t, double *record) {
    (void)t;
    solve_any_block(true, block, record + (size_t)RECORD_STATE * LANE_BLOCK, record);
}

LANE_TARGET static void block_signals(const LaneBlock *block, const double *t, const double *record,
                                      double *out) {
    const size_t n = block->size / 2;
    (void)t;
    for (size_t vector = 0; vector < ROW; vector++)
        rods_signals(n, ROW, (const Lane *)block->constants + vector, (const Lane *)record + vector,
                     (Lane *)out + vector);
}

const PendulumKernels LANE_KERNELS = {
    {{complete_free, advance_free}, {complete_damped, advance_damped}},
    {block_derivative, block_complete, block_signals, NULL}};

/* The pendulum on a block of lanes; a part of kernel.h.
 *
 * A block's sines come first, and then the rest is worked through one vector at a time. The vectors
 * do not depend on each other, so in loops this short the CPU overlaps them. */
#pragma once

#include "ode/explicit.h"
#include "systems/pendulum/dynamics.h"

enum { ROW = LANE_BLOCK / LANE_WIDTH };

LANE_INLINE void take_column(const double *rows, size_t vector, size_t count, Lane *out) {
    for (size_t i = 0; i < count; i++) out[i] = ((const Lane *)rows)[i * ROW + vector];
}

LANE_INLINE void put_column(const Lane *values, size_t count, size_t vector, double *rows) {
    for (size_t i = 0; i < count; i++) ((Lane *)rows)[i * ROW + vector] = values[i];
}

/* One vector's rods. `record` takes its state and its sines, and has room for BLOCK_ROWS. */
LANE_INLINE Rods take_rods(size_t n, const LaneBlock *block, const double *y, const Lane *sines,
                           size_t vector, Lane *record) {
    Lane *constants = record + RECORD_SIZE(n);
    take_column(block->constants, vector, CONSTANT_COUNT(n), constants);
    take_column(y, vector, STATE_SIZE(n), record + RECORD_STATE);
    take_column((const double *)sines, vector, 2 * n, record + RECORD_SINES(n));
    return rods_from(n, constants, record + RECORD_SINES(n), constants + CONSTANT_COUNT(n));
}

/* From the states `y`: their derivatives, or with `whole` their records. */
LANE_INLINE void solve_block(size_t n, bool damped, bool whole, const LaneBlock *block,
                             Lane *restrict scratch, const double *y, double *out) {
    Lane *record = scratch, *state = record + RECORD_STATE;
    Lane *sines = whole ? (Lane *)out + RECORD_SINES(n) * ROW : (Lane *)block->scratch;
    lane_sincos(n * ROW, (const Lane *)y, sines, sines + n * ROW);
    for (size_t vector = 0; vector < ROW; vector++) {
        const Rods rods = take_rods(n, block, y, sines, vector, scratch);
        rods_derivative(&rods, damped, state, state + STATE_SIZE(n));
        put_column(state + STATE_SIZE(n), STATE_SIZE(n), vector,
                   whole ? out + (RECORD_STATE + STATE_SIZE(n)) * LANE_BLOCK : out);
        if (whole) put_column(rods.tensions, n, vector, (double *)(sines + 2 * n * ROW));
    }
    for (size_t vector = 0; whole && vector < ROW; vector++) {
        const Rods rods = take_rods(n, block, y, sines, vector, scratch);
        rods_energy(&rods, state, record);
        put_column(record, RECORD_STATE, vector, out);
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

/* The usual case, two links without damping, has a step of its own, in which the slopes go straight
 * into the next stage. */
enum { PAIR = 2, PAIR_MOVING = 2 * PAIR };

/* What rods_eliminate leaves for rods_substitute. */
typedef struct PairSolve {
    Lane bend_sine, ratio, tensions[PAIR];
} PairSolve;

/* Finds RK4's slope k2, k3 or k4 at `point`, and moves that on: to the next stage, or to the end.
 * `middle` gathers k2 + k3. The first loop ends at the division, so that nothing waits for it. */
LANE_INLINE void pair_stage(int k, const LaneBlock *block, const Lane *h, const Lane *y,
                            Lane *restrict middle, Lane *restrict point) {
    const Lane *k1 = y + (size_t)STATE_SIZE(PAIR) * ROW;
    Lane sines[2 * PAIR * ROW];
    PairSolve halfway[ROW];
    lane_sincos((size_t)PAIR * ROW, point, sines, sines + (size_t)PAIR * ROW);
    for (size_t vector = 0; vector < ROW; vector++) {
        Lane record[BLOCK_ROWS(PAIR)], slope[STATE_SIZE(PAIR)];
        const Rods rods = take_rods(PAIR, block, (const double *)point, sines, vector, record);
        rods_load(&rods, record + RECORD_STATE, slope);
        rods_eliminate(&rods);
        halfway[vector] =
            (PairSolve){rods.bend_sines[0], rods.ratios[0], {rods.tensions[0], rods.tensions[1]}};
    }
    for (size_t vector = 0; vector < ROW; vector++) {
        Lane record[BLOCK_ROWS(PAIR)], slope[STATE_SIZE(PAIR)];
        Rods rods = take_rods(PAIR, block, (const double *)point, sines, vector, record);
        rods_load(&rods, record + RECORD_STATE, slope);
        PairSolve own = halfway[vector];
        rods.bend_sines = &own.bend_sine, rods.ratios = &own.ratio, rods.tensions = own.tensions;
        rods_substitute(&rods, slope + PAIR);
        for (size_t i = 0, at = vector; i < PAIR_MOVING; i++, at += ROW) {
            point[at] =
                y[at] + h[vector] * (k < 4 ? slope[i] : rk4_sum(k1[at], middle[at], slope[i]));
            if (k < 4) middle[at] = k == 2 ? slope[i] : middle[at] + slope[i];
        }
    }
}

LANE_TARGET static bool block_rk4_step(const LaneBlock *block, const double *lengths,
                                       const double *from, double *to) {
    if (block->size != STATE_SIZE(PAIR) || *(const bool *)block->equations) return false;
    const Lane *whole = (const Lane *)lengths, *half = whole + ROW, *sixth = half + ROW;
    const Lane *y = (const Lane *)from + (size_t)RECORD_STATE * ROW;
    const Lane *k1 = y + (size_t)STATE_SIZE(PAIR) * ROW;
    Lane *point = (Lane *)to + (size_t)RECORD_STATE * ROW, middle[PAIR_MOVING * ROW];
    for (size_t vector = 0; vector < ROW; vector++) {
        const Lane h = half[vector];
        size_t at = vector;
        for (size_t i = 0; i < PAIR_MOVING; i++, at += ROW) point[at] = y[at] + h * k1[at];
        point[at] = y[at]; /* no work is done */
    }
    pair_stage(2, block, half, y, middle, point);
    pair_stage(3, block, whole, y, middle, point);
    pair_stage(4, block, sixth, y, middle, point);
    block_complete(block, NULL, to);
    return true;
}

LANE_TARGET static void block_signals(const LaneBlock *block, const double *t, const double *record,
                                      double *out) {
    const size_t n = block->size / 2;
    (void)t;
    for (size_t vector = 0; vector < ROW; vector++)
        rods_signals(n, ROW, (const Lane *)block->constants + vector, (const Lane *)record + vector,
                     (Lane *)out + vector);
}

/* Steps a block of lanes. A file names LANE_WIDTH and BLOCK_KERNEL, and includes this. */
#pragma once

#include "ode/explicit.h"
#include "sim/engines/simd.h"

enum { ROW = LANE_BLOCK / LANE_WIDTH }; /* vectors */

typedef struct BlockStage {
    const SimdWork *simd;
    const Lane *start_times;
    Lane *times;
} BlockStage;

LANE_INLINE void find_times(const SimdWork *simd, Lane *times) {
    const Lane *dts = (const Lane *)simd->dts, *late = (const Lane *)simd->late;
    for (size_t i = 0; i < ROW; i++) times[i] = (simd->steps - late[i]) * dts[i];
}

LANE_INLINE void block_derivative(void *context, double share, const Lane *y, Lane *dydt) {
    const BlockStage *stage = context;
    const Lane *dts = (const Lane *)stage->simd->dts;
    for (size_t i = 0; i < ROW; i++) stage->times[i] = stage->start_times[i] + share * dts[i];
    stage->simd->class->derivative(&stage->simd->block, (const double *)stage->times,
                                   (const double *)y, (double *)dydt);
}

/* The model's scratch follows the kernel's. */
LANE_INLINE void share_scratch(SimdWork *simd, double *scratch) {
    simd->block.scratch =
        scratch + (BLOCK_SCRATCH + EXPLICIT_SCRATCH * simd->work.size) * LANE_BLOCK;
}

LANE_TARGET static void block_complete(LaneWork *work, double *scratch) {
    SimdWork *simd = (SimdWork *)work;
    share_scratch(simd, scratch);
    find_times(simd, (Lane *)scratch);
    simd->class->complete(&simd->block, scratch, work->to);
}

/* As judge_step. */
LANE_INLINE bool block_within_limits(const SimdWork *simd) {
    bool within = true;
    for (size_t v = 0; v < ROW; v++) {
        const Lane *record = (const Lane *)simd->work.to + v;
        Lane *monitors = (Lane *)simd->work.monitors + v;
        const Lane work = record[RECORD_WORK * ROW];
        Lane error = lane_abs(record[RECORD_KINETIC * ROW] + record[RECORD_POTENTIAL * ROW] -
                              monitors[MONITOR_START_ENERGY * ROW] - work);
        Lane nothing = LANE_ZERO;
        for (size_t i = 0; i < simd->work.size; i++) {
            const Lane value = record[(RECORD_STATE + i) * ROW];
            nothing += value * 0;
            if (!simd->has_energy) error = lane_max(lane_abs(value), error);
        }
        monitors[MONITOR_WORST_ERROR * ROW] = lane_max(error, monitors[MONITOR_WORST_ERROR * ROW]);
        within &= lane_all_within(error + nothing, monitors[MONITOR_ERROR_LIMIT * ROW] +
                                                       ERROR_PER_WORK * lane_max(work, LANE_ZERO));
    }
    return within;
}

LANE_TARGET static uint64_t block_advance(LaneWork *work, double *scratch, uint64_t count) {
    SimdWork *simd = (SimdWork *)work;
    const size_t size = work->size * ROW;
    Lane *start_times = (Lane *)scratch, *stages = start_times + (size_t)BLOCK_SCRATCH * ROW;
    BlockStage stage = {simd, start_times, start_times + ROW};
    const Lane *dts = (const Lane *)simd->dts;
    const StepLengths lengths = {dts, dts + ROW, dts + (size_t)2 * ROW};
    share_scratch(simd, scratch);
    find_times(simd, start_times);
    for (uint64_t ok = 0; ok < count; ok++) {
        double *const from = work->to;
        work->to = work->from, work->from = from;
        const Lane *y = (const Lane *)from + (size_t)RECORD_STATE * ROW;
        explicit_stages(work->method, block_derivative, &stage, size, 0, 1, lengths, ROW, y,
                        y + size, stages, (Lane *)work->to + (size_t)RECORD_STATE * ROW);
        simd->steps++;
        find_times(simd, start_times);
        simd->class->complete(&simd->block, scratch, work->to);
        if (!block_within_limits(simd)) return ok;
    }
    return count;
}

LANE_TARGET static void block_signals(SimdWork *simd, double *scratch, double *times, double *out) {
    share_scratch(simd, scratch);
    find_times(simd, (Lane *)times);
    simd->class->signals(&simd->block, times, simd->work.to, out);
}

LANE_TARGET static uint32_t block_outside(const double *values, const double *low,
                                          const double *high) {
    uint32_t outside = 0;
    for (size_t v = 0; v < ROW; v++) {
        const Lane value = ((const Lane *)values)[v];
        if (lane_all_within(((const Lane *)low)[v], value) &&
            lane_all_within(value, ((const Lane *)high)[v]))
            continue;
        for (size_t i = v * LANE_WIDTH; i < (v + 1) * LANE_WIDTH; i++)
            outside |= (uint32_t) !(values[i] >= low[i] && values[i] <= high[i]) << i;
    }
    return outside;
}

const BlockKernel BLOCK_KERNEL = {{block_complete, block_advance}, block_signals, block_outside};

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

LANE_INLINE void find_times(const SimdWork *simd, double steps, Lane *times) {
    const Lane *dts = (const Lane *)simd->dts, *late = (const Lane *)simd->late;
    for (size_t i = 0; i < ROW; i++) times[i] = (steps - late[i]) * dts[i];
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
    find_times(simd, simd->steps, (Lane *)scratch);
    simd->class->complete(&simd->block, scratch, work->to);
}

LANE_INLINE bool all_finite(const Lane *values, size_t rows) {
    VectorBits bits = {0};
    for (size_t row = 0; row < rows; row++, values += ROW)
        for (size_t v = 0; v < ROW; v++) bits |= (VectorBits)(values[v] * 0); /* 0, -0 or NaN */
    return !lane_beyond((Lane)bits, LANE_ZERO);
}

/* As judge_step. */
LANE_INLINE bool block_within_limits(const SimdWork *simd, bool has_energy) {
    const size_t size = simd->work.size;
    const Lane *record = (const Lane *)simd->work.to, *state = record + (size_t)RECORD_STATE * ROW;
    Lane *monitors = (Lane *)simd->work.monitors;
    uint32_t beyond = 0;
    for (size_t v = 0; v < ROW; v++, record++, monitors++) {
        const Lane work = record[RECORD_WORK * ROW];
        Lane error = lane_abs(record[RECORD_KINETIC * ROW] + record[RECORD_POTENTIAL * ROW] -
                              monitors[MONITOR_START_ENERGY * ROW] - work);
        for (size_t i = 0; !has_energy && i < size; i++)
            error = lane_max(lane_abs(state[i * ROW + v]), error);
        monitors[MONITOR_WORST_ERROR * ROW] = lane_max(error, monitors[MONITOR_WORST_ERROR * ROW]);
        beyond |= lane_beyond(error, monitors[MONITOR_ERROR_LIMIT * ROW] +
                                         ERROR_PER_WORK * lane_max(work, LANE_ZERO));
    }
    return !beyond && all_finite(state, size);
}

/* By the model's derivative, from the record `from` to `to`. */
LANE_INLINE void block_step(SimdWork *simd, double *scratch) {
    const LaneWork *work = &simd->work;
    const size_t size = work->size * ROW;
    Lane *start_times = (Lane *)scratch, *stages = start_times + (size_t)BLOCK_SCRATCH * ROW;
    BlockStage stage = {simd, start_times, start_times + ROW};
    const Lane *dts = (const Lane *)simd->dts;
    const StepLengths lengths = {dts, dts + ROW, dts + (size_t)2 * ROW};
    const Lane *y = (const Lane *)work->from + (size_t)RECORD_STATE * ROW;
    find_times(simd, simd->steps, start_times);
    explicit_stages(work->method, block_derivative, &stage, size, 0, 1, lengths, ROW, y, y + size,
                    stages, (Lane *)work->to + (size_t)RECORD_STATE * ROW);
    find_times(simd, simd->steps + 1, start_times);
    simd->class->complete(&simd->block, scratch, work->to);
}

LANE_TARGET static uint64_t block_advance(LaneWork *work, double *scratch, uint64_t count) {
    SimdWork *simd = (SimdWork *)work;
    const bool may_fuse = work->method == METHOD_RK4 && simd->class->rk4_step;
    share_scratch(simd, scratch);
    for (uint64_t ok = 0; ok < count; ok++) {
        double *const from = work->to;
        work->to = work->from, work->from = from;
        if (!may_fuse || !simd->class->rk4_step(&simd->block, simd->dts, from, work->to))
            block_step(simd, scratch);
        simd->steps++;
        if (!(simd->has_energy ? block_within_limits(simd, true)
                               : block_within_limits(simd, false)))
            return ok;
    }
    return count;
}

LANE_TARGET static void block_signals(SimdWork *simd, double *scratch, double *times, double *out) {
    share_scratch(simd, scratch);
    find_times(simd, simd->steps, (Lane *)times);
    simd->class->signals(&simd->block, times, simd->work.to, out);
}

LANE_TARGET static uint32_t block_outside(const double *values, const double *low,
                                          const double *high) {
    uint32_t outside = 0;
    for (size_t v = 0; v < ROW; v++) {
        const Lane value = ((const Lane *)values)[v];
        outside |= (lane_beyond(((const Lane *)low)[v], value) |
                    lane_beyond(value, ((const Lane *)high)[v]))
                   << v * LANE_WIDTH;
    }
    return outside;
}

const BlockKernel BLOCK_KERNEL = {{block_complete, block_advance}, block_signals, block_outside};

/* Picks the kernels that suit the CPU. */
#include "base/cpu.h"
#include "systems/pendulum/internal.h"

static const PendulumKernels *kernels_of(size_t width) {
#ifdef __x86_64__
    if (width > 2) return width == 8 ? &pendulum_kernels_8 : &pendulum_kernels_4;
#endif
    return width == 2 ? &pendulum_kernels_2 : &pendulum_kernels_1;
}

static const LaneClass *class_for(const LaneBlock *block) {
    return &kernels_of(block->cpu & CPU_AVX512 ? 8 : block->cpu & CPU_AVX2 ? 4 : 2)->block;
}

static void derivative(const LaneBlock *block, const double *t, const double *y, double *dydt) {
    class_for(block)->derivative(block, t, y, dydt);
}

static void complete(const LaneBlock *block, const double *t, double *record) {
    class_for(block)->complete(block, t, record);
}

static void signals(const LaneBlock *block, const double *t, const double *record, double *out) {
    class_for(block)->signals(block, t, record, out);
}

static bool rk4_step(const LaneBlock *block, const double *lengths, const double *from,
                     double *to) {
    return class_for(block)->rk4_step(block, lengths, from, to);
}

static const LaneKernel *kernel(const void *equations, size_t width) {
    return &kernels_of(width)->fused[*(const bool *)equations];
}

LaneModel pendulum_lanes(size_t n, bool damped, const double *constants) {
    static const LaneClass class = {derivative, complete, signals, kernel, rk4_step};
    static const bool equations[] = {false, true};
    return (LaneModel){.class = &class,
                       .equations = &equations[damped],
                       .constants = constants,
                       .constant_count = CONSTANT_COUNT(n),
                       .record_extra = 3 * n,
                       .scratch = max_size(STEP_SCRATCH(n), 2 * n + BLOCK_ROWS(n))};
}

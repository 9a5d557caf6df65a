/* The tape's interpreter. A file names LANE_WIDTH and TAPE_KERNEL, and includes this. */
#pragma once

#include "base/lanes.h"
#include "base/maths.h"
#include "expr/tape.h"

typedef void TapeKernel(const Tape *tape, size_t first, size_t end, size_t width,
                        double *registers);
TapeKernel tape_kernel_1, tape_kernel_2, tape_kernel_4, tape_kernel_8;

/* What has no vector form is done a number at a time. */
LANE_INLINE void apply_each(const TapeStep *step, size_t width, double *registers) {
    double *out = registers + step->out * width, *b = registers + step->b * width;
    const double *a = registers + step->a * width, *c = registers + step->c * width;
    for (size_t i = 0; i < width; i++) {
        if (step->code == TAPE_SINCOS) {
            const SinCos both = maths_sincos(a[i]);
            out[i] = both.sin, b[i] = both.cos;
        } else {
            out[i] = op_apply((Op)step->code, (double[]){a[i], b[i], c[i]});
        }
    }
}

/* A step may write where it reads, so all is read before anything is stored. */
#define EACH(value)                                                                                \
    for (size_t i = 0; i < n; i++) result[i] = (value);                                            \
    for (size_t i = 0; i < n; i++) out[i] = result[i];                                             \
    break

/* A register is `n` Lanes. */
LANE_INLINE void run_steps(const Tape *tape, size_t first, size_t end, size_t n, Lane *registers) {
    for (const TapeStep *step = tape->steps + first, *last = tape->steps + end; step < last;
         step++) {
        Lane *out = registers + step->out * n, *b = registers + step->b * n;
        const Lane *a = registers + step->a * n, *c = registers + step->c * n;
        Lane result[TAPE_WIDE / LANE_WIDTH];
        switch (step->code) {
        case OP_CONSTANT: EACH(tape->constants[step->a] - LANE_ZERO); /* keeps the sign of -0 */
        case OP_NEGATE: EACH(-a[i]);
        case OP_ABS: EACH(lane_abs(a[i]));
        case OP_SQRT: EACH(lane_sqrt(a[i]));
        case OP_ADD: EACH(a[i] + b[i]);
        case OP_SUBTRACT: EACH(a[i] - b[i]);
        case OP_MULTIPLY: EACH(a[i] * b[i]);
        case OP_DIVIDE: EACH(a[i] / b[i]);
        case OP_IF: EACH(lane_choose(a[i], b[i], c[i]));
        case TAPE_PRODUCT_PLUS: EACH(a[i] * b[i] + c[i]);
        case TAPE_PRODUCT_MINUS: EACH(a[i] * b[i] - c[i]);
        case TAPE_MINUS_PRODUCT: EACH(c[i] - a[i] * b[i]);
        case TAPE_QUICK_SINCOS:
            for (size_t i = 0; i < n; i++) lane_sincos(1, &a[i], &out[i], &b[i]);
            break;
        default: apply_each(step, n * LANE_WIDTH, (double *)registers);
        }
    }
}

LANE_TARGET void TAPE_KERNEL(const Tape *tape, size_t first, size_t end, size_t width,
                             double *registers) {
#if LANE_WIDTH == 1
    (void)width;
    run_steps(tape, first, end, 1, registers);
#else
    if (width == TAPE_WIDE)
        run_steps(tape, first, end, TAPE_WIDE / LANE_WIDTH, (Lane *)registers);
    else
        run_steps(tape, first, end, TAPE_NARROW / LANE_WIDTH, (Lane *)registers);
#endif
}

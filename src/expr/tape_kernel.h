/* The tape's interpreter. A file names LANE_WIDTH and TAPE_KERNEL, and includes this. A width of 1
 * gives the kernel for one run, and any other a kernel for a block. */
#pragma once

#include "base/lanes.h"
#include "base/maths.h"
#include "expr/tape.h"

typedef void TapeKernel(const TapeStep *step, size_t count, double *const *arrays);
TapeKernel tape_kernel_1, tape_kernel_2, tape_kernel_4, tape_kernel_8;

enum { ROW_DOUBLES = LANE_WIDTH == 1 ? 1 : TAPE_BLOCK, ROW_LANES = ROW_DOUBLES / LANE_WIDTH };

LANE_INLINE Lane *row_at(double *const *arrays, TapePlace place) {
    return (Lane *)arrays[place.array] + (size_t)place.index * ROW_LANES;
}

/* What has no vector form is done a number at a time. */
__attribute__((noinline)) static void apply_each(uint32_t code, double *out, const double *a,
                                                 double *b, const double *c) {
    for (size_t i = 0; i < ROW_DOUBLES; i++) {
        if (code == TAPE_SINCOS) {
            const SinCos both = maths_sincos(a[i]);
            out[i] = both.sin, b[i] = both.cos;
        } else {
            const size_t count = op_operands((Op)code);
            out[i] =
                op_apply((Op)code, (double[]){a[i], count > 1 ? b[i] : 0, count > 2 ? c[i] : 0});
        }
    }
}

#if LANE_WIDTH == 1
#define WHERE(test, yes, no) ((test) ? (yes) : (no))
#else
#define WHERE(test, yes, no)                                                                       \
    ((Lane)(((VectorBits)(test) & (VectorBits)(yes)) | (~(VectorBits)(test) & (VectorBits)(no))))
#endif
#define ONE (LANE_ZERO + 1)
#define UNDEFINED (LANE_ZERO + NAN)

/* These are op_apply's, in forms that suit vectors. */

LANE_INLINE Lane if_ordered(Lane a, Lane b, Lane value) {
#if LANE_WIDTH == 4
    return WHERE(_mm256_cmp_pd(a, b, _CMP_UNORD_Q), UNDEFINED, value);
#else
    return WHERE((a <= b) | (a > b), value, UNDEFINED);
#endif
}

LANE_INLINE Lane both_true(Lane a, Lane b) {
    return WHERE((a == LANE_ZERO) | (b == LANE_ZERO), LANE_ZERO, if_ordered(a, b, ONE));
}

LANE_INLINE Lane either_true(Lane a, Lane b) {
    const Lane x = lane_abs(a), y = lane_abs(b);
    return WHERE((x > LANE_ZERO) | (y > LANE_ZERO), ONE, if_ordered(a, b, LANE_ZERO));
}

LANE_INLINE Lane choose(Lane condition, Lane a, Lane b) {
    return WHERE(condition == LANE_ZERO, b, WHERE(lane_abs(condition) > LANE_ZERO, a, UNDEFINED));
}

#define COMPARE(sign) (WHERE(A sign B, ONE, LANE_ZERO) + if_ordered(A, B, LANE_ZERO))
#define UNROLLED _Pragma("GCC unroll 16")
#define A row_at(arrays, step->a)[i]
#define B row_at(arrays, step->b)[i]
#define C row_at(arrays, step->c)[i]
#define D row_at(arrays, step->d)[i]
/* A step may write where it reads, so all is read before anything is stored. */
#define EACH(value)                                                                                \
    UNROLLED for (size_t i = 0; i < ROW_LANES; i++) result[i] = (value);                           \
    UNROLLED for (size_t i = 0; i < ROW_LANES; i++) out[i] = result[i];                            \
    break

LANE_TARGET void TAPE_KERNEL(const TapeStep *step, size_t count, double *const *arrays) {
    for (const TapeStep *end = step + count; step < end; step++) {
        Lane *out = row_at(arrays, step->out), result[ROW_LANES];
        switch (step->code) {
        case OP_CONSTANT: EACH(step->constant - LANE_ZERO); /* this keeps the sign of -0 */
        case OP_VARIABLE: EACH(A);
        case TAPE_FINITE: EACH(WHERE(lane_abs(A) < LANE_ZERO + INFINITY, A, UNDEFINED));
        case OP_NEGATE: EACH(-A);
        case OP_ABS: EACH(lane_abs(A));
        case OP_SQRT: EACH(lane_sqrt(A));
        case OP_ADD: EACH(A + B);
        case OP_SUBTRACT: EACH(A - B);
        case OP_MULTIPLY: EACH(A * B);
        case OP_DIVIDE: EACH(A / B);
        case OP_HYPOT: EACH(lane_sqrt(A * A + B * B));
        case OP_MIN: EACH(if_ordered(A, B, WHERE(A <= B, A, B)));
        case OP_MAX: EACH(if_ordered(A, B, WHERE(A >= B, A, B)));
        case OP_LESS: EACH(COMPARE(<));
        case OP_LESS_EQUAL: EACH(COMPARE(<=));
        case OP_GREATER: EACH(COMPARE(>));
        case OP_GREATER_EQUAL: EACH(COMPARE(>=));
        case OP_AND: EACH(both_true(A, B));
        case OP_OR: EACH(either_true(A, B));
        case OP_NOT: EACH(choose(A, LANE_ZERO, ONE));
        case OP_IF: EACH(choose(A, B, C));
        case TAPE_PRODUCT_PLUS: EACH(A * B + C);
        case TAPE_PRODUCT_TIMES: EACH(A * B * C);
        case TAPE_PRODUCTS_PLUS: EACH(A * B + C * D);
        case TAPE_PRODUCTS_MINUS: EACH(A * B - C * D);
        case TAPE_PRODUCTS_TIMES: EACH(A * B * (C * D));
        case TAPE_NEGATED_PRODUCT: EACH(-(A * B));
        case TAPE_PRODUCT_MINUS: EACH(A * B - C);
        case TAPE_MINUS_PRODUCT: EACH(C - A * B);
        case TAPE_QUICK_SINCOS:
            lane_sincos(ROW_LANES, row_at(arrays, step->a), out, row_at(arrays, step->b));
            break;
        default:
            apply_each(step->code, (double *)out, (double *)row_at(arrays, step->a),
                       (double *)row_at(arrays, step->b), (double *)row_at(arrays, step->c));
        }
    }
}

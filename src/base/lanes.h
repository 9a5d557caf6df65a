/* Arithmetic that is written once and compiled for several widths.
 *
 * A file defines LANE_WIDTH as 1, 2, 4 or 8 before including this; the default is 1. A Lane then
 * holds one double from each of that many independent problems. Each width does the same IEEE 754
 * operations in the same order, so a result does not depend on the width. 4 needs AVX2 and 8 needs
 * AVX-512: the caller checks the CPU. */
#pragma once

#include "base/common.h"

#include <math.h>

#ifndef LANE_WIDTH
#define LANE_WIDTH 1
#endif

#if LANE_WIDTH == 8
#include <immintrin.h>
#define LANE_TARGET __attribute__((target("avx512f,avx512dq")))
#elif LANE_WIDTH == 4
#include <immintrin.h>
#define LANE_TARGET __attribute__((target("avx2")))
#else
#define LANE_TARGET
#endif

/* Always inlined, so that constant sizes and callbacks specialise the caller. */
#define LANE_INLINE static inline __attribute__((always_inline)) LANE_TARGET

#if LANE_WIDTH == 1
typedef double Lane;
typedef double Vector __attribute__((vector_size(16)));
#else
typedef double Lane __attribute__((vector_size(8 * LANE_WIDTH)));
typedef Lane Vector;
#endif
typedef uint64_t VectorBits __attribute__((vector_size(sizeof(Vector))));

#define LANE_ZERO ((Lane){0})

LANE_INLINE Lane lane_abs(Lane x) {
#if LANE_WIDTH == 1
    return fabs(x);
#else
    return (Lane)((VectorBits)x & (UINT64_MAX >> 1));
#endif
}

/* `b` where either is NaN. */
LANE_INLINE Lane lane_max(Lane a, Lane b) {
#if LANE_WIDTH == 1
    return a > b ? a : b;
#elif LANE_WIDTH == 4
    return _mm256_max_pd(a, b);
#else
    const VectorBits greater = (VectorBits)(a > b);
    return (Lane)(((VectorBits)a & greater) | ((VectorBits)b & ~greater));
#endif
}

LANE_INLINE Lane lane_sqrt(Lane x) {
#if LANE_WIDTH == 8
    return _mm512_sqrt_pd(x);
#elif LANE_WIDTH == 4
    return _mm256_sqrt_pd(x);
#elif LANE_WIDTH == 2
    return (Lane){sqrt(x[0]), sqrt(x[1])};
#else
    return sqrt(x);
#endif
}

/* A bit for each lane that is above its limit, or NaN. */
LANE_INLINE uint32_t lane_beyond(Lane x, Lane limit) {
#if LANE_WIDTH == 8
    return _mm512_cmp_pd_mask(x, limit, _CMP_NLE_UQ);
#elif LANE_WIDTH == 4
    return (uint32_t)_mm256_movemask_pd(_mm256_cmp_pd(x, limit, _CMP_NLE_UQ));
#elif LANE_WIDTH == 2
    return (x[0] <= limit[0] ? 0u : 1u) | (x[1] <= limit[1] ? 0u : 2u);
#else
    return !(x <= limit);
#endif
}

/* c[0] + c[1] z + ... + c[6] z^6, grouped so that its parts do not wait for one another. */
LANE_INLINE Vector vector_series(Vector z, const double c[7]) {
    const Vector z2 = z * z;
    const Vector low = (c[0] + c[1] * z) + z2 * (c[2] + c[3] * z);
    const Vector high = (c[4] + c[5] * z) + z2 * c[6];
    return low + (z2 * z2) * high;
}

/* What is left of x after the nearest multiple of pi / 2. That multiple goes in the low bits of
 * `quadrant`. */
LANE_INLINE Vector vector_reduce(Vector x, Vector *quadrant) {
    /* Adding this rounds to a whole number, which is left in the low bits. */
    const double rounder = 0x1.8p52;
    const Vector rounded = x * 0x1.45f306dc9c883p-1 + rounder, quarters = rounded - rounder;
    *quadrant = rounded;
    /* pi / 2 in three parts, the first two short enough for their products to be exact */
    return ((x - quarters * 0x1.921fb5p0) - quarters * 0x4.442d18p-28) -
           quarters * 0x4.69898cc51701b8p-56;
}

/* The higher terms of the sine and the cosine of r, from z = r^2. */
LANE_INLINE Vector vector_sine_series(Vector z) {
    static const double terms[7] = {
        -1.0 / 6,        1.0 / 120,        -1.0 / 5040,         1.0 / 362880,
        -1.0 / 39916800, 1.0 / 6227020800, -1.0 / 1307674368000};
    return vector_series(z, terms);
}

LANE_INLINE Vector vector_cosine_series(Vector z) {
    static const double terms[7] = {
        1.0 / 24,        -1.0 / 720,         1.0 / 40320,         -1.0 / 3628800,
        1.0 / 479001600, -1.0 / 87178291200, 1.0 / 20922789888000};
    return vector_series(z, terms);
}

/* Turns a sine and a cosine by the number of right angles in the low bits of `quadrant`. */
LANE_INLINE void vector_turn(Vector s, Vector c, Vector quadrant, Vector *sine, Vector *cosine) {
    const VectorBits turns = (VectorBits)quadrant, odd = turns << 63, half = (turns & 2) << 62;
#if LANE_WIDTH == 4
    const VectorBits first = (VectorBits)_mm256_blendv_pd(s, c, (Vector)odd);
    const VectorBits second = (VectorBits)_mm256_blendv_pd(c, s, (Vector)odd);
#else
    const VectorBits swap = ((VectorBits)s ^ (VectorBits)c) & -(turns & 1);
    const VectorBits first = (VectorBits)s ^ swap, second = (VectorBits)c ^ swap;
#endif
    *sine = (Vector)(first ^ half);
    *cosine = (Vector)(second ^ (half ^ odd));
}

enum { SINCOS_BATCH = 16 };

/* Of up to SINCOS_BATCH vectors. Each loop is short, so the CPU overlaps several of its turns. */
LANE_INLINE void vector_sincos(size_t count, const Vector *x, Vector *sines, Vector *cosines) {
    Vector r[SINCOS_BATCH], z[SINCOS_BATCH], quadrants[SINCOS_BATCH];
#pragma GCC unroll 2 /* more would crowd the CPU's cache of decoded instructions */
    for (size_t i = 0; i < count; i++) {
        r[i] = vector_reduce(x[i], &quadrants[i]);
        z[i] = r[i] * r[i];
    }
    for (size_t i = 0; i < count; i++)
        sines[i] = vector_sine_series(z[i]), cosines[i] = vector_cosine_series(z[i]);
    for (size_t i = 0; i < count; i++)
        vector_turn(r[i] + (r[i] * z[i]) * sines[i], (1 - 0.5 * z[i]) + (z[i] * z[i]) * cosines[i],
                    quadrants[i], &sines[i], &cosines[i]);
}

/* Within 3e-16 for |x| up to 4e8, and beyond that about as good as x itself. It stands in for
 * maths_sincos in the innermost loop of all, where a call would spill every vector register. `x`
 * may be one of the other arrays. */
LANE_INLINE void lane_sincos(size_t count, const Lane *x, Lane *sines, Lane *cosines) {
#if LANE_WIDTH == 1 /* a lone problem fills the vector with two of its own angles */
    for (size_t i = 0; i < count; i += 2) {
        const size_t j = min_size(i + 1, count - 1);
        Vector s, c;
        vector_sincos(1, &(Vector){x[i], x[j]}, &s, &c);
        sines[i] = s[0], sines[j] = s[1];
        cosines[i] = c[0], cosines[j] = c[1];
    }
#else
    for (size_t i = 0; i < count; i += SINCOS_BATCH)
        vector_sincos(min_size(count - i, SINCOS_BATCH), x + i, sines + i, cosines + i);
#endif
}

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

/* False if any is above its limit, or NaN. */
LANE_INLINE bool lane_all_within(Lane x, Lane limit) {
#if LANE_WIDTH == 8
    return _mm512_cmp_pd_mask(x, limit, _CMP_LE_OQ) == 0xFF;
#elif LANE_WIDTH == 4
    return _mm256_movemask_pd((Lane)(x <= limit)) == 0xF;
#elif LANE_WIDTH == 2
    return x[0] <= limit[0] && x[1] <= limit[1];
#else
    return x <= limit;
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

LANE_INLINE void vector_reduced_sincos(Vector r, Vector rounded, Vector *sines, Vector *cosines) {
    static const double sine_terms[7] = {
        -1.0 / 6,        1.0 / 120,        -1.0 / 5040,         1.0 / 362880,
        -1.0 / 39916800, 1.0 / 6227020800, -1.0 / 1307674368000};
    static const double cosine_terms[7] = {
        1.0 / 24,        -1.0 / 720,         1.0 / 40320,         -1.0 / 3628800,
        1.0 / 479001600, -1.0 / 87178291200, 1.0 / 20922789888000};
    const Vector z = r * r;
    const VectorBits s = (VectorBits)(r + (r * z) * vector_series(z, sine_terms));
    const VectorBits c = (VectorBits)((1 - 0.5 * z) + (z * z) * vector_series(z, cosine_terms));

    const VectorBits quadrant = (VectorBits)rounded, swap = (s ^ c) & -(quadrant & 1);
    *sines = (Vector)(s ^ swap ^ (quadrant & 2) << 62);
    *cosines = (Vector)(c ^ swap ^ ((quadrant + 1) & 2) << 62);
}

/* Within 3e-16 for |x| up to 4e8, and beyond that about as good as x itself. It stands in for
 * maths_sincos in the innermost loop of all, where a call would spill every vector register. */
LANE_INLINE void vector_sincos(Vector x, Vector *sines, Vector *cosines) {
    Vector quadrant;
    const Vector r = vector_reduce(x, &quadrant);
    vector_reduced_sincos(r, quadrant, sines, cosines);
}

/* `x` may be one of the other arrays. */
LANE_INLINE void lane_sincos(size_t count, const Lane *x, Lane *sines, Lane *cosines) {
#if LANE_WIDTH == 1 /* a lone problem fills the vector with two of its own angles */
    for (size_t i = 0; i < count; i += 2) {
        const size_t j = min_size(i + 1, count - 1);
        Vector s, c;
        vector_sincos((Vector){x[i], x[j]}, &s, &c);
        sines[i] = s[0], sines[j] = s[1];
        cosines[i] = c[0], cosines[j] = c[1];
    }
#else /* in two loops, so that the CPU works on several vectors at once */
    for (size_t i = 0; i < count; i++) sines[i] = vector_reduce(x[i], &cosines[i]);
    for (size_t i = 0; i < count; i++)
        vector_reduced_sincos(sines[i], cosines[i], &sines[i], &cosines[i]);
#endif
}

/* The kernels, eight lanes wide. */
#include "raster/kernels/kernels.h"

#ifdef __x86_64__
#include <immintrin.h>

#define TARGET __attribute__((target("avx2")))
#define KERNELS const Kernels kernels_avx2
enum { LANES = 8 };
typedef __m256 Lanes;

TARGET static inline Lanes lanes_of(float x) { return _mm256_set1_ps(x); }
TARGET static inline Lanes lanes_load(const float *p) { return _mm256_loadu_ps(p); }
TARGET static inline Lanes lanes_load_partner(const float *plane, size_t i) {
    return _mm256_permute_ps(lanes_load(plane + i), _MM_SHUFFLE(2, 3, 0, 1));
}
TARGET static inline void lanes_store(float *p, Lanes x) { _mm256_storeu_ps(p, x); }
TARGET static inline void lanes_store_codes(int32_t *p, Lanes x) {
    _mm256_storeu_si256((__m256i *)p, _mm256_cvttps_epi32(x));
}
TARGET static inline void lanes_store_bytes(uint8_t *p, Lanes x) {
    const __m256i codes = _mm256_cvttps_epi32(x);
    const __m128i words =
        _mm_packs_epi32(_mm256_castsi256_si128(codes), _mm256_extracti128_si256(codes, 1));
    _mm_storel_epi64((__m128i *)p, _mm_packus_epi16(words, words));
}
TARGET static inline Lanes lanes_min(Lanes a, Lanes b) { return _mm256_min_ps(a, b); }
TARGET static inline Lanes lanes_max(Lanes a, Lanes b) { return _mm256_max_ps(a, b); }
TARGET static inline Lanes lanes_abs(Lanes x) { return _mm256_andnot_ps(lanes_of(-0.0F), x); }
TARGET static inline Lanes lanes_sqrt(Lanes x) { return _mm256_sqrt_ps(x); }
TARGET static inline Lanes lanes_if_less(Lanes a, Lanes b, Lanes yes, Lanes no) {
    return _mm256_blendv_ps(no, yes, _mm256_cmp_ps(a, b, _CMP_LT_OQ));
}
TARGET static inline Lanes lanes_to_exponent(Lanes x) {
    return _mm256_castsi256_ps(_mm256_slli_epi32(_mm256_castps_si256(x), 23));
}

#include "raster/kernels/table.h"
#endif

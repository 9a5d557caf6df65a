/* The kernels, sixteen lanes wide: a tile's row at a time. */
#include "raster/kernels/kernels.h"

#ifdef __x86_64__
#include <immintrin.h>

#define TARGET __attribute__((target("avx512f,avx512dq,avx512bw,avx512vl")))
#define KERNELS const Kernels kernels_avx512
enum { LANES = 16 };
typedef __m512 Lanes;

TARGET static inline Lanes lanes_of(float x) { return _mm512_set1_ps(x); }
TARGET static inline Lanes lanes_load(const float *p) { return _mm512_loadu_ps(p); }
TARGET static inline Lanes lanes_load_partner(const float *plane, size_t i) {
    return _mm512_permute_ps(lanes_load(plane + i), _MM_SHUFFLE(2, 3, 0, 1));
}
TARGET static inline void lanes_store(float *p, Lanes x) { _mm512_storeu_ps(p, x); }
TARGET static inline void lanes_store_codes(int32_t *p, Lanes x) {
    _mm512_storeu_si512(p, _mm512_cvttps_epi32(x));
}
TARGET static inline void lanes_store_bytes(uint8_t *p, Lanes x) {
    _mm_storeu_si128((__m128i *)p, _mm512_cvtepi32_epi8(_mm512_cvttps_epi32(x)));
}
TARGET static inline Lanes lanes_min(Lanes a, Lanes b) { return _mm512_min_ps(a, b); }
TARGET static inline Lanes lanes_max(Lanes a, Lanes b) { return _mm512_max_ps(a, b); }
TARGET static inline Lanes lanes_abs(Lanes x) { return _mm512_abs_ps(x); }
TARGET static inline Lanes lanes_sqrt(Lanes x) { return _mm512_sqrt_ps(x); }
TARGET static inline Lanes lanes_if_less(Lanes a, Lanes b, Lanes yes, Lanes no) {
    return _mm512_mask_blend_ps(_mm512_cmp_ps_mask(a, b, _CMP_LT_OQ), no, yes);
}
TARGET static inline Lanes lanes_to_exponent(Lanes x) {
    return _mm512_castsi512_ps(_mm512_slli_epi32(_mm512_castps_si512(x), 23));
}

#include "raster/kernels/table.h"
#endif

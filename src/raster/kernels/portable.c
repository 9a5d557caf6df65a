/* The kernels, four lanes wide, in the compiler's own vectors: SSE2 on x86-64 and NEON on ARM. */
#include "raster/kernels/kernels.h"

#include <string.h>

#define TARGET
#define KERNELS const Kernels kernels_portable
enum { LANES = 4 };
typedef float Lanes __attribute__((vector_size(LANES * sizeof(float))));
typedef int32_t Integers __attribute__((vector_size(LANES * sizeof(int32_t))));
typedef uint32_t Bits __attribute__((vector_size(LANES * sizeof(uint32_t))));

static inline Lanes lanes_of(float x) { return (Lanes){x, x, x, x}; }
static inline Lanes lanes_load(const float *p) {
    Lanes x;
    memcpy(&x, p, sizeof x);
    return x;
}
static inline Lanes lanes_load_partner(const float *plane, size_t i) {
    const Lanes x = lanes_load(plane + i);
    return (Lanes){x[1], x[0], x[3], x[2]};
}
static inline void lanes_store(float *p, Lanes x) { memcpy(p, &x, sizeof x); }
static inline void lanes_store_codes(int32_t *p, Lanes x) {
    const Integers codes = __builtin_convertvector(x, Integers);
    memcpy(p, &codes, sizeof codes);
}
static inline void lanes_store_bytes(uint8_t *p, Lanes x) {
    const Integers codes = __builtin_convertvector(x, Integers);
    for (int i = 0; i < LANES; i++) p[i] = (uint8_t)codes[i];
}
static inline Lanes lanes_if_less(Lanes a, Lanes b, Lanes yes, Lanes no) {
    const Bits less = (Bits)(a < b);
    return (Lanes)((less & (Bits)yes) | (~less & (Bits)no));
}
static inline Lanes lanes_min(Lanes a, Lanes b) { return lanes_if_less(a, b, a, b); }
static inline Lanes lanes_max(Lanes a, Lanes b) { return lanes_if_less(b, a, a, b); }
static inline Lanes lanes_abs(Lanes x) { return (Lanes)((Bits)x & INT32_MAX); }
static inline Lanes lanes_sqrt(Lanes x) {
    return (Lanes){sqrtf(x[0]), sqrtf(x[1]), sqrtf(x[2]), sqrtf(x[3])};
}
static inline Lanes lanes_to_exponent(Lanes x) { return (Lanes)((Bits)x << 23); }

#include "raster/kernels/table.h"

/* The kernels in plain C, one lane wide, which defines what the lane operations mean. */
#include "raster/kernels/kernels.h"

#include <string.h>

#define TARGET
#define KERNELS const Kernels kernels_scalar
enum { LANES = 1 };
typedef float Lanes;

static inline Lanes lanes_of(float x) { return x; }
static inline Lanes lanes_load(const float *p) { return *p; }
/* Of each even and odd pair in `plane`, the other one. */
static inline Lanes lanes_load_partner(const float *plane, size_t i) { return plane[i ^ 1]; }
static inline void lanes_store(float *p, Lanes x) { *p = x; }
/* These two round toward zero, and the values fit. */
static inline void lanes_store_codes(int32_t *p, Lanes x) { *p = (int32_t)x; }
static inline void lanes_store_bytes(uint8_t *p, Lanes x) { *p = (uint8_t)x; }
static inline Lanes lanes_min(Lanes a, Lanes b) { return a < b ? a : b; }
static inline Lanes lanes_max(Lanes a, Lanes b) { return a > b ? a : b; }
static inline Lanes lanes_abs(Lanes x) { return fabsf(x); }
static inline Lanes lanes_sqrt(Lanes x) { return sqrtf(x); }
static inline Lanes lanes_if_less(Lanes a, Lanes b, Lanes yes, Lanes no) {
    return a < b ? yes : no;
}
/* The low nine bits of x, moved up to be the sign and exponent. */
static inline Lanes lanes_to_exponent(Lanes x) {
    uint32_t bits;
    memcpy(&bits, &x, sizeof bits);
    bits <<= 23;
    memcpy(&x, &bits, sizeof x);
    return x;
}

#include "raster/kernels/table.h"

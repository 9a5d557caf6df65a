/* Compiles every kernel for the lanes that the including file has defined, into KERNELS. */
#pragma once

#define INLINE TARGET static inline __attribute__((always_inline))

#define UNROLLED _Pragma("GCC unroll 16")

/* Counting in floats, without a conversion. */
static const float tile_steps[TILE] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

/* The column of each lane, when the first is in column x. */
INLINE Lanes lanes_columns(size_t x) { return lanes_load(tile_steps + x); }

INLINE Lanes lanes_clamp(Lanes x, float low, float high) {
    return lanes_min(lanes_max(x, lanes_of(low)), lanes_of(high));
}

/* Exactly `below` at a share of 0, and `above` at 1. */
INLINE void mix_into(float *below, Lanes above, Lanes share) {
    lanes_store(below, lanes_load(below) * (1.0F - share) + above * share);
}

#include "raster/kernels/convert.h"
#include "raster/kernels/light.h"
#include "raster/kernels/shapes.h"

KERNELS = {
    .profile = profile,
    .expose = expose,
    .fill = fill,
    .cover_segment = cover_segment,
    .cover_circle = cover_circle,
    .blend = blend,
    .blend_segments = blend_segments,
    .gather_segment = gather_segment,
    .glow = glow,
    .film = film,
    .ink = ink,
    .straighten = straighten,
    .quantise = quantise,
    .dither = dither,
    .pack_8 = pack_8,
    .pack_16 = pack_16,
    .to_yuv420 = to_yuv420,
    .to_yuv444 = to_yuv444,
};

/* The inner loops. Each is written once, over lanes, in this folder, and compiled for one, four,
 * eight and sixteen lanes; all give the same bits. A plane is TILE_PIXELS floats, row by row. */
#pragma once

#include "base/colour.h"
#include "raster/tile.h"

/* A pixel seen across a straight edge is a trapezium: a box as wide as the larger component of the
 * edge's normal, smeared over the smaller. */
typedef struct EdgeFilter {
    float half;          /* of the whole width */
    float narrow;        /* the smaller component */
    float slope, corner; /* 1 / wide, and 1 / (2 wide narrow) */
} EdgeFilter;

/* A round-ended line. Distances are those of the centre of the tile's first pixel. */
typedef struct SegmentShape {
    float dx, dy;               /* its direction */
    float across;               /* from the line, toward (-dy, dx) */
    float past_start, past_end; /* along it */
    float radius;
    float opacity, opacity_slope; /* at the first pixel, and for each step along the line */
    float least_opacity, most_opacity;
    EdgeFilter filter;
    Extent rows;
} SegmentShape;

/* The pixels from `inner` (negative) to 0 beyond a circle. With p for a pixel's offset from the
 * centre and R for the radius, that distance is (p^2 - R^2) / (|p| + R), which keeps its precision
 * however large the circle is. */
typedef struct CircleShape {
    float x, y;   /* p at the tile's first pixel */
    float excess; /* p^2 - R^2 there */
    float radius, inner;
    EdgeFilter filter;
    Extent rows;
} CircleShape;

/* A sample's light on one tile: gain across[x] down[y], with a gain for each plane. */
typedef struct GaussianSpot {
    const float *across, *down;
    float gains[4];
} GaussianSpot;

/* One tile of an exposure, and how to show it. */
typedef struct LightTone {
    const float *energy;
    const float *channels[3]; /* energy times colour; all NULL unless the exposure is coloured */
    const float *cover;
    float gain; /* luminosity, less what has faded */
    Colour colour;
} LightTone;

typedef struct Yuv420Tile {
    _Alignas(64) uint8_t luma[TILE_PIXELS];
    uint8_t chroma[2][TILE_PIXELS / 4];
} Yuv420Tile;

typedef struct Kernels {
    /* exp(-falloff d^2) for d = start, start + 1 and so on, in whole tiles; 0 outside `lit`. */
    void (*profile)(float *out, size_t tiles, double start, float falloff, Extent lit);
    /* Adds the beams in order. */
    void (*expose)(float *plane, const GaussianSpot *beams, size_t count, size_t gain);

    void (*fill)(float *plane, float value);
    /* Coverage, in the shape's rows. A segment keeps the larger of it and what is there. */
    void (*cover_segment)(float *cover, const SegmentShape *shape);
    void (*cover_circle)(float *cover, const CircleShape *shape);
    void (*blend)(Tile *tile, const float *cover, Colour colour, Extent rows, bool opaque);
    /* cover_segment and blend in one, for each of some segments of full opacity. */
    void (*blend_segments)(Tile *tile, const SegmentShape *shapes, const Colour *colours,
                           size_t count, bool opaque);
    /* Blends a segment into a layer, or sums it there, and keeps in `most` the larger of its
     * coverage and what is there. */
    void (*gather_segment)(Tile *layer, float *most, const SegmentShape *shape, Colour colour,
                           bool summed);
    void (*glow)(Tile *tile, const LightTone *tone, bool opaque);
    void (*film)(Tile *tile, const LightTone *tone, bool opaque);
    void (*ink)(Tile *tile, const LightTone *tone, bool opaque);

    /* Divides the colours by alpha; they are 0 where alpha is below `faintest`. */
    void (*straighten)(Tile *out, const Tile *tile, float faintest);
    /* Rounds 0 to 1 to codes from 0 to `top`. */
    void (*quantise)(int32_t *codes, const float *plane, float top);
    /* The same to 255, but rounding up at 1 - threshold wherever the plane is not flat. */
    void (*dither)(int32_t *codes, const float *plane, const float *thresholds);
    /* Interleaves three or four planes of codes. */
    void (*pack_8)(uint8_t *out, const int32_t *codes, size_t channels);
    void (*pack_16)(uint16_t *out, const int32_t *codes, size_t channels);
    /* The first chroma column reaches into column `edge` of the tile `left`. */
    void (*to_yuv420)(Yuv420Tile *out, const Tile *tile, const Tile *left, size_t edge);
    /* Three planes of 10-bit codes. */
    void (*to_yuv444)(int32_t *codes, const Tile *tile);
} Kernels;

/* The fastest that these CpuFlags allow. */
const Kernels *kernels_for(unsigned cpu);

/* One lane defines the results; four serve any CPU; the others exist only on x86-64. */
extern const Kernels kernels_scalar, kernels_portable, kernels_avx2, kernels_avx512;

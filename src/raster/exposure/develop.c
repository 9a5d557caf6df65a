#include "raster/exposure/develop.h"

#include "base/hash.h"
#include "raster/exposure/tiles.h"

#define GREATEST_GAIN 1e30
#define GRAIN_SIZE 0.9  /* design pixels */
#define GRAIN_DEPTH 1.6 /* the most that a grain of 1 changes the light, as a share of it */

enum { GRAIN_SIDE = TILE + 2 }; /* grains that a tile can touch, each way */

/* The grains on either side of each pixel along one edge of a tile. */
typedef struct GrainLine {
    int32_t first;        /* the grain before the first pixel */
    uint8_t before[TILE]; /* counted from that one */
    float share[TILE];    /* of the way to the next */
} GrainLine;

static GrainLine find_grains(int32_t tile, double pitch) {
    GrainLine line = {.first = (int32_t)floor((tile * TILE + 0.5) / pitch)};
    for (int32_t i = 0; i < TILE; i++) {
        const double place = (tile * TILE + i + 0.5) / pitch - line.first;
        const double share = place - floor(place);
        line.before[i] = (uint8_t)place;
        line.share[i] = (float)(share * share * (3 - 2 * share));
    }
    return line;
}

/* From -1 to 1, most often near 0, and fixed by the grain's place alone. */
static float grain_at(int32_t x, int32_t y) {
    const Hash bits = hash_number(0, (uint64_t)(uint32_t)x << 32 | (uint32_t)y);
    return (float)((bits & 0xFFFF) + (bits >> 32 & 0xFFFF)) / 0xFFFF - 1;
}

/* Grains are fixed to the frame in design pixels, so a poster has the same ones as its preview.
 * Where they would be smaller than a pixel they are one pixel, and as faint as their mean. */
static void add_grain(const ExposureBuffer *exposure, int32_t column, int32_t row,
                      const float *planes, float *out) {
    const double size = GRAIN_SIZE * exposure->scale, pitch = fmax(size, 1);
    const float depth = (float)(GRAIN_DEPTH * exposure->spec.grain * size / pitch);
    const GrainLine across = find_grains(column, pitch), down = find_grains(row, pitch);
    float grains[GRAIN_SIDE][GRAIN_SIDE] = {0};
    for (int32_t y = 0; y <= down.before[TILE - 1] + 1; y++)
        for (int32_t x = 0; x <= across.before[TILE - 1] + 1; x++)
            grains[y][x] = grain_at(across.first + x, down.first + y);
    for (size_t i = 0; i < TILE_PIXELS; i++) {
        const size_t x = i % TILE, y = i / TILE;
        const float *above = &grains[down.before[y]][across.before[x]];
        const float *below = &grains[down.before[y] + 1][across.before[x]];
        const float top = above[0] + across.share[x] * (above[1] - above[0]);
        const float bottom = below[0] + across.share[x] * (below[1] - below[0]);
        const float factor = 1 + depth * (top + down.share[y] * (bottom - top));
        for (size_t p = 0; p < exposure->planes; p++)
            out[p * TILE_PIXELS + i] = factor > 0 ? planes[p * TILE_PIXELS + i] * factor : 0;
    }
}

void exposure_develop(const ExposureBuffer *exposure, const DrawExposure *shown, Colour colour,
                      int32_t column, int32_t row, const float *cover, Tile *tile, bool opaque) {
    const size_t index = grid_index(exposure->grid, column, row);
    const double gain = shown->luminosity * exposure_gain(exposure, index, shown->t);
    _Alignas(64) float scratch[MOST_PLANES * TILE_PIXELS];
    LightTone tone = {.energy = exposure_planes(exposure, index, scratch),
                      .cover = cover,
                      .gain = (float)clamp(gain, 0, GREATEST_GAIN),
                      .colour = colour};
    if (exposure->spec.grain > 0) {
        add_grain(exposure, column, row, tone.energy, scratch);
        tone.energy = scratch;
    }
    for (size_t p = 1; p < exposure->planes; p++)
        tone.channels[p - 1] = tone.energy + p * TILE_PIXELS;
    switch (shown->tone) {
    case TONE_GLOW: exposure->kernels->glow(tile, &tone, opaque); break;
    case TONE_INK: exposure->kernels->ink(tile, &tone, opaque); break;
    case TONE_FILM: exposure->kernels->film(tile, &tone, opaque); break;
    }
}

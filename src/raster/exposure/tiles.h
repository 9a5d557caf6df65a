/* How an exposure is stored, and how the canvas reads it. */
#pragma once

#include "raster/exposure/exposure.h"
#include "raster/kernels/kernels.h"

/* An exposure's planes: E, and in a coloured exposure E times each of red, green and blue. */
enum { MOST_PLANES = 4 };

#define EPOCH 16.0 /* fades; within one, newer light is weighted up and the old left alone */

typedef struct ExposureTile {
    float *recent;    /* NULL until lit */
    float *settled;   /* where `recent` is carried before it grows too large to add to; or NULL */
    double epoch;     /* a fading tile holds its light as it would be at this time, in fades */
    float bound;      /* no pixel holds more */
    uint32_t pending; /* samples since the last carry */
} ExposureTile;

struct ExposureBuffer {
    ExposureSetup spec;
    double scale;
    Window window;
    TileGrid grid; /* the tiles that lie in both the window and the area */
    Extent xs, ys; /* the pixels of those tiles that lie in the area */
    size_t planes;
    ExposureTile *tiles;
    uint64_t *stamps; /* for each tile, a hash of the samples that lit it; 0 if none did */
    uint64_t seed;    /* a hash of the spec and scale */
    Pool *pool;
    const Kernels *kernels;
    struct Group **groups; /* working memory for each worker; NULL until it is needed */
    size_t group_count;
};

void group_destroy(struct Group *group);

/* A tile's planes, NULL if it is unlit. They are in `scratch` if they had to be summed. */
const float *exposure_planes(const ExposureBuffer *exposure, size_t tile,
                             float scratch[MOST_PLANES * TILE_PIXELS]);
/* What turns those planes into E at time t. */
double exposure_gain(const ExposureBuffer *exposure, size_t tile, double t);
/* For each tile of a grid within the exposure's, a number that changes whenever the tile would look
 * different, and is 0 if it cannot be seen. */
void exposure_stamps(const ExposureBuffer *exposure, TileGrid grid, double luminosity, double t,
                     uint64_t *stamps);

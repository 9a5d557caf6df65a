/* Paints one tile from nothing. */
#pragma once

#include "raster/canvas/bins.h"
#include "raster/kernels/kernels.h"

typedef struct Painting {
    const FrameSnapshot *snapshot;
    const Bins *bins;
    ExposureBuffer *const *exposures;
    const Kernels *kernels;
} Painting;

static inline bool is_opaque(Colour background) { return background.a >= 1; }

void paint_background(Tile *tile, Colour background, const Kernels *kernels);
void paint_tile(Tile *tile, const Painting *painting, int32_t column, int32_t row);

/* Gathers the items of one tile that are merged, added or subtracted, and lays them together. */
#pragma once

#include "raster/canvas/cover.h"

typedef struct BlendLayer {
    Tile colours; /* premultiplied; sums, unless the items are merged */
    /* The most of each pixel that any one item covers. A line thinner than a pixel counts as one
     * pixel wide, since many such lines may lie side by side in it. */
    _Alignas(64) float most[TILE_PIXELS];
    DrawBlend blend; /* BLEND_OVER while there is no layer */
} BlendLayer;

void layer_start(BlendLayer *layer, DrawBlend blend);
void layer_add_cover(BlendLayer *layer, const Cover *cover, const DrawItem *item);
void layer_add_segments(BlendLayer *layer, const Kernels *kernels, const SegmentShape *shapes,
                        const Colour *colours, size_t count);
void layer_lay(const BlendLayer *layer, Tile *tile, bool opaque);

/* A canvas's pixels as RGBA, with a mark on each tile that has changed since it was last taken. */
#pragma once

#include "raster/canvas/canvas.h"

typedef struct Layer { /* zeroed is empty */
    Size size;
    Picture picture;
    bool *changed; /* row by row; whoever takes a tile clears its mark */
} Layer;

enum { RGBA = 4 }; /* bytes */

static inline int32_t tiles_across(int32_t pixels) { return (pixels + TILE - 1) / TILE; }
static inline size_t tiles_in(Size size) {
    return (size_t)tiles_across(size.width) * (size_t)tiles_across(size.height);
}
static inline bool size_equal(Size a, Size b) { return a.width == b.width && a.height == b.height; }

static inline uint8_t *layer_pixel(const Layer *layer, int32_t x, int32_t y) {
    return layer->picture.planes[0] + (size_t)y * layer->picture.strides[0] + (size_t)x * RGBA;
}

/* Makes it clear, with every tile marked. Leaves it empty if memory is short. */
bool layer_reset(Layer *layer, Size size);
/* Follows a canvas of its size; reset it before following another. */
void layer_update(Layer *layer, const Canvas *canvas);
void layer_mark_all(Layer *layer);
void layer_free(Layer *layer);

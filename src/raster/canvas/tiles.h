/* How a canvas is stored. */
#pragma once

#include "raster/canvas/canvas.h"
#include "raster/canvas/damage.h"
#include "raster/canvas/paint.h"

struct Canvas {
    Tile background;
    _Alignas(64) float thresholds[TILE_PIXELS]; /* for dither */
    Window window;
    size_t capacity; /* of each array that has an entry for every tile */
    Tile **tiles;    /* NULL where there is only background */
    uint64_t version, *versions;
    bool opaque;
    bool current; /* the tiles show `shown` */
    Pool *pool;
    const Kernels *kernels;

    FrameSnapshot shown, next;
    KeyIndex index;
    TileSet damage; /* its grid is the window's */
    Bins bins;
    uint32_t *changed; /* the damaged tiles, as a list */
    size_t changed_count;
    Tile **spares; /* no longer in use */
    size_t spare_count;
};

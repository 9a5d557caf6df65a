/* The grid of tiles. It starts at the frame's corner, whatever window is being drawn, and all
 * arithmetic is done from a tile's own corner: that is why windows join without a seam. */
#pragma once

#include "base/geometry.h"

enum { TILE = 16, TILE_PIXELS = TILE * TILE };

#define TILE_MIDDLE ((TILE - 1) / 2.0) /* from the centre of a tile's first pixel */

/* Unlike fmin and fmax, these are single instructions. A NaN in `a` gives `b`. */
static inline double lesser(double a, double b) { return a < b ? a : b; }
static inline double greater(double a, double b) { return a > b ? a : b; }

/* Part of a frame, in output pixels. */
typedef struct Window {
    int32_t x, y, width, height;
} Window;

enum { RED, GREEN, BLUE, ALPHA, CHANNELS };

/* Premultiplied. Over an opaque background the alpha plane is neither written nor read. */
typedef struct Tile {
    _Alignas(64) float planes[CHANNELS][TILE_PIXELS];
} Tile;

/* Tiles lie apart in memory, where the processor cannot guess the next. NULL is allowed. */
static inline void tile_prefetch(const Tile *tile) {
    for (size_t c = 0; tile && c < ALPHA; c++)
        for (size_t i = 0; i < TILE_PIXELS; i += TILE)
            __builtin_prefetch(&tile->planes[c][i], 0, 2);
}

/* Pixels or tiles from `first` up to, but not including, `end`. */
typedef struct Extent {
    int32_t first, end;
} Extent;

#define WHOLE_TILE ((Extent){0, TILE})

static inline bool extent_is_empty(Extent e) { return e.first >= e.end; }
static inline size_t extent_size(Extent e) {
    return e.end > e.first ? (size_t)(e.end - e.first) : 0;
}
static inline Extent extent_intersect(Extent a, Extent b) {
    return (Extent){a.first > b.first ? a.first : b.first, a.end < b.end ? a.end : b.end};
}
static inline Extent extent_union(Extent a, Extent b) {
    return (Extent){a.first < b.first ? a.first : b.first, a.end > b.end ? a.end : b.end};
}

/* The whole numbers from `low` to `high` inclusive that lie within `limit`. Limiting them as
 * integers leaves no branch that is hard to predict. */
static inline Extent extent_between(double low, double high, Extent limit) {
    const double far = 1 << 30;
    low = lesser(greater(low, -far), far);
    high = greater(lesser(high, far), -far);
    const int32_t first = (int32_t)low, last = (int32_t)high;
    return extent_intersect((Extent){first + (first < low), last + 1 - (last > high)}, limit);
}

/* The pixels whose centres lie from `low` to `high`. */
static inline Extent pixels_between(double low, double high, Extent limit) {
    return extent_between(low - 0.5, high - 0.5, limit);
}

/* The tiles that have some pixel's centre at or after `low`, and some at or before `high`. */
static inline Extent tiles_between(double low, double high, Extent limit) {
    return extent_between((low - (TILE - 0.5)) / TILE, (high - 0.5) / TILE, limit);
}

/* The tiles that hold these pixels, of which there is at least one. */
static inline Extent tiles_holding(Extent pixels) {
    _Static_assert(TILE == 1 << 4, "a shift rounds down where a division would not");
    return (Extent){pixels.first >> 4, ((pixels.end - 1) >> 4) + 1};
}

static inline Extent pixels_of(Extent tiles) {
    return (Extent){tiles.first * TILE, tiles.end * TILE};
}

/* Those of these pixels that lie in one tile, counted from its edge. */
static inline Extent pixels_within(Extent pixels, int32_t tile) {
    return extent_intersect((Extent){pixels.first - tile * TILE, pixels.end - tile * TILE},
                            WHOLE_TILE);
}

static inline bool box_holds_tile(Box box, Vec2 corner) {
    return box.x0 <= corner.x && box.y0 <= corner.y && box.x1 >= corner.x + TILE &&
           box.y1 >= corner.y + TILE;
}

/* A rectangle of tiles. */
typedef struct TileGrid {
    Extent columns, rows;
} TileGrid;

static inline TileGrid grid_of_window(Window w) {
    return (TileGrid){tiles_holding((Extent){w.x, w.x + w.width}),
                      tiles_holding((Extent){w.y, w.y + w.height})};
}

/* The tiles of `limit` that a box overlaps. */
static inline TileGrid grid_of_box(Box box, TileGrid limit) {
    const double reach = 0.5 - 1.0 / 4096; /* a box that ends on a tile's edge stays out of it */
    return (TileGrid){tiles_between(box.x0 - reach, box.x1 + reach, limit.columns),
                      tiles_between(box.y0 - reach, box.y1 + reach, limit.rows)};
}

static inline size_t grid_size(TileGrid g) { return extent_size(g.columns) * extent_size(g.rows); }

/* Where a tile comes when the grid is read row by row. */
static inline size_t grid_index(TileGrid g, int32_t column, int32_t row) {
    return (size_t)(row - g.rows.first) * (size_t)(g.columns.end - g.columns.first) +
           (size_t)(column - g.columns.first);
}

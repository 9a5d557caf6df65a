/* For each damaged tile, what touches it, in painting order. */
#pragma once

#include "raster/canvas/canvas.h"
#include "raster/canvas/snapshot.h"
#include "raster/tile_set.h"

typedef struct BinEntry {
    uint32_t item;
    uint32_t part; /* the segment of a polyline */
} BinEntry;

enum { PAGE_MARKS = 15 }; /* two cache lines a page */

typedef struct MarkPage {
    uint32_t count, next;
    BinEntry marks[PAGE_MARKS];
} MarkPage;

typedef struct Bin {
    uint32_t first, last; /* pages; 0 is none */
} Bin;

typedef struct Bins {
    Bin *bins; /* the owner's, one for each tile; only those of damaged tiles mean anything */
    MarkPage *pages;
    size_t page_count, page_capacity;
} Bins;

static inline bool bins_are_full(const Bins *bins) {
    return bins->page_count * sizeof(MarkPage) >= (size_t)OVERLAP_MEGABYTES << 20;
}

/* The bins of the damaged tiles start empty. False if memory is short, or they are full. */
bool bins_fill(Bins *bins, const FrameSnapshot *snapshot, const TileSet *damage);

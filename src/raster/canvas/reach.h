/* The tiles that an item touches. Damage and painting both ask here, so they cannot disagree. */
#pragma once

#include "raster/canvas/snapshot.h"
#include "raster/tile_set.h"

typedef struct Reach {
    /* `part` is the segment of a polyline, and otherwise 0; `columns` is not empty. */
    void (*visit)(void *context, size_t part, int32_t row, Extent columns);
    void *context;
    const TileSet *wanted; /* if not NULL, tiles outside it need not be visited */
} Reach;

/* Visits the item's parts in order. */
void reach_item(const Reach *reach, const FrameSnapshot *snapshot, size_t index);
/* Only the segments of a polyline from `first` up to `end`. */
void reach_segments(const Reach *reach, const FrameSnapshot *snapshot, size_t item, size_t first,
                    size_t end);

/* The point at which segment i ends: i + 1, or i if it is a dot, or NO_INDEX if it draws nothing.
 */
static inline size_t segment_end(const Vec2 *points, size_t count, size_t i) {
    if (isnan(points[i].x)) return NO_INDEX;
    if (i + 1 < count && !isnan(points[i + 1].x)) return i + 1;
    return i == 0 || isnan(points[i - 1].x) ? i : NO_INDEX;
}

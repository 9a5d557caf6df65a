/* All that decides a frame's pixels, kept so that the next frame can be compared with it. */
#pragma once

#include "draw/item.h"
#include "raster/canvas/line.h"
#include "raster/exposure/exposure.h"

/* Where an item stands in motion blur; all 0 outside it. */
typedef struct BlurPhase {
    uint32_t blur, index; /* both from 1 */
    uint32_t count;       /* of the phases in this blur */
} BlurPhase;

typedef struct ItemNote {
    /* Items with one key paint the same pixels, but for the points of a polyline after its first,
     * and for the light on an exposure. */
    uint64_t key;
    BlurPhase phase;
    TileGrid grid; /* the tiles that it may touch */
    union {
        size_t first_stamp; /* an exposure has one for each of those */
        StrokeSegment line; /* a capsule's */
    };
} ItemNote;

typedef struct FrameSnapshot { /* zeroed is empty */
    DrawList list;
    TileGrid grid;
    ItemNote *notes; /* one for each item */
    size_t note_capacity;
    uint64_t *stamps;
    size_t stamp_count, stamp_capacity;
} FrameSnapshot;

/* False if memory is short. */
bool snapshot_take(FrameSnapshot *snapshot, const DrawList *list, TileGrid grid,
                   ExposureBuffer *const *exposures, size_t exposure_count);
void snapshot_free(FrameSnapshot *snapshot);

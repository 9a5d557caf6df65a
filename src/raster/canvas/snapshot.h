/* All that decides a frame's pixels, kept so that the next frame can be compared with it. */
#pragma once

#include "draw/item.h"
#include "raster/canvas/line.h"
#include "raster/exposure/exposure.h"

/* Where an item stands in motion blur; all 0 outside it. */
typedef struct Phase {
    uint32_t blur, index; /* both from 1 */
    uint32_t count;       /* of the phases in this blur */
} Phase;

typedef struct ItemNote {
    /* Items with one key paint the same pixels, but for the points of a polyline after its first,
     * and for the light on a film. */
    uint64_t key;
    Phase phase;
    TileGrid grid; /* the tiles that it may touch */
    union {
        size_t first_stamp; /* a film has one for each of those */
        Line line;          /* a capsule's */
    };
} ItemNote;

typedef struct Snapshot { /* zeroed is empty */
    DrawList list;
    TileGrid grid;
    ItemNote *notes; /* one for each item */
    size_t note_capacity;
    uint64_t *stamps;
    size_t stamp_count, stamp_capacity;
} Snapshot;

/* False if memory is short. */
bool snapshot_take(Snapshot *snapshot, const DrawList *list, TileGrid grid, Film *const *films,
                   size_t film_count);
void snapshot_free(Snapshot *snapshot);

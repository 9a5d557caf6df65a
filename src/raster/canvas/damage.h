/* Which tiles may differ between two frames. */
#pragma once

#include "raster/canvas/snapshot.h"
#include "raster/tile_set.h"

typedef struct KeyIndex { /* working memory; zeroed is empty */
    uint32_t *slots;
    size_t capacity;
} KeyIndex;

/* Adds them to `damage`. The frames have one grid and one background. False if memory is short. */
bool damage_find(TileSet *damage, const FrameSnapshot *before, const FrameSnapshot *after,
                 KeyIndex *index);
void key_index_free(KeyIndex *index);

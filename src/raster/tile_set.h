/* Some of the tiles of a grid: a byte each, row by row. */
#pragma once

#include "raster/tile.h"

#include <string.h>

typedef struct TileSet {
    TileGrid grid;
    uint8_t *members;
} TileSet;

/* `columns` is not empty. */
static inline void tile_set_add(TileSet *set, int32_t row, Extent columns) {
    uint8_t *members = set->members + grid_index(set->grid, columns.first, row);
    if (columns.end - columns.first <= 2) /* most spans are, and this saves them a call */
        members[0] = members[columns.end - columns.first - 1] = 1;
    else
        memset(members, 1, extent_size(columns));
}

static inline bool tile_set_meets(const TileSet *set, TileGrid part) {
    const size_t width = extent_size(part.columns);
    for (int32_t row = part.rows.first; width && row < part.rows.end; row++) {
        const uint8_t *members = set->members + grid_index(set->grid, part.columns.first, row);
        if (width <= 2 ? members[0] | members[width - 1] : memchr(members, 1, width) != NULL)
            return true;
    }
    return false;
}

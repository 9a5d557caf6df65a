/* Frames kept as the tiles in which each differs from the one before. */
#pragma once

#include "base/hash.h"
#include "output/libav.h"
#include "raster/tile.h"

/* How a tile of a planar pixel format is packed: its planes in turn, each row by row. */
typedef struct TileLayout {
    Size size;
    size_t columns, count; /* of tiles */
    size_t planes, sample_bytes;
    unsigned chroma_shift; /* planes 1 and 2 are this many times halved, both ways */
    size_t tile_bytes;
} TileLayout;

TileLayout tile_layout(Size size, enum AVPixelFormat pixels);

/* Some tiles of a frame: the index of each as a uint32_t, and then each one's pixels. */
static inline size_t tile_diff_bytes(const TileLayout *layout, size_t tiles) {
    return tiles * (sizeof(uint32_t) + layout->tile_bytes);
}

Hash tile_diff_hash(Hash hash, const TileLayout *layout, const uint8_t *diff, size_t tiles);
/* Writes those tiles into the frame. */
void tile_diff_apply(const TileLayout *layout, const uint8_t *diff, size_t tiles, AVFrame *frame);

/* Finds what has changed by comparing pixels, so the result depends on nothing but the pictures. */
typedef struct TileDiffer { /* zeroed is closed */
    TileLayout layout;
    uint8_t *tiles;    /* the last picture, packed */
    uint32_t *changed; /* by the last update */
    size_t changed_count;
} TileDiffer;

/* False if memory is short. */
bool tile_differ_open(TileDiffer *differ, TileLayout layout);
void tile_differ_close(TileDiffer *differ);
/* Takes the next picture. It looks only at tiles whose version is above `since`, and at those to
 * their right, whose chroma reads across the edge. */
void tile_differ_update(TileDiffer *differ, const AVFrame *picture, const uint64_t *versions,
                        uint64_t since);
/* Counts every tile as changed, for a frame that must stand alone. */
void tile_differ_take_all(TileDiffer *differ);
/* Writes tile_diff_bytes of the changed tiles. */
void tile_differ_write(const TileDiffer *differ, uint8_t *diff);

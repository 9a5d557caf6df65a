#include "output/video/tile_diff.h"

#include "base/memory.h"
#include "output/sink.h"

#include <string.h>

enum { LARGEST_TILE = 4 * TILE_PIXELS * 2 }; /* bytes: four planes of 16 bits */

static unsigned plane_shift(const TileLayout *layout, size_t plane) {
    return plane == 1 || plane == 2 ? layout->chroma_shift : 0;
}

TileLayout tile_layout(Size size, enum AVPixelFormat pixels) {
    const AVPixFmtDescriptor *format = libav.av_pix_fmt_desc_get(pixels);
    TileLayout layout = {.size = size,
                         .columns = tile_count(size.width),
                         .count = tile_count(size.width) * tile_count(size.height),
                         .planes = format->nb_components,
                         .sample_bytes = (size_t)format->comp[0].step,
                         .chroma_shift = format->log2_chroma_w};
    for (size_t plane = 0; plane < layout.planes; plane++)
        layout.tile_bytes += layout.sample_bytes * TILE_PIXELS >> 2 * plane_shift(&layout, plane);
    return layout;
}

/* Rows of a constant length compile to single moves. */
static void copy_rows(uint8_t *to, size_t to_stride, const uint8_t *from, size_t from_stride,
                      size_t bytes, size_t rows) {
    for (; rows; rows--, to += to_stride, from += from_stride) {
        if (bytes == TILE)
            memcpy(to, from, TILE);
        else if (bytes == TILE / 2)
            memcpy(to, from, TILE / 2);
        else
            memcpy(to, from, bytes);
    }
}

/* Where one plane of a tile lies in a frame, and how much of it is within the frame. */
typedef struct TilePlane {
    uint8_t *pixels;
    size_t stride, row_bytes, rows;
    size_t packed_stride, packed_bytes;
} TilePlane;

static TilePlane tile_plane(const TileLayout *layout, const AVFrame *frame, size_t tile,
                            size_t plane) {
    const size_t x = tile % layout->columns * TILE, y = tile / layout->columns * TILE;
    const size_t stride = (size_t)frame->linesize[plane], sample = layout->sample_bytes;
    const unsigned shift = plane_shift(layout, plane);
    const size_t side = (size_t)TILE >> shift;
    return (TilePlane){.pixels = frame->data[plane] + (y >> shift) * stride + (x >> shift) * sample,
                       .stride = stride,
                       .row_bytes =
                           (min_size(TILE, (size_t)layout->size.width - x) >> shift) * sample,
                       .rows = min_size(TILE, (size_t)layout->size.height - y) >> shift,
                       .packed_stride = side * sample,
                       .packed_bytes = side * side * sample};
}

/* Each step of a hash waits for the last, so several run side by side. */
Hash tile_diff_hash(Hash hash, const TileLayout *layout, const uint8_t *diff, size_t tiles) {
    enum { CHAINS = 4, WORD = 8 }; /* a tile is a whole number of such rows */
    const uint8_t *pixels = diff + tiles * sizeof(uint32_t);
    Hash chains[CHAINS] = {0};
    for (size_t at = 0; at < tiles * layout->tile_bytes; at += (size_t)CHAINS * WORD)
        for (size_t k = 0; k < CHAINS; k++)
            chains[k] = hash_number(chains[k], load_little_endian(pixels + at + k * WORD, WORD));
    return HASH_VALUE(hash_bytes(hash, diff, tiles * sizeof(uint32_t)), chains);
}

void tile_diff_apply(const TileLayout *layout, const uint8_t *diff, size_t tiles, AVFrame *frame) {
    const uint8_t *packed = diff + tiles * sizeof(uint32_t);
    for (size_t i = 0; i < tiles; i++) {
        uint32_t tile;
        memcpy(&tile, diff + i * sizeof tile, sizeof tile);
        for (size_t plane = 0; plane < layout->planes; plane++) {
            const TilePlane at = tile_plane(layout, frame, tile, plane);
            copy_rows(at.pixels, at.stride, packed, at.packed_stride, at.row_bytes, at.rows);
            packed += at.packed_bytes;
        }
    }
}

bool tile_differ_open(TileDiffer *differ, TileLayout layout) {
    *differ = (TileDiffer){.layout = layout,
                           .tiles = mem_alloc(layout.count, layout.tile_bytes),
                           .changed = NEW(uint32_t, layout.count)};
    return differ->tiles && differ->changed;
}

void tile_differ_close(TileDiffer *differ) {
    mem_free(differ->tiles);
    mem_free(differ->changed);
    *differ = (TileDiffer){0};
}

static void update_tile(TileDiffer *differ, const AVFrame *picture, size_t tile) {
    const TileLayout *layout = &differ->layout;
    uint8_t before[LARGEST_TILE], *kept = differ->tiles + tile * layout->tile_bytes, *packed = kept;
    memcpy(before, kept, layout->tile_bytes);
    for (size_t plane = 0; plane < layout->planes; plane++) {
        const TilePlane at = tile_plane(layout, picture, tile, plane);
        copy_rows(packed, at.packed_stride, at.pixels, at.stride, at.row_bytes, at.rows);
        packed += at.packed_bytes;
    }
    if (memcmp(before, kept, layout->tile_bytes) != 0)
        differ->changed[differ->changed_count++] = (uint32_t)tile;
}

void tile_differ_update(TileDiffer *differ, const AVFrame *picture, const uint64_t *versions,
                        uint64_t since) {
    differ->changed_count = 0;
    for (size_t tile = 0; tile < differ->layout.count; tile++)
        if (versions[tile] > since || (tile && versions[tile - 1] > since))
            update_tile(differ, picture, tile);
}

void tile_differ_take_all(TileDiffer *differ) {
    differ->changed_count = differ->layout.count;
    for (size_t tile = 0; tile < differ->changed_count; tile++)
        differ->changed[tile] = (uint32_t)tile;
}

void tile_differ_write(const TileDiffer *differ, uint8_t *diff) {
    const size_t count = differ->changed_count, bytes = differ->layout.tile_bytes;
    memcpy(diff, differ->changed, count * sizeof(uint32_t));
    diff += count * sizeof(uint32_t);
    for (size_t i = 0; i < count; i++)
        memcpy(diff + i * bytes, differ->tiles + differ->changed[i] * bytes, bytes);
}

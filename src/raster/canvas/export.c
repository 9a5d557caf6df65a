/* Each tile is converted whole, and as much of it as lies in the window is copied out. */
#include "raster/canvas/tiles.h"

enum { THREADED_TILES = 1536 }; /* less work than this does not repay waking a thread */

typedef struct Export {
    const Canvas *canvas;
    const Picture *picture;
    size_t columns;
} Export;

/* Where a tile goes in the picture, in pixels. */
typedef struct Place {
    size_t x, y, width, height;
} Place;

/* Copies out a square of `side` pixels of `size` bytes. Inlined, so that whole rows are moves. */
static inline __attribute__((always_inline)) void put_block(const Picture *picture, size_t plane,
                                                            Place at, const void *block,
                                                            size_t side, size_t size) {
    const size_t stride = picture->strides[plane];
    uint8_t *to = picture->planes[plane] + at.y * stride + at.x * size;
    const uint8_t *from = block;
    for (size_t y = 0; y < at.height; y++, to += stride, from += side * size) {
        if (at.width == side)
            memcpy(to, from, side * size);
        else
            memcpy(to, from, at.width * size);
    }
}

static const Tile *tile_at(const Canvas *canvas, size_t i) {
    return canvas->tiles[i] ? canvas->tiles[i] : &canvas->background;
}

static void put_yuv420(const Export *export, size_t i, Place at) {
    const Canvas *canvas = export->canvas;
    Yuv420Tile out;
    canvas->kernels->to_yuv420(&out, tile_at(canvas, i), tile_at(canvas, at.x ? i - 1 : i),
                               at.x ? TILE - 1 : 0);
    put_block(export->picture, 0, at, out.luma, TILE, 1);
    const Place half = {at.x / 2, at.y / 2, at.width / 2, at.height / 2};
    put_block(export->picture, 1, half, out.chroma[0], TILE / 2, 1);
    put_block(export->picture, 2, half, out.chroma[1], TILE / 2, 1);
}

/* The tile with straight colours, in `scratch` if need be. */
static const Tile *straight_tile(const Canvas *canvas, size_t i, int32_t top, Tile *scratch) {
    if (canvas->opaque) return tile_at(canvas, i);
    /* Dither can lift to the first code an opacity far below it. */
    canvas->kernels->straighten(scratch, tile_at(canvas, i), 1 / ((float)top * 2 * TILE_PIXELS));
    return scratch;
}

static void find_codes(const Export *export, const Tile *tile, size_t channel, int32_t top,
                       int32_t codes[TILE_PIXELS]) {
    const Canvas *canvas = export->canvas;
    if (channel == ALPHA && canvas->opaque)
        for (size_t i = 0; i < TILE_PIXELS; i++) codes[i] = top;
    else if (export->picture->dither && top == UINT8_MAX)
        canvas->kernels->dither(codes, tile->planes[channel], canvas->thresholds);
    else
        canvas->kernels->quantise(codes, tile->planes[channel], (float)top);
}

static void put_yuva444(const Export *export, size_t i, Place at) {
    enum { TOP = 1023 };
    Tile scratch;
    _Alignas(64) int32_t codes[CHANNELS * TILE_PIXELS];
    const Tile *tile = straight_tile(export->canvas, i, TOP, &scratch);
    export->canvas->kernels->to_yuv444(codes, tile);
    find_codes(export, tile, ALPHA, TOP, codes + ALPHA * TILE_PIXELS);
    for (size_t c = 0; c < CHANNELS; c++) {
        uint16_t out[TILE_PIXELS];
        for (size_t k = 0; k < TILE_PIXELS; k++) out[k] = (uint16_t)codes[c * TILE_PIXELS + k];
        put_block(export->picture, c, at, out, TILE, sizeof *out);
    }
}

static inline __attribute__((always_inline)) void put_rgb(const Export *export, size_t i, Place at,
                                                          size_t channels, size_t bytes) {
    const Canvas *canvas = export->canvas;
    const int32_t top = bytes == 1 ? UINT8_MAX : UINT16_MAX;
    Tile scratch;
    _Alignas(64) int32_t codes[CHANNELS * TILE_PIXELS];
    _Alignas(64) uint16_t out[CHANNELS * TILE_PIXELS];
    const Tile *tile =
        channels == CHANNELS ? straight_tile(canvas, i, top, &scratch) : tile_at(canvas, i);
    for (size_t c = 0; c < channels; c++) find_codes(export, tile, c, top, codes + c * TILE_PIXELS);
    if (bytes == 1)
        canvas->kernels->pack_8((uint8_t *)out, codes, channels);
    else
        canvas->kernels->pack_16(out, codes, channels);
    put_block(export->picture, 0, at, out, TILE, channels * bytes);
}

static void put_tile(const Export *export, size_t i, Place at) {
    switch (export->picture->format) {
    case PIXELS_RGB8: put_rgb(export, i, at, 3, 1); break;
    case PIXELS_RGBA8: put_rgb(export, i, at, 4, 1); break;
    case PIXELS_RGB16: put_rgb(export, i, at, 3, 2); break;
    case PIXELS_RGBA16: put_rgb(export, i, at, 4, 2); break;
    case PIXELS_YUV420: put_yuv420(export, i, at); break;
    case PIXELS_YUVA444_10: put_yuva444(export, i, at); break;
    }
}

/* The first column from `column` on that is out of date, or the count of columns. */
static size_t next_stale(const Export *export, const uint64_t *versions, size_t column) {
    const uint64_t since = export->picture->version;
    if (export->picture->format == PIXELS_YUV420 && column && versions[column - 1] > since)
        return column; /* its chroma reaches into the tile to its left */
    while (column < export->columns && versions[column] <= since) column++;
    return column;
}

static void export_row(void *context, size_t row, size_t worker) {
    (void)worker;
    const Export *export = context;
    const Canvas *canvas = export->canvas;
    const size_t first = row * export->columns, y = row * TILE;
    const size_t height = min_size(TILE, (size_t)canvas->window.height - y);
    for (size_t column = next_stale(export, canvas->versions + first, 0), next;
         column < export->columns; column = next) {
        next = next_stale(export, canvas->versions + first, column + 1);
        if (next < export->columns) tile_prefetch(canvas->tiles[first + next]);
        const size_t x = column * TILE, width = min_size(TILE, (size_t)canvas->window.width - x);
        put_tile(export, first + column, (Place){x, y, width, height});
    }
}

void canvas_export(const Canvas *canvas, Picture *picture) {
    if (picture->version == canvas->version) return;
    const TileGrid grid = canvas->damage.grid;
    const size_t work = picture->version ? canvas->changed_count : grid_size(grid);
    Export export = {canvas, picture, extent_size(grid.columns)};
    pool_run(work > THREADED_TILES ? canvas->pool : NULL, extent_size(grid.rows), export_row,
             &export);
    picture->version = canvas->version;
}

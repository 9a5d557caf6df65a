#include "output/video/subsample.h"

#include "base/memory.h"

enum { PLANE_Y, PLANE_CB, PLANE_CR, PLANE_A, PLANES, NEUTRAL = 128, OPAQUE_10 = 1023 };

bool subsample_allocate(Picture *full, Size size) {
    const size_t stride = (size_t)size.width * sizeof(uint16_t);
    const size_t plane = stride * (size_t)size.height;
    uint8_t *block = mem_aligned(PLANES, plane);
    if (!block) return false;
    *full = (Picture){.format = PIXELS_YUVA444_10};
    for (size_t i = 0; i < PLANES; i++) {
        full->planes[i] = block + i * plane;
        full->strides[i] = stride;
    }
    return true;
}

static unsigned sample(const Picture *full, size_t plane, size_t x, size_t y) {
    return ((const uint16_t *)(full->planes[plane] + y * full->strides[plane]))[x];
}

static void store(Picture *picture, size_t plane, size_t x, size_t y, unsigned value) {
    picture->planes[plane][y * picture->strides[plane] + x] = (uint8_t)value;
}

/* Sited left, and weighted by opacity so that clear pixels lend no colour to an edge. */
static void convert_chroma(const Picture *full, Picture *picture, size_t x, size_t y) {
    const size_t columns[] = {x ? x - 1 : 0, x, x, x + 1};
    unsigned weight = 0, blue = 0, red = 0;
    for (size_t row = y; row < y + 2; row++) {
        for (size_t i = 0; i < COUNT_OF(columns); i++) {
            const unsigned alpha = sample(full, PLANE_A, columns[i], row);
            weight += alpha;
            blue += alpha * sample(full, PLANE_CB, columns[i], row);
            red += alpha * sample(full, PLANE_CR, columns[i], row);
        }
    }
    store(picture, PLANE_CB, x / 2, y / 2, weight ? (blue / weight + 2) / 4 : NEUTRAL);
    store(picture, PLANE_CR, x / 2, y / 2, weight ? (red / weight + 2) / 4 : NEUTRAL);
}

static void convert_tile(const Picture *full, Picture *picture, Window window, size_t left,
                         size_t top) {
    const size_t right = min_size(left + TILE, (size_t)window.width);
    const size_t bottom = min_size(top + TILE, (size_t)window.height);
    for (size_t y = top; y < bottom; y++) {
        for (size_t x = left; x < right; x++) {
            store(picture, PLANE_Y, x, y, (sample(full, PLANE_Y, x, y) + 2) / 4);
            store(picture, PLANE_A, x, y,
                  (sample(full, PLANE_A, x, y) * 255 + OPAQUE_10 / 2) / OPAQUE_10);
            if (x % 2 == 0 && y % 2 == 0) convert_chroma(full, picture, x, y);
        }
    }
}

void subsample_export(const Canvas *canvas, Picture *full, Picture *picture) {
    canvas_export(canvas, full);
    const Window window = canvas_window(canvas);
    const uint64_t *version = canvas_tile_versions(canvas), since = picture->version;
    for (size_t y = 0; y < tile_count(window.height); y++)
        for (size_t x = 0; x < tile_count(window.width); x++, version++)
            if (!since || *version > since || (x && version[-1] > since))
                convert_tile(full, picture, window, x * TILE, y * TILE);
    picture->version = full->version;
}

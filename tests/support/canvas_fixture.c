#include "support/canvas_fixture.h"

#include "base/memory.h"
#include "support/check.h"

#include <string.h>

enum { PADDING = 6, PADDING_BYTE = 0xA5 };

typedef struct Layout {
    size_t planes, channels, bytes; /* channels in a plane, and bytes in a sample */
} Layout;

static const Layout layouts[] = {
    [PIXELS_RGB8] = {1, 3, 1},   [PIXELS_RGBA8] = {1, 4, 1},  [PIXELS_RGB16] = {1, 3, 2},
    [PIXELS_RGBA16] = {1, 4, 2}, [PIXELS_YUV420] = {3, 1, 1}, [PIXELS_YUVA444_10] = {4, 1, 2}};

static size_t samples_along(PixelFormat format, size_t plane, int32_t pixels) {
    return (size_t)(format == PIXELS_YUV420 && plane ? pixels / 2 : pixels);
}

Picture picture_make(PixelFormat format, Window window) {
    const Layout layout = layouts[format];
    Picture picture = {.format = format};
    for (size_t p = 0; p < layout.planes; p++) {
        picture.strides[p] =
            samples_along(format, p, window.width) * layout.channels * layout.bytes + PADDING;
        const size_t size = picture.strides[p] * samples_along(format, p, window.height);
        picture.planes[p] = NEW(uint8_t, size);
        assert_non_null(picture.planes[p]);
        memset(picture.planes[p], PADDING_BYTE, size);
    }
    return picture;
}

void picture_free(Picture *picture) {
    for (size_t p = 0; p < COUNT_OF(picture->planes); p++) mem_free(picture->planes[p]);
    *picture = (Picture){0};
}

void assert_same_picture(const Picture *a, const Picture *b, Window window) {
    for (size_t p = 0; p < layouts[a->format].planes; p++) {
        const size_t stride = a->strides[p];
        for (size_t y = 0; y < samples_along(a->format, p, window.height); y++) {
            const uint8_t *row = a->planes[p] + y * stride;
            if (memcmp(row, b->planes[p] + y * stride, stride) != 0)
                fail_msg("format %d differs in row %zu of plane %zu", a->format, y, p);
            assert_int_equal(row[stride - PADDING], PADDING_BYTE);
        }
    }
}

unsigned picture_code(const Picture *picture, size_t channel, int32_t x, int32_t y) {
    const Layout layout = layouts[picture->format];
    const size_t plane = layout.planes > 1 ? channel : 0;
    const size_t sample = (size_t)x * layout.channels + channel - plane;
    const uint8_t *at =
        picture->planes[plane] + (size_t)y * picture->strides[plane] + sample * layout.bytes;
    uint16_t code = *at;
    if (layout.bytes == 2) memcpy(&code, at, sizeof code);
    return code;
}

void paint_afresh(Picture *picture, Window window, const DrawList *list,
                  ExposureBuffer *const *exposures, size_t exposure_count, unsigned cpu) {
    Canvas *canvas = canvas_create(window, NULL, cpu);
    assert_non_null(canvas);
    assert_true(canvas_paint(canvas, list, exposures, exposure_count));
    picture->version = 0;
    canvas_export(canvas, picture);
    canvas_destroy(canvas);
}

/* Exposures as images. The canvas paints them, so they are the PNG's very pixels.
 *
 * A page cannot add light to what lies below. Exposures that lie straight on the background are
 * embedded with it; any others as the clearest layer that gives the same colour there. */
#include "base/cpu.h"
#include "base/memory.h"
#include "output/vector/page.h"
#include "raster/canvas/canvas.h"

#include <string.h>

enum { STRIP_ROWS = 8 * TILE, PIXEL_BYTES = 4 };

typedef struct Image {
    Window window;
    uint8_t *pixels; /* RGBA */
    uint8_t background[PIXEL_BYTES];
} Image;

static Window cover(const Page *page, const DrawItem *items, size_t count) {
    Box box = BOX_EMPTY;
    for (size_t i = 0; i < count; i++) box = box_union(box, items[i].bounds);
    box = box_intersect(box, page_box(page));
    if (box_is_empty(box)) return (Window){0};
    const int32_t x = (int32_t)box.x0 / TILE * TILE, y = (int32_t)box.y0 / TILE * TILE;
    return (Window){x, y, (int32_t)ceil(box.x1) - x, (int32_t)ceil(box.y1) - y};
}

static uint8_t *pixel_at(const Image *image, int32_t x, int32_t y) {
    return image->pixels + ((size_t)y * (size_t)image->window.width + (size_t)x) * PIXEL_BYTES;
}

static bool paint(const Page *page, const DrawList *list, const Image *image) {
    const Window whole = image->window;
    Window strip = {whole.x, whole.y, whole.width, STRIP_ROWS};
    Canvas *canvas = canvas_create(strip, page->pool, cpu_detect());
    bool painted = canvas;
    for (int32_t y = 0; painted && y < whole.height; y += STRIP_ROWS) {
        strip.y = whole.y + y;
        if (whole.height - y < STRIP_ROWS) strip.height = whole.height - y;
        canvas_move(canvas, strip);
        painted = canvas_paint(canvas, list, page->exposures, page->exposure_count);
        Picture picture = {PIXELS_RGBA8,
                           {pixel_at(image, 0, y)},
                           {(size_t)whole.width * PIXEL_BYTES},
                           .dither = true};
        if (painted) canvas_export(canvas, &picture);
    }
    canvas_destroy(canvas);
    return painted;
}

static bool is_lit(const Image *image, const uint8_t *pixel) {
    return pixel[3] && memcmp(pixel, image->background, PIXEL_BYTES) != 0;
}

/* Within the image; it has no width if nothing is lit. */
static Window lit_part(const Image *image) {
    Box box = BOX_EMPTY;
    for (int32_t y = 0; y < image->window.height; y++)
        for (int32_t x = 0; x < image->window.width; x++)
            if (is_lit(image, pixel_at(image, x, y)))
                box = box_union(box, (Box){x, y, x + 1, y + 1});
    if (box_is_empty(box)) return (Window){0};
    return (Window){(int32_t)box.x0, (int32_t)box.y0, (int32_t)box_width(box),
                    (int32_t)box_height(box)};
}

/* These give Cairo's premultiplied ARGB. */

static uint32_t premultiply(const uint8_t *pixel) {
    uint32_t argb = pixel[3];
    for (int c = 0; c < 3; c++) argb = argb << 8 | (uint32_t)(pixel[c] * pixel[3] + 127) / 255;
    return argb;
}

static uint32_t unmix(const uint8_t *pixel, const uint8_t *background) {
    int alpha = 0;
    for (int c = 0; c < 3; c++) {
        const int change = pixel[c] - background[c];
        const int room = change > 0 ? 255 - background[c] : background[c];
        const int needed = change ? ((change > 0 ? change : -change) * 255 + room - 1) / room : 0;
        if (needed > alpha) alpha = needed;
    }
    uint32_t argb = (uint32_t)alpha;
    for (int c = 0; c < 3; c++) {
        const int own = pixel[c] - (background[c] * (255 - alpha) + 127) / 255;
        argb = argb << 8 | (uint32_t)clamp(own, 0, alpha);
    }
    return argb;
}

static bool embed(cairo_t *cairo, const Image *image, Window part, bool lowest) {
    const bool on_colour = image->background[3];
    cairo_surface_t *surface = cairo_image_surface_create(
        on_colour && lowest ? CAIRO_FORMAT_RGB24 : CAIRO_FORMAT_ARGB32, part.width, part.height);
    uint8_t *row = cairo_image_surface_get_data(surface);
    for (int32_t y = 0; row && y < part.height; y++) {
        for (int32_t x = 0; x < part.width; x++) {
            const uint8_t *pixel = pixel_at(image, part.x + x, part.y + y);
            ((uint32_t *)row)[x] =
                on_colour && !lowest ? unmix(pixel, image->background) : premultiply(pixel);
        }
        row += cairo_image_surface_get_stride(surface);
    }
    cairo_surface_mark_dirty(surface);
    cairo_set_source_surface(cairo, surface, image->window.x + part.x, image->window.y + part.y);
    cairo_paint(cairo);
    cairo_surface_destroy(surface);
    return row;
}

bool page_draw_exposures(cairo_t *cairo, const Page *page, size_t first, size_t count) {
    DrawList exposures = *page->list;
    exposures.items += first;
    exposures.count = count;
    Image image = {.window = cover(page, exposures.items, count)};
    if (image.window.width <= 0 || image.window.height <= 0) return true;
    if (exposures.background.a < 1) exposures.background = (Colour){0};
    const Colour below = exposures.background;
    const float channels[PIXEL_BYTES] = {below.r, below.g, below.b, below.a};
    for (int c = 0; c < PIXEL_BYTES; c++) image.background[c] = (uint8_t)lroundf(channels[c] * 255);

    image.pixels = mem_alloc((size_t)image.window.width * (size_t)image.window.height, PIXEL_BYTES);
    bool drawn = image.pixels && paint(page, &exposures, &image);
    const Window part = drawn ? lit_part(&image) : (Window){0};
    if (part.width) drawn = embed(cairo, &image, part, first == 0);
    mem_free(image.pixels);
    return drawn;
}

#include "output/vector/page.h"

uint32_t page_premultiply(const uint8_t *rgba) {
    uint32_t argb = rgba[3];
    for (int c = 0; c < 3; c++) argb = argb << 8 | (uint32_t)(rgba[c] * rgba[3] + 127) / 255;
    return argb;
}

/* Many readers smooth every image, so pixels that must keep hard edges are repeated. */
static int32_t repeats_of(const PlacedImage *placed) {
    enum { LONGEST_SIDE = 2048 };
    const DrawImage *image = &placed->source;
    const double wanted =
        fmax(box_width(placed->box) / image->width, box_height(placed->box) / image->height);
    return image->smooth
               ? 1
               : (int32_t)fmax(
                     fmin(round(wanted), LONGEST_SIDE / fmax(image->width, image->height)), 1);
}

void page_draw_image(cairo_t *cairo, const DrawItem *item) {
    const DrawImage *image = &item->image.source;
    const Box box = item->image.box;
    const int32_t repeats = repeats_of(&item->image);
    const int32_t width = repeats * image->width, height = repeats * image->height;
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    uint8_t *row = cairo_image_surface_get_data(surface);
    for (int32_t y = 0; row && y < height; y++) {
        const uint8_t *pixels = image->rgba + 4 * (size_t)(y / repeats) * (size_t)image->width;
        for (int32_t x = 0; x < width; x++)
            ((uint32_t *)row)[x] = page_premultiply(pixels + 4 * (size_t)(x / repeats));
        row += cairo_image_surface_get_stride(surface);
    }
    cairo_surface_mark_dirty(surface);
    cairo_translate(cairo, box.x0, box.y0);
    cairo_scale(cairo, box_width(box) / width, box_height(box) / height);
    cairo_set_source_surface(cairo, surface, 0, 0); /* a failed surface passes its fault on */
    cairo_pattern_set_filter(cairo_get_source(cairo),
                             image->smooth ? CAIRO_FILTER_GOOD : CAIRO_FILTER_NEAREST);
    cairo_paint_with_alpha(cairo, item->colour.a);
    cairo_surface_destroy(surface);
}

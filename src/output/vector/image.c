#include "output/vector/page.h"

uint32_t page_premultiply(const uint8_t *rgba) {
    uint32_t argb = rgba[3];
    for (int c = 0; c < 3; c++) argb = argb << 8 | (uint32_t)(rgba[c] * rgba[3] + 127) / 255;
    return argb;
}

void page_draw_image(cairo_t *cairo, const DrawItem *item) {
    const DrawImage *image = &item->image.source;
    const Box box = item->image.box;
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, image->width, image->height);
    uint8_t *row = cairo_image_surface_get_data(surface);
    const uint8_t *pixel = image->rgba;
    for (int32_t y = 0; row && y < image->height; y++) {
        for (int32_t x = 0; x < image->width; x++, pixel += 4)
            ((uint32_t *)row)[x] = page_premultiply(pixel);
        row += cairo_image_surface_get_stride(surface);
    }
    cairo_surface_mark_dirty(surface);
    cairo_translate(cairo, box.x0, box.y0);
    cairo_scale(cairo, box_width(box) / image->width, box_height(box) / image->height);
    cairo_set_source_surface(cairo, surface, 0, 0); /* a failed surface passes its fault on */
    cairo_pattern_set_filter(cairo_get_source(cairo),
                             image->smooth ? CAIRO_FILTER_GOOD : CAIRO_FILTER_NEAREST);
    cairo_paint_with_alpha(cairo, item->colour.a);
    cairo_surface_destroy(surface);
}

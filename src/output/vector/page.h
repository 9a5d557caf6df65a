/* A display list as Cairo's shapes and glyphs, with its exposures as images. */
#pragma once

#include "draw/item.h"
#include "raster/exposure/exposure.h"

#include <cairo.h>

typedef struct Page {
    Size size; /* in the list's pixels, which are also Cairo's user units */
    const DrawList *list;
    ExposureBuffer *const *exposures;
    size_t exposure_count;
    Pool *pool;
} Page;

static inline Box page_box(const Page *page) {
    return (Box){0, 0, page->size.width, page->size.height};
}

typedef struct PageLight PageLight; /* in light.h */

/* Cairo keeps any fault in its status. */
void page_draw(cairo_t *cairo, const Page *page, const PageLight *light);
/* A page is sharp: of the phases of a blur it shows the last. Returns the items to skip. */
size_t page_skip_phases(const DrawItem *items, size_t most);

void page_draw_image(cairo_t *cairo, const DrawItem *item);
/* From bytes with straight alpha, to Cairo's premultiplied ARGB. */
uint32_t page_premultiply(const uint8_t *rgba);

void page_draw_polygon(cairo_t *cairo, Box view, const Vec2 *corners, size_t count);
/* Strokes a line within `view`. */
void page_draw_line(cairo_t *cairo, Box view, const DrawList *list, const DrawItem *item);

static inline void page_set_colour(cairo_t *cairo, Colour colour) {
    cairo_set_source_rgba(cairo, colour.r, colour.g, colour.b, colour.a);
}

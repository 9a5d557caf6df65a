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

/* These return false if our own memory is short; Cairo keeps its faults in its status. */
bool page_draw(cairo_t *cairo, const Page *page);
/* Draws `count` items from `first`, all of them exposures, as one image. */
bool page_draw_exposures(cairo_t *cairo, const Page *page, size_t first, size_t count);

/* Strokes a line within `view`. */
void page_draw_line(cairo_t *cairo, Box view, const DrawList *list, const DrawItem *item);

static inline void page_set_colour(cairo_t *cairo, Colour colour) {
    cairo_set_source_rgba(cairo, colour.r, colour.g, colour.b, colour.a);
}

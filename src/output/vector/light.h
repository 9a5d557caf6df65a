/* A page cannot add light to what lies below, so exposures and added lines go in as images. */
#pragma once

#include "output/vector/page.h"

#include <stdio.h>

typedef struct LightStrip {
    size_t item; /* the first of the stretch of light that it shows */
    Window window;
    cairo_format_t format;
    cairo_surface_t *surface; /* NULL if its pixels are in the file */
    FILE *file;
    long offset;
    bool *unreadable; /* set if they cannot be read back */
} LightStrip;

/* The images of one page. Zeroed is empty. */
struct PageLight {
    LightStrip *strips;
    size_t count, capacity;
    bool may_spill; /* a large page's pixels may wait in a temporary file */
    FILE *file;
    bool file_failed;
};

/* How many of these items, from the first on, are light. */
size_t light_stretch(const DrawItem *items, size_t most);
/* Paints all the light within a band. False if memory is short, or the file failed. */
bool light_paint(PageLight *light, const Page *page, Window band);
/* Draws the stretch that starts at this item. The light must last until the page is shown. */
void light_draw(cairo_t *cairo, const PageLight *light, size_t item);
void light_free(PageLight *light);

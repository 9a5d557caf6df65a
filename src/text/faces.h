/* The fonts that shaping has met, and their glyphs as masks. */
#pragma once

#include "draw/list.h"
#include "text/cache.h"
#include "text/face.h"

#include <pango/pangocairo.h>

/* Every font is loaded at this size, and scaled from it. */
enum { FACE_EM = 256 };

struct Face {
    Face *next;
    PangoFont *font;
    cairo_scaled_font_t *scaled; /* the font's */
    uint64_t identity;           /* the same in every typesetter */
    bool inter;
};

/* Finds the font in the list, or adds it. NULL if memory is short. */
const Face *faces_find(Face **faces, PangoFont *font);
void faces_free(Face *faces);

/* Gives the glyph its mask and the mask's place. False if memory is short. */
bool glyph_find_mask(Cache *masks, Glyph *glyph);

/* The fonts that shaping has met, and their glyphs as masks. */
#pragma once

#include "draw/list.h"
#include "text/cache.h"
#include "text/face.h"

#include <pango/pangocairo.h>

/* Every font is loaded at this size, and scaled from it. */
enum { FACE_EM = 256 };

typedef struct GlyphText {
    uint32_t index;
    char text[16];
} GlyphText;

struct Face {
    Face *next;
    PangoFont *font;
    cairo_scaled_font_t *scaled; /* the font's */
    uint64_t identity;           /* the same in every typesetter */
    bool inter;
    bool coloured;    /* its glyphs are pictures, as emoji are */
    GlyphText *texts; /* by glyph index, in order */
    size_t text_count, text_capacity;
};

/* Finds the font in the list, or adds it. NULL if memory is short. */
Face *faces_find(Face **faces, PangoFont *font);
static inline hb_face_t *face_file(const Face *face) {
    return hb_font_get_face(pango_font_get_hb_font(face->font));
}
/* Records what a glyph stands for, unless that is known. False if memory is short. */
bool face_name_glyph(Face *face, uint32_t index, const char *text, size_t length);
/* Changes whenever one of the fonts does, and does not depend on their order or paths. */
uint64_t faces_fingerprint(const Face *faces);
void faces_free(Face *faces);

/* Gives the glyph its mask and the mask's place. False if memory is short. */
bool glyph_find_mask(Cache *masks, Glyph *glyph);
/* A glyph of a coloured face, and the box of output pixels that it fills. False if memory is short.
 */
bool glyph_find_picture(Cache *masks, const Glyph *glyph, bool vector, DrawImage *image, Box *box);

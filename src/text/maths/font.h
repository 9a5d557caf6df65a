/* An OpenType maths font: its glyphs, and the measurements in its MATH table. Without one
 * installed, glyphs come from the text font and the measurements are TeX's. */
#pragma once

#include "text/glyph_buffer.h"

#include <hb-ot.h>

enum {
    MATHS_CONSTANT_COUNT = HB_OT_MATH_CONSTANT_RADICAL_DEGREE_BOTTOM_RAISE_PERCENT + 1,
    GLYPH_SLOTS = 256
};

typedef struct GlyphMetrics {
    uint32_t index; /* plus one, so that a zeroed slot is empty */
    double advance, italic, accent;
    Box ink;
} GlyphMetrics;

struct MathsFont {
    Face *face; /* NULL if no maths font is installed */
    hb_font_t *font;
    double unit;                            /* of the font's design, in ems */
    double scale;                           /* makes its letters as large as the text font's */
    double constants[MATHS_CONSTANT_COUNT]; /* in ems; a percentage is a fraction */
    hb_set_t *script_lookups;
    GlyphMetrics slots[GLYPH_SLOTS]; /* of recent glyphs, by index */
};

/* A family that is not installed, or has no MATH table, is a warning. NULL if memory is short. */
MathsFont *maths_font_open(Fonts *fonts, Text family, Diag *diag);
void maths_font_close(MathsFont *font);

/* A character at a size, in the form for its style. */
Piece maths_character(GlyphBuffer *glyphs, uint32_t code, Letters letters, MathsStyle style,
                      double size);

typedef enum StretchAxis { STRETCH_UP, STRETCH_ACROSS } StretchAxis;

/* The character's first form that is at least `length` long, or one built from its parts, or else
 * its longest. Stretched across, its ink starts at x = 0 and is as wide as the piece. */
Piece maths_stretched(GlyphBuffer *glyphs, uint32_t code, StretchAxis axis, double length,
                      double size);

/* The font behind a Glyph, for vector output. */
#pragma once

#include <cairo.h>

typedef struct Face Face;

/* Borrowed from the typesetter, and valid as long as that is. Set it with an em of the glyph's
 * `size`, unhinted, and show the glyph's `index` at its `x` and `y`. */
cairo_font_face_t *face_cairo(const Face *face);

/* The UTF-8 that a glyph stands for, which a reader of a PDF should copy; may be empty. */
const char *face_glyph_text(const Face *face, uint32_t index);

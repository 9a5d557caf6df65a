/* Glyphs and strokes being put in their places. Lengths are in ems, with y down. */
#pragma once

#include "text/fonts.h"
#include "text/maths/maths.h"
#include "text/text.h"

enum { STROKE_POINT_LIMIT = 32 };

typedef enum MarkKind { MARK_GLYPH, MARK_STROKE, MARK_STROKE_MORE } MarkKind;

/* A glyph, or one point of a stroke. */
typedef struct PlacedGlyph {
    const Face *face; /* NULL for a glyph that draws nothing */
    uint32_t index, missing;
    MarkKind kind;
    Vec2 at;
    double size; /* of a stroke, its width */
} PlacedGlyph;

/* Running out of memory sets `failed`. */
typedef struct GlyphBuffer {
    Fonts *fonts;
    Arena arena; /* lasts for one text */
    PlacedGlyph *marks;
    size_t count, capacity;
    bool failed;
} GlyphBuffer;

/* Consecutive marks, set from an origin on their baseline. */
typedef struct Piece {
    size_t from, to;
    double width;
    Box ink;
} Piece;

static inline double piece_height(Piece piece) { return fmax(0, -piece.ink.y0); }
static inline double piece_depth(Piece piece) { return fmax(0, piece.ink.y1); }

/* An empty piece, to which the marks added next can be joined. */
Piece piece_begin(const GlyphBuffer *glyph_buffer);
/* Moves `part`, which was set after `whole` began, and joins it. Widths are left to the caller. */
void piece_place(GlyphBuffer *glyph_buffer, Piece *whole, Piece part, Vec2 by);
/* Places it at the end, and widens the whole. */
void piece_append(GlyphBuffer *glyph_buffer, Piece *whole, Piece part);

Piece glyph_buffer_glyph(GlyphBuffer *glyph_buffer, const Shaped *glyph, double size);
Piece glyph_buffer_words(GlyphBuffer *glyph_buffer, const char *text, unsigned style, double size);
/* Joins a stroke to the piece. One point makes a dot. */
void glyph_buffer_stroke(GlyphBuffer *glyph_buffer, Piece *piece, const Vec2 *points, size_t count,
                         double width);

/* Puts the glyphs or other items of a line in their order on the page. `order` holds indices into
 * `levels`. */
void order_visually(size_t *order, size_t count, const uint8_t *levels);

/* A bracket drawn to a height, centred on y = `middle`. An empty name draws nothing. */
Piece glyph_buffer_delimiter(GlyphBuffer *glyph_buffer, const char *name, double height,
                             double middle, double size, double weight);

/* A stretch of maths between places where a line may break. */
typedef struct Chunk {
    Piece piece;
    double gap; /* before the next */
    struct Chunk *next;
} Chunk;

Chunk *glyph_buffer_maths(GlyphBuffer *glyph_buffer, const Term *group, bool display, bool strong);

/* Sets a whole text. The marks that it leaves from `*first` on are in design pixels from the
 * block's anchor. */
TextBlock glyph_buffer_set(GlyphBuffer *glyph_buffer, const char *text, TextStyle style,
                           size_t *first);

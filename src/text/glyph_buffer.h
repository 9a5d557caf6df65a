/* Glyphs and strokes being put in their places. Lengths are in ems, with y down. */
#pragma once

#include "text/fonts.h"
#include "text/maths/maths.h"
#include "text/text.h"

enum { STROKE_POINT_LIMIT = 32, MARK_LIMIT = 100000 /* in one text */ };

typedef enum MarkKind { MARK_GLYPH, MARK_RULE, MARK_STROKE, MARK_STROKE_MORE } MarkKind;

/* A glyph, a solid box with its top left at `at`, or one point of a stroke. */
typedef struct PlacedGlyph {
    const Face *face; /* NULL for a glyph that draws nothing */
    uint32_t index, missing;
    MarkKind kind;
    Vec2 at;
    double size;   /* of a rule or a stroke, its width */
    double height; /* of a rule */
    Colour colour; /* transparent for the text's own */
} PlacedGlyph;

typedef struct MathsFont MathsFont;

/* Running out of memory sets `failed`. */
typedef struct GlyphBuffer {
    Fonts *fonts;
    MathsFont *maths; /* opened when first needed */
    const TextSetup *setup;
    /* These last for one text. */
    Arena arena;
    bool strong;
    bool overfull;         /* marks beyond the limit were left out */
    bool wants_maths_font; /* none is installed, and something could not be stretched */
    PlacedGlyph *marks;
    size_t count, capacity;
    bool failed;
} GlyphBuffer;

/* Consecutive marks, set from an origin on their baseline. */
typedef struct Piece {
    size_t from, to;
    double width;
    Box ink; /* in maths, struts and phantoms count as ink */
    /* Of maths. */
    double italic;     /* how far it leans past its width */
    double accent;     /* where an accent is centred over a character */
    double accent_end; /* the right edge of its accents */
    bool character;    /* it is one character, perhaps accented */
} Piece;

static inline double piece_height(Piece piece) { return fmax(0, -piece.ink.y0); }
static inline double piece_depth(Piece piece) { return fmax(0, piece.ink.y1); }

/* An empty piece, to which the marks added next can be joined. */
Piece piece_begin(const GlyphBuffer *glyph_buffer);
/* Moves `part`, which was set after `whole` began, and joins it. Widths are left to the caller. */
void piece_place(GlyphBuffer *glyph_buffer, Piece *whole, Piece part, Vec2 by);
/* Places it at the end, and widens the whole. */
void piece_append(GlyphBuffer *glyph_buffer, Piece *whole, Piece part);

/* Colours those of its marks that have no colour yet. */
void piece_colour(GlyphBuffer *glyph_buffer, Piece piece, Colour colour);

Piece glyph_buffer_glyph(GlyphBuffer *glyph_buffer, const Shaped *glyph, double size);
Piece glyph_buffer_words(GlyphBuffer *glyph_buffer, const char *text, unsigned style, double size);
/* Joins a solid box to the piece. */
void glyph_buffer_rule(GlyphBuffer *glyph_buffer, Piece *piece, Box box);
/* Joins a stroke to the piece. One point makes a dot. */
void glyph_buffer_stroke(GlyphBuffer *glyph_buffer, Piece *piece, const Vec2 *points, size_t count,
                         double width);

/* Puts the glyphs or other items of a line in their order on the page. `order` holds indices into
 * `levels`. */
void order_visually(size_t *order, size_t count, const uint8_t *levels);

/* A stretch of maths between places where a line may break. */
typedef struct Chunk {
    Piece piece;
    double gap; /* before the next */
    struct Chunk *next;
} Chunk;

Chunk *glyph_buffer_maths(GlyphBuffer *glyph_buffer, const Term *group, bool display);

/* Sets a whole text. The marks that it leaves from `*first` on are in design pixels from the
 * block's anchor. */
TextBlock glyph_buffer_set(GlyphBuffer *glyph_buffer, const char *text, TextStyle style,
                           size_t *first);

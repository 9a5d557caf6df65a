/* Glyphs and strokes being put in their places. Lengths are in ems, with y down. */
#pragma once

#include "text/fonts.h"
#include "text/maths/maths.h"
#include "text/text.h"

enum { STROKE_POINT_LIMIT = 32 };

typedef enum MarkKind { MARK_GLYPH, MARK_STROKE, MARK_STROKE_MORE } MarkKind;

/* A glyph, or one point of a stroke. */
typedef struct Mark {
    const Face *face; /* NULL for a glyph that draws nothing */
    uint32_t index, missing;
    MarkKind kind;
    Vec2 at;
    double size; /* of a stroke, its width */
} Mark;

/* Running out of memory sets `failed`. */
typedef struct Galley {
    Fonts *fonts;
    Arena arena; /* lasts for one text */
    Mark *marks;
    size_t count, capacity;
    bool failed;
} Galley;

/* Consecutive marks, set from an origin on their baseline. */
typedef struct Piece {
    size_t from, to;
    double width;
    Box ink;
} Piece;

static inline double piece_height(Piece piece) { return fmax(0, -piece.ink.y0); }
static inline double piece_depth(Piece piece) { return fmax(0, piece.ink.y1); }

/* An empty piece, to which the marks added next can be joined. */
Piece piece_begin(const Galley *galley);
/* Moves `part`, which was set after `whole` began, and joins it. Widths are left to the caller. */
void piece_place(Galley *galley, Piece *whole, Piece part, Vec2 by);
/* Places it at the end, and widens the whole. */
void piece_append(Galley *galley, Piece *whole, Piece part);

Piece galley_glyph(Galley *galley, const Shaped *glyph, double size);
Piece galley_words(Galley *galley, const char *text, unsigned style, double size);
/* Joins a stroke to the piece. One point makes a dot. */
void galley_stroke(Galley *galley, Piece *piece, const Vec2 *points, size_t count, double width);

/* Puts the glyphs or other items of a line in their order on the page. `order` holds indices into
 * `levels`. */
void order_visually(size_t *order, size_t count, const uint8_t *levels);

/* A bracket drawn to a height, centred on y = `middle`. An empty name draws nothing. */
Piece galley_delimiter(Galley *galley, const char *name, double height, double middle, double size,
                       double weight);

/* A stretch of maths between places where a line may break. */
typedef struct Chunk {
    Piece piece;
    double gap; /* before the next */
    struct Chunk *next;
} Chunk;

Chunk *galley_maths(Galley *galley, const Term *group, bool display, bool strong);

/* Sets a whole text. The marks that it leaves from `*first` on are in design pixels from the
 * block's anchor. */
TextBlock galley_set(Galley *galley, const char *text, TextStyle style, size_t *first);

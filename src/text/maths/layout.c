/* Sets lists of terms, with TeX's spaces between them. */
#include "text/maths/setter.h"

#define SMALLEST_SCRIPT 0.58 /* print's half size is lost on a projector */
#define THINNEST_RULE 0.05   /* likewise */

double setter_size(MathsSetter setter) {
    const MathsFont *maths = setter.glyphs->maths;
    const double script =
        maths->constants[setter.style == STYLE_SCRIPT
                             ? HB_OT_MATH_CONSTANT_SCRIPT_PERCENT_SCALE_DOWN
                             : HB_OT_MATH_CONSTANT_SCRIPT_SCRIPT_PERCENT_SCALE_DOWN];
    return maths->scale * setter.scale *
           (setter.style < STYLE_SCRIPT ? 1 : clamp(script, SMALLEST_SCRIPT, 1));
}

double setter_rule(MathsSetter setter) {
    return fmax(MEASURE(setter, FRACTION_RULE_THICKNESS), THINNEST_RULE * setter_size(setter));
}

static double space_between(MathsSetter setter, AtomClass left, AtomClass right) {
    /* In eighteenths of an em. Scripts keep only the spaces that are written negative here. */
    static const int8_t spaces[ROLE_COUNT][ROLE_COUNT] = {
        [ROLE_ORDINARY] = {0, -3, 4, 5, 0, 0, 0, 3}, [ROLE_OPERATOR] = {-3, -3, 0, 5, 0, 0, 0, 3},
        [ROLE_BINARY] = {4, 4, 0, 0, 4, 0, 0, 4},    [ROLE_RELATION] = {5, 5, 0, 0, 5, 0, 0, 5},
        [ROLE_CLOSE] = {0, -3, 4, 5, 0, 0, 0, 3},    [ROLE_PUNCTUATION] = {3, 3, 0, 3, 3, 3, 3, 3},
        [ROLE_INNER] = {3, -3, 4, 5, 3, 0, 3, 3}};
    const double space = spaces[left][right];
    return space > 0 && setter.style >= STYLE_SCRIPT ? 0 : fabs(space) / 18 * setter_size(setter);
}

static bool is_upright(const Term *term) {
    return term && term->kind == TERM_SYMBOL && term->letters.alphabet == ALPHABET_ROMAN;
}

/* Sets terms from `*cursor`. Given `gap`, it stops after the first relation or binary operator
 * outside brackets, and leaves there the space that would follow. */
static Piece set_terms(MathsSetter *setter, const Term **cursor, double *gap) {
    Piece row = piece_begin(setter->glyphs);
    AtomClass before = ROLE_OPEN;
    int brackets = 0;
    for (; *cursor; *cursor = (*cursor)->next) {
        const Term *term = *cursor;
        if (term->kind == TERM_STYLE) setter->style = (MathsStyle)term->variant;
        if (term->kind == TERM_SIZE) setter->scale = term->amount;
        if (term->kind == TERM_SPACE) row.width += term->amount * setter_size(*setter);
        if (term_is_spacing(term)) continue;
        const AtomClass role = term_role(term, before);
        const double space = space_between(*setter, before, role);
        const bool breaks = before == ROLE_BINARY || before == ROLE_RELATION;
        if (gap && breaks && role != ROLE_RELATION && brackets <= 0) {
            *gap = space;
            break;
        }
        row.width += space;
        const bool in_word = is_upright(term) && is_upright(term->next);
        piece_append(setter->glyphs, &row, (in_word ? set_term : set_box)(*setter, term));
        brackets += (role == ROLE_OPEN) - (role == ROLE_CLOSE);
        before = role;
    }
    return row;
}

static Piece set_list(MathsSetter setter, const Term *list) {
    if (list && !list->next && !term_is_spacing(list) && list->kind != TERM_LARGE)
        return set_term(setter, list);
    return set_terms(&setter, &list, NULL);
}

Piece centre_on_axis(MathsSetter setter, Piece piece) {
    if (box_is_empty(piece.ink)) return piece;
    Piece moved = piece;
    moved.ink = BOX_EMPTY;
    piece_place(setter.glyphs, &moved, piece,
                (Vec2){0, -MEASURE(setter, AXIS_HEIGHT) - box_centre(piece.ink).y});
    return moved;
}

/* A large operator's width includes its italic correction, which here it loses. */
static Piece set_large(MathsSetter setter, const Term *term) {
    const double size = setter_size(setter);
    const bool integral =
        setter.glyphs->maths->face && term->code >= 0x222B && term->code <= 0x2233;
    const double least =
        fmax(MEASURE(setter, DISPLAY_OPERATOR_MIN_HEIGHT), (integral ? 1.8 : 1.25) * size);
    Piece piece = maths_stretched(setter.glyphs, term->code, STRETCH_UP,
                                  setter.style == STYLE_DISPLAY ? least : 0, size);
    piece.width -= piece.italic;
    return centre_on_axis(setter, piece);
}

static Piece set_rule(MathsSetter setter, const Term *term) {
    Piece piece = piece_begin(setter.glyphs);
    const double size = setter_size(setter);
    piece.width = term->amount * size;
    glyph_buffer_rule(setter.glyphs, &piece, (Box){0, -term->height * size, piece.width, 0});
    return piece;
}

static Piece set_nucleus(MathsSetter setter, const Term *term) {
    GlyphBuffer *glyphs = setter.glyphs;
    const double size = setter_size(setter);
    switch (term->kind) {
    case TERM_SYMBOL: {
        const Piece piece = maths_character(glyphs, term->code, term->letters, setter.style, size);
        return term->code == RADICAL ? centre_on_axis(setter, piece)
                                     : piece; /* it hangs from its top */
    }
    case TERM_LARGE: return set_large(setter, term);
    case TERM_WORDS:
        return glyph_buffer_words(glyphs, term->text,
                                  term->variant | (glyphs->strong ? FONT_STRONG : 0),
                                  size / glyphs->maths->scale);
    case TERM_GROUP: return set_list(setter, term->body);
    case TERM_FRACTION: return set_fraction(setter, term);
    case TERM_ROOT: return set_root(setter, term);
    case TERM_ACCENT: return set_accent(setter, term);
    case TERM_ARROW: return set_arrow(setter, term);
    case TERM_DELIMITER: return set_delimiter(setter, term->code, 0.97 * term->amount * size);
    case TERM_FENCED: return set_fenced(setter, term);
    case TERM_ENCLOSED: return set_enclosed(setter, term);
    case TERM_ADJUSTED: return set_adjusted(setter, term);
    case TERM_RULE: return set_rule(setter, term);
    case TERM_TABLE: return set_table(setter, term->table);
    case TERM_CHOICE:
        term = term->body;
        for (MathsStyle style = STYLE_DISPLAY; style < setter.style; style++) term = term->next;
        return set_term(setter, term);
    default: return piece_begin(glyphs);
    }
}

Piece set_term(MathsSetter setter, const Term *term) {
    Piece piece = set_nucleus(setter, term);
    piece_colour(setter.glyphs, piece, term->colour);
    if (!term->sub && !term->sup) return piece;
    if (term->limits == LIMITS_STACKED ||
        (term->limits == LIMITS_STACKED_IN_DISPLAY && setter.style == STYLE_DISPLAY))
        return add_limits(setter, piece, term->sup, term->sub);
    return add_scripts(setter, piece, term);
}

Piece set_box(MathsSetter setter, const Term *term) {
    if (!term) return piece_begin(setter.glyphs);
    Piece piece = set_term(setter, term);
    piece.width += piece.italic;
    piece.italic = 0;
    return piece;
}

Chunk *glyph_buffer_maths(GlyphBuffer *glyph_buffer, const Term *group, bool display) {
    if (!glyph_buffer->maths)
        glyph_buffer->maths = maths_font_open(glyph_buffer->fonts, (Text){0}, NULL);
    glyph_buffer->failed |= !glyph_buffer->maths;
    MathsSetter setter = {glyph_buffer, display ? STYLE_DISPLAY : STYLE_TEXT, false, 1};
    Chunk *first = NULL, **tail = &first;
    for (const Term *cursor = group->body; cursor && !glyph_buffer->failed; tail = &(*tail)->next) {
        if (!(*tail = ARENA_NEW(&glyph_buffer->arena, Chunk, 1))) {
            glyph_buffer->failed = true;
            break;
        }
        (*tail)->piece = set_terms(&setter, &cursor, &(*tail)->gap);
    }
    return first;
}

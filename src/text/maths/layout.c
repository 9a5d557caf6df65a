/* Sets a tree of maths, after the manner of TeX, with proportions that suit a sans at a distance:
 * scripts and fractions are larger than in print. */
#include "text/glyph_buffer.h"

#include <string.h>

#define SMALLEST_SIZE 0.58
#define FRACTION_SIZE 0.86 /* of an inline fraction's parts */
#define SLANT 0.17         /* of an italic: x for each unit of height */
#define X_HEIGHT 0.55
#define CAP_HEIGHT 0.73

typedef struct Style {
    double size;
    bool display;
    bool tight;    /* in a script, where operators get little space */
    unsigned font; /* FontFlags, without the italic */
    bool roman;    /* letters are upright */
    double axis;   /* height of a minus sign, at size 1 */
} Style;

static Piece set_term(GlyphBuffer *glyph_buffer, const Term *term, Style style);

static double rule_width(Style style) {
    return (style.font ? 0.095 : 0.068) * (0.25 + 0.75 * style.size);
}

static Style script_style(Style style) {
    style.size = fmax(style.size * SCRIPT_SIZE, SMALLEST_SIZE);
    style.display = false;
    style.tight = true;
    return style;
}

static Style font_style(Style style, MathsFont font) {
    style.roman = font == MATHS_ROMAN || font == MATHS_BOLD;
    if (font == MATHS_BOLD || font == MATHS_BOLD_ITALIC) style.font |= FONT_BOLD;
    return style;
}

static double space_between(AtomClass left, AtomClass right, Style style) {
    enum { NO, THIN, MEDIUM, THICK };
    static const double ems[] = {0, 0.18, 0.19, 0.26};
    static const uint8_t spaces[ROLE_COUNT][ROLE_COUNT] = {
        [ROLE_ORDINARY] = {NO, THIN, MEDIUM, THICK, NO, NO, NO, NO},
        [ROLE_OPERATOR] = {THIN, THIN, NO, THICK, NO, NO, NO, NO},
        [ROLE_BINARY] = {MEDIUM, MEDIUM, NO, NO, MEDIUM, NO, NO, MEDIUM},
        [ROLE_RELATION] = {THICK, THICK, NO, NO, THICK, NO, NO, THICK},
        [ROLE_CLOSE] = {NO, THIN, MEDIUM, THICK, NO, NO, NO, NO},
        [ROLE_PUNCTUATION] = {THICK, THICK, NO, THICK, THICK, THIN, THIN, THICK},
        [ROLE_INNER] = {NO, THIN, MEDIUM, THICK, NO, NO, NO, NO},
    };
    const unsigned space = spaces[left][right];
    return style.tight && space != THIN ? 0 : ems[space] * style.size;
}

/* Sets terms from `*cursor`. Given `gap`, it stops after the first relation or binary operator
 * outside brackets, and leaves there the space that would follow. */
static Piece set_terms(GlyphBuffer *glyph_buffer, const Term **cursor, Style *style, double *gap) {
    Piece row = piece_begin(glyph_buffer);
    AtomClass before = ROLE_OPEN;
    int brackets = 0;
    for (; *cursor; *cursor = (*cursor)->next) {
        const Term *term = *cursor;
        if (term->kind == TERM_STYLE) style->display = term->variant;
        if (term->kind == TERM_SPACE) row.width += term->amount * style->size;
        if (term->kind == TERM_STYLE || term->kind == TERM_SPACE) continue;
        const AtomClass role = term_role(term, before);
        const double space = space_between(before, role, *style);
        const bool breaks = before == ROLE_BINARY || before == ROLE_RELATION;
        if (gap && breaks && role != ROLE_RELATION && brackets <= 0) {
            *gap = space;
            break;
        }
        row.width += space;
        piece_append(glyph_buffer, &row, set_term(glyph_buffer, term, *style));
        brackets += (role == ROLE_OPEN) - (role == ROLE_CLOSE);
        before = role;
    }
    return row;
}

static Piece set_list(GlyphBuffer *glyph_buffer, const Term *list, Style style) {
    return set_terms(glyph_buffer, &list, &style, NULL);
}

/* A letter is given room for all its ink, which an italic's advance does not hold. */
static Piece set_letter(GlyphBuffer *glyph_buffer, const Term *term, Style style) {
    if (style.roman) return glyph_buffer_words(glyph_buffer, term->text, style.font, style.size);
    Piece piece = piece_begin(glyph_buffer);
    const Piece letter =
        glyph_buffer_words(glyph_buffer, term->text, style.font | FONT_ITALIC, style.size);
    const double lead = fmax(0, -letter.ink.x0) + 0.01 * style.size;
    piece_place(glyph_buffer, &piece, letter, (Vec2){lead, 0});
    piece.width = lead + fmax(letter.width, letter.ink.x1) + 0.015 * style.size;
    return piece;
}

/* Drawn, since a text font's integral is short, and heavy once enlarged. */
static Piece set_integral(GlyphBuffer *glyph_buffer, const char *name, Style style) {
    enum { POINTS = 25 };
    const double em = style.size, reach = (style.display ? 0.95 : 0.62) * em;
    const double flare = 0.1 * em + 0.17 * reach, weight = 1.15 * rule_width(style);
    Piece piece = piece_begin(glyph_buffer);
    Vec2 centre = {flare + 0.06 * em, -style.axis * em}, points[POINTS];
    for (const char *sign = name; *sign; sign += character_length(sign)) {
        for (size_t i = 0; i < POINTS; i++) {
            const double u = 2.0 * (double)i / (POINTS - 1) - 1, cube = u * u * u;
            points[i] = vec_add(centre, (Vec2){flare * (0.35 * u + 0.65 * cube * u * u),
                                               -reach * (1.55 * u - 0.55 * cube)});
        }
        glyph_buffer_stroke(glyph_buffer, &piece, points, POINTS, weight);
        piece.width = centre.x + flare + 0.08 * em;
        if (sign[character_length(sign)]) centre.x += 0.36 * em;
    }
    if (strcmp(name, "∮") != 0) return piece;
    for (size_t i = 0; i < POINTS; i++) {
        const double angle = 2 * PI * (double)i / (POINTS - 1);
        points[i] = vec_step(centre, (Vec2){cos(angle), sin(angle)}, 0.2 * em);
    }
    glyph_buffer_stroke(glyph_buffer, &piece, points, POINTS, 0.8 * weight);
    return piece;
}

/* Enlarged, and centred on the axis. */
static Piece set_large(GlyphBuffer *glyph_buffer, const Term *term, Style style) {
    if (strstr(term->text, "∫") || strstr(term->text, "∮"))
        return set_integral(glyph_buffer, term->text, style);
    Piece piece = piece_begin(glyph_buffer);
    const Piece sign =
        glyph_buffer_words(glyph_buffer, term->text, 0, style.size * (style.display ? 1.4 : 1.1));
    const double middle = box_is_empty(sign.ink) ? 0 : box_centre(sign.ink).y;
    piece_place(glyph_buffer, &piece, sign, (Vec2){0, -style.axis * style.size - middle});
    piece.width = sign.width;
    return piece;
}

static bool leans(const Term *term, Style style) {
    if (term->kind == TERM_LETTER) return !style.roman;
    if (term->kind == TERM_FONT) style = font_style(style, (MathsFont)term->variant);
    const bool wraps =
        term->kind == TERM_GROUP || term->kind == TERM_FONT || term->kind == TERM_ACCENT;
    return wraps && term->body && !term->body->next && leans(term->body, style);
}

/* `at` is the middle of the accent's foot, and `reach` half its width. */
static void draw_accent(GlyphBuffer *glyph_buffer, Piece *piece, Accent accent, Vec2 at,
                        double reach, Style style) {
    enum { WAVE = 13 };
    const double em = style.size, rule = rule_width(style), y = at.y - rule / 2;
    const double left = at.x - reach, right = at.x + reach;
    Vec2 points[WAVE];
    switch (accent) {
    case ACCENT_DOT:
    case ACCENT_DOUBLE_DOT:
    case ACCENT_TRIPLE_DOT:
        for (int i = 0, extra = (int)accent - ACCENT_DOT; i <= extra; i++) {
            const Vec2 dot = {at.x + (i - extra / 2.0) * 0.22 * em, at.y - rule};
            glyph_buffer_stroke(glyph_buffer, piece, &dot, 1, fmin(1.95 * rule, 0.17 * em));
        }
        break;
    case ACCENT_HAT:
        glyph_buffer_stroke(glyph_buffer, piece,
                            (Vec2[]){{left, y}, {at.x, y - 0.14 * em}, {right, y}}, 3, rule);
        break;
    case ACCENT_TILDE:
        for (size_t i = 0; i < WAVE; i++) {
            const double u = 2.0 * (double)i / (WAVE - 1) - 1;
            points[i] = (Vec2){at.x + u * reach, y - em * (0.05 + u * (0.17 * u * u - 0.135))};
        }
        glyph_buffer_stroke(glyph_buffer, piece, points, WAVE, rule);
        break;
    case ACCENT_ARROW: {
        const Vec2 tip = {right + 0.04 * em, y - 0.07 * em};
        const double back = tip.x - 0.11 * em, flare = 0.09 * em;
        const Vec2 arrow[] = {
            {left - 0.02 * em, tip.y}, tip, {back, tip.y - flare}, tip, {back, tip.y + flare}};
        glyph_buffer_stroke(glyph_buffer, piece, arrow, COUNT_OF(arrow), 0.85 * rule);
        break;
    }
    default: glyph_buffer_stroke(glyph_buffer, piece, (Vec2[]){{left, y}, {right, y}}, 2, rule);
    }
}

static Piece set_accent(GlyphBuffer *glyph_buffer, const Term *term, Style style) {
    Piece piece = set_term(glyph_buffer, term->body, style);
    const Accent accent = (Accent)term->variant;
    const double em = style.size, top = fmax(piece_height(piece), X_HEIGHT * em) + 0.09 * em;
    Vec2 at = {piece.width / 2, -top};
    double reach = fmax(0.16 * em, piece.width / 2 - 0.14 * em);
    if (accent == ACCENT_OVERLINE || accent == ACCENT_UNDERLINE)
        reach = fmax(0, piece.width / 2 - 0.04 * em);
    else if (leans(term->body, style))
        at.x += SLANT * (top + 0.06 * em) / 2;
    if (accent == ACCENT_UNDERLINE) at.y = piece_depth(piece) + 0.1 * em + rule_width(style);
    draw_accent(glyph_buffer, &piece, accent, at, reach, style);
    return piece;
}

static Piece set_fraction(GlyphBuffer *glyph_buffer, const Term *term, Style style) {
    Style inner = style;
    inner.display = false;
    if (term->variant == FRACTION_SMALL || style.tight)
        inner = script_style(style);
    else if (term->variant != FRACTION_DISPLAY && !style.display)
        inner.size = fmax(style.size * FRACTION_SIZE, SMALLEST_SIZE);
    Piece piece = piece_begin(glyph_buffer);
    const Piece over = set_term(glyph_buffer, term->body, inner);
    const Piece under = set_term(glyph_buffer, term->other, inner);
    const double em = inner.size, rule = rule_width(style), bar = -style.axis * style.size;
    const double side = 0.1 * style.size, clear = rule / 2 + 0.11 * em;
    piece.width = fmax(over.width, under.width) + 2 * side + 0.12 * em;
    /* Parts of ordinary height share their baselines with those of the next fraction. */
    const double rise = clear + fmax(piece_depth(over), (inner.tight ? 0.06 : 0.17) * em);
    const double drop = clear + fmax(piece_height(under), (CAP_HEIGHT + 0.06) * em);
    piece_place(glyph_buffer, &piece, over, (Vec2){(piece.width - over.width) / 2, bar - rise});
    piece_place(glyph_buffer, &piece, under, (Vec2){(piece.width - under.width) / 2, bar + drop});
    glyph_buffer_stroke(glyph_buffer, &piece, (Vec2[]){{side, bar}, {piece.width - side, bar}}, 2,
                        rule);
    return piece;
}

static Piece set_root(GlyphBuffer *glyph_buffer, const Term *term, Style style) {
    Piece piece = piece_begin(glyph_buffer);
    const double em = style.size, rule = rule_width(style);
    const Piece body = set_term(glyph_buffer, term->body, style);
    const double top = -fmax(piece_height(body), 0.68 * em) - 0.13 * em - rule / 2;
    const double foot = fmax(piece_depth(body), 0.06 * em), height = foot - top;
    const double knee = foot - fmin(0.42 * height, 0.6 * em);
    double x = 0.08 * em;
    if (term->other) {
        const Piece index = set_term(glyph_buffer, term->other, script_style(script_style(style)));
        x = fmax(x, index.width - 0.26 * em);
        piece_place(glyph_buffer, &piece, index,
                    (Vec2){x + 0.3 * em - index.width, knee - 0.16 * em});
    }
    const double corner = x + 0.46 * em + 0.05 * height, end = corner + body.width + 0.14 * em;
    const Vec2 sign[] = {{x, knee + 0.05 * em},
                         {x + 0.1 * em, knee},
                         {x + 0.27 * em, foot},
                         {corner, top},
                         {end, top}};
    piece_place(glyph_buffer, &piece, body, (Vec2){corner + 0.07 * em, 0});
    glyph_buffer_stroke(glyph_buffer, &piece, sign, COUNT_OF(sign), rule);
    piece.width = end + 0.09 * em;
    return piece;
}

/* The font's own bracket serves where it is tall enough. */
static Piece set_delimiter(GlyphBuffer *glyph_buffer, const char *name, double height,
                           Style style) {
    if (height < 1.15 * style.size)
        return glyph_buffer_words(glyph_buffer, name, style.font, style.size);
    return glyph_buffer_delimiter(glyph_buffer, name, height, -style.axis * style.size, style.size,
                                  1.12 * rule_width(style));
}

static Piece set_fenced(GlyphBuffer *glyph_buffer, const Term *term, Style style) {
    Piece piece = piece_begin(glyph_buffer);
    const Piece body = set_term(glyph_buffer, term->body, style);
    const double axis = style.axis * style.size;
    const double height = 2 * fmax(piece_height(body) - axis, piece_depth(body) + axis);
    piece_append(glyph_buffer, &piece, set_delimiter(glyph_buffer, term->text, height, style));
    piece_append(glyph_buffer, &piece, body);
    piece_append(glyph_buffer, &piece, set_delimiter(glyph_buffer, term->closer, height, style));
    return piece;
}

static Piece set_words(GlyphBuffer *glyph_buffer, const Term *term, Style style) {
    style = font_style(style, (MathsFont)term->variant);
    return glyph_buffer_words(glyph_buffer, term->text,
                              style.font | (style.roman ? 0 : FONT_ITALIC), style.size);
}

static Piece set_nucleus(GlyphBuffer *glyph_buffer, const Term *term, Style style) {
    switch (term->kind) {
    case TERM_UPRIGHT: return glyph_buffer_words(glyph_buffer, term->text, style.font, style.size);
    case TERM_LETTER: return set_letter(glyph_buffer, term, style);
    case TERM_WORDS: return set_words(glyph_buffer, term, style);
    case TERM_LARGE: return set_large(glyph_buffer, term, style);
    case TERM_GROUP: return set_list(glyph_buffer, term->body, style);
    case TERM_FONT:
        return set_term(glyph_buffer, term->body, font_style(style, (MathsFont)term->variant));
    case TERM_ACCENT: return set_accent(glyph_buffer, term, style);
    case TERM_FRACTION: return set_fraction(glyph_buffer, term, style);
    case TERM_ROOT: return set_root(glyph_buffer, term, style);
    case TERM_FENCED: return set_fenced(glyph_buffer, term, style);
    case TERM_BIG: return set_delimiter(glyph_buffer, term->text, term->amount * style.size, style);
    default: return piece_begin(glyph_buffer);
    }
}

static Piece set_script(GlyphBuffer *glyph_buffer, const Term *script, Style style) {
    return script ? set_term(glyph_buffer, script, script_style(style)) : piece_begin(glyph_buffer);
}

static Piece stack_limits(GlyphBuffer *glyph_buffer, const Term *term, Style style) {
    Piece piece = piece_begin(glyph_buffer);
    const Piece base = set_nucleus(glyph_buffer, term, style);
    const Piece sup = set_script(glyph_buffer, term->sup, style);
    const Piece sub = set_script(glyph_buffer, term->sub, style);
    const double gap = 0.14 * style.size;
    const double width = piece.width = fmax(base.width, fmax(sup.width, sub.width));
    piece_place(glyph_buffer, &piece, base, (Vec2){(width - base.width) / 2, 0});
    piece_place(glyph_buffer, &piece, sup,
                (Vec2){(width - sup.width) / 2, -piece_height(base) - gap - piece_depth(sup)});
    piece_place(glyph_buffer, &piece, sub,
                (Vec2){(width - sub.width) / 2, piece_depth(base) + gap + piece_height(sub)});
    return piece;
}

/* ^\circ and ^\prime are signs that a font already has in the raised place. */
static const char *raised_sign(const Term *script) {
    while (script && script->kind == TERM_GROUP && script->body && !script->body->next)
        script = script->body;
    if (!script || script->kind != TERM_UPRIGHT || script->sub || script->sup) return NULL;
    return !strcmp(script->text, "∘") ? "°" : !strcmp(script->text, "′") ? "′" : NULL;
}

static void add_scripts(GlyphBuffer *glyph_buffer, Piece *piece, const Term *term, Style style) {
    const double em = style.size, edge = piece->width;
    const bool tall = term->kind != TERM_LETTER && term->kind != TERM_ACCENT;
    const char *sign = raised_sign(term->sup);
    double rise = fmax(SCRIPT_RISE * em, tall ? piece_height(*piece) - 0.42 * em : 0);
    double drop = fmax(0.2 * em, tall ? piece_depth(*piece) - 0.02 * em : 0);
    const double tuck = leans(term, style) ? 0.04 * em : 0;
    const double under =
        term->kind == TERM_LARGE && term->variant == LIMITS_BESIDE ? edge - 0.2 * em : edge - tuck;
    const Vec2 lift = {0, SCRIPT_RISE * em - rise};
    for (size_t i = 0; i < term->primes + (sign != NULL); i++) {
        const Piece mark =
            glyph_buffer_words(glyph_buffer, i < term->primes ? "′" : sign, style.font, em);
        piece_place(glyph_buffer, piece, mark, vec_add(lift, (Vec2){piece->width + tuck, 0}));
        piece->width += mark.width + (i ? 0 : tuck);
    }
    const Piece sup = set_script(glyph_buffer, sign ? NULL : term->sup, style);
    const Piece sub = set_script(glyph_buffer, term->sub, style);
    rise = fmax(rise, piece_depth(sup) + 0.14 * em);
    drop = fmax(drop, piece_height(sub) - 0.44 * em);
    const double overlap = 0.12 * em - (rise - piece_depth(sup)) - (drop - piece_height(sub));
    if (sup.width > 0 && sub.width > 0 && overlap > 0) rise += overlap / 2, drop += overlap / 2;
    const double sup_x = piece->width + tuck / 2, after = 0.03 * em;
    piece_place(glyph_buffer, piece, sup, (Vec2){sup_x, -rise});
    piece_place(glyph_buffer, piece, sub, (Vec2){under, drop});
    if (sup.width > 0) piece->width = sup_x + sup.width + after;
    if (sub.width > 0) piece->width = fmax(piece->width, under + sub.width + after);
}

static Piece set_term(GlyphBuffer *glyph_buffer, const Term *term, Style style) {
    const bool scripted = term->sub || term->sup || term->primes;
    if (scripted && !term->primes && term->role == ROLE_OPERATOR && term->kind != TERM_WORDS &&
        (term->variant == LIMITS_ALWAYS_STACKED ||
         (term->variant == LIMITS_STACKED && style.display)))
        return stack_limits(glyph_buffer, term, style);
    Piece piece = set_nucleus(glyph_buffer, term, style);
    if (scripted) add_scripts(glyph_buffer, &piece, term, style);
    return piece;
}

static double measure_axis(GlyphBuffer *glyph_buffer, unsigned font) {
    const Piece minus = glyph_buffer_words(glyph_buffer, MINUS, font, 1);
    glyph_buffer->count = minus.from;
    return box_is_empty(minus.ink) ? X_HEIGHT / 2 : -box_centre(minus.ink).y;
}

Chunk *glyph_buffer_maths(GlyphBuffer *glyph_buffer, const Term *group, bool display, bool strong) {
    Style style = {.size = 1, .display = display, .font = strong ? FONT_STRONG : 0};
    style.axis = measure_axis(glyph_buffer, style.font);
    Chunk *first = NULL, **tail = &first;
    for (const Term *cursor = group->body; cursor; tail = &(*tail)->next) {
        if (!(*tail = ARENA_NEW(&glyph_buffer->arena, Chunk, 1))) {
            glyph_buffer->failed = true;
            break;
        }
        (*tail)->piece = set_terms(glyph_buffer, &cursor, &style, &(*tail)->gap);
    }
    return first;
}

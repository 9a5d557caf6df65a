/* What attaches to a term: scripts, limits and accents. */
#include "text/maths/setter.h"

#define WIDE_ACCENT_GAP 0.1 /* ems between a brace or an arrow and what it spans */

Piece add_scripts(MathsSetter setter, Piece base, const Term *term) {
    const Piece sup = set_box(in_script(setter), term->sup);
    const Piece sub = set_box(cramped(in_script(setter)), term->sub);
    double rise = setter.cramped ? MEASURE(setter, SUPERSCRIPT_SHIFT_UP_CRAMPED)
                                 : MEASURE(setter, SUPERSCRIPT_SHIFT_UP);
    double drop = MEASURE(setter, SUBSCRIPT_SHIFT_DOWN);
    if (!term->sup)
        drop = fmin(drop, 0.17 * setter_size(setter)); /* TeX's, for a subscript alone */
    if (!base.character) {
        rise = fmax(rise, piece_height(base) - MEASURE(setter, SUPERSCRIPT_BASELINE_DROP_MAX));
        drop = fmax(drop, piece_depth(base) + fmin(MEASURE(setter, SUBSCRIPT_BASELINE_DROP_MIN),
                                                   0.06 * setter_size(setter)));
    }
    rise = fmax(rise, piece_depth(sup) + MEASURE(setter, SUPERSCRIPT_BOTTOM_MIN));
    drop = fmax(drop, piece_height(sub) - MEASURE(setter, SUBSCRIPT_TOP_MAX));
    const double lack = MEASURE(setter, SUB_SUPERSCRIPT_GAP_MIN) -
                        (rise - piece_depth(sup) + drop - piece_height(sub));
    if (term->sup && term->sub && lack > 0) {
        const double free =
            MEASURE(setter, SUPERSCRIPT_BOTTOM_MAX_WITH_SUBSCRIPT) - (rise - piece_depth(sup));
        const double lift = clamp(free, 0, lack);
        rise += lift;
        drop += lack - lift;
    }
    Piece piece = {base.from, base.to, .ink = base.ink};
    const double beside = fmax(base.width + base.italic, base.character ? base.accent_end : 0);
    piece_place(setter.glyphs, &piece, sup, (Vec2){beside, -rise});
    piece_place(setter.glyphs, &piece, sub, (Vec2){base.width, drop});
    piece.width = fmax(term->sup ? beside + sup.width : 0, base.width + sub.width) +
                  MEASURE(setter, SPACE_AFTER_SCRIPT);
    return piece;
}

/* The three were set in this order. */
static Piece stack(MathsSetter setter, Piece base, Piece upper, Piece lower, double rise,
                   double drop) {
    Piece piece = {base.from, base.from, .ink = BOX_EMPTY};
    const double own = base.width + base.italic, lean = base.character ? 0 : base.italic / 2;
    const double width = piece.width = fmax(own, fmax(upper.width, lower.width));
    piece_place(setter.glyphs, &piece, base, (Vec2){(width - own) / 2, 0});
    piece_place(setter.glyphs, &piece, upper, (Vec2){(width - upper.width) / 2 + lean, -rise});
    piece_place(setter.glyphs, &piece, lower, (Vec2){(width - lower.width) / 2 - lean, drop});
    return piece;
}

Piece add_limits(MathsSetter setter, Piece base, const Term *above, const Term *below) {
    const Piece upper = set_box(in_script(setter), above);
    const Piece lower = set_box(cramped(in_script(setter)), below);
    const double rise = fmax(MEASURE(setter, UPPER_LIMIT_GAP_MIN) + piece_depth(upper),
                             MEASURE(setter, UPPER_LIMIT_BASELINE_RISE_MIN));
    const double drop = fmax(MEASURE(setter, LOWER_LIMIT_GAP_MIN) + piece_height(lower),
                             MEASURE(setter, LOWER_LIMIT_BASELINE_DROP_MIN));
    return stack(setter, base, upper, lower, piece_height(base) + rise, piece_depth(base) + drop);
}

Piece set_arrow(MathsSetter setter, const Term *term) {
    const double size = setter_size(setter), gap = 0.11 * size;
    Piece piece = piece_begin(setter.glyphs);
    const Piece upper = set_box(in_script(setter), term->body);
    const Piece lower = set_box(cramped(in_script(setter)), term->other);
    const double length = fmax(fmax(upper.width, lower.width) + 0.7 * size, 1.2 * size);
    const Piece arrow = maths_stretched(setter.glyphs, term->code, STRETCH_ACROSS, length, size);
    const double width = piece.width = fmax(arrow.width, length - 0.5 * size) + gap;
    const double top = fmin(piece_height(arrow), 0.45 * size);
    piece_place(setter.glyphs, &piece, upper,
                (Vec2){(width - upper.width) / 2, -top - gap - piece_depth(upper)});
    piece_place(setter.glyphs, &piece, lower,
                (Vec2){(width - lower.width) / 2, piece_depth(arrow) + gap + piece_height(lower)});
    piece_place(setter.glyphs, &piece, arrow, (Vec2){(width - arrow.width) / 2, 0});
    return piece;
}

/* A hat or a tilde may be a little narrower than its base; a brace or an arrow spans all of it. */
static Piece set_wide_accent(MathsSetter setter, const Term *term) {
    const bool under = term->variant & ACCENT_UNDER, loose = term->code <= 0x330;
    const double size = setter_size(setter);
    Piece piece = piece_begin(setter.glyphs);
    const Piece base = set_box(under ? setter : cramped(setter), term->body);
    const Piece mark = maths_stretched(setter.glyphs, term->code, STRETCH_ACROSS,
                                       (loose ? 0.75 : 1) * base.width, size);
    piece.width = loose ? base.width : fmax(base.width, mark.width);
    const double left = (piece.width - base.width) / 2;
    const double middle = left + (base.character && loose && !under ? base.accent : base.width / 2);
    const double gap = (loose ? 0.6 : 1) * WIDE_ACCENT_GAP * size;
    piece_place(setter.glyphs, &piece, base, (Vec2){left, 0});
    if (box_is_empty(mark.ink)) return piece;
    piece_place(setter.glyphs, &piece, mark,
                (Vec2){middle - mark.width / 2, under ? piece_depth(base) + gap - mark.ink.y0
                                                      : -piece_height(base) - gap - mark.ink.y1});
    return piece;
}

/* An accented character is still a character, so its scripts stay at their usual heights. */
Piece set_accent(MathsSetter setter, const Term *term) {
    if (term->variant & ACCENT_WIDE) return set_wide_accent(setter, term);
    Piece piece = set_term(cramped(setter), term->body);
    const Piece mark =
        maths_character(setter.glyphs, term->code, (Letters){0}, STYLE_TEXT, setter_size(setter));
    if (!piece.character) piece.accent = (piece.width + piece.italic) / 2;
    if (box_is_empty(mark.ink)) return piece;
    const bool under = term->variant & ACCENT_UNDER;
    const double x = (under ? piece.width / 2 : piece.accent) - box_centre(mark.ink).x;
    const double lift = fmax(piece_height(piece) - MEASURE(setter, ACCENT_BASE_HEIGHT), 0);
    piece_place(setter.glyphs, &piece, mark, (Vec2){x, under ? piece_depth(piece) : -lift});
    if (!under) piece.accent_end = fmax(piece.accent_end, x + mark.ink.x1);
    return piece;
}

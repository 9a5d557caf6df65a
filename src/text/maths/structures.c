/* Fractions, roots, brackets that grow, boxes and strikes. */
#include "text/maths/setter.h"

#define NULL_DELIMITER                                                                             \
    0.12 /* ems beside a fraction, and in place of a bracket that is left out                      \
          */
#define BOX_PADDING 0.3

/* How far a fraction's parts stand from the baseline. */
typedef struct FractionShifts {
    double rise, drop;
} FractionShifts;

#define BY_STYLE(setter, display, other)                                                           \
    ((setter).style == STYLE_DISPLAY ? MEASURE(setter, display) : MEASURE(setter, other))

static FractionShifts shifts_with_bar(MathsSetter setter, Piece over, Piece under, double bar) {
    const double axis = MEASURE(setter, AXIS_HEIGHT), least = 1.5 * setter_rule(setter);
    const double above = fmax(
        BY_STYLE(setter, FRACTION_NUM_DISPLAY_STYLE_GAP_MIN, FRACTION_NUMERATOR_GAP_MIN), least);
    const double below =
        fmax(BY_STYLE(setter, FRACTION_DENOM_DISPLAY_STYLE_GAP_MIN, FRACTION_DENOMINATOR_GAP_MIN),
             least);
    return (FractionShifts){fmax(BY_STYLE(setter, FRACTION_NUMERATOR_DISPLAY_STYLE_SHIFT_UP,
                                          FRACTION_NUMERATOR_SHIFT_UP),
                                 axis + bar / 2 + above + piece_depth(over)),
                            fmax(BY_STYLE(setter, FRACTION_DENOMINATOR_DISPLAY_STYLE_SHIFT_DOWN,
                                          FRACTION_DENOMINATOR_SHIFT_DOWN),
                                 -axis + bar / 2 + below + piece_height(under))};
}

static FractionShifts shifts_without_bar(MathsSetter setter, Piece over, Piece under) {
    const double rise = BY_STYLE(setter, STACK_TOP_DISPLAY_STYLE_SHIFT_UP, STACK_TOP_SHIFT_UP);
    const double drop =
        BY_STYLE(setter, STACK_BOTTOM_DISPLAY_STYLE_SHIFT_DOWN, STACK_BOTTOM_SHIFT_DOWN);
    const double gap = rise - piece_depth(over) + drop - piece_height(under);
    const double lack = fmax(BY_STYLE(setter, STACK_DISPLAY_STYLE_GAP_MIN, STACK_GAP_MIN) - gap, 0);
    return (FractionShifts){rise + lack / 2, drop + lack / 2};
}

Piece set_fraction(MathsSetter setter, const Term *term) {
    MathsSetter inner = setter;
    if (inner.style < STYLE_SCRIPT_SCRIPT) inner.style++;
    Piece piece = piece_begin(setter.glyphs);
    const Piece over = set_box(inner, term->body), under = set_box(cramped(inner), term->other);
    const double size = setter_size(setter), axis = MEASURE(setter, AXIS_HEIGHT);
    const double bar = isnan(term->amount) ? setter_rule(setter) : term->amount * size;
    const double side = bar > 0 ? NULL_DELIMITER * size : 0;
    const FractionShifts shifts = bar > 0 ? shifts_with_bar(setter, over, under, bar)
                                          : shifts_without_bar(setter, over, under);
    const double width = piece.width = fmax(over.width, under.width) + 2 * side;
    piece_place(setter.glyphs, &piece, over, (Vec2){(width - over.width) / 2, -shifts.rise});
    piece_place(setter.glyphs, &piece, under, (Vec2){(width - under.width) / 2, shifts.drop});
    if (bar > 0)
        glyph_buffer_rule(setter.glyphs, &piece,
                          (Box){side, -axis - bar / 2, width - side, -axis + bar / 2});
    return piece;
}

/* A text font's radical would grow heavy as it was enlarged, so without a maths font it is drawn.
 */
static Piece set_radical(MathsSetter setter, double height) {
    const double size = setter_size(setter), rule = MEASURE(setter, RADICAL_RULE_THICKNESS);
    if (setter.glyphs->maths->face)
        return maths_stretched(setter.glyphs, RADICAL, STRETCH_UP, height, size);
    Piece piece = piece_begin(setter.glyphs);
    const double knee = height - fmin(0.42 * height, 0.6 * size);
    piece.width = 0.55 * size + 0.05 * height;
    const Vec2 path[] = {{0.08 * size, knee + 0.05 * size},
                         {0.18 * size, knee},
                         {0.35 * size, height},
                         {piece.width, 0}};
    glyph_buffer_stroke(setter.glyphs, &piece, path, COUNT_OF(path), rule);
    return piece;
}

Piece set_root(MathsSetter setter, const Term *term) {
    GlyphBuffer *glyphs = setter.glyphs;
    Piece piece = piece_begin(glyphs);
    const Piece body = set_box(cramped(setter), term->body);
    const double size = setter_size(setter), rule = MEASURE(setter, RADICAL_RULE_THICKNESS);
    const double gap = fmax(
        BY_STYLE(setter, RADICAL_DISPLAY_STYLE_VERTICAL_GAP, RADICAL_VERTICAL_GAP), 0.08 * size);
    const double height = fmax(piece_height(body), MEASURE(setter, ACCENT_BASE_HEIGHT));
    const double needed = height + piece_depth(body) + gap + rule;
    const Piece sign = set_radical(setter, needed);
    const Box ink = box_is_empty(sign.ink) ? (Box){0} : sign.ink;
    const double top = -height - gap - rule - fmax(box_height(ink) - needed, 0) / 2;
    double x = 0;
    if (term->other) {
        const Piece index = set_box(in_script(in_script(setter)), term->other);
        const double share =
            glyphs->maths->constants[HB_OT_MATH_CONSTANT_RADICAL_DEGREE_BOTTOM_RAISE_PERCENT];
        const double after = MEASURE(setter, RADICAL_KERN_AFTER_DEGREE);
        x = fmax(MEASURE(setter, RADICAL_KERN_BEFORE_DEGREE) + index.width + after, 0);
        piece_place(glyphs, &piece, index,
                    (Vec2){x - after - index.width,
                           top + (1 - share) * box_height(ink) - piece_depth(index)});
    }
    piece_place(glyphs, &piece, sign, (Vec2){x, top - ink.y0});
    x += sign.width;
    piece_place(glyphs, &piece, body, (Vec2){x, 0});
    piece.width = x + body.width + 0.08 * size;
    glyph_buffer_rule(glyphs, &piece,
                      (Box){x - rule / 4, top, piece.width - 0.04 * size, top + rule});
    return piece;
}

Piece set_delimiter(MathsSetter setter, uint32_t code, double height) {
    Piece piece = piece_begin(setter.glyphs);
    piece.width = NULL_DELIMITER * setter_size(setter);
    if (!code) return piece;
    piece = maths_stretched(setter.glyphs, code, STRETCH_UP, height, setter_size(setter));
    piece.italic = 0;
    return centre_on_axis(setter, piece);
}

/* The groups are set first, since the tallest sizes every delimiter. */
Piece set_fenced(MathsSetter setter, const Term *term) {
    GlyphBuffer *glyphs = setter.glyphs;
    Piece piece = piece_begin(glyphs);
    size_t count = 0;
    for (const Term *part = term->body->next; part; part = part->next->next) count++;
    Piece *groups = ARENA_NEW(&glyphs->arena, Piece, count), *group = groups;
    glyphs->failed |= !groups;
    if (!groups) return piece;
    const double axis = MEASURE(setter, AXIS_HEIGHT);
    double reach = 0;
    for (const Term *part = term->body->next; part; part = part->next->next, group++) {
        *group = set_box(setter, part);
        reach = fmax(reach, fmax(piece_height(*group) - axis, piece_depth(*group) + axis));
    }
    /* As in TeX, a bracket may fall a tenth short, but by no more than half an em. */
    const double height = fmax(1.802 * reach, 2 * reach - 0.5 * setter_size(setter));
    group = groups;
    for (const Term *part = term->body; part; part = part->next ? part->next->next : NULL) {
        piece_append(glyphs, &piece, set_delimiter(setter, part->code, height));
        if (part->next) piece_append(glyphs, &piece, *group++);
    }
    return piece;
}

static void draw_line(MathsSetter setter, Piece *piece, Vec2 from, Vec2 to) {
    glyph_buffer_stroke(setter.glyphs, piece, (Vec2[]){from, to}, 2, setter_rule(setter));
}

static Piece set_strike(MathsSetter setter, const Term *term) {
    Piece piece = set_box(setter, term->body);
    const double size = setter_size(setter), beyond = (piece.character ? 0.15 : 0.05) * size;
    const Box b = {0, -piece_height(piece) - beyond, piece.width, piece_depth(piece) + beyond};
    if (term->variant == ENCLOSE_STRIKE)
        draw_line(setter, &piece, (Vec2){b.x0, -0.22 * size}, (Vec2){b.x1, -0.22 * size});
    if (term->variant == ENCLOSE_CANCEL || term->variant == ENCLOSE_CROSS)
        draw_line(setter, &piece, (Vec2){b.x0, b.y1}, (Vec2){b.x1, b.y0});
    if (term->variant == ENCLOSE_BACK_CANCEL || term->variant == ENCLOSE_CROSS)
        draw_line(setter, &piece, (Vec2){b.x0, b.y0}, (Vec2){b.x1, b.y1});
    return piece;
}

static Piece set_bar(MathsSetter setter, const Term *term) {
    const bool over = term->variant == ENCLOSE_OVERLINE;
    Piece piece = set_box(over ? cramped(setter) : setter, term->body);
    const double rule = setter_rule(setter), gap = MEASURE(setter, OVERBAR_VERTICAL_GAP);
    const double top = over ? -piece_height(piece) - gap - rule : piece_depth(piece) + gap;
    glyph_buffer_rule(setter.glyphs, &piece, (Box){0, top, piece.width, top + rule});
    piece.character = false;
    return piece;
}

static void draw_border(MathsSetter setter, Piece *piece, Enclosure enclosure, Box b) {
    enum { CORNERS = 30 };
    const double rule = setter_rule(setter);
    Vec2 path[CORNERS + 1] = {{b.x0, b.y0}, {b.x1, b.y0}, {b.x1, b.y1}, {b.x0, b.y1}, {b.x0, b.y0}};
    size_t count = enclosure == ENCLOSE_BOX ? 5 : 3;
    if (enclosure == ENCLOSE_PHASOR) path[0].x += box_height(b) / 2, path[1] = (Vec2){b.x0, b.y1};
    if (enclosure == ENCLOSE_CIRCLE) {
        const double across = box_width(b) / 2,
                     up = fmin(across, fmax(box_height(b) / 2, across / 2));
        for (count = 0; count <= CORNERS; count++) {
            const double angle = 2 * PI * (double)count / CORNERS;
            path[count] = vec_add(box_centre(b), (Vec2){across * cos(angle),
                                                        fmax(up, box_height(b) / 2) * sin(angle)});
        }
    }
    glyph_buffer_stroke(setter.glyphs, piece, path, count, rule);
}

Piece set_enclosed(MathsSetter setter, const Term *term) {
    GlyphBuffer *glyphs = setter.glyphs;
    const Enclosure enclosure = (Enclosure)term->variant;
    if (enclosure <= ENCLOSE_UNDERLINE) return set_bar(setter, term);
    if (enclosure >= ENCLOSE_STRIKE) return set_strike(setter, term);
    Piece piece = piece_begin(glyphs);
    const size_t fill = piece.from; /* comes first, to lie under the body */
    if (term->fill.a > 0) glyph_buffer_rule(glyphs, &piece, (Box){0, 0, 1e-3, 1e-3});
    const Piece body = set_box(setter, term->body);
    const double pad = (enclosure <= ENCLOSE_FILL ? 1 : 0.5) * BOX_PADDING * setter_size(setter);
    const double edge = setter_rule(setter) / 2;
    Box box = {edge, -piece_height(body) - pad, 0, piece_depth(body) + pad};
    const double left = enclosure == ENCLOSE_PHASOR ? box_height(box) / 2
                        : enclosure == ENCLOSE_CIRCLE
                            ? fmax(pad, (box_height(box) - body.width) / 2)
                            : pad;
    box.x1 = edge + left + body.width + (enclosure == ENCLOSE_CIRCLE ? left : pad);
    piece_place(glyphs, &piece, body, (Vec2){edge + left, 0});
    piece.width = box.x1 + edge;
    piece.ink = box_union(piece.ink, box);
    if (term->fill.a > 0 && fill < body.from)
        glyphs->marks[fill] = (PlacedGlyph){.kind = MARK_RULE,
                                            .at = {box.x0, box.y0},
                                            .size = box_width(box),
                                            .height = box_height(box),
                                            .colour = term->fill};
    Piece border = piece_begin(glyphs);
    if (enclosure != ENCLOSE_FILL) draw_border(setter, &border, enclosure, box);
    piece_colour(glyphs, border, term->border);
    piece_place(glyphs, &piece, border, (Vec2){0, 0});
    return piece;
}

Piece set_adjusted(MathsSetter setter, const Term *term) {
    GlyphBuffer *glyphs = setter.glyphs;
    Piece piece = piece_begin(glyphs), body = set_box(setter, term->body);
    const unsigned flags = term->variant;
    if (flags & ADJUST_HIDDEN) glyphs->count = body.to = body.from;
    if (flags & ADJUST_CENTRED) body = centre_on_axis(setter, body);
    const bool left = flags & ADJUST_HANGS_LEFT, right = flags & ADJUST_HANGS_RIGHT;
    const double x = !left ? 0 : right ? -body.width / 2 : -body.width;
    piece_place(glyphs, &piece, body, (Vec2){x, -term->amount * setter_size(setter)});
    piece.width = left || right ? 0 : body.width;
    if (box_is_empty(piece.ink)) return piece;
    if (flags & ADJUST_NO_HEIGHT) piece.ink.y0 = fmin(0, piece.ink.y1);
    if (flags & ADJUST_NO_DEPTH) piece.ink.y1 = fmax(0, piece.ink.y0);
    return piece;
}

#include "text/glyph_buffer.h"

static void add_mark(GlyphBuffer *glyph_buffer, PlacedGlyph mark) {
    if (glyph_buffer->count >= MARK_LIMIT)
        glyph_buffer->overfull = true;
    else if (RESERVE(glyph_buffer->marks, glyph_buffer->capacity, glyph_buffer->count + 1))
        glyph_buffer->marks[glyph_buffer->count++] = mark;
    else
        glyph_buffer->failed = true;
}

Piece piece_begin(const GlyphBuffer *glyph_buffer) {
    return (Piece){glyph_buffer->count, glyph_buffer->count, 0, .ink = BOX_EMPTY};
}

void piece_place(GlyphBuffer *glyph_buffer, Piece *whole, Piece part, Vec2 by) {
    for (size_t i = part.from; i < part.to; i++)
        glyph_buffer->marks[i].at = vec_add(glyph_buffer->marks[i].at, by);
    const Box ink = part.ink;
    whole->to = max_size(whole->to, part.to);
    whole->ink =
        box_union(whole->ink, (Box){ink.x0 + by.x, ink.y0 + by.y, ink.x1 + by.x, ink.y1 + by.y});
}

void piece_append(GlyphBuffer *glyph_buffer, Piece *whole, Piece part) {
    piece_place(glyph_buffer, whole, part, (Vec2){whole->width, 0});
    whole->width += part.width;
}

void piece_colour(GlyphBuffer *glyph_buffer, Piece piece, Colour colour) {
    for (size_t i = piece.from; colour.a > 0 && i < piece.to; i++)
        if (glyph_buffer->marks[i].colour.a == 0) glyph_buffer->marks[i].colour = colour;
}

Piece glyph_buffer_glyph(GlyphBuffer *glyph_buffer, const Shaped *glyph, double size) {
    const size_t from = glyph_buffer->count;
    if (glyph->face || glyph->missing)
        add_mark(glyph_buffer,
                 (PlacedGlyph){glyph->face, glyph->index, glyph->missing, MARK_GLYPH,
                               vec_scale(glyph->offset, size), .size = glyph->size * size});
    const Box ink = glyph->ink;
    return (Piece){from, glyph_buffer->count, glyph->advance * size,
                   .ink = {ink.x0 * size, ink.y0 * size, ink.x1 * size, ink.y1 * size}};
}

Piece glyph_buffer_words(GlyphBuffer *glyph_buffer, const char *text, unsigned style, double size) {
    Piece piece = piece_begin(glyph_buffer);
    GlyphRun run;
    const bool shaped = fonts_shape(glyph_buffer->fonts, text, style, &glyph_buffer->arena, &run);
    size_t *order = ARENA_NEW(&glyph_buffer->arena, size_t, run.count);
    uint8_t *levels = ARENA_NEW(&glyph_buffer->arena, uint8_t, run.count);
    if (!shaped || !order || !levels) {
        glyph_buffer->failed = true;
        return piece;
    }
    for (size_t i = 0; i < run.count; i++) order[i] = i, levels[i] = run.glyphs[i].level;
    order_visually(order, run.count, levels);
    for (size_t i = 0; i < run.count; i++)
        piece_append(glyph_buffer, &piece,
                     glyph_buffer_glyph(glyph_buffer, &run.glyphs[order[i]], size));
    return piece;
}

void glyph_buffer_rule(GlyphBuffer *glyph_buffer, Piece *piece, Box box) {
    if (box_width(box) > 0 && box_height(box) > 0)
        add_mark(glyph_buffer, (PlacedGlyph){.kind = MARK_RULE,
                                             .at = {box.x0, box.y0},
                                             .size = box_width(box),
                                             .height = box_height(box)});
    piece->to = glyph_buffer->count;
    piece->ink = box_union(piece->ink, box);
}

void glyph_buffer_stroke(GlyphBuffer *glyph_buffer, Piece *piece, const Vec2 *points, size_t count,
                         double width) {
    Box ink = BOX_EMPTY;
    for (size_t i = 0; i < count; i++) {
        add_mark(glyph_buffer, (PlacedGlyph){.kind = i ? MARK_STROKE_MORE : MARK_STROKE,
                                             .at = points[i],
                                             .size = width});
        ink = box_include(ink, points[i]);
    }
    piece->to = glyph_buffer->count;
    piece->ink = box_union(piece->ink, box_grow(ink, width / 2));
}

static void reverse(size_t *order, size_t from, size_t to) {
    for (; from + 1 < to; from++, to--) {
        const size_t held = order[from];
        order[from] = order[to - 1];
        order[to - 1] = held;
    }
}

/* From the deepest level up, each stretch at that level or deeper turns round. */
void order_visually(size_t *order, size_t count, const uint8_t *levels) {
    unsigned deepest = 0;
    for (size_t i = 0; i < count; i++)
        if (levels[order[i]] > deepest) deepest = levels[order[i]];
    for (unsigned level = deepest; level > 0; level--) {
        for (size_t from = 0, to = 0; from < count; from = ++to) {
            while (to < count && levels[order[to]] >= level) to++;
            reverse(order, from, to);
        }
    }
}

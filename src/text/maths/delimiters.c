/* Brackets of any height. Text fonts have none, and a scaled glyph grows too heavy, so they are
 * strokes of the font's weight. */
#include "text/glyph_buffer.h"

#include <string.h>

typedef enum Outline { ROUND, SQUARE, CURLY, ANGLE, FLOOR, CEILING, BAR, DOUBLE_BAR } Outline;

static const struct {
    const char *opener, *closer;
    double width, growth; /* ems, and ems for each em of height */
} outlines[] = {
    [ROUND] = {"(", ")", 0.10, 0.075}, [SQUARE] = {"[", "]", 0.16, 0.02},
    [CURLY] = {"{", "}", 0.26, 0.04},  [ANGLE] = {"⟨", "⟩", 0.12, 0.09},
    [FLOOR] = {"⌊", "⌋", 0.18, 0.02},  [CEILING] = {"⌈", "⌉", 0.18, 0.02},
    [BAR] = {"|", "|", 0, 0},          [DOUBLE_BAR] = {"‖", "‖", 0.18, 0},
};

/* These trace an opener, with x from 0 to 1 and y from -1 to 1. */

static size_t trace_round(Vec2 *points) {
    enum { COUNT = 21 };
    for (size_t i = 0; i < COUNT; i++) {
        const double y = 2.0 * (double)i / (COUNT - 1) - 1;
        points[i] = (Vec2){y * y * (0.8 + 0.2 * y * y), y};
    }
    return COUNT;
}

/* Each half is a curl from the point, a stem, and a curl to the tip. */
static size_t trace_curly(Vec2 *points, double curl) {
    enum { ARC = 6, HALF = 2 * ARC };
    for (size_t i = 0; i < ARC; i++) {
        const double u = (double)i / (ARC - 1), v = 1 - u;
        points[HALF + i] = (Vec2){0.5 * (1 - v * v), curl * u * u};
        points[HALF + ARC + i] = (Vec2){0.5 * (1 + u * u), 1 - curl * v * v};
    }
    for (size_t i = 0; i < HALF; i++)
        points[HALF - 1 - i] = (Vec2){points[HALF + i].x, -points[HALF + i].y};
    return 2 * HALF;
}

static size_t trace(Outline outline, double curl, Vec2 *points) {
    if (outline == ROUND) return trace_round(points);
    if (outline == CURLY) return trace_curly(points, curl);
    size_t count = 0;
    if (outline == SQUARE || outline == CEILING || outline == ANGLE)
        points[count++] = (Vec2){1, -1};
    points[count++] = (Vec2){0, outline == ANGLE ? 0 : -1};
    if (outline != ANGLE) points[count++] = (Vec2){0, 1};
    if (outline == SQUARE || outline == FLOOR || outline == ANGLE) points[count++] = (Vec2){1, 1};
    return count;
}

Piece glyph_buffer_delimiter(GlyphBuffer *glyph_buffer, const char *name, double height,
                             double middle, double size, double weight) {
    Piece piece = piece_begin(glyph_buffer);
    for (Outline outline = ROUND; outline <= DOUBLE_BAR; outline++) {
        const bool opens = !strcmp(name, outlines[outline].opener);
        if (!opens && strcmp(name, outlines[outline].closer) != 0) continue;
        const double width =
            outlines[outline].width * size + outlines[outline].growth * fmin(height, 4 * size);
        const double side = 0.12 * size, reach = (height - weight) / 2;
        Vec2 points[STROKE_POINT_LIMIT];
        const size_t count = trace(outline, fmin(0.45, 0.24 * size / reach), points);
        for (size_t i = 0; i < count; i++)
            points[i] = (Vec2){side + width * (opens ? points[i].x : 1 - points[i].x),
                               middle + reach * points[i].y};
        glyph_buffer_stroke(glyph_buffer, &piece, points, count, weight);
        if (outline == DOUBLE_BAR) {
            points[0].x = points[1].x = side + width;
            glyph_buffer_stroke(glyph_buffer, &piece, points, count, weight);
        }
        piece.width = width + 2 * side;
    }
    return piece;
}

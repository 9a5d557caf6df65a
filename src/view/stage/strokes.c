#include "view/stage/strokes.h"

static const double SHAFT = 5, HEAD_LENGTH = 22, HEAD_WIDTH = 16;

static void draw_head(DrawList *list, Vec2 tip, Vec2 along, double size, Colour colour) {
    const Vec2 base = vec_step(tip, along, -HEAD_LENGTH * size);
    const Vec2 side = vec_scale(vec_left(along), HEAD_WIDTH * size / 2);
    draw_triangle(list, tip, vec_add(base, side), vec_sub(base, side), colour);
}

void draw_straight_arrow(DrawList *list, Vec2 from, Vec2 to, ArrowStyle style) {
    const double length = vec_length(vec_sub(to, from));
    if (!(length > 1)) return;
    const Vec2 along = vec_scale(vec_sub(to, from), 1 / length);
    const double head = fmin(style.size, length / (1.2 * HEAD_LENGTH));
    const double width = fmin(fmax(SHAFT * style.size, 3), 0.6 * HEAD_WIDTH * head);
    const Vec2 neck = vec_step(to, along, -0.9 * HEAD_LENGTH * head);
    if (style.dashed)
        draw_polyline(list, (const Vec2[]){neck, from}, 2,
                      (Stroke){width, style.colour, 2 * width, 3 * width});
    else
        draw_capsule(list, from, neck, width, style.colour);
    if (style.cut_short) draw_head(list, neck, along, head, style.colour);
    draw_head(list, to, along, head, style.colour);
}

void draw_arrow_rim(DrawList *list, Vec2 from, Vec2 to, double size, float opacity) {
    const DrawBlend blend = draw_set_blend(list, BLEND_ERASE);
    const Vec2 beyond = vec_step(to, vec_unit(vec_sub(to, from)), 7 * size);
    draw_straight_arrow(list, from, beyond, (ArrowStyle){1.5 * size, .colour = {.a = opacity}});
    draw_set_blend(list, blend);
}

static Vec2 arc_point(Arc arc, double share) {
    return vec_step(arc.centre, direction(arc.from + share * arc.sweep), arc.radius);
}

void draw_arc(DrawList *list, Arc arc, Stroke stroke) {
    enum { MOST = 96 };
    if (!isfinite(arc.sweep)) return;
    Vec2 points[MOST + 1];
    const size_t pieces = (size_t)clamp(ceil(fabs(arc.sweep) / (2 * PI) * MOST), 1, MOST);
    for (size_t i = 0; i <= pieces; i++) points[i] = arc_point(arc, (double)i / (double)pieces);
    draw_polyline(list, points, pieces + 1, stroke);
}

void draw_turning_arrow(DrawList *list, Arc arc, double size, Colour colour) {
    const double length = fabs(arc.sweep) * arc.radius;
    if (!(length > 1)) return;
    const double head = fmin(size, length / (1.2 * HEAD_LENGTH));
    const double neck = 1 - HEAD_LENGTH * head / length;
    const Vec2 tip = arc_point(arc, 1), chord = vec_sub(tip, arc_point(arc, neck));
    arc.sweep *= neck;
    draw_arc(
        list, arc,
        (Stroke){.width = fmin(fmax(SHAFT * size, 3), 0.6 * HEAD_WIDTH * head), .colour = colour});
    draw_head(list, tip, vec_scale(chord, 1 / vec_length(chord)), head, colour);
}

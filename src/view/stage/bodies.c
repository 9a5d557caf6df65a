/* Draws the parts that have an area: plates, wheels, pulleys, balls, circles and blocks. */
#include "view/stage/parts.h"
#include "view/stage/strokes.h"

#include <stdlib.h>

enum { CORNER_STEPS = 32 /* in a whole turn */, SPOKES = 6 };
static const double TINT = 0.2; /* the opacity of a body's face */

Vec2 body_half_size(const PartPainter *p, const FigurePart *part) {
    const Vec2 size = vec_scale(part_size(part, p->picture.pose), p->picture.cell->transform.scale);
    const bool token = !part->resizes && size.x == 0;
    if (part->kind == PART_BLOCK)
        return token ? (Vec2){1.6 * p->sizes.bob, p->sizes.bob} : vec_scale(size, 0.5);
    return token ? (Vec2){17 * p->sizes.unit, 0} : size;
}

/* A fixed pulley is a point to the model. Its wheel is drawn within the angle that the string
 * usually makes there, so that the string runs on its true lines and a weight hangs straight. */
Vec2 fitted_pixel(const PartPainter *p, size_t point) {
    const Vec2 at = transform_point(p->picture.cell->transform, p->picture.pose->points[point]);
    const PointFittings *own = &p->picture.shown->fittings[point];
    if (own->body == NO_INDEX || !(own->pull_weight > 0)) return at;
    const FigurePart *body = &p->figure->parts[own->body];
    if (body->kind != PART_PULLEY || body->radius > 0) return at;
    const Vec2 mean = vec_scale((Vec2){own->pull.x, -own->pull.y}, 1 / own->pull_weight);
    const double sine = sqrt(fmax(1 - vec_dot(mean, mean), 0.4)); /* of half that angle */
    return vec_step(at, vec_unit(mean), body_half_size(p, body).x / sine);
}

/* `corners` has room for one more. A solid body hides what lies behind it. */
static void paint_outline(const PartPainter *p, const PaintedPart *it, Vec2 *corners, size_t count,
                          bool solid) {
    DrawList *list = p->picture.list;
    if (solid && !p->ghost && !p->plain && !it->part->dashed) {
        const DrawBlend blend = draw_set_blend(list, BLEND_ERASE);
        draw_polygon(list, corners, count, (Colour){.a = 1});
        draw_set_blend(list, blend);
    }
    if (!p->plain && !it->part->dashed)
        draw_polygon(list, corners, count, colour_fade(it->colour, TINT));
    corners[count] = corners[0];
    draw_polyline(list, corners, count + 1, part_stroke(it, p->sizes.line * (p->plain ? 1 : 0.75)));
}

static int compare_points(const void *a, const void *b) {
    const Vec2 *p = a, *q = b;
    return p->x != q->x ? (p->x > q->x) - (p->x < q->x) : (p->y > q->y) - (p->y < q->y);
}

/* Andrew's monotone chain. `hull` has room for twice the points; it turns from x toward y. */
static size_t convex_hull(Vec2 *points, size_t count, Vec2 *hull) {
    qsort(points, count, sizeof *points, compare_points);
    size_t size = 0;
    for (int side = 0; side < 2; side++) {
        const size_t start = size;
        for (size_t i = 0; i < count; i++) {
            const Vec2 next = points[side ? count - 1 - i : i];
            while (size >= start + 2 && vec_cross(vec_sub(hull[size - 1], hull[size - 2]),
                                                  vec_sub(next, hull[size - 2])) <= 1e-6)
                size--;
            hull[size++] = next;
        }
        size--;
    }
    return size;
}

/* The hull of its points, with a margin round each. */
void paint_plate(const PartPainter *p, const PaintedPart *it) {
    const size_t count = it->part->via_count + 2;
    Vec2 *points =
        scratch_points(p->picture.scratch, 7 * count + 2 * (size_t)CORNER_STEPS, p->picture.list);
    if (!points) return;
    for (size_t i = 0; i < count; i++) {
        points[i] = pixel_of(p, part_point(it->part, i));
        if (!isfinite(points[i].x + points[i].y)) return;
    }
    Vec2 *hull = points + count, *outline = hull + 2 * count;
    const size_t corners = convex_hull(points, count, hull);
    const double margin = p->plain ? 0 : 1.8 * p->sizes.link;
    size_t used = 0;
    for (size_t i = 0; i < corners; i++) {
        const Vec2 in = vec_unit(vec_sub(hull[i], hull[(i + corners - 1) % corners]));
        const Vec2 out = vec_unit(vec_sub(hull[(i + 1) % corners], hull[i]));
        const double turn = atan2(fabs(vec_cross(in, out)), vec_dot(in, out));
        const int steps = 1 + (int)(turn / (2 * PI) * CORNER_STEPS);
        for (int k = 0; k <= steps; k++)
            outline[used++] = vec_step(hull[i], vec_turn(vec_left(in), turn * k / steps), -margin);
    }
    paint_outline(p, it, outline, used, false);
    if (!it->part->slotted || p->plain || p->ghost) return;
    const Vec2 from = pixel_of(p, it->part->from), to = pixel_of(p, it->part->to);
    draw_capsule(p->picture.list, from, to, 1.5 * p->sizes.link, it->colour);
    clear_slot(p->picture.list, from, to, 1.1 * p->sizes.link);
}

static void paint_circle(const PartPainter *p, const PaintedPart *it, Vec2 centre, double radius,
                         double width) {
    Stroke stroke = part_stroke(it, width);
    if (!it->part->dashed) {
        draw_ring(p->picture.list, centre, radius, width, it->colour);
        return;
    }
    const double periods = 2 * PI * radius / (stroke.dash + stroke.gap);
    const double fit = periods / fmax(round(periods), 1); /* so that the pattern closes */
    stroke.dash *= fit, stroke.gap *= fit;
    draw_arc(p->picture.list, (Arc){centre, radius, 0, 2 * PI}, stroke);
}

/* The tyre lies within the true radius. One spoke is bolder, so that the eye can follow the turns.
 */
static void paint_wheel(const PartPainter *p, const PaintedPart *it, Vec2 centre, double radius) {
    DrawList *list = p->picture.list;
    const double tyre = p->plain ? p->sizes.line : fmin(1.5 * p->sizes.line, radius / 4);
    if (!p->plain) draw_disc(list, centre, radius - tyre / 2, colour_fade(it->colour, TINT / 2));
    for (int i = 0; i < (p->plain ? 1 : SPOKES); i++) {
        const Vec2 way = direction(p->picture.pose->rotations[it->index] + 2 * PI * i / SPOKES);
        draw_capsule(list, centre, vec_step(centre, way, radius - tyre), tyre * (i ? 0.35 : 0.9),
                     it->colour);
    }
    paint_circle(p, it, centre, radius - tyre / 2, tyre);
    draw_disc(list, centre, 1.3 * tyre, it->colour);
}

void paint_round_body(const PartPainter *p, const PaintedPart *it) {
    DrawList *list = p->picture.list;
    const Vec2 centre = pixel_of(p, it->part->from);
    const double radius = body_half_size(p, it->part).x, line = p->sizes.line;
    if (!(radius > 0)) return;
    if (it->part->kind == PART_WHEEL) {
        paint_wheel(p, it, centre, radius);
    } else if (it->part->kind == PART_CIRCLE || p->plain) {
        paint_circle(p, it, centre, radius, line);
    } else if (it->part->kind ==
               PART_BALL) { /* a hair smaller, so that balls in touch look apart */
        draw_disc(list, centre, fmax(radius - 0.75, 0.75 * radius), it->colour);
    } else { /* a pulley: the string runs at its radius */
        const double inner = radius - 0.8 * line;
        if (!p->ghost) clear_disc(list, centre, inner);
        draw_disc(list, centre, inner, colour_fade(it->colour, 1.5 * TINT));
        draw_ring(list, centre, inner, 0.6 * line, it->colour);
    }
}

void paint_block(const PartPainter *p, const PaintedPart *it) {
    const Vec2 centre = pixel_of(p, it->part->from), half = body_half_size(p, it->part);
    const Vec2 down = direction(p->picture.pose->rotations[it->index]);
    const double inset =
        fmin(0.375 * p->sizes.line, fmin(half.x, half.y) / 2); /* half the outline */
    const Vec2 tall = vec_scale(down, half.y - inset),
               wide = vec_scale(vec_left(down), half.x - inset);
    Vec2 corners[5] = {vec_add(centre, vec_add(tall, wide)), vec_add(centre, vec_sub(tall, wide)),
                       vec_sub(centre, vec_add(tall, wide)), vec_sub(centre, vec_sub(tall, wide))};
    paint_outline(p, it, corners, 4, true);
}

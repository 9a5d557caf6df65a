/* Draws walls, guides, lines, supports and pictures. */
#include "view/stage/parts.h"

enum { MOST_HATCHES = 4000 }; /* on one path; more than a frame has room for */
static const double HATCH_STEP = 15, HATCH_DEPTH = 13;

/* Toward the solid side of a wall that runs this way on the screen. */
static Vec2 solid_side(Vec2 along) { return vec_left(along); }

/* Strokes at 45 degrees, evenly spaced along a path. Only those near the cell are drawn. */
static void paint_hatching(const PartPainter *p, const Vec2 *path, size_t count, double scale,
                           Colour colour) {
    const Box area = p->picture.cell->area;
    const double step = HATCH_STEP * scale, depth = HATCH_DEPTH * scale,
                 reach = box_longer_side(area);
    double gone = step / 2 - depth; /* past the last place for a stroke, less a step */
    size_t drawn = 0;
    for (size_t i = 0; i + 1 < count; i++) {
        const double length = vec_length(vec_sub(path[i + 1], path[i]));
        if (!(length > 0 && length < 1e12)) continue;
        const Vec2 along = vec_unit(vec_sub(path[i + 1], path[i]));
        const Vec2 to_middle = vec_sub(box_centre(area), path[i]);
        const double abreast = vec_dot(to_middle, along), end = fmin(length, abreast + reach);
        const Vec2 slant = vec_scale(vec_sub(solid_side(along), along), depth);
        const double first = fmax(ceil((fmax(abreast - reach, 0) + gone) / step), 1) * step - gone;
        const bool near = fabs(vec_cross(to_middle, along)) < reach;
        for (size_t k = 0; near && first + (double)k * step < end && drawn < MOST_HATCHES;
             k++, drawn++) {
            const Vec2 foot = vec_step(path[i], along, first + (double)k * step);
            draw_capsule(p->picture.list, foot, vec_add(foot, slant), 0.45 * p->sizes.line, colour);
        }
        gone += length;
    }
}

/* Moves a wall into its solid, so that bobs whose centres are on its line rest on it. It grows
 * as much at its ends, so that two walls still meet in a corner. */
static void recess(Vec2 *path, size_t count, double by) {
    Vec2 before = {NAN, NAN};
    for (size_t i = 0; i < count; i++) {
        const Vec2 after =
            i + 1 < count ? solid_side(vec_unit(vec_sub(path[i + 1], path[i]))) : before;
        const Vec2 mean = vec_scale(vec_add(i ? before : after, after), 0.5);
        path[i] = vec_step(path[i], mean, by / fmax(vec_dot(mean, mean), 0.25));
        if (i == 0 || i + 1 == count) path[i] = vec_step(path[i], vec_left(after), i ? -by : by);
        before = after;
    }
}

void paint_path(const PartPainter *p, const PaintedPart *it) {
    DrawList *list = p->picture.list;
    const FigurePart *part = it->part;
    Vec2 ends[2];
    const PartPath own = part_path(part, p->picture.pose, ends);
    Vec2 *path = scratch_points(p->picture.scratch, own.count, list);
    if (!path) return;
    const bool thin = part->dashed && part->kind == PART_LINE && !p->plain;
    const Stroke stroke = part_stroke(it, p->sizes.line * (thin ? 0.75 : 1));
    const double gap = p->sizes.bob + stroke.width / 2;
    const Vec2 standoff = {part->standoff.x * gap, -part->standoff.y * gap};
    for (size_t i = 0; i < own.count; i++)
        path[i] = vec_add(transform_point(p->picture.cell->transform, own.points[i]), standoff);
    if (part->kind == PART_WALL) {
        const bool exact = p->picture.shown->true_sizes ||
                           shape_of_part(&p->picture.ctx->shapes, p->figure, it->index);
        const double resting = exact                        ? 0
                               : p->picture.shown->has_bobs ? p->sizes.bob
                                                            : p->sizes.link;
        recess(path, own.count, resting + stroke.width / 2);
        if (!p->plain) paint_hatching(p, path, own.count, p->sizes.unit, it->colour);
    }
    if (part->fades && own.count == 2) {
        const Vec2 thirds[] = {path[0], vec_scale(vec_add(path[0], path[1]), 0.5), path[1]};
        draw_trail(list, thirds, (const float[]){1, 1, 0}, COUNT_OF(thirds), stroke);
    } else {
        draw_polyline(list, path, own.count, stroke);
    }
}

Vec2 support_direction(const ShownRun *shown, size_t point) {
    const Vec2 pull =
        vec_scale(shown->fittings[point].pull, 1 / shown->fittings[point].pull_weight);
    if (fabs(pull.x) > 0.85 && fabs(pull.y) < 0.25) return (Vec2){-copysign(1, pull.x), 0};
    return (Vec2){0, pull.y < -0.2 ? -1 : 1};
}

/* A triangle from the pin to a strip of hatched ground. */
void paint_support(const PartPainter *p, const PaintedPart *it) {
    const double unit = p->sizes.unit, width = 0.75 * p->sizes.line;
    const Vec2 pin = pixel_of(p, it->part->from);
    const Vec2 down = support_direction(p->picture.shown, it->part->from),
               along = {down.y, -down.x};
    const size_t body = p->picture.shown->fittings[it->part->from].body;
    const bool pulley = body != NO_INDEX && p->figure->parts[body].kind == PART_PULLEY;
    const Vec2 foot = vec_step(pin, down, (pulley ? 44 : 34) * unit);
    const Vec2 bracket[] = {vec_step(foot, along, -19 * unit), pin,
                            vec_step(foot, along, 19 * unit)};
    const Vec2 ground[] = {vec_step(foot, along, -32 * unit), vec_step(foot, along, 32 * unit)};
    draw_polygon(p->picture.list, bracket, COUNT_OF(bracket), colour_fade(it->colour, 0.2));
    draw_polyline(p->picture.list, bracket, COUNT_OF(bracket), part_stroke(it, width));
    draw_capsule(p->picture.list, ground[0], ground[1], width, it->colour);
    paint_hatching(p, ground, COUNT_OF(ground), 0.72 * unit, it->colour);
}

void paint_picture(const PartPainter *p, const PaintedPart *it, const DrawImage *image) {
    const Vec2 centre = pixel_of(p, it->part->from);
    const Vec2 half =
        vec_scale(part_size(it->part, p->picture.pose), p->picture.cell->transform.scale / 2);
    draw_image(p->picture.list, image,
               (Box){centre.x - half.x, centre.y - half.y, centre.x + half.x, centre.y + half.y},
               1);
}

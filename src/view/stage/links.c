/* Draws what joins two points: rods, springs and strings. */
#include "view/stage/parts.h"
#include "view/stage/strokes.h"

enum { COIL_STEPS = 20, MOST_COILS = 16, SAG_STEPS = 32, WRAP_STEPS = 16 };

static void paint_slot(const PartPainter *p, const PaintedPart *it, Vec2 from, Vec2 to,
                       double extra) {
    DrawList *list = p->picture.list;
    draw_capsule(list, from, to, 2.2 * p->sizes.link + 2 * extra, it->colour);
    if (extra == 0) clear_slot(list, from, to, 1.1 * p->sizes.link);
}

void paint_rod(const PartPainter *p, const PaintedPart *it, double extra) {
    DrawList *list = p->picture.list;
    const FigurePart *part = it->part;
    const bool piece = !p->plain && part->piece;
    const double width = piece ? 1.3 * p->sizes.line : p->sizes.link;
    Vec2 from = pixel_of(p, part->from), to = pixel_of(p, part->to);
    if (extra > 0 && (piece || part->dashed)) return;
    if (it->index == p->picture.pose->bent_link) {
        const Vec2 path[] = {
            from, transform_point(p->picture.cell->transform, p->picture.pose->bend), to};
        draw_polyline(list, path, COUNT_OF(path), part_stroke(it, width + 2 * extra));
        return;
    }
    if (p->ghost && !p->plain && !p->sizes.dense && !piece) { /* it would show through the bobs */
        const Vec2 along = vec_unit(vec_sub(to, from));
        const double head = painter_clearance(p, part->from, along) + width / 2;
        const double tail = painter_clearance(p, part->to, along) + width / 2;
        if (!(head + tail < vec_length(vec_sub(to, from)))) return;
        from = vec_step(from, along, head);
        to = vec_step(to, along, -tail);
    }
    if (part->dashed)
        draw_polyline(list, (const Vec2[]){from, to}, 2, part_stroke(it, width));
    else if (part->slotted && !p->ghost && !p->plain)
        paint_slot(p, it, from, to, extra);
    else
        draw_capsule(list, from, to, width + 2 * extra, it->colour);
}

/* A helix seen a little from one end, between two straight leads. Its number of coils depends on
 * its greatest length against the whole motion, so it changes with neither time nor zoom. */
void paint_spring(const PartPainter *p, const PaintedPart *it) {
    const Cell *cell = p->picture.cell;
    const Vec2 from = pixel_of(p, it->part->from), to = pixel_of(p, it->part->to);
    const Vec2 along = vec_unit(vec_sub(to, from));
    const double longest = p->picture.shown->longest[it->index];
    const double share = longest / box_longer_side(cell->scales->bounds[0]);
    const int coils = (int)(share > 0 ? clamp(round(30 * share), 6, MOST_COILS) : 6);
    const double radius =
        clamp(0.45 * longest * cell->transform.scale / coils, 3, 24 * p->sizes.unit);
    const double lead = fmin(14 * p->sizes.unit, radius), length = vec_length(vec_sub(to, from));
    double head = painter_clearance(p, it->part->from, along) + lead;
    double tail = painter_clearance(p, it->part->to, along) + lead;
    const double squeeze = fmin(0.75 * length / (head + tail), 1);
    head *= squeeze, tail *= squeeze;

    const double span = length - head - tail,
                 loop = fmin(0.2 * radius + 0.24 * span / coils, span / 4);
    const int steps = coils * COIL_STEPS + COIL_STEPS / 2;
    Vec2 path[(MOST_COILS + 1) * COIL_STEPS] = {from};
    for (int i = 0; i <= steps; i++) {
        const double turn = 2 * PI * i / COIL_STEPS;
        const double forward = head + (span - 2 * loop) * i / steps + loop * (1 - cos(turn));
        path[i + 1] =
            vec_step(vec_step(from, along, forward), vec_left(along), -radius * sin(turn));
    }
    path[steps + 2] = to;
    const double width = p->plain ? p->sizes.line : fmin(p->sizes.line, 0.3 * radius + 1);
    draw_polyline(p->picture.list, path, (size_t)steps + 3, part_stroke(it, width));
}

static Vec2 bowed_point(Vec2 from, Vec2 to, Vec2 sag, double share) {
    return vec_step(vec_step(from, vec_sub(to, from), share), sag, 4 * share * (1 - share));
}

/* Adds the points between two ends of a parabola that is `stretch` times as long as its chord. One
 * that hangs straight down bows a little to the side, so that both strands show. */
static size_t add_sag(Vec2 *out, Vec2 from, Vec2 to, double stretch, double slack) {
    const double chord = vec_length(vec_sub(to, from));
    const double wanted = chord > 0 ? chord * stretch : slack;
    const double upright = chord > 0 ? fabs(to.y - from.y) / chord : 1;
    const Vec2 down = vec_unit((Vec2){0.45 * upright * upright * upright * upright, 1});
    double low = 0, high = wanted / 2;
    for (int round = 0; round < 20; round++) {
        const double depth = (low + high) / 2;
        double length = 0;
        Vec2 last = from;
        for (int i = 1; i <= SAG_STEPS; i++) {
            out[i - 1] = bowed_point(from, to, vec_scale(down, depth), (double)i / SAG_STEPS);
            length += vec_length(vec_sub(out[i - 1], last));
            last = out[i - 1];
        }
        *(length < wanted ? &low : &high) = depth;
    }
    return SAG_STEPS - 1;
}

/* A point of a string, with the radius of its pulley: positive if the string turns from x toward y.
 */
typedef struct StringStop {
    Vec2 at;
    double radius;
} StringStop;

static StringStop string_stop(const PartPainter *p, const FigurePart *part, size_t i) {
    StringStop stop = {pixel_of(p, part_point(part, i)), 0};
    const PointFittings *fittings = p->picture.shown->fittings;
    const size_t body = fittings ? fittings[part_point(part, i)].body : NO_INDEX;
    if (!i || i > part->via_count || body == NO_INDEX || p->figure->parts[body].kind != PART_PULLEY)
        return stop;
    const Vec2 in = vec_sub(stop.at, pixel_of(p, part_point(part, i - 1)));
    const Vec2 out = vec_sub(pixel_of(p, part_point(part, i + 1)), stop.at);
    stop.radius = copysign(body_half_size(p, &p->figure->parts[body]).x, vec_cross(in, out));
    return stop;
}

/* From the centre of either stop to where the string touches it, over the stop's radius. */
static Vec2 tangent_offset(StringStop from, StringStop to) {
    const Vec2 chord = vec_sub(to.at, from.at), along = vec_unit(chord);
    const double lean = clamp((to.radius - from.radius) / fmax(vec_length(chord), 1e-9), -1, 1);
    return vec_step(vec_scale(along, -lean), vec_left(along), -sqrt(1 - lean * lean));
}

static size_t add_wrap(Vec2 *out, StringStop stop, Vec2 arriving, Vec2 leaving) {
    double turn = atan2(vec_cross(arriving, leaving), vec_dot(arriving, leaving));
    if (turn * stop.radius < 0 && fabs(turn) > 1) turn += copysign(2 * PI, stop.radius);
    for (int i = 1; i < WRAP_STEPS; i++)
        *out++ = vec_step(stop.at, vec_turn(arriving, turn * i / WRAP_STEPS), stop.radius);
    return WRAP_STEPS - 1;
}

void paint_string(const PartPainter *p, const PaintedPart *it) {
    const FigurePart *part = it->part;
    const size_t spans = part->via_count + 1;
    Vec2 *path =
        scratch_points(p->picture.scratch, spans * (SAG_STEPS + WRAP_STEPS), p->picture.list);
    if (!path) return;
    const double taut = part_taut_length(part, p->picture.pose);
    const double slack = (part->length - taut) * p->picture.cell->transform.scale;
    size_t count = 0;
    Vec2 arriving = {0, 0};
    for (size_t i = 0; i < spans; i++) {
        const StringStop from = string_stop(p, part, i), to = string_stop(p, part, i + 1);
        const Vec2 offset = tangent_offset(from, to);
        if (from.radius != 0) count += add_wrap(path + count, from, arriving, offset);
        const Vec2 start = vec_step(from.at, offset, from.radius),
                   end = vec_step(to.at, offset, to.radius);
        path[count++] = start;
        if (slack > 1e-3) count += add_sag(path + count, start, end, part->length / taut, slack);
        path[count++] = end;
        arriving = offset;
    }
    draw_polyline(p->picture.list, path, count, part_stroke(it, p->sizes.line));
}

/* Coverage of lines and circles, from each pixel's distance to the outline. It is the exact area
 * along a straight side, and within a few hundredths of it on a curve. */
#include "raster/cover.h"

#include "raster/reach.h"

#define SMALLEST_DISC 0.8 /* pixels of radius; a smaller disc is drawn this size, and fainter */

static inline EdgeFilter edge_filter(float dx, float dy) {
    const float x = fabsf(dx), y = fabsf(dy);
    const float wide = x > y ? x : y, other = x > y ? y : x, narrow = other > 1e-9F ? other : 1e-9F;
    return (EdgeFilter){(wide + narrow) / 2, narrow, 1 / wide, 0.5F / (wide * narrow)};
}

/* For a curve, whose normal takes every direction: the one that errs least. */
static EdgeFilter round_filter(void) { return edge_filter(0.906F, 0.423F); }

/* A straight stroke, from the centre of the tile's first pixel. */
typedef struct Line {
    Vec2 start, direction;
    double length, radius;
    double opacity[2]; /* at the start and the end */
} Line;

static inline Line line_between(const Cover *cover, Vec2 from, Vec2 to, double width) {
    const Vec2 step = vec_sub(to, from);
    const double length = vec_length(step);
    return (Line){.start = vec_sub(from, vec_add(cover->corner, (Vec2){0.5, 0.5})),
                  .direction = length > 1e-9 ? vec_scale(step, 1 / length) : (Vec2){1, 0},
                  .length = length,
                  .radius = width / 2,
                  .opacity = {1, 1}};
}

/* The rows that lie both between the ends and, at some column, between the sides. */
static inline Extent line_rows(const Line *line, double across) {
    const Vec2 d = line->direction;
    const double margin = line->radius + PIXEL_REACH, rise = line->length * d.y;
    double top = line->start.y + (rise < 0 ? rise : 0) - margin;
    double bottom = line->start.y + (rise > 0 ? rise : 0) + margin;
    if (fabs(d.x) > 1e-3) {
        const double half = (TILE - 1) / 2.0, inverse = 1 / d.x;
        const double middle = (half * d.y - across) * inverse;
        const double spread = (margin + half * fabs(d.y)) * fabs(inverse);
        top = clamp(top, middle - spread, INFINITY);
        bottom = clamp(bottom, -INFINITY, middle + spread);
    }
    return extent_between(top, bottom, WHOLE_TILE);
}

/* Returns the rows that it wrote. */
static inline Extent cover_line(Cover *cover, const Line *line, bool merge) {
    const Vec2 d = line->direction;
    const double across = vec_cross(line->start, d), along = -vec_dot(line->start, d);
    const Extent rows = line_rows(line, across);
    if (extent_is_empty(rows)) return rows;
    const double first = line->opacity[0], last = line->opacity[1];
    const double slope = first != last && line->length > 1e-3 ? (last - first) / line->length : 0;
    const SegmentShape shape = {.dx = (float)d.x,
                                .dy = (float)d.y,
                                .across = (float)across,
                                .past_start = (float)along,
                                .past_end = (float)(along - line->length),
                                .radius = (float)line->radius,
                                .opacity = (float)(first + slope * along),
                                .opacity_slope = (float)slope,
                                .least_opacity = (float)(first < last ? first : last),
                                .most_opacity = (float)(first < last ? last : first),
                                .filter = line->length > 0 ? edge_filter((float)d.x, (float)d.y)
                                                           : round_filter(),
                                .rows = rows};
    cover->kernels->cover_segment(cover->shares, &shape, merge);
    return rows;
}

void cover_capsule(Cover *cover, const DrawCapsule *capsule) {
    const Line line = line_between(cover, capsule->from, capsule->to, capsule->width);
    cover->rows = cover_line(cover, &line, false);
}

void cover_clear(Cover *cover) {
    cover->kernels->fill(cover->shares, 0);
    cover->rows = (Extent){TILE, 0};
}

static void merge_line(Cover *cover, const Line *line) {
    const Extent rows = cover_line(cover, line, true);
    if (!extent_is_empty(rows)) cover->rows = extent_union(cover->rows, rows);
}

/* `gone` is how far the pen had travelled at the line's start. A pixel needs only the dashes
 * abreast of it and the next on either side, so a line of any length or width costs the same. */
static void merge_dashes(Cover *cover, const Line *line, double gone, double dash, double gap) {
    const double period = dash + gap, half = (TILE - 1) / 2.0;
    const double abreast = vec_dot(vec_sub((Vec2){half, half}, line->start), line->direction);
    const double near = clamp(abreast - TILE, 0, line->length) + gone;
    const double far = clamp(abreast + TILE, 0, line->length) + gone;
    const double first = floor(near / period);
    const int count = (int)clamp(floor(far / period) - first, 0, 64 * TILE) + 2;
    for (int i = 0; i < count; i++) {
        const double begins = (first + i) * period - gone;
        const double from = clamp(begins, 0, INFINITY);
        const double to = clamp(begins + dash, -INFINITY, line->length);
        if (from > to) continue;
        Line piece = *line;
        piece.start = vec_step(line->start, line->direction, from);
        piece.length = to - from;
        merge_line(cover, &piece);
    }
}

void cover_segment(Cover *cover, const DrawList *list, const DrawPath *path, size_t segment) {
    const Vec2 *points = path_points(list, path);
    const double *opacities = path_opacities(list, path), *distances = path_distances(list, path);
    const size_t end = segment_end(points, path->count, segment);
    Line line = line_between(cover, points[segment], points[end], path->width);
    if (opacities) {
        line.opacity[0] = opacities[segment];
        line.opacity[1] = opacities[end];
    }
    if (distances)
        merge_dashes(cover, &line, distances[segment], path->dash, path->gap);
    else
        merge_line(cover, &line);
}

/* Taking a circle's edge as straight within each pixel adds pi / 12 to its area. */
static double drawn_radius(double radius) { return sqrt(radius * radius - 1.0 / 12); }

void cover_circle(Cover *cover, const DrawCircle *circle, bool filled) {
    const double outer = circle->radius + circle->width / 2;
    const double inner = filled ? 0 : circle->radius - circle->width / 2;
    const double hole = inner > 0 ? inner : 0;
    const bool small = outer < SMALLEST_DISC;
    const double radius = drawn_radius(small ? SMALLEST_DISC : outer);
    const Vec2 p = vec_sub(vec_add(cover->corner, (Vec2){0.5, 0.5}), circle->centre);
    const double distance = vec_length(p), margin = radius + PIXEL_REACH;
    const CircleShape shape = {.x = (float)p.x,
                               .y = (float)p.y,
                               .excess = (float)((distance - radius) * (distance + radius)),
                               .radius = (float)radius,
                               .inner = !small && hole > 0.3 ? (float)(drawn_radius(hole) - radius)
                                                             : -INFINITY,
                               .filter = round_filter(),
                               .rows = extent_between(-p.y - margin, margin - p.y, WHOLE_TILE)};
    cover->kernels->cover_circle(cover->shares, &shape);
    cover->rows = shape.rows;
    if (!small) return;
    const float share = (float)((outer * outer - hole * hole) / (SMALLEST_DISC * SMALLEST_DISC));
    for (int32_t i = shape.rows.first * TILE; i < shape.rows.end * TILE; i++)
        cover->shares[i] *= share;
}

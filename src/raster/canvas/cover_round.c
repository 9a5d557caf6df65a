/* Coverage of lines and circles, from each pixel's distance to the outline. It is the exact area
 * along a straight side, and within a few hundredths of it on a curve. */
#include "raster/canvas/cover.h"

#include "raster/canvas/reach.h"

#define SMALLEST_DISC 0.8 /* pixels of radius; a smaller disc is drawn this size, and fainter */

enum { MOST_DASHES = 16 * TILE }; /* more than the finest pattern puts near one tile */

void cover_clear(Cover *cover) {
    cover->kernels->fill(cover->shares, 0);
    cover->rows = (Extent){TILE, 0};
}

static void merge_shape(Cover *cover, const SegmentShape *shape) {
    if (extent_is_empty(shape->rows)) return;
    cover->kernels->cover_segment(cover->shares, shape);
    cover->rows = extent_union(cover->rows, shape->rows);
}

void cover_line(Cover *cover, const StrokeSegment *line) {
    SegmentShape shape;
    line_shape(&shape, line, cover->corner);
    merge_shape(cover, &shape);
}

static void cover_fading_line(Cover *cover, const StrokeSegment *line, double first, double last) {
    const double slope = line->length > 1e-3 ? (last - first) / line->length : 0;
    SegmentShape shape;
    line_shape(&shape, line, cover->corner);
    shape.opacity = (float)(first + slope * shape.past_start);
    shape.opacity_slope = (float)slope;
    shape.least_opacity = (float)lesser(first, last);
    shape.most_opacity = (float)greater(first, last);
    merge_shape(cover, &shape);
}

/* `gone` is how far the pen had travelled at the line's start. A pixel needs only the dashes
 * abreast of it and the next on either side, so a line of any length or width costs the same. */
static void cover_dashes(Cover *cover, const StrokeSegment *line, double gone, double dash,
                         double gap) {
    const Vec2 middle = vec_add(cover->corner, (Vec2){TILE / 2.0, TILE / 2.0});
    const double abreast = vec_dot(vec_sub(middle, line->start), line->direction);
    const double period = dash + gap;
    const double first = floor((clamp(abreast - TILE, 0, line->length) + gone) / period);
    const double last = floor((clamp(abreast + TILE, 0, line->length) + gone) / period) + 1;
    const int count = (int)lesser(last - first + 1, MOST_DASHES);
    for (int i = 0; i < count; i++) {
        const double begins = (first + i) * period - gone;
        const double from = greater(begins, 0), to = lesser(begins + dash, line->length);
        if (from > to) continue;
        const StrokeSegment piece = line_along(vec_step(line->start, line->direction, from),
                                               line->direction, to - from, line->radius);
        cover_line(cover, &piece);
    }
}

void cover_segment(Cover *cover, const DrawList *list, const DrawPath *path, size_t segment) {
    const Vec2 *points = path_points(list, path);
    const double *opacities = path_opacities(list, path), *distances = path_distances(list, path);
    const size_t end = segment_end(points, path->count, segment);
    const StrokeSegment line = line_between(points[segment], points[end], path->width);
    if (distances)
        cover_dashes(cover, &line, distances[segment], path->dash, path->gap);
    else if (opacities)
        cover_fading_line(cover, &line, opacities[segment], opacities[end]);
    else
        cover_line(cover, &line);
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

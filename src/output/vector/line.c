/* Lines and polygons are cut to the view before Cairo sees them, since its coordinates wrap round.
 */
#include "output/vector/page.h"

/* A vector stroke has one opacity, so a trail fades in this many steps. */
enum { OPACITY_STEPS = 48 };

typedef struct ClippedPath {
    cairo_t *cairo;
    Box view;
    double dashes[2]; /* 0 if solid */
    bool down;        /* at the end of the last segment */
} ClippedPath;

/* Narrows `span`, the share of a segment from x to y, to where it lies between two bounds. */
static void narrow(Vec2 *span, double start, double step, double low, double high) {
    if (step == 0) {
        if (start < low || start > high) span->y = -1;
        return;
    }
    const double a = (low - start) / step, b = (high - start) / step;
    *span = (Vec2){fmax(span->x, fmin(a, b)), fmin(span->y, fmax(a, b))};
}

/* `distance` is how far along its dashes the line is at `from`. */
static void add_segment(ClippedPath *pen, Vec2 from, Vec2 to, double distance) {
    const Vec2 step = vec_sub(to, from);
    Vec2 span = {0, 1};
    narrow(&span, from.x, step.x, pen->view.x0, pen->view.x1);
    narrow(&span, from.y, step.y, pen->view.y0, pen->view.y1);
    if (span.x > span.y) {
        pen->down = false;
        return;
    }
    if (!pen->down) {
        if (pen->dashes[1] > 0) {
            cairo_stroke(pen->cairo);
            cairo_set_dash(
                pen->cairo, pen->dashes, 2,
                fmod(distance + span.x * vec_length(step), pen->dashes[0] + pen->dashes[1]));
        }
        const Vec2 start = vec_step(from, step, span.x);
        cairo_move_to(pen->cairo, start.x, start.y);
    }
    const Vec2 end = span.y < 1 ? vec_step(from, step, span.y) : to;
    cairo_line_to(pen->cairo, end.x, end.y);
    pen->down = span.y >= 1;
}

static bool joins_next(const Vec2 *points, size_t count, size_t i) {
    return i + 1 < count && !isnan(points[i].x) && !isnan(points[i + 1].x);
}

static bool joins_last(const Vec2 *points, size_t count, size_t i) {
    return i && joins_next(points, count, i - 1);
}

static void add_points(ClippedPath *pen, const Vec2 *points, size_t count,
                       const double *distances) {
    for (size_t i = 0; i < count; i++) {
        if (isnan(points[i].x))
            pen->down = false;
        else if (joins_next(points, count, i))
            add_segment(pen, points[i], points[i + 1], distances ? distances[i] : 0);
        else if (!joins_last(points, count, i))
            add_segment(pen, points[i], points[i], 0);
    }
}

static Vec2 midway(Vec2 a, Vec2 b) { return vec_scale(vec_add(a, b), 0.5); }

/* Strokes what has been added, and goes on in another opacity. */
static void change_opacity(ClippedPath *pen, Colour colour, long step) {
    cairo_stroke(pen->cairo);
    page_set_colour(pen->cairo, colour_fade(colour, (double)step / OPACITY_STEPS));
    pen->down = false;
}

/* The pieces meet end to end in the middle of a segment, where they neither overlap nor gape. */
static void add_trail(ClippedPath *pen, const Vec2 *points, size_t count, const double *opacities,
                      Colour colour) {
    cairo_set_line_cap(pen->cairo, CAIRO_LINE_CAP_BUTT);
    long current = -1;
    for (size_t i = 0; i < count; i++) {
        if (isnan(points[i].x)) {
            pen->down = false;
            continue;
        }
        const long step = lround(opacities[i] * OPACITY_STEPS);
        if (step != current) change_opacity(pen, colour, current = step);
        if (joins_last(points, count, i))
            add_segment(pen, midway(points[i - 1], points[i]), points[i], 0);
        if (joins_next(points, count, i))
            add_segment(pen, points[i], midway(points[i], points[i + 1]), 0);
    }
}

void page_draw_line(cairo_t *cairo, Box view, const DrawList *list, const DrawItem *item) {
    const DrawPath *path = &item->path;
    const double width = item->kind == DRAW_CAPSULE ? item->capsule.width : path->width;
    ClippedPath pen = {cairo, box_grow(view, width), .down = false};
    cairo_set_line_width(cairo, width);
    if (item->kind == DRAW_CAPSULE) {
        add_segment(&pen, item->capsule.from, item->capsule.to, 0);
    } else if (path_opacities(list, path)) {
        add_trail(&pen, path_points(list, path), path->count, path_opacities(list, path),
                  item->colour);
    } else {
        pen.dashes[0] = path->dash;
        pen.dashes[1] = path->gap;
        add_points(&pen, path_points(list, path), path->count, path_distances(list, path));
    }
    if (list->for_plotter && pen.dashes[1] == 0) { /* in the page's units, with no transform */
        double across = width, down = 0;
        cairo_user_to_device_distance(cairo, &across, &down);
        cairo_identity_matrix(cairo);
        cairo_set_line_width(cairo, across);
    }
    cairo_stroke(cairo);
}

/* What lies outside the box is pressed onto its sides, which changes nothing within it. */
static void add_pressed_edge(cairo_t *cairo, Box box, Vec2 from, Vec2 to) {
    const Vec2 step = vec_sub(to, from);
    const double crossings[] = {(box.x0 - from.x) / step.x, (box.x1 - from.x) / step.x,
                                (box.y0 - from.y) / step.y, (box.y1 - from.y) / step.y};
    for (double share = 0; share < 1;) {
        double next = 1;
        for (size_t i = 0; i < COUNT_OF(crossings); i++)
            if (crossings[i] > share && crossings[i] < next) next = crossings[i];
        share = next;
        const Vec2 p = vec_step(from, step, share);
        cairo_line_to(cairo, clamp(p.x, box.x0, box.x1), clamp(p.y, box.y0, box.y1));
    }
}

void page_draw_polygon(cairo_t *cairo, Box view, const Vec2 *corners, size_t count) {
    for (size_t i = 0, last = count - 1; i < count; last = i++)
        add_pressed_edge(cairo, box_grow(view, 1), corners[last], corners[i]);
    cairo_fill(cairo);
}

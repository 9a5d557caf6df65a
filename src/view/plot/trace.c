#include "view/plot/trace.h"

#include "base/memory.h"

#include <string.h>

#define TOLERANCE 0.08 /* design pixels that a curve may move in being thinned */
#define MARGIN 8       /* beyond the frame, where nothing shows */

enum {
    COLUMN_LIFTS = 2,    /* more gaps than this in one pixel cannot be told apart */
    EXACT_POINTS = 4000, /* a free trace keeps all until it has this many */
    WINDOW_POINTS = 64   /* at least, so that a window's old end moves evenly */
};

static const TracePoint lift = {{NAN, NAN}, NAN};

static double cell_size(const TraceSpec *spec) {
    return spec->kind == TRACE_DOTS ? 2 : spec->coarse ? 5 : 2.5;
}

static size_t cells_along(const TraceSpec *spec, double length) {
    return (size_t)((length + 2 * MARGIN) / cell_size(spec)) + 2;
}

void trace_start(Trace *trace, TraceSpec spec) {
    mem_free(trace->visited);
    *trace =
        (Trace){.spec = spec, .points = trace->points, .capacity = trace->capacity, .tip = lift};
}

void trace_free(Trace *trace) {
    mem_free(trace->points);
    mem_free(trace->visited);
    *trace = (Trace){0};
}

static size_t visited_bytes(const TraceSpec *spec) {
    return cells_along(spec, box_width(spec->frame)) * cells_along(spec, box_height(spec->frame)) /
               8 +
           1;
}

void trace_copy_state(Trace *trace, StateCopy *copy) {
    Trace saved = *trace;
    COPY_VALUE(copy, saved);
    if (copy->failed) return;
    const bool visited = saved.visited;
    if (copy->restoring) { /* all but its memory */
        mem_free(trace->visited);
        saved.visited = visited ? NEW(uint8_t, visited_bytes(&saved.spec)) : NULL;
        saved.points = trace->points;
        saved.count = 0;
        saved.capacity = trace->capacity;
        *trace = saved;
        copy->failed = visited && !trace->visited;
    }
    COPY_GROWN(copy, trace->points, trace->count, trace->capacity);
    if (visited) COPY_ITEMS(copy, trace->visited, visited_bytes(&trace->spec));
}

static void append(Trace *trace, TracePoint point) {
    trace->tip = point;
    if (RESERVE(trace->points, trace->capacity, trace->count + 1))
        trace->points[trace->count++] = point;
    else
        trace->failed = true;
}

static bool clip_edge(double slope, double distance, double *from, double *to) {
    if (slope == 0) return distance >= 0;
    if (slope > 0)
        *to = fmin(*to, distance / slope);
    else
        *from = fmax(*from, distance / slope);
    return *from <= *to;
}

bool clip_segment(Vec2 a, Vec2 b, Box box, double *from, double *to) {
    const Vec2 d = vec_sub(b, a);
    return isfinite(d.x + d.y) && clip_edge(-d.x, a.x - box.x0, from, to) &&
           clip_edge(d.x, box.x1 - a.x, from, to) && clip_edge(-d.y, a.y - box.y0, from, to) &&
           clip_edge(d.y, box.y1 - a.y, from, to);
}

/* Marks the cells under a segment, and tells whether any was new. */
static bool visit(Trace *trace, Vec2 a, Vec2 b) {
    const TraceSpec *spec = &trace->spec;
    const Box box = box_grow(spec->frame, MARGIN);
    const size_t across = cells_along(spec, box_width(spec->frame));
    const size_t down = cells_along(spec, box_height(spec->frame));
    if (!trace->visited) trace->visited = NEW(uint8_t, visited_bytes(spec));
    trace->failed |= !trace->visited;
    double from = 0, to = 1;
    if (!trace->visited || !clip_segment(a, b, box, &from, &to)) return false;
    const Vec2 d = vec_sub(b, a);
    const double cell = cell_size(spec);
    const size_t steps = (size_t)(vec_length(d) * (to - from) / cell) + 1;
    bool fresh = false;
    for (size_t i = 0; i <= steps; i++) {
        const Vec2 p = vec_step(a, d, from + (to - from) * (double)i / (double)steps);
        const size_t bit = (size_t)clamp((p.y - box.y0) / cell, 0, (double)down - 1) * across +
                           (size_t)clamp((p.x - box.x0) / cell, 0, (double)across - 1);
        fresh |= !(trace->visited[bit / 8] >> bit % 8 & 1);
        trace->visited[bit / 8] |= (uint8_t)(1u << bit % 8);
    }
    return fresh;
}

static bool remembers_all(const Trace *trace) { return isnan(trace->spec.window); }

static void keep_segment(Trace *trace, TracePoint from, TracePoint to) {
    if (trace->spec.kind != TRACE_TIMED && remembers_all(trace)) {
        const size_t exact = trace->spec.kind == TRACE_DOTS ? 0
                             : trace->spec.coarse           ? EXACT_POINTS / 8
                                                            : EXACT_POINTS;
        if (!visit(trace, from.at, to.at) && trace->count >= exact) return;
    }
    if (trace->tip.at.x != from.at.x || trace->tip.at.y != from.at.y) {
        if (!isnan(trace->tip.t)) append(trace, (TracePoint){lift.at, from.t});
        append(trace, from);
    }
    if (from.at.x != to.at.x || from.at.y != to.at.y) append(trace, to);
}

static void end_stretch(Trace *trace) {
    Sleeve *sleeve = &trace->sleeve;
    keep_segment(trace, sleeve->anchor, sleeve->last);
    *sleeve = (Sleeve){.anchor = sleeve->last, .last = sleeve->last, .down = true};
}

/* False if the stretch cannot reach the point and stay near all before it. */
static bool extend_stretch(Sleeve *sleeve, TracePoint point, double tolerance) {
    const Vec2 d = vec_sub(point.at, sleeve->anchor.at);
    const double reach = vec_length(d);
    if (reach < sleeve->reach - tolerance) return false;
    if (sleeve->narrowed && (vec_cross(d, sleeve->left) < 0 || vec_cross(sleeve->right, d) < 0))
        return false;
    sleeve->last = point;
    if (reach > sleeve->reach) sleeve->reach = reach;
    if (reach <= 2 * tolerance) return true;
    const Vec2 left = vec_step(d, vec_left(d), tolerance / reach);
    const Vec2 right = vec_step(d, vec_left(d), -tolerance / reach);
    if (!sleeve->narrowed || vec_cross(left, sleeve->left) > 0) sleeve->left = left;
    if (!sleeve->narrowed || vec_cross(sleeve->right, right) > 0) sleeve->right = right;
    return sleeve->narrowed = true;
}

static void thin(Trace *trace, TracePoint point) {
    Sleeve *sleeve = &trace->sleeve;
    if (!sleeve->down) {
        *sleeve = (Sleeve){.anchor = point, .last = point, .down = true};
        return;
    }
    const double tolerance = trace->spec.coarse ? 3 * TOLERANCE : TOLERANCE;
    const bool stale = sleeve->last.t - sleeve->anchor.t > trace->spec.window / WINDOW_POINTS;
    if (!stale && extend_stretch(sleeve, point, tolerance)) return;
    end_stretch(trace);
    extend_stretch(sleeve, point, tolerance);
}

static void close_column(Trace *trace) {
    TraceColumn *column = &trace->column;
    if (!column->open) return;
    const bool rises = column->least.t <= column->most.t;
    thin(trace, column->first);
    thin(trace, rises ? column->least : column->most);
    thin(trace, rises ? column->most : column->least);
    thin(trace, column->last);
    column->open = false;
}

void trace_finish(Trace *tail) {
    close_column(tail);
    if (tail->sleeve.down) end_stretch(tail);
    tail->sleeve.down = false;
}

static void add_timed(Trace *trace, TracePoint point) {
    TraceColumn *column = &trace->column;
    const Box frame = trace->spec.frame;
    const double x =
        remembers_all(trace) ? clamp(point.at.x, frame.x0 - MARGIN, frame.x1 + MARGIN) : point.at.x;
    const double index = floor(x);
    if (index != column->index) {
        close_column(trace);
        *column = (TraceColumn){.index = index};
    }
    if (trace->lifted && column->lifts < COLUMN_LIFTS) {
        trace_finish(trace);
        column->lifts++;
    }
    if (!column->open) column->first = column->least = column->most = point;
    if (point.at.y < column->least.at.y) column->least = point;
    if (point.at.y > column->most.at.y) column->most = point;
    column->last = point;
    column->open = true;
}

void trace_add(Trace *trace, TracePoint point) {
    if (trace->spec.kind == TRACE_TIMED) {
        add_timed(trace, point);
    } else if (trace->spec.kind == TRACE_DOTS) {
        keep_segment(trace, point, point);
    } else {
        if (trace->lifted) trace_finish(trace);
        thin(trace, point);
    }
    trace->lifted = false;
}

void trace_lift(Trace *trace) { trace->lifted = true; }

void trace_forget(Trace *trace, double t) {
    if (remembers_all(trace)) return;
    /* One old point stays, for the segment that leads into the window. */
    while (trace->first + 1 < trace->count &&
           (trace->points[trace->first + 1].t < t - trace->spec.window ||
            trace->count - trace->first > WINDOW_POINT_LIMIT)) {
        const TracePoint *old = &trace->points[trace->first++];
        const double length = vec_length(vec_sub(old[1].at, old->at));
        trace->distance = isnan(length) ? 0 : trace->distance + length;
    }
    if (trace->first <= trace->count / 2) return;
    trace->count -= trace->first;
    memmove(trace->points, trace->points + trace->first, trace->count * sizeof *trace->points);
    trace->first = 0;
}

void trace_branch(const Trace *trace, Trace *tail) {
    const Trace memory = *tail;
    *tail = *trace;
    tail->points = memory.points;
    tail->capacity = memory.capacity;
    tail->first = tail->count = 0;
    tail->visited = NULL;
    if (trace->spec.kind != TRACE_TIMED && remembers_all(trace)) tail->spec.window = INFINITY;
}

#include "systems/bead/wire.h"

#include "base/maths.h"

static const double OUTLINE_ERROR = 1e-6;
/* A point nearer than this share of the radius to the centre of a bend is treated as if there. */
static const double TIGHTEST_PARALLEL = 0.25;

enum { FOOT_ITERATIONS = 24, SEARCH_SAMPLES = 4096, SEARCH_ITERATIONS = 60, OUTLINE_POINTS = 6000 };

WirePoint wire_at(const Wire *wire, double distance) {
    if (wire->radius > 0) {
        const SinCos angle = maths_sincos(distance / wire->radius);
        return (WirePoint){{wire->radius * angle.sin, -wire->radius * angle.cos},
                           {angle.cos, angle.sin},
                           1 / wire->radius};
    }
    if (wire->closed) distance -= wire->length * floor(distance / wire->length);
    const double within = clamp(distance, 0, wire->length);
    WirePoint point = arc_at(&wire->arc, within);
    if (distance != within && !wire->closed) {
        point.position = vec_step(point.position, point.tangent, distance - within);
        point.curvature = 0;
    }
    return point;
}

static Foot circle_foot(double radius, Vec2 point) {
    const double reach = vec_length(point);
    const Vec2 outward = vec_scale(point, 1 / reach);
    return (Foot){{vec_scale(outward, radius), vec_left(outward), 1 / radius},
                  radius * maths_atan2(point.x, -point.y),
                  radius - reach,
                  1 / reach};
}

Foot wire_foot(const Wire *wire, Vec2 point, double guess) {
    if (wire->radius > 0) return circle_foot(wire->radius, point);
    Foot foot = {.distance = guess};
    for (int i = 1;; i++) {
        foot.on = wire_at(wire, foot.distance);
        const Vec2 away = vec_sub(point, foot.on.position);
        foot.offset = vec_cross(foot.on.tangent, away);
        const double stretch = fmax(1 - foot.on.curvature * foot.offset, TIGHTEST_PARALLEL);
        foot.bending = foot.on.curvature / stretch;
        const double step = vec_dot(away, foot.on.tangent) / stretch;
        const double noise = 1e-14 * (wire->size + fabs(foot.distance) + vec_length(point));
        if (!(fabs(step) > noise) || i == FOOT_ITERATIONS) return foot;
        foot.distance += step;
    }
}

double wire_minimise(const Wire *wire, double (*cost)(Vec2 position, Vec2 target), Vec2 target) {
    double step = wire->length / SEARCH_SAMPLES, best = 0, least = INFINITY;
    for (int i = 0; i <= SEARCH_SAMPLES + SEARCH_ITERATIONS; i++) {
        /* Even samples first, then either side of the best in ever shorter steps. */
        const bool refining = i > SEARCH_SAMPLES;
        if (refining && i % 2) step /= 2;
        const double distance =
            clamp(refining ? best + (i % 2 ? step : -step) : i * step, 0, wire->length);
        const double value = cost(wire_at(wire, distance).position, target);
        if (value < least) {
            least = value;
            best = distance;
        }
    }
    return best;
}

/* The farthest that the wire strays from `count` equal chords of one of its panels. */
static double panel_error(const ArcTable *arc, size_t panel, size_t count) {
    const double start = arc->starts[panel];
    const double step = (arc->starts[panel + 1] - start) / (double)count;
    double worst = 0;
    Vec2 from = arc_at(arc, start).position;
    for (size_t i = 0; i < count; i++) {
        const Vec2 to = arc_at(arc, start + step * (double)(i + 1)).position;
        const Vec2 chord = vec_sub(to, from);
        for (int quarter = 1; quarter < 4; quarter++) {
            const Vec2 on = arc_at(arc, start + step * ((double)i + quarter / 4.0)).position;
            worst = fmax(worst, fabs(vec_cross(chord, vec_sub(on, from))) / vec_length(chord));
        }
        from = to;
    }
    return worst;
}

static size_t chords_needed(const ArcTable *arc, size_t panel, double tolerance) {
    if (arc->starts[panel + 1] - arc->starts[panel] < tolerance) return 0;
    size_t count = 1;
    for (double error; (error = panel_error(arc, panel, count)) > tolerance;) {
        count = (size_t)fmin((double)count * sqrt(error / tolerance), OUTLINE_POINTS) + 1;
        if (count > OUTLINE_POINTS) break;
    }
    return count;
}

/* Fills in the chords for each panel, and returns their sum. */
static size_t share_chords(const ArcTable *arc, size_t *counts) {
    double tolerance = OUTLINE_ERROR * arc->size;
    for (;;) {
        const size_t limit = OUTLINE_POINTS + arc->count;
        size_t total = 0;
        for (size_t i = 0; i < arc->count && total <= limit; i++)
            total += counts[i] = chords_needed(arc, i, tolerance);
        if (total <= limit) return total;
        tolerance *= 4;
    }
}

static Vec2 *trace_arc(const ArcTable *arc, Arena *arena, size_t *chords) {
    size_t *counts = NEW(size_t, arc->count);
    if (!counts) return NULL;
    *chords = share_chords(arc, counts);
    Vec2 *points = ARENA_NEW(arena, Vec2, *chords + 1), *next = points;
    for (size_t i = 0; points && i < arc->count; i++) {
        const double start = arc->starts[i], length = arc->starts[i + 1] - start;
        for (size_t k = 0; k < counts[i]; k++)
            *next++ = arc_at(arc, start + length * (double)k / (double)counts[i]).position;
    }
    mem_free(counts);
    return points;
}

static Vec2 *trace_circle(const Wire *wire, Arena *arena, size_t *chords) {
    /* A multiple of four, so that the extremes are among the points. */
    *chords = 4 * (size_t)ceil(PI / 2 / sqrt(8 * OUTLINE_ERROR * wire->size / wire->radius));
    Vec2 *points = ARENA_NEW(arena, Vec2, *chords + 1);
    for (size_t i = 0; points && i < *chords; i++)
        points[i] = wire_at(wire, wire->length * (double)i / (double)*chords).position;
    return points;
}

bool wire_trace(const Wire *wire, Arena *arena, FigurePart *guide) {
    size_t chords;
    Vec2 *points = wire->radius > 0 ? trace_circle(wire, arena, &chords)
                                    : trace_arc(&wire->arc, arena, &chords);
    if (!points) return false;
    points[0] = wire_at(wire, 0).position;
    points[chords] = wire->closed ? points[0] : wire_at(wire, wire->length).position;
    *guide = (FigurePart){.kind = PART_GUIDE, .path = points, .path_count = chords + 1};
    return true;
}

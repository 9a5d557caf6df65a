#include "view/stage/curve.h"

enum { FEWEST_SEGMENTS = 125, SPOT_CHECKS = 8 };
/* Shares of the curve's size: how far a vertex may stand from the line between its neighbours in a
 * smooth curve, and in one that is not plainly jagged. */
static const double SMOOTH = 5e-4, JAGGED = 1e-2;
static const double POLE_GROWTH = 4;

static Vec2 curve_point(const CurveSource *curve, double share) {
    const double u = curve->from + share * (curve->to - curve->from);
    double values[3] = {0};
    for (size_t i = 0; i < 3 && curve->coordinates[i]; i++)
        values[i] = probe_value_at(curve->sim, curve->coordinates[i], curve->run, u);
    if (!isfinite(values[0] + values[1] + values[2])) return (Vec2){NAN, NAN};
    return curve->coordinates[2]
               ? project_point(curve->projection, (Vec3){values[0], values[1], values[2]})
               : (Vec2){values[0], values[1]};
}

static Box bounds_of(const Vec2 *points, size_t count) {
    Box bounds = BOX_EMPTY;
    for (size_t i = 0; i < count; i++) bounds = box_include(bounds, points[i]);
    return bounds;
}

/* How many vertices stand further than this from the middle of their neighbours. */
static size_t count_bends(const Vec2 *points, size_t count, double distance) {
    size_t bends = 0;
    for (size_t i = 1; i + 1 < count; i++) {
        const Vec2 off = vec_step(points[i], vec_add(points[i - 1], points[i + 1]), -0.5);
        bends += vec_dot(off, off) > distance * distance;
    }
    return bends;
}

/* Evenly spaced vertices can fall in step with a fast wave, and trace a slow one that is not there.
 * So the curve is also read at a few irregular places, which should lie near their segments. One or
 * two may miss only because the curve jumps there. */
static bool is_aliased(const CurveSource *curve, const Vec2 *points, size_t segments,
                       double distance) {
    const double golden = 0.6180339887498949;
    int misses = 0;
    for (int i = 1; i <= SPOT_CHECKS; i++) {
        const double share = fmod(i * golden, 1), place = share * (double)segments;
        const Vec2 *from = &points[(size_t)place];
        const Vec2 drawn = vec_step(from[0], vec_sub(from[1], from[0]), place - floor(place));
        misses += vec_length(vec_sub(curve_point(curve, share), drawn)) > distance;
    }
    return misses > 2;
}

size_t curve_sample(const CurveSource *curve, Vec2 *out, size_t capacity, CurveFaults *faults) {
    size_t segments = FEWEST_SEGMENTS;
    for (size_t i = 0; i <= segments; i++)
        out[i] = curve_point(curve, (double)i / (double)segments);
    const Box coarse = bounds_of(out, segments + 1);
    double size = box_longer_side(coarse);
    while (2 * segments < capacity && (count_bends(out, segments + 1, SMOOTH * size) ||
                                       is_aliased(curve, out, segments, JAGGED * size))) {
        for (size_t i = segments; i > 0; i--) out[2 * i] = out[i];
        segments *= 2;
        for (size_t i = 1; i < segments; i += 2)
            out[i] = curve_point(curve, (double)i / (double)segments);
        size = box_longer_side(bounds_of(out, segments + 1));
    }
    /* A curve that goes on growing as it is refined, and is never smooth, has a pole. */
    if (2 * segments >= capacity && size > POLE_GROWTH * box_longer_side(coarse)) {
        faults->unbounded = true;
        for (size_t i = 0; i <= segments; i++)
            if (!box_contains(coarse, out[i])) out[i] = (Vec2){NAN, NAN};
    }
    if (count_bends(out, segments + 1, JAGGED * size) > segments / 10 ||
        is_aliased(curve, out, segments, JAGGED * size))
        faults->jagged = true;
    return segments + 1;
}

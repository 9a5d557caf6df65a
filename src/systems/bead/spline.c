#include "systems/bead/curve.h"

/* The equations are diagonally dominant by a factor of two, so each sweep gains a bit or more, and
 * one method serves open and closed splines. */
enum { SWEEPS = 64 };

typedef struct Spline {
    size_t spans;
    double *knots;
    Vec2 *points, *bends; /* at each knot: the position and its second derivative */
} Spline;

static double span_length(const Spline *spline, size_t i) {
    return spline->knots[i + 1] - spline->knots[i];
}

static Vec2 span_slope(const Spline *spline, size_t i) {
    return vec_scale(vec_sub(spline->points[i + 1], spline->points[i]), 1 / span_length(spline, i));
}

static CurvePoint spline_at(const void *shape, double u) {
    const Spline *spline = shape;
    const size_t i = interval_of(spline->knots, spline->spans, u);
    const double h = span_length(spline, i), t = u - spline->knots[i];
    const Vec2 second = spline->bends[i];
    const Vec2 third = vec_scale(vec_sub(spline->bends[i + 1], second), 1 / h);
    const Vec2 first = vec_step(vec_step(span_slope(spline, i), second, -h / 2), third, -h * h / 6);
    return (CurvePoint){
        vec_step(spline->points[i], vec_step(first, vec_step(second, third, t / 3), t / 2), t),
        vec_step(first, vec_step(second, third, t / 2), t), vec_step(second, third, t)};
}

/* Makes the slope continuous at knot i, given its neighbours' bends. */
static void relax(Spline *spline, size_t i) {
    const size_t before = i ? i - 1 : spline->spans - 1;
    const double left = span_length(spline, before), right = span_length(spline, i);
    Vec2 sum = vec_scale(vec_sub(span_slope(spline, i), span_slope(spline, before)), 6);
    sum = vec_step(vec_step(sum, spline->bends[before], -left), spline->bends[i + 1], -right);
    spline->bends[i] = vec_scale(sum, 0.5 / (left + right));
}

bool spline_through(const Vec2 *points, size_t count, bool closed, Arena *arena, WireCurve *out) {
    const size_t spans = closed ? count : count - 1;
    Spline *spline = ARENA_NEW(arena, Spline, 1);
    if (!spline) return false;
    *spline = (Spline){spans, ARENA_NEW(arena, double, spans + 1),
                       ARENA_NEW(arena, Vec2, spans + 1), ARENA_NEW(arena, Vec2, spans + 1)};
    if (!spline->knots || !spline->points || !spline->bends) return false;

    spline->points[0] = points[0];
    for (size_t i = 1; i <= spans; i++) {
        spline->points[i] = points[i < count ? i : 0];
        spline->knots[i] =
            spline->knots[i - 1] + vec_length(vec_sub(spline->points[i], points[i - 1]));
    }
    /* An open spline's ends stay straight. */
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        for (size_t i = closed ? 0 : 1; i < spans; i++) relax(spline, i);
        if (closed) spline->bends[spans] = spline->bends[0];
    }
    *out = (WireCurve){spline_at, spline, 0, spline->knots[spans], spline->knots, spans};
    return true;
}

/* A plane curve in whatever parameter its shape finds natural. */
#pragma once

#include "base/geometry.h"
#include "base/memory.h"

typedef struct CurvePoint {
    Vec2 position, first, second; /* and its derivatives by the parameter */
} CurvePoint;

typedef struct WireCurve {
    CurvePoint (*at)(const void *shape, double u);
    const void *shape;
    double from, to;     /* from < to */
    const double *knots; /* pieces + 1 of them, where it is less smooth; NULL for even pieces */
    size_t pieces;       /* that it is cut into before it is measured */
} WireCurve;

/* A cubic spline with continuous curvature, in the length of its chords. Neighbours must differ,
 * and a closed one does not repeat its first point. False if memory is short. */
bool spline_through(const Vec2 *points, size_t count, bool closed, Arena *arena, WireCurve *out);

/* The last of `count` rising values that is at most x, or else the first. */
static inline size_t interval_of(const double *values, size_t count, double x) {
    size_t low = 0;
    while (count > 1) {
        const size_t half = count / 2;
        if (values[low + half] <= x) low += half;
        count -= half;
    }
    return low;
}

/* Turns a curve's formulas into a line with enough vertices to look smooth. */
#pragma once

#include "sim/probe.h"

/* A curve has 125 segments, or that doubled some times, up to these. */
enum { MOVING_CURVE_VERTICES = 4001, STEADY_CURVE_VERTICES = 128001 };

typedef struct CurveSource {
    Sim *sim;
    size_t run;
    const Probe *const *coordinates; /* x, y and z; z may be NULL */
    Projection projection;
    double from, to;
} CurveSource;

typedef struct CurveFaults {
    bool jagged;    /* the capacity was not enough */
    bool unbounded; /* it has a pole, near which it was cut off */
} CurveFaults;

/* Returns the number of vertices, at most `capacity`. Where the curve is undefined, a vertex is
 * NaN. Sets the faults that it finds, and clears none. */
size_t curve_sample(const CurveSource *curve, Vec2 *out, size_t capacity, CurveFaults *faults);

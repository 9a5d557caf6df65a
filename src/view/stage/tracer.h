/* Keeps a path of any length to a tolerance, with few vertices. A straight segment grows for as
 * long as some direction from its start passes near every point since. */
#pragma once

#include "base/geometry.h"

typedef struct TimedPoint {
    Vec2 at; /* NaN where the path is broken */
    double t;
} TimedPoint;

typedef struct TracerSegment {
    TimedPoint last; /* the latest point; not yet a vertex */
    Vec2 low, high;  /* the directions that remain, from x toward y; 0 while any would do */
    double farthest;
} TracerSegment;

typedef struct PathTracer { /* zeroed is empty */
    TimedPoint *vertices;
    size_t count, capacity;
    TracerSegment segment;
} PathTracer;

/* Every point added lies within about 1.2 times `tolerance` of the line through the vertices and on
 * to the last point. False if memory is short. */
bool tracer_add(PathTracer *tracer, TimedPoint point, double tolerance);

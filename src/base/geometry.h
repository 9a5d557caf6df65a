/* Points and boxes in the plane, and parallel views of space. */
#pragma once

#include "base/common.h"

#include <math.h>

#define PI 3.14159265358979323846

static inline double clamp(double x, double low, double high) {
    return x < low ? low : x > high ? high : x;
}

typedef struct Vec2 {
    double x, y;
} Vec2;

static inline Vec2 vec_add(Vec2 a, Vec2 b) { return (Vec2){a.x + b.x, a.y + b.y}; }
static inline Vec2 vec_sub(Vec2 a, Vec2 b) { return (Vec2){a.x - b.x, a.y - b.y}; }
static inline Vec2 vec_scale(Vec2 a, double k) { return (Vec2){a.x * k, a.y * k}; }
/* a + k b */
static inline Vec2 vec_step(Vec2 a, Vec2 b, double k) { return vec_add(a, vec_scale(b, k)); }
static inline double vec_dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
static inline double vec_cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
static inline double vec_length(Vec2 a) { return sqrt(vec_dot(a, a)); }
/* A quarter turn from x toward y. */
static inline Vec2 vec_left(Vec2 a) { return (Vec2){-a.y, a.x}; }
/* Turned by an angle, from x toward y. */
static inline Vec2 vec_turn(Vec2 a, double angle) {
    return vec_step(vec_scale(a, cos(angle)), vec_left(a), sin(angle));
}
/* Of length 1; along x if `a` has no length. */
static inline Vec2 vec_unit(Vec2 a) {
    const double length = vec_length(a);
    return length == 0 ? (Vec2){1, 0} : vec_scale(a, 1 / length);
}

typedef struct Vec3 {
    double x, y, z;
} Vec3;

/* A parallel view of a space in which z is up: the picture's two axes, as unit vectors. */
typedef struct Projection {
    Vec3 right, up;
} Projection;

/* At 0 and 0, x runs right and y away. The azimuth carries the viewer counter-clockwise about z, as
 * seen from above, and the elevation raises the viewer. */
static inline Projection projection_from(double azimuth, double elevation) {
    const double c = cos(azimuth), s = sin(azimuth), tilt = sin(elevation);
    return (Projection){{c, s, 0}, {-s * tilt, c * tilt, cos(elevation)}};
}

static inline Vec2 project_point(Projection view, Vec3 p) {
    return (Vec2){view.right.x * p.x + view.right.y * p.y + view.right.z * p.z,
                  view.up.x * p.x + view.up.y * p.y + view.up.z * p.z};
}

typedef struct Box {
    double x0, y0, x1, y1;
} Box;

#define BOX_EMPTY ((Box){INFINITY, INFINITY, -INFINITY, -INFINITY})

static inline double box_width(Box b) { return b.x1 - b.x0; }
static inline double box_height(Box b) { return b.y1 - b.y0; }
static inline double box_longer_side(Box b) { return fmax(box_width(b), box_height(b)); }
static inline Vec2 box_centre(Box b) { return (Vec2){(b.x0 + b.x1) / 2, (b.y0 + b.y1) / 2}; }
static inline bool box_is_empty(Box b) { return !(b.x0 <= b.x1 && b.y0 <= b.y1); }
static inline Box box_grow(Box b, double by) {
    return (Box){b.x0 - by, b.y0 - by, b.x1 + by, b.y1 + by};
}
/* A NaN in `b` changes nothing. */
static inline Box box_union(Box a, Box b) {
    return (Box){b.x0 < a.x0 ? b.x0 : a.x0, b.y0 < a.y0 ? b.y0 : a.y0, b.x1 > a.x1 ? b.x1 : a.x1,
                 b.y1 > a.y1 ? b.y1 : a.y1};
}
static inline Box box_include(Box b, Vec2 p) { return box_union(b, (Box){p.x, p.y, p.x, p.y}); }
static inline Box box_intersect(Box a, Box b) {
    return (Box){fmax(a.x0, b.x0), fmax(a.y0, b.y0), fmin(a.x1, b.x1), fmin(a.y1, b.y1)};
}
static inline bool box_contains(Box b, Vec2 p) {
    return p.x >= b.x0 && p.x <= b.x1 && p.y >= b.y0 && p.y <= b.y1;
}

/* Whole pixels. */
typedef struct Size {
    int32_t width, height;
} Size;

/* Frames a second, exactly. */
typedef struct Rate {
    int32_t frames, seconds;
} Rate;

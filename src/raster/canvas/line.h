/* A straight stroke with round ends: what can be worked out once, and what is left for each tile.
 */
#pragma once

#include "raster/kernels/kernels.h"

/* The furthest that a pixel's centre can be from an edge that crosses the pixel. */
#define PIXEL_REACH 0.7072

typedef struct StrokeSegment {
    Vec2 start, direction;
    double length, radius;
    double top, bottom; /* of the centres of the pixels that it may touch */
    double inverse;     /* of the direction's x */
    double spread;      /* how far up and down it reaches, from a tile's middle column */
    EdgeFilter filter;
} StrokeSegment;

static inline EdgeFilter edge_filter(float dx, float dy) {
    const float x = fabsf(dx), y = fabsf(dy);
    const float wide = x > y ? x : y, other = x < y ? x : y, narrow = other > 1e-9F ? other : 1e-9F;
    return (EdgeFilter){(wide + narrow) / 2, narrow, 1 / wide, 0.5F / (wide * narrow)};
}

/* For a curve, whose normal takes every direction: one that errs little in any. */
static inline EdgeFilter round_filter(void) { return edge_filter(0.906F, 0.423F); }

/* `direction` has a length of 1. */
static inline StrokeSegment line_along(Vec2 start, Vec2 direction, double length, double radius) {
    const double margin = radius + PIXEL_REACH, end = start.y + length * direction.y;
    const bool upright = fabs(direction.x) < 1e-3;
    const double inverse = upright ? 0 : 1 / direction.x;
    const double spread = (margin + TILE_MIDDLE * fabs(direction.y)) * fabs(inverse);
    return (StrokeSegment){.start = start,
                           .direction = direction,
                           .length = length,
                           .radius = radius,
                           .top = lesser(start.y, end) - margin,
                           .bottom = greater(start.y, end) + margin,
                           .inverse = inverse,
                           .spread = upright ? TILE : spread,
                           .filter = length > 0
                                         ? edge_filter((float)direction.x, (float)direction.y)
                                         : round_filter()};
}

static inline StrokeSegment line_between(Vec2 from, Vec2 to, double width) {
    const Vec2 step = vec_sub(to, from);
    const double length = vec_length(step);
    const Vec2 direction = length > 1e-9 ? vec_scale(step, 1 / length) : (Vec2){1, 0};
    return line_along(from, direction, length, width / 2);
}

/* The line, at full opacity, as the tile with this corner sees it. */
static inline void line_shape(SegmentShape *shape, const StrokeSegment *line, Vec2 corner) {
    const Vec2 pixel = vec_add(corner, (Vec2){0.5, 0.5});
    const Vec2 start = vec_sub(line->start, pixel), d = line->direction;
    const double across = vec_cross(start, d), along = -vec_dot(start, d);
    const double middle = (TILE_MIDDLE * d.y - across) * line->inverse;
    const double top = greater(line->top - pixel.y, middle - line->spread);
    const double bottom = lesser(line->bottom - pixel.y, middle + line->spread);
    /* Field by field, since copying a struct that was just built stalls the processor. */
    shape->dx = (float)d.x;
    shape->dy = (float)d.y;
    shape->across = (float)across;
    shape->past_start = (float)along;
    shape->past_end = (float)(along - line->length);
    shape->radius = (float)line->radius;
    shape->opacity = shape->least_opacity = shape->most_opacity = 1;
    shape->opacity_slope = 0;
    shape->filter = line->filter;
    shape->rows = extent_between(top, bottom, WHOLE_TILE);
}

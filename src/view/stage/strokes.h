/* Arrows and arcs, in design pixels. */
#pragma once

#include "draw/list.h"

typedef struct ArrowStyle {
    double size; /* scales the shaft and the head */
    Colour colour;
    bool dashed;
    bool cut_short; /* a second head says that it should be longer */
} ArrowStyle;

/* A short arrow gets a smaller head. */
void draw_straight_arrow(DrawList *list, Vec2 from, Vec2 to, ArrowStyle style);
/* Clears a margin for such an arrow. */
void draw_arrow_rim(DrawList *list, Vec2 from, Vec2 to, double size, float opacity);

/* Directions run counter-clockwise from straight down, as on the stage. */
static inline Vec2 direction(double angle) { return (Vec2){sin(angle), cos(angle)}; }

typedef struct Arc {
    Vec2 centre;
    double radius, from, sweep;
} Arc;

void draw_arc(DrawList *list, Arc arc, Stroke stroke);
/* With a head at its end. */
void draw_turning_arrow(DrawList *list, Arc arc, double size, Colour colour);

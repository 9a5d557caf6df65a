/* Arrows and arcs, in design pixels. */
#pragma once

#include "draw/list.h"

/* `size` scales the shaft and the head. A short arrow gets a smaller head. A casing whose opacity
 * is not 0 is laid under it. */
void draw_arrow(DrawList *list, Vec2 from, Vec2 to, double size, Colour colour, Colour casing);

/* Directions run counter-clockwise from straight down, as on the stage. */
static inline Vec2 direction(double angle) { return (Vec2){sin(angle), cos(angle)}; }

typedef struct Arc {
    Vec2 centre;
    double radius, from, sweep;
} Arc;

void draw_arc(DrawList *list, Arc arc, Stroke stroke);
/* With a head at its end. */
void draw_turning_arrow(DrawList *list, Arc arc, double size, Colour colour);

/* Finding an event within a step. */
#pragma once

typedef double Rising(void *context, double x);

/* Given f(0) = below < 0 <= above = f(end), a point as near a zero as rounding allows, on the side
 * where f is not negative. */
double find_crossing(Rising *f, void *context, double end, double below, double above);

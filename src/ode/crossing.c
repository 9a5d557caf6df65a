#include "ode/crossing.h"

enum { ITERATION_LIMIT = 100 };

/* False position, in the Illinois form: an end that is kept twice running counts for half, so that
 * both ends close in. */
double find_crossing(Rising *f, void *context, double end, double below, double above) {
    double low = 0, high = end;
    int moved = 0;
    for (int trial = 0; trial < ITERATION_LIMIT && above > 0 && high - low > 1e-14 * end; trial++) {
        double x = low + (high - low) * (below / (below - above));
        if (!(x > low && x < high)) x = (low + high) / 2;
        const double value = f(context, x);
        if (value < 0) {
            if (moved < 0) above /= 2;
            low = x, below = value, moved = -1;
        } else {
            if (moved > 0) below /= 2;
            high = x, above = value, moved = 1;
        }
    }
    return high;
}

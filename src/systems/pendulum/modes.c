/* Small swings about hanging rest.
 *
 * Rod i then carries the weight of all below it, and acts on the bobs' sideways displacements as a
 * spring of stiffness g mu_i / l_i. So the modes are those of a chain of masses and springs, whose
 * matrix K - lambda M is tridiagonal. It has as many negative pivots as there are modes below
 * lambda, which finds any one mode by bisection in time proportional to the number of links. */
#include "systems/pendulum/internal.h"

#include <float.h>

/* The stiffness of two springs end to end; either may be negative. */
static double in_series(double a, double b) {
    const double sum = a + b;
    return a * (b / (sum == 0 ? DBL_EPSILON * a : sum));
}

/* Works up from the tip, keeping the force needed to shake all that hangs from each bob, that bob
 * included, through a unit distance. `loads` and `springs` may be NULL. */
static size_t modes_below(size_t n, const double *constants, double lambda, double *loads,
                          double *springs) {
    size_t count = 0;
    double weight = 0, load = 0;
    for (size_t i = n; i-- > 0;) {
        weight += ROD(constants, i, ROD_MASS);
        load -= lambda * ROD(constants, i, ROD_MASS);
        const double spring = weight * ROD(constants, i, ROD_PER_LENGTH);
        if (loads) loads[i] = load, springs[i] = spring;
        count += spring + load < 0;
        load = in_series(spring, load);
    }
    return count;
}

double pendulum_mode_stiffness(size_t n, const double *constants, size_t mode) {
    double low = 0, high = ROD(constants, 0, ROD_PER_LENGTH);
    while (isfinite(high) && modes_below(n, constants, high, NULL, NULL) <= mode) high *= 2;
    for (;;) {
        const double middle = (low + high) / 2;
        if (!(middle > low && middle < high)) return high;
        *(modes_below(n, constants, middle, NULL, NULL) <= mode ? &low : &high) = middle;
    }
}

/* What share of one end's displacement a spring passes on to a load at its other end. */
static double passed_on(double spring, double load) {
    return spring / (spring + load == 0 ? DBL_EPSILON * spring : spring + load);
}

/* A fast mode of a long chain dies away within a few links, so the displacements are worked outward
 * from the bob that moves most: the one where the loads from above and below best cancel. */
static void find_displacements(size_t n, const double *constants, double lambda, double *scratch,
                               double *x) {
    double *below = scratch, *springs = scratch + n, *above = x;
    modes_below(n, constants, lambda, below, springs);
    size_t peak = 0;
    double least = INFINITY, support = springs[0];
    for (size_t i = 0; i < n; i++) {
        const double mass = ROD(constants, i, ROD_MASS), misfit = fabs(support + below[i]) / mass;
        if (misfit < least) least = misfit, peak = i;
        above[i] = support - lambda * mass;
        if (i + 1 < n) support = in_series(springs[i + 1], above[i]);
    }
    x[peak] = 1;
    for (size_t i = peak; i-- > 0;) x[i] = x[i + 1] * passed_on(springs[i + 1], above[i]);
    for (size_t i = peak + 1; i < n; i++) x[i] = x[i - 1] * passed_on(springs[i], below[i]);
}

void pendulum_mode_shape(size_t n, const double *constants, size_t mode, double *scratch,
                         double *angles) {
    find_displacements(n, constants, pendulum_mode_stiffness(n, constants, mode), scratch, angles);
    double largest = 0;
    for (size_t i = n; i-- > 0;) {
        angles[i] = (angles[i] - (i ? angles[i - 1] : 0)) * ROD(constants, i, ROD_PER_LENGTH);
        largest = fmax(largest, fabs(angles[i]));
    }
    const double scale = copysign(largest, angles[0]);
    for (size_t i = 0; i < n; i++) angles[i] /= scale;
}

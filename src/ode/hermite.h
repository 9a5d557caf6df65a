/* The cubic that has given values and derivatives at both ends of a step. */
#pragma once

typedef struct Hermite {
    double rise, first_slope, last_slope; /* weights */
} Hermite;

/* `share` of the way through a step of length h. */
static inline Hermite hermite_at(double share, double h) {
    const double left = 1 - share;
    return (Hermite){share * share * (3 - 2 * share), h * share * left * left,
                     -h * share * share * left};
}

/* Built on the difference of the ends, so that a constant stays exactly constant. */
static inline double hermite_value(Hermite at, double first, double first_slope, double last,
                                   double last_slope) {
    return first +
           (at.rise * (last - first) + at.first_slope * first_slope + at.last_slope * last_slope);
}

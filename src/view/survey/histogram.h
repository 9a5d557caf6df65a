/* A bounded summary of magnitudes: a histogram with eight bins an octave. */
#pragma once

#include "base/common.h"

enum { GAUGE_BINS = 1024 }; /* 2^-64 to 2^64; the ends take what lies beyond */

typedef struct Gauge { /* zeroed is empty */
    double weights[GAUGE_BINS];
    double largest;
} Gauge;

size_t gauge_bin(double magnitude);
/* The upper edge of a bin. */
double gauge_bin_top(size_t bin);

static inline void gauge_add(Gauge *gauge, double magnitude, double weight) {
    if (!(magnitude > 0)) return;
    gauge->weights[gauge_bin(magnitude)] += weight;
    if (magnitude > gauge->largest) gauge->largest = magnitude;
}

/* The magnitude that `share` of the weight lies below; 0 if empty. */
double gauge_percentile(const Gauge *gauge, double share);

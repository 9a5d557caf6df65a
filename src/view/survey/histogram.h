/* A bounded summary of magnitudes: a histogram with eight bins an octave. */
#pragma once

#include "base/common.h"

enum { HISTOGRAM_BINS = 1024 }; /* 2^-64 to 2^64; the ends take what lies beyond */

typedef struct Histogram { /* zeroed is empty */
    double weights[HISTOGRAM_BINS];
    double largest;
} Histogram;

size_t histogram_bin(double magnitude);
/* The upper edge of a bin. */
double histogram_bin_top(size_t bin);

static inline void histogram_add(Histogram *histogram, double magnitude, double weight) {
    if (!(magnitude > 0)) return;
    histogram->weights[histogram_bin(magnitude)] += weight;
    if (magnitude > histogram->largest) histogram->largest = magnitude;
}

/* The magnitude that `share` of the weight lies below; 0 if empty. */
double histogram_percentile(const Histogram *histogram, double share);

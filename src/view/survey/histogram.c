#include "view/survey/histogram.h"

#include <math.h>
#include <string.h>

/* A positive double's leading bits, its exponent and three more, rise with its logarithm. */
enum { DROPPED_BITS = 49, FIRST_KEY = (1023 - 64) * 8 };

size_t histogram_bin(double magnitude) {
    uint64_t bits;
    memcpy(&bits, &magnitude, sizeof bits);
    const size_t key = (size_t)(bits >> DROPPED_BITS);
    return min_size(max_size(key, FIRST_KEY) - FIRST_KEY, HISTOGRAM_BINS - 1);
}

double histogram_bin_top(size_t bin) {
    const uint64_t bits = (uint64_t)(bin + 1 + FIRST_KEY) << DROPPED_BITS;
    double top;
    memcpy(&top, &bits, sizeof top);
    return top;
}

double histogram_percentile(const Histogram *histogram, double share) {
    double total = 0, below = 0;
    for (size_t bin = 0; bin < HISTOGRAM_BINS; bin++) total += histogram->weights[bin];
    for (size_t bin = 0; bin < HISTOGRAM_BINS && total > 0; bin++) {
        below += histogram->weights[bin];
        if (below >= share * total) return fmin(histogram_bin_top(bin), histogram->largest);
    }
    return histogram->largest;
}

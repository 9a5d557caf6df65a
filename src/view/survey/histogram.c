#include "view/survey/histogram.h"

#include <math.h>
#include <string.h>

/* A positive double's leading bits, its exponent and three more, rise with its logarithm. */
enum { DROPPED_BITS = 49, FIRST_KEY = (1023 - 64) * 8 };

size_t gauge_bin(double magnitude) {
    uint64_t bits;
    memcpy(&bits, &magnitude, sizeof bits);
    const size_t key = (size_t)(bits >> DROPPED_BITS);
    return min_size(max_size(key, FIRST_KEY) - FIRST_KEY, GAUGE_BINS - 1);
}

double gauge_bin_top(size_t bin) {
    const uint64_t bits = (uint64_t)(bin + 1 + FIRST_KEY) << DROPPED_BITS;
    double top;
    memcpy(&top, &bits, sizeof top);
    return top;
}

double gauge_percentile(const Gauge *gauge, double share) {
    double total = 0, below = 0;
    for (size_t bin = 0; bin < GAUGE_BINS; bin++) total += gauge->weights[bin];
    for (size_t bin = 0; bin < GAUGE_BINS && total > 0; bin++) {
        below += gauge->weights[bin];
        if (below >= share * total) return fmin(gauge_bin_top(bin), gauge->largest);
    }
    return gauge->largest;
}

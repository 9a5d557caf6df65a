#include "systems/mechanism/skyline.h"

#include <math.h>

size_t skyline_lay_out(Skyline *matrix) {
    size_t count = 0;
    for (size_t i = 0; i < matrix->size; i++) {
        count += i - matrix->first[i] + 1;
        matrix->diagonal[i] = count - 1;
    }
    return count;
}

/* Turns row i into its row of L, and returns its pivot. */
static inline double eliminate(const Skyline *matrix, size_t i) {
    double *row = skyline_row(matrix, i);
    const size_t first = matrix->first[i];
    for (size_t j = first + 1; j < i; j++) {
        const double *above = skyline_row(matrix, j);
        double sum = row[j];
        for (size_t k = max_size(first, matrix->first[j]); k < j; k++) sum -= row[k] * above[k];
        row[j] = sum;
    }
    double pivot = row[i];
    for (size_t j = first; j < i; j++) {
        const double factor = row[j] * matrix->inverses[j];
        pivot -= factor * row[j];
        row[j] = factor;
    }
    return pivot;
}

PivotReport skyline_factor(Skyline *matrix, double fallback) {
    PivotReport report = {.least_negative = INFINITY, .least_positive = INFINITY};
    for (size_t i = 0; i < matrix->size; i++) {
        const double pivot = eliminate(matrix, i), limit = matrix->limits[i];
        if (limit >= 0) {
            matrix->inverses[i] = pivot > limit ? 1 / pivot : fallback;
            if (pivot < report.least_positive) {
                report.least_positive = pivot;
                report.least_positive_row = i;
            }
        } else if (pivot < limit) {
            matrix->inverses[i] = 1 / pivot;
            if (-pivot < report.least_negative) report.least_negative = -pivot;
        } else {
            matrix->inverses[i] = report.least_negative = 0;
            report.dropped++;
        }
    }
    return report;
}

void skyline_solve(const Skyline *matrix, double *x) {
    for (size_t i = 0; i < matrix->size; i++) {
        const double *row = skyline_row(matrix, i);
        double sum = x[i];
        for (size_t k = matrix->first[i]; k < i; k++) sum -= row[k] * x[k];
        x[i] = sum;
    }
    for (size_t i = 0; i < matrix->size; i++) x[i] *= matrix->inverses[i];
    for (size_t i = matrix->size; i-- > 0;) {
        const double *row = skyline_row(matrix, i), solved = x[i];
        for (size_t k = matrix->first[i]; k < i; k++) x[k] -= row[k] * solved;
    }
}

#include "base/matrix.h"

#include <math.h>

static void swap(double *a, double *b) {
    const double kept = *a;
    *a = *b;
    *b = kept;
}

/* Brings the row with the largest entry in column k up to row k. */
static void choose_pivot(size_t n, double *a, double *b, size_t k) {
    size_t best = k;
    for (size_t i = k + 1; i < n; i++)
        if (fabs(a[i * n + k]) > fabs(a[best * n + k])) best = i;
    for (size_t j = k; j < n; j++) swap(&a[k * n + j], &a[best * n + j]);
    swap(&b[k], &b[best]);
}

bool matrix_solve(size_t n, double *a, double *b) {
    for (size_t k = 0; k < n; k++) {
        choose_pivot(n, a, b, k);
        if (a[k * n + k] == 0) return false;
        for (size_t i = k + 1; i < n; i++) {
            const double factor = a[i * n + k] / a[k * n + k];
            for (size_t j = k + 1; j < n; j++) a[i * n + j] -= factor * a[k * n + j];
            b[i] -= factor * b[k];
        }
    }
    for (size_t i = n; i-- > 0;) {
        for (size_t j = i + 1; j < n; j++) b[i] -= a[i * n + j] * b[j];
        b[i] /= a[i * n + i];
        if (!isfinite(b[i])) return false;
    }
    return true;
}

void matrix_multiply(size_t n, const double *a, const double *b, double *product) {
    for (size_t i = 0; i < n; i++)
        for (size_t j = 0; j < n; j++) {
            double sum = 0;
            for (size_t k = 0; k < n; k++) sum += a[i * n + k] * b[k * n + j];
            product[i * n + j] = sum;
        }
}

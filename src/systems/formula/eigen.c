/* Reduction to Hessenberg form, then the QR algorithm with Wilkinson's shifts, all by rotations. */
#include "systems/formula/eigen.h"

#include "base/matrix.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { SWEEP_LIMIT = 100 };

/* The unitary matrix with the rows (conj c, conj s) and (-s, c). */
typedef struct Givens {
    double complex c, s;
} Givens;

/* The one that turns (x, y) into (r, 0). */
static Givens givens(double complex x, double complex y) {
    const double r = hypot(cabs(x), cabs(y));
    return r > 0 ? (Givens){x / r, y / r} : (Givens){1, 0};
}

static void turn_rows(size_t n, double complex *a, size_t i, size_t k, Givens g) {
    for (size_t j = 0; j < n; j++) {
        const double complex x = a[i * n + j], y = a[k * n + j];
        a[i * n + j] = conj(g.c) * x + conj(g.s) * y;
        a[k * n + j] = g.c * y - g.s * x;
    }
}

static void turn_columns(size_t n, double complex *a, size_t j, size_t k, Givens g) {
    for (size_t i = 0; i < n; i++) {
        const double complex x = a[i * n + j], y = a[i * n + k];
        a[i * n + j] = x * g.c + y * g.s;
        a[i * n + k] = y * conj(g.c) - x * conj(g.s);
    }
}

/* The eigenvalue of the 2 by 2 block that ends at row `last` which is nearer its last entry. */
static double complex wilkinson_shift(size_t n, const double complex *a, size_t last) {
    const double complex *d = &a[last * n + last], *above = d - n;
    const double complex half = (above[-1] - *d) / 2, root = csqrt(half * half + *above * d[-1]);
    return *d + (cabs(half + root) < cabs(half - root) ? half + root : half - root);
}

static void sweep(size_t n, double complex *a, size_t last, double complex shift, Givens *turns) {
    for (size_t i = 0; i <= last; i++) a[i * n + i] -= shift;
    for (size_t i = 0; i < last; i++) {
        turns[i] = givens(a[i * n + i], a[(i + 1) * n + i]);
        turn_rows(n, a, i, i + 1, turns[i]);
    }
    for (size_t i = 0; i < last; i++) turn_columns(n, a, i, i + 1, turns[i]);
    for (size_t i = 0; i <= last; i++) a[i * n + i] += shift;
}

bool find_eigenvalues(size_t n, const double *matrix, double complex *scratch,
                      double complex *out) {
    double complex *a = scratch;
    double size = 0;
    for (size_t i = 0; i < n * n; i++) a[i] = matrix[i], size = fmax(size, fabs(matrix[i]));
    for (size_t j = 0; j + 2 < n; j++) {
        for (size_t i = j + 2; i < n; i++) {
            const Givens g = givens(a[(j + 1) * n + j], a[i * n + j]);
            turn_rows(n, a, j + 1, i, g);
            turn_columns(n, a, j + 1, i, g);
        }
    }
    for (size_t last = n; last-- > 0;) {
        for (int sweeps = 1; last && !(cabs(a[last * n + last - 1]) <= DBL_EPSILON * size);
             sweeps++) {
            if (sweeps > SWEEP_LIMIT) return false;
            /* Now and then an odd shift breaks a symmetry in which the sweeps could circle. */
            const double complex odd =
                sweeps % 10 ? 0 : (0.6 + 0.3 * I) * cabs(a[last * n + last - 1]);
            sweep(n, a, last, wilkinson_shift(n, a, last) + odd, (Givens *)(a + n * n));
        }
        out[last] = a[last * n + last];
    }
    return true;
}

/* Inverse iteration, on the real form of the complex equations. */
bool find_eigenvector(size_t n, const double *matrix, double complex value, double *scratch,
                      double *out) {
    const size_t m = 2 * n;
    value *= 1 + 1e-10;
    for (size_t i = 0; i < m; i++) out[i] = 1 / sqrt((double)i + 2);
    for (int round = 0; round < 2; round++) {
        memset(scratch, 0, m * m * sizeof *scratch);
        for (size_t i = 0; i < n; i++) {
            double *top = scratch + i * m, *bottom = top + n * m;
            for (size_t j = 0; j < n; j++)
                top[j] = bottom[n + j] = matrix[i * n + j] - (i == j ? creal(value) : 0);
            top[n + i] = cimag(value);
            bottom[i] = -cimag(value);
        }
        if (!matrix_solve(m, scratch, out)) return false;
    }
    return true;
}

/* What `marey check` prints: the equations, and the small oscillations about a stable rest near the
 * start. These come from the eigenvalues of the derivative's Jacobian, so they allow for damping
 * and for forces that turn the motion. */
#include "systems/formula/program.h"

#include "base/matrix.h"
#include "systems/formula/eigen.h"

#include <stdlib.h>
#include <string.h>

enum { REST_TRIALS = 60, MODES_SHOWN = 12, LARGEST_SHAPE = 8 /* coordinates */ };

#define FARTHEST_ANGLE (PI / 3)
#define NEGLIGIBLE 1e-4 /* of an eigenvalue, as a share of the largest */

typedef struct Linearisation {
    const Model *model;
    size_t n;      /* the numbers of the state that move */
    double length; /* a typical size of a coordinate that is not an angle */
    double *scratch, *y, *slope, *other, *step;
    double *jacobian, *work; /* n^2 and 4 n^2 numbers */
    double complex *values;
} Linearisation;

static double typical(const Linearisation *l, size_t i) {
    return i < l->model->coordinates && l->model->is_angle[i] ? 1 : l->length;
}

/* By central differences; leaves the derivative itself in `slope`. */
static void find_jacobian(Linearisation *l) {
    for (size_t j = 0; j < l->n; j++) {
        const double x = l->y[j], h = 1e-5 * typical(l, j);
        l->y[j] = x + h;
        run_tape(l->model, TAPE_DERIVATIVE, l->scratch, 0, l->y, l->slope);
        l->y[j] = x - h;
        run_tape(l->model, TAPE_DERIVATIVE, l->scratch, 0, l->y, l->other);
        l->y[j] = x;
        for (size_t i = 0; i < l->n; i++)
            l->jacobian[i * l->n + j] = (l->slope[i] - l->other[i]) / (2 * h);
    }
    run_tape(l->model, TAPE_DERIVATIVE, l->scratch, 0, l->y, l->slope);
}

/* The least step of the coordinates that would bring the derivative to zero. A little damping lets
 * it leave alone a coordinate on which nothing depends. */
static bool find_step(Linearisation *l) {
    const size_t n = l->n, m = l->model->coordinates;
    double largest = 0;
    for (size_t j = 0; j < m; j++) {
        for (size_t k = 0; k < m; k++) {
            double sum = 0;
            for (size_t i = 0; i < n; i++) sum += l->jacobian[i * n + j] * l->jacobian[i * n + k];
            largest = fmax(largest, l->work[j * m + k] = sum);
        }
        l->step[j] = 0;
        for (size_t i = 0; i < n; i++) l->step[j] -= l->jacobian[i * n + j] * l->slope[i];
    }
    for (size_t j = 0; j < m; j++) l->work[j * m + j] += 1e-13 * largest;
    return matrix_solve(m, l->work, l->step);
}

static bool find_rest(Linearisation *l) {
    const Model *model = l->model;
    for (size_t i = model->coordinates; i < l->n; i++) l->y[i] = 0;
    for (int trial = 0; trial < REST_TRIALS; trial++) {
        find_jacobian(l);
        if (!find_step(l)) return false;
        double reach = 0, residual = 0, stiffness = 0;
        for (size_t i = 0; i < model->coordinates; i++)
            reach = fmax(reach, fabs(l->step[i]) / typical(l, i));
        for (size_t i = 0; i < l->n * l->n; i++) {
            residual = fmax(residual, fabs(l->slope[i / l->n]));
            if (i % l->n < model->coordinates)
                stiffness = fmax(stiffness, fabs(l->jacobian[i]) * typical(l, i % l->n));
        }
        if (reach < 1e-11) return residual <= 1e-8 * stiffness;
        for (size_t i = 0; i < model->coordinates; i++) l->y[i] += l->step[i] / fmax(1, 2 * reach);
    }
    return false;
}

static bool is_near_start(const Linearisation *l) {
    for (size_t i = 0; i < l->model->coordinates; i++) {
        const double limit = l->model->is_angle[i] ? FARTHEST_ANGLE : 3 * l->length;
        if (fabs(l->y[i] - l->model->start[i]) > limit * (1 + 1e-9)) return false;
    }
    return true;
}

static int compare_frequencies(const void *a, const void *b) {
    const double x = cimag(*(const double complex *)a), y = cimag(*(const double complex *)b);
    return (x > y) - (x < y);
}

static double rounded(double x, double scale) { return fabs(x) < 1e-8 * scale ? 0 : x; }

/* The coordinates' amplitudes, if they move in step. */
static void write_shape(Linearisation *l, double complex value, Buffer *out) {
    const size_t m = l->model->coordinates;
    const char *const *names = ((const FormulaModel *)l->model)->program->names;
    double complex shape[LARGEST_SHAPE], largest = 0;
    if (m < 2 || m > LARGEST_SHAPE || !find_eigenvector(l->n, l->jacobian, value, l->work, l->step))
        return;
    for (size_t i = 0; i < m; i++) {
        shape[i] = l->step[i] + l->step[l->n + i] * I;
        if (cabs(shape[i]) > (1 + 1e-6) * cabs(largest)) largest = shape[i];
    }
    for (size_t i = 0; i < m; i++)
        if (!(fabs(cimag(shape[i] / largest)) < 0.01)) return;
    for (size_t i = 0; i < m; i++)
        buffer_printf(out, "%s%s %.4g", i ? ", " : ": ", names[i],
                      rounded(creal(shape[i] / largest), 100));
}

static void write_modes(Linearisation *l, Buffer *out) {
    const char *const *names = ((const FormulaModel *)l->model)->program->names;
    const double complex *values = l->values;
    double largest = 0;
    size_t first = l->n;
    qsort(l->values, l->n, sizeof *l->values, compare_frequencies);
    for (size_t i = 0; i < l->n; i++) largest = fmax(largest, cabs(values[i]));
    for (size_t i = l->n; i-- > 0;) {
        if (creal(values[i]) > NEGLIGIBLE * largest) return; /* the rest is unstable */
        if (cimag(values[i]) > NEGLIGIBLE * largest) first = i;
    }
    if (first == l->n) return;
    buffer_add(out, "normal modes about the rest at");
    for (size_t i = 0; i < l->model->coordinates; i++)
        buffer_printf(out, "%s %s = %.7g", i ? "," : "", names[i], rounded(l->y[i], typical(l, i)));
    buffer_add(out, ":\n");
    for (size_t i = first; i < min_size(l->n, first + MODES_SHOWN); i++) {
        const bool repeated = cabs(values[i] - values[i - 1]) < 1e-6 * largest ||
                              (i + 1 < l->n && cabs(values[i] - values[i + 1]) < 1e-6 * largest);
        buffer_printf(out, "  period %.7g s", 2 * PI / cimag(values[i]));
        if (creal(values[i]) < -1e-7 * largest)
            buffer_printf(out, ", decay rate %.4g/s", -creal(values[i]));
        if (!repeated) write_shape(l, values[i], out);
        buffer_add(out, "\n");
    }
    if (l->n > first + MODES_SHOWN)
        buffer_printf(out, "  and %zu shorter\n", l->n - first - MODES_SHOWN);
}

void formula_describe(const Model *model, Buffer *out) {
    const FormulaProgram *program = ((const FormulaModel *)model)->program;
    buffer_printf(out, "equations of motion:\n%s", program->equations);
    if (!program->autonomous) return;
    const size_t n = model->phase, size = model->size;
    double *numbers = NEW(double, 5 * size + 5 * n * n + model->scratch);
    double complex *values = NEW(double complex, n *(n + 3));
    out->failed |= !numbers || !values;
    if (numbers && values) {
        Linearisation l = {.model = model,
                           .n = n,
                           .y = numbers,
                           .slope = numbers + size,
                           .other = numbers + 2 * size,
                           .step = numbers + 3 * size,
                           .jacobian = numbers + 5 * size,
                           .work = numbers + 5 * size + n * n,
                           .scratch = numbers + 5 * size + 5 * n * n,
                           .values = values};
        memcpy(l.y, model->start, size * sizeof *l.y);
        for (size_t i = 0; i < model->coordinates; i++)
            if (!model->is_angle[i]) l.length = fmax(l.length, fabs(l.y[i]));
        if (l.length == 0) l.length = 1;
        if (find_rest(&l) && is_near_start(&l) &&
            find_eigenvalues(n, l.jacobian, values + n, values))
            write_modes(&l, out);
    }
    mem_free(numbers);
    mem_free(values);
}

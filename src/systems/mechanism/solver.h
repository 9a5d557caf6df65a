/* A mechanism at one instant, and the linear algebra on it. A Solver lives in a model's scratch
 * memory, for one call. */
#pragma once

#include "systems/mechanism/parts.h"
#include "systems/mechanism/skyline.h"

/* Shares of the mechanism's size. */
#define GAP_OF_TOUCH 1e-9  /* a contact this near is touching */
#define LOOSEST_FIT 3e-8   /* a row that is this far out still holds */
#define ROUNDING_FIT 1e-14 /* and at this it is not worth correcting */

/* As a share of the largest mass: a motion with less inertia has none. */
#define LEAST_INERTIA 1e-9

/* Below this pivot, as a share of the largest, the mechanism is near a singular position. */
#define NEARLY_SINGULAR 1e-4

enum { FRICTION_HISTORY = 8 };

/* A row's value, and the rest of its derivatives: c' = J v + rate, and c'' = J a + bias. */
typedef struct RowValue {
    double value, rate, bias;
    double height, beyond; /* on a wall: above its line, and past where the wall acts */
} RowValue;

typedef struct Solver {
    const Mechanism *mechanism;
    const double *last; /* the state whose held numbers formulas read */
    double t, work, power, force_scale;
    double *q, *v, *a, *applied, *supports; /* for each coordinate */

    RowMode *modes;
    RowValue *values;
    double *gradients, *forces, *feet;
    size_t *active, active_count; /* the rows that are not open, in the order of elimination */
    size_t *sliding, sliding_count;

    /* The free coordinates and the closed rows, interleaved. */
    Skyline matrix, elastic;
    size_t *places, *row_places;
    size_t entry_count;
    PivotReport pivots; /* of `matrix` */
    double rho;         /* the multiple of J^T J that is added to M */
    double *inertia;    /* M, laid out as the matrix is */
    bool has_inertia;
    bool factored, elastic_factored; /* at these coordinates */
    bool nearly_factored; /* at some coordinates, with these modes and far from singular */

    /* Working memory. */
    double *unknowns;
    double *load, *change, *base, *spare, *saved; /* for each coordinate */
    double *targets, *preloads, *stress;          /* for each row */
    bool *touching, *undecided;                   /* for each row */
    double *history;
    double *states; /* for a step: a spare state, and the stages */
} Solver;

/* Doubles of scratch memory. */
size_t solver_size(const Mechanism *mechanism);

/* Takes the coordinates and their rates from a state. */
void solver_start(Solver *solver, const Mechanism *mechanism, double *scratch, double t,
                  const double *state);
void solver_place(Solver *solver, double t, const double *state);
/* Takes the rest of `last`: the modes, and the accelerations and forces that were found. */
void solver_recall(Solver *solver);
/* Writes all of it back, but for the count of halvings. */
void solver_store(const Solver *solver, double *state);

/* Lays out the matrix for the modes. False if it would pass the limit on its size. */
bool solver_arrange(Solver *solver);

/* Factors [M J^T; J 0]. With `weights`, that diagonal matrix stands for M. */
void solver_factor(Solver *solver, const double *weights);
/* Finds the `change` and the closed rows' `forces` for which M change = load + J^T forces, and
 * J change = targets. `load` may be NULL, and `forces` too. */
void solver_solve(Solver *solver, const double *load, double *forces);
/* Where rows are redundant, many sets of forces have the same effect. Replaces one with the set
 * that equally stiff bars would carry. */
void solver_share(Solver *solver, double *forces);
/* The `change` that makes |J change - targets|^2 + damping |change|^2 least. */
void solver_fit(Solver *solver, double damping);

/* Adds `scale` M x. */
void add_mass_product(const Mechanism *mechanism, const double *x, double scale, double *out);

static inline double row_dot(const Solver *solver, size_t index, const double *x) {
    const MechanismRow *row = &solver->mechanism->rows[index];
    const double *gradient = solver->gradients + row->first;
    double sum = 0;
    for (size_t i = 0; i < row->count; i++) sum += gradient[i] * x[row->columns[i]];
    return sum;
}

/* Adds the effect on each coordinate of a force in this row. */
static inline void row_push(const Solver *solver, size_t index, double force, double *out) {
    const MechanismRow *row = &solver->mechanism->rows[index];
    const double *gradient = solver->gradients + row->first;
    for (size_t i = 0; i < row->count; i++) out[row->columns[i]] += gradient[i] * force;
}

static inline double row_speed(const Solver *solver, size_t index) {
    return row_dot(solver, index, solver->v) + solver->values[index].rate;
}

static inline bool is_sliding(RowMode mode) {
    return mode == MODE_SLIDES_FORWARD || mode == MODE_SLIDES_BACK;
}

/* Not libm's fmax, which is a call. A NaN in `b` is kept. */
static inline double larger(double a, double b) { return a >= b || isnan(a) ? a : b; }

static inline double largest_size(const double *values, size_t count) {
    double largest = 0;
    for (size_t i = 0; i < count; i++) largest = larger(largest, fabs(values[i]));
    return largest;
}

/* A speed that is typical now, and never 0. */
static inline double speed_scale(const Solver *solver) {
    const Mechanism *mechanism = solver->mechanism;
    return sqrt(mechanism->spec->gravity * mechanism->size) + 1e-3 * mechanism->size +
           largest_size(solver->v, mechanism->coordinates);
}

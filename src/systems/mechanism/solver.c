/* The equations [M J^T; J 0] are solved without pivoting, although M is singular where joints have
 * no mass and J where rows are redundant. Two things make that safe:
 *
 * - M gains rho J^T J, which changes no solution. It is then definite, unless something can really
 *   move without inertia.
 * - Each row is eliminated just after the last of its coordinates. Its pivot is then zero exactly
 *   when it depends on earlier rows, and it is dropped. */
#include "systems/mechanism/solver.h"

#include <string.h>

/* The square of the angle within which a row counts as depending on others. */
static const double LEAST_INDEPENDENCE = 1e-8;
static const double LEAST_STIFFNESS = 1e-13; /* as a share of the diagonal */

enum { STEP_VECTORS = 5 }; /* of the continuous state: the first slope, three more, and a stage */

/* Memory */

typedef struct Carver {
    double *memory; /* NULL to measure only */
    size_t used;
} Carver;

static void *carve(Carver *carver, size_t count, size_t size) {
    void *block = carver->memory ? carver->memory + carver->used : NULL;
    carver->used += (count * size + sizeof(double) - 1) / sizeof(double);
    return block;
}

#define CARVE(array, count) ((array) = carve(&carver, count, sizeof *(array)))

static size_t carve_solver(Solver *s, const Mechanism *mechanism, double *memory) {
    Carver carver = {.used = 0};
    carver.memory = memory;
    const size_t n = mechanism->coordinates, rows = mechanism->row_count;
    const size_t unknowns = mechanism->matrix_rows;
    CARVE(s->q, n), CARVE(s->v, n), CARVE(s->a, n), CARVE(s->applied, n), CARVE(s->supports, n);
    CARVE(s->load, n), CARVE(s->change, n), CARVE(s->base, n), CARVE(s->spare, n);
    CARVE(s->saved, n), CARVE(s->places, n), CARVE(s->unknowns, unknowns);
    CARVE(s->modes, rows), CARVE(s->values, rows), CARVE(s->forces, rows);
    CARVE(s->active, rows), CARVE(s->sliding, rows), CARVE(s->row_places, rows);
    CARVE(s->targets, rows), CARVE(s->preloads, rows), CARVE(s->stress, rows);
    CARVE(s->touching, rows), CARVE(s->undecided, rows);
    CARVE(s->gradients, mechanism->gradient_size), CARVE(s->feet, mechanism->foot_count);
    CARVE(s->states, mechanism->layout.size + STEP_VECTORS * (mechanism->layout.work + 1));
    CARVE(s->matrix.first, unknowns), CARVE(s->matrix.diagonal, unknowns);
    s->elastic = s->matrix;
    CARVE(s->matrix.limits, unknowns), CARVE(s->matrix.inverses, unknowns);
    CARVE(s->elastic.limits, unknowns), CARVE(s->elastic.inverses, unknowns);
    CARVE(s->history, mechanism->guarded.count * (2 * (FRICTION_HISTORY + 1) + 1));
    CARVE(s->matrix.entries, mechanism->matrix_entries);
    CARVE(s->inertia, mechanism->matrix_entries);
    CARVE(s->elastic.entries, mechanism->matrix_entries);
    return carver.used;
}

size_t solver_size(const Mechanism *mechanism) {
    Solver solver = {0};
    return carve_solver(&solver, mechanism, NULL);
}

/* States */

static void copy(double *to, const double *from, size_t count) {
    memcpy(to, from, count * sizeof *to);
}

void solver_start(Solver *solver, const Mechanism *mechanism, double *scratch, double t,
                  const double *state) {
    *solver = (Solver){.mechanism = mechanism, .last = state};
    carve_solver(solver, mechanism, scratch);
    for (size_t i = mechanism->free; i < mechanism->coordinates; i++) {
        solver->q[i] = mechanism->drawn[i];
        solver->v[i] = solver->a[i] = 0;
    }
    solver_place(solver, t, state);
}

void solver_place(Solver *solver, double t, const double *state) {
    const Mechanism *mechanism = solver->mechanism;
    solver->t = t;
    solver->work = state[mechanism->layout.work];
    solver->factored = solver->elastic_factored = false;
    copy(solver->q, state, mechanism->free);
    copy(solver->v, state + mechanism->free, mechanism->free);
    for (size_t i = 0; i < mechanism->driven.count; i++) {
        const MechanismPoint *point = &mechanism->points[mechanism->driven.items[i]];
        for (size_t axis = 0; axis < 2; axis++) {
            const Jet path = formula_derivatives(point->path[axis], &t);
            solver->q[point->slot + axis] = path.value;
            solver->v[point->slot + axis] = path.first;
            solver->a[point->slot + axis] = path.second;
        }
    }
}

void solver_recall(Solver *solver) {
    const Mechanism *mechanism = solver->mechanism;
    const StateLayout *layout = &mechanism->layout;
    const double *state = solver->last;
    solver->power = state[layout->power];
    solver->force_scale = state[layout->force_scale];
    copy(solver->a, state + layout->accelerations, mechanism->free);
    copy(solver->supports, state + layout->supports, mechanism->coordinates);
    copy(solver->forces, state + layout->forces, mechanism->row_count);
    copy(solver->feet, state + layout->feet, mechanism->foot_count);
    for (size_t i = 0; i < mechanism->row_count; i++)
        solver->modes[i] = (RowMode)state[layout->modes + i];
}

/* The count of quarter turns, nearest to `quarters`, that points most nearly along `direction`. */
static double follow_quarters(double quarters, Vec2 direction) {
    static const Vec2 AXES[] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    const Vec2 axis = AXES[(uint64_t)(int64_t)quarters % 4];
    const double across = vec_cross(axis, direction), along = vec_dot(axis, direction);
    return fabs(across) <= along ? quarters : quarters + (across < 0 ? -1 : 1);
}

void solver_store(const Solver *solver, double *state) {
    const Mechanism *mechanism = solver->mechanism;
    const StateLayout *layout = &mechanism->layout;
    copy(state, solver->q, mechanism->free);
    copy(state + mechanism->free, solver->v, mechanism->free);
    state[layout->work] = solver->work;
    state[layout->time] = solver->t;
    state[layout->power] = solver->power;
    state[layout->force_scale] = solver->force_scale;
    state[layout->least_pivot] = fmin(solver->pivots.least_negative * mechanism->heaviest, 1);
    copy(state + layout->accelerations, solver->a, mechanism->coordinates);
    copy(state + layout->supports, solver->supports, mechanism->coordinates);
    copy(state + layout->forces, solver->forces, mechanism->row_count);
    copy(state + layout->feet, solver->feet, mechanism->foot_count);
    for (size_t i = 0; i < mechanism->row_count; i++) state[layout->modes + i] = solver->modes[i];
    for (size_t i = 0; i < mechanism->first_member[MEMBER_STRING]; i++) {
        const Member *member = &mechanism->members[i];
        state[layout->quarters + i] = follow_quarters(solver->last[layout->quarters + i],
                                                      member_span(mechanism, member, solver->q));
    }
}

/* The matrix */

static void list_active_rows(Solver *solver) {
    const Mechanism *mechanism = solver->mechanism;
    solver->active_count = solver->sliding_count = 0;
    for (size_t i = 0; i < mechanism->row_count; i++) {
        const size_t index = mechanism->row_order[i];
        const RowMode mode = solver->modes[index];
        if (mode >= MODE_CLOSED)
            solver->active[solver->active_count++] = index;
        else
            solver->forces[index] = 0;
        if (is_sliding(mode)) solver->sliding[solver->sliding_count++] = index;
    }
}

static void reach_back(Skyline *matrix, size_t row, size_t column) {
    matrix->first[row] = min_size(matrix->first[row], column);
}

bool solver_arrange(Solver *solver) {
    const Mechanism *mechanism = solver->mechanism;
    Skyline *matrix = &solver->matrix;
    size_t *places = solver->places, size = 0;
    list_active_rows(solver);
    for (size_t column = 0, next = 0; column < mechanism->free; column++) {
        matrix->first[size] = size;
        places[column] = size++;
        for (; next < solver->active_count; next++) {
            const size_t index = solver->active[next];
            const MechanismRow *row = &mechanism->rows[index];
            if (row->highest > column) break;
            if (solver->modes[index] != MODE_CLOSED) continue;
            matrix->first[size] = places[row->lowest];
            solver->row_places[index] = size++;
            for (size_t i = 0; i < row->count; i++)
                if (row->columns[i] < mechanism->free)
                    reach_back(matrix, places[row->columns[i]], places[row->lowest]);
        }
    }
    for (size_t i = 0; i < mechanism->mass_count; i++) {
        const MassEntry *mass = &mechanism->masses[i];
        if (mass->row < mechanism->free)
            reach_back(matrix, places[mass->row], places[mass->column]);
    }
    matrix->size = solver->elastic.size = size;
    solver->factored = solver->elastic_factored = false;
    solver->nearly_factored = solver->has_inertia = false;
    solver->entry_count = skyline_lay_out(matrix);
    return solver->entry_count <= mechanism->matrix_entries;
}

static bool is_closed(const Solver *solver, size_t index) {
    return solver->modes[index] == MODE_CLOSED;
}

/* Adds `stiffness` times the row's gradient times itself, and if `binds` the gradient as a row. */
static inline void add_row(const Solver *solver, Skyline *matrix, size_t index, double stiffness,
                           bool binds) {
    const MechanismRow *row = &solver->mechanism->rows[index];
    const double *gradient = solver->gradients + row->first;
    const size_t free = solver->mechanism->free, *columns = row->columns, *places = solver->places;
    for (size_t i = 0; i < row->count; i++) {
        if (columns[i] >= free) continue;
        const size_t place = places[columns[i]];
        const double scaled = stiffness * gradient[i];
        double *entries = skyline_row(matrix, place);
        for (size_t j = 0; j < row->count; j++)
            if (columns[j] <= columns[i]) entries[places[columns[j]]] += scaled * gradient[j];
        if (binds) skyline_row(matrix, solver->row_places[index])[place] += gradient[i];
    }
}

/* The same for the commonest row, a length between two free points, whose gradient is (g, -g). */
static inline void add_link(const Solver *solver, Skyline *matrix, size_t index, double stiffness) {
    const MechanismRow *row = &solver->mechanism->rows[index];
    const size_t low = solver->places[row->lowest], high = solver->places[row->highest] - 1;
    const Vec2 g = vec_at(solver->gradients, row->first + (row->columns[0] == row->lowest ? 0 : 2));
    const double xx = stiffness * g.x * g.x, xy = stiffness * g.x * g.y, yy = stiffness * g.y * g.y;
    double *a = skyline_row(matrix, low), *b = skyline_row(matrix, low + 1);
    double *c = skyline_row(matrix, high), *d = skyline_row(matrix, high + 1);
    double *own = skyline_row(matrix, solver->row_places[index]);
    a[low] += xx, b[low] += xy, b[low + 1] += yy;
    c[low] -= xx, c[low + 1] -= xy, c[high] += xx;
    d[low] -= xy, d[low + 1] -= yy, d[high] += xy, d[high + 1] += yy;
    own[low] = g.x, own[low + 1] = g.y, own[high] = -g.x, own[high + 1] = -g.y;
}

static void lay_out_inertia(Solver *solver, const double *weights, double rho) {
    const Mechanism *mechanism = solver->mechanism;
    const size_t *places = solver->places;
    Skyline inertia = solver->matrix;
    inertia.entries = solver->inertia;
    memset(inertia.entries, 0, solver->entry_count * sizeof *inertia.entries);
    for (size_t i = 0; i < inertia.size; i++) inertia.limits[i] = -LEAST_INDEPENDENCE / rho;
    for (size_t i = 0; i < mechanism->free; i++) {
        inertia.limits[places[i]] = LEAST_INERTIA * rho;
        if (weights) skyline_row(&inertia, places[i])[places[i]] = weights[i];
    }
    for (size_t i = 0; !weights && i < mechanism->mass_count; i++) {
        const MassEntry *mass = &mechanism->masses[i];
        if (mass->row < mechanism->free)
            skyline_row(&inertia, places[mass->row])[places[mass->column]] += mass->value;
    }
    solver->has_inertia = !weights;
}

void solver_factor(Solver *solver, const double *weights) {
    const double rho = solver->rho = weights ? 1 : solver->mechanism->heaviest;
    Skyline *matrix = &solver->matrix;
    if (weights || !solver->has_inertia) lay_out_inertia(solver, weights, rho);
    copy(matrix->entries, solver->inertia, solver->entry_count);
    for (size_t i = 0; i < solver->active_count; i++) {
        const size_t index = solver->active[i];
        if (!is_closed(solver, index)) continue;
        if (solver->mechanism->rows[index].is_link)
            add_link(solver, matrix, index, rho);
        else
            add_row(solver, matrix, index, rho, true);
    }
    solver->pivots = skyline_factor(matrix, 1 / rho);
    solver->factored = !weights;
    solver->nearly_factored = !weights && solver->pivots.least_negative * rho > NEARLY_SINGULAR &&
                              solver->pivots.least_positive > NEARLY_SINGULAR * rho;
}

/* Solves with `spare` as the load on the coordinates, and the rows' entries of `unknowns` set. */
static void solve_for_coordinates(Solver *solver, const Skyline *matrix, double *out) {
    const Mechanism *mechanism = solver->mechanism;
    for (size_t i = 0; i < mechanism->free; i++)
        solver->unknowns[solver->places[i]] = solver->spare[i];
    skyline_solve(matrix, solver->unknowns);
    for (size_t i = 0; i < mechanism->free; i++) out[i] = solver->unknowns[solver->places[i]];
    for (size_t i = mechanism->free; i < mechanism->coordinates; i++) out[i] = 0;
}

void solver_solve(Solver *solver, const double *load, double *forces) {
    const Mechanism *mechanism = solver->mechanism;

    for (size_t i = 0; i < mechanism->coordinates; i++) solver->spare[i] = load ? load[i] : 0;
    for (size_t i = 0; i < solver->active_count; i++) {
        const size_t index = solver->active[i];
        if (!is_closed(solver, index)) continue;
        solver->unknowns[solver->row_places[index]] = solver->targets[index];
        /* This balances the rho J^T J in the matrix, which matters only if the row is dropped. */
        if (solver->pivots.dropped)
            row_push(solver, index, solver->rho * solver->targets[index], solver->spare);
    }
    solve_for_coordinates(solver, &solver->matrix, solver->change);
    const double unbalanced = solver->pivots.dropped ? 0 : solver->rho;
    for (size_t i = 0; forces && i < solver->active_count; i++) {
        const size_t index = solver->active[i];
        if (is_closed(solver, index))
            forces[index] =
                -unbalanced * solver->targets[index] - solver->unknowns[solver->row_places[index]];
    }
}

/* The stiffness matrix of the closed rows taken as springs, plus `damping` on the diagonal. */
static void factor_elastic(Solver *solver, double damping, bool by_compliance) {
    const Mechanism *mechanism = solver->mechanism;
    Skyline *matrix = &solver->elastic;
    memset(matrix->entries, 0, solver->entry_count * sizeof *matrix->entries);
    for (size_t i = 0; i < solver->active_count; i++) {
        const size_t index = solver->active[i];
        if (!is_closed(solver, index)) continue;
        add_row(solver, matrix, index, by_compliance ? 1 / mechanism->rows[index].compliance : 1,
                false);
        matrix->limits[solver->row_places[index]] = -1; /* unused, so dropped */
    }
    for (size_t i = 0; i < mechanism->free; i++) {
        const size_t place = solver->places[i];
        double *diagonal = &skyline_row(matrix, place)[place];
        *diagonal += damping;
        matrix->limits[place] = LEAST_STIFFNESS * (*diagonal + (by_compliance ? 1 : 0));
    }
    skyline_factor(matrix, 0);
    solver->elastic_factored = by_compliance;
}

/* How the springs give under the load that these forces in the rows would make. */
static void deflect(Solver *solver, const double *forces, double *out) {
    memset(solver->spare, 0, solver->mechanism->coordinates * sizeof *solver->spare);
    for (size_t i = 0; i < solver->active_count; i++) {
        const size_t index = solver->active[i];
        if (!is_closed(solver, index)) continue;
        solver->unknowns[solver->row_places[index]] = 0;
        row_push(solver, index, forces[index], solver->spare);
    }
    solve_for_coordinates(solver, &solver->elastic, out);
}

/* Supports are far stiffer than rods, which costs digits. A second pass wins them back. */
void solver_share(Solver *solver, double *forces) {
    if (!solver->elastic_factored) factor_elastic(solver, 0, true);
    double *unshared = solver->stress;
    for (size_t i = 0; i < solver->active_count; i++) {
        const size_t index = solver->active[i];
        if (is_closed(solver, index)) unshared[index] = forces[index], forces[index] = 0;
    }
    for (int pass = 0; pass < 2; pass++) {
        deflect(solver, unshared, solver->spare);
        for (size_t i = 0; i < solver->active_count; i++) {
            const size_t index = solver->active[i];
            if (!is_closed(solver, index)) continue;
            const double force =
                row_dot(solver, index, solver->spare) / solver->mechanism->rows[index].compliance;
            forces[index] += force;
            unshared[index] -= force;
        }
    }
}

void solver_fit(Solver *solver, double damping) {
    factor_elastic(solver, damping, false);
    deflect(solver, solver->targets, solver->change);
}

void add_mass_product(const Mechanism *mechanism, const double *x, double scale, double *out) {
    for (size_t i = 0; i < mechanism->mass_count; i++) {
        const MassEntry *mass = &mechanism->masses[i];
        const double value = scale * mass->value;
        out[mass->row] += value * x[mass->column];
        if (mass->row != mass->column) out[mass->column] += value * x[mass->row];
    }
}

#include "systems/mechanism/assemble.h"

#include "systems/mechanism/rows.h"

#include <string.h>

static const double SKETCH_SLIP =
    0.02; /* of the size: a point this far into a wall was meant on it */
static const double FIRST_DAMPING = 1e-3, LEAST_DAMPING = 1e-12, MOST_DAMPING = 1e6;
static const double LONGEST_STRIDE = 0.2; /* of the shortest link, so that no joint flips over */

enum { FIT_LIMIT = 400, APPROACH_LIMIT = 300 };

void begin_assembly(Solver *solver) {
    const Mechanism *mechanism = solver->mechanism;
    for (size_t i = 0; i < mechanism->row_count; i++) {
        const MechanismRow *row = &mechanism->rows[i];
        solver->modes[i] = row->law == LAW_HOLDS && !row->from_start ? MODE_CLOSED : MODE_OPEN;
        if (!row->track || row->kind != ROW_ACROSS) continue;
        if (row->track->wire)
            solver->feet[row->foot] = track_nearest(row->track, vec_at(solver->q, row->columns[0]));
        if (!row->on_wall) continue;
        row_evaluate(solver, i);
        const RowValue *now = &solver->values[i];
        const double slip = now->beyond > 0 ? GAP_OF_TOUCH : SKETCH_SLIP;
        if (now->height < -slip * mechanism->size) solver->modes[i] = MODE_BEHIND;
    }
}

typedef struct Misfit {
    double worst, squares;
} Misfit;

/* Evaluates the rows. With `contacts`, closes those that overlap; the others are opened. */
static Misfit measure_misfit(Solver *solver, bool contacts) {
    const Mechanism *mechanism = solver->mechanism;
    Misfit misfit = {0, 0};
    for (size_t i = 0; i < mechanism->row_count; i++) {
        const RowValue *now = &solver->values[i];
        RowMode *mode = &solver->modes[i];
        const bool pushes = mechanism->rows[i].law == LAW_PUSHES && *mode != MODE_BEHIND;
        if (!pushes && *mode != MODE_CLOSED) continue;
        row_evaluate(solver, i);
        if (pushes)
            *mode = contacts && now->value < 0 && now->beyond <= 0 ? MODE_CLOSED : MODE_OPEN;
        if (*mode != MODE_CLOSED) continue;
        solver->targets[i] = -now->value;
        misfit.worst = larger(misfit.worst, fabs(now->value));
        misfit.squares += now->value * now->value;
    }
    return misfit;
}

/* Levenberg and Marquardt's method. With little damping, each step is the shortest that would fit.
 */
bool fit_together(Solver *solver) {
    const Mechanism *mechanism = solver->mechanism;
    const size_t bytes = mechanism->free * sizeof *solver->q;
    Misfit misfit = measure_misfit(solver, true);
    double damping = FIRST_DAMPING;
    for (int i = 0; i < FIT_LIMIT && damping < MOST_DAMPING; i++) {
        if (misfit.worst <= ROUNDING_FIT * mechanism->size || !solver_arrange(solver)) break;
        solver_fit(solver, damping);
        memcpy(solver->base, solver->q, bytes);
        for (size_t k = 0; k < mechanism->free; k++) solver->q[k] += solver->change[k];
        const Misfit trial = measure_misfit(solver, true);
        if (trial.squares < misfit.squares) {
            misfit = trial;
            damping = fmax(damping / 5, LEAST_DAMPING);
        } else {
            memcpy(solver->q, solver->base, bytes);
            misfit = measure_misfit(solver, true);
            damping *= 10;
        }
    }
    return misfit.worst <= LOOSEST_FIT / 3 * mechanism->size;
}

static double distance_squared(const Solver *solver, const double *goal, const double *weights) {
    double sum = 0;
    for (size_t i = 0; i < solver->mechanism->free; i++)
        if (is_set(goal[i]))
            sum += weights[i] * (goal[i] - solver->q[i]) * (goal[i] - solver->q[i]);
    return sum;
}

static double shortest_link(const Mechanism *mechanism) {
    double shortest = mechanism->size;
    for (size_t i = 0; i < mechanism->first_member[MEMBER_WHEEL]; i++)
        shortest = fmin(shortest, mechanism->members[i].length);
    return shortest;
}

/* Each stride goes along the constraints towards the goal, and is then fitted again. */
void approach(Solver *solver, const double *goal, const double *weights, double *kept) {
    const Mechanism *mechanism = solver->mechanism;
    const size_t n = mechanism->free;
    const double longest = LONGEST_STRIDE * shortest_link(mechanism);
    double distance = distance_squared(solver, goal, weights), stride = longest;
    for (int i = 0; i < APPROACH_LIMIT && distance > 0; i++) {
        measure_misfit(solver, false);
        solver_arrange(solver);
        solver_factor(solver, weights);
        for (size_t k = 0; k < mechanism->coordinates; k++)
            solver->load[k] = k < n && is_set(goal[k]) ? weights[k] * (goal[k] - solver->q[k]) : 0;
        solver_solve(solver, solver->load, NULL);
        const double wanted = largest_size(solver->change, n), taken = fmin(wanted, stride);
        if (!(taken > 1e-8 * mechanism->size)) break;
        memcpy(kept, solver->q, n * sizeof *kept);
        for (size_t k = 0; k < n; k++) solver->q[k] += solver->change[k] * (taken / wanted);
        const double reached =
            fit_together(solver) ? distance_squared(solver, goal, weights) : INFINITY;
        if (reached < distance) {
            distance = reached;
            stride = fmin(2 * stride, longest);
        } else {
            memcpy(solver->q, kept, n * sizeof *kept);
            stride = taken / 4;
        }
    }
    measure_misfit(solver, true);
}

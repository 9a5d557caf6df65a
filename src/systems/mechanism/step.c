/* A step is cut into halves, quarters and so on, wherever its error in energy or its distance from
 * the constraints says that it is too long. That happens near singular positions, as when a
 * parallelogram folds flat, and under stiff springs. */
#include "systems/mechanism/step.h"

#include "ode/explicit.h"
#include "systems/mechanism/contacts.h"
#include "systems/mechanism/dynamics.h"
#include "systems/mechanism/faults.h"
#include "systems/mechanism/rows.h"

#include <float.h>
#include <string.h>

/* Errors that one piece of a step may make, as shares of the energy in play and of the size. */
static const double ENERGY_ERROR = 1e-9, POSITION_ERROR = 1e-7;
static const double LAST_RESORT = 1e3; /* times those, in a piece that cannot be halved again */
static const double ROOM_TO_DOUBLE = 1.0 / 64;

enum { MOST_HALVINGS = 12 };

typedef struct StageContext {
    Solver *solver;
    bool projects;
    StepTrouble trouble;
} StageContext;

static void write_slope(size_t n, const double *velocities, const double *accelerations,
                        double power, double *slope) {
    memcpy(slope, velocities, n * sizeof *slope);
    memcpy(slope + n, accelerations, n * sizeof *slope);
    slope[2 * n] = power;
}

void held_slope(const Mechanism *mechanism, const double *state, double *slope) {
    write_slope(mechanism->free, state + mechanism->free, state + mechanism->layout.accelerations,
                state[mechanism->layout.power], slope);
}

/* Projects, and finds the accelerations. `moved` gets the size of the projection. */
static StepTrouble settle(Solver *solver, double *moved) {
    *moved = project_positions(solver);
    if (isnan(*moved)) return TROUBLE_LOCKED;
    project_velocities(solver);
    return accelerate(solver) ? TROUBLE_NONE : TROUBLE_FRICTION;
}

static void stage_slope(void *context, double t, const double *y, double *slope) {
    StageContext *stage = context;
    Solver *solver = stage->solver;
    if (stage->trouble == TROUBLE_NONE) {
        double moved;
        solver_place(solver, t, y);
        if (stage->projects) {
            stage->trouble = settle(solver, &moved);
        } else {
            rows_evaluate(solver);
            if (!accelerate(solver)) stage->trouble = TROUBLE_FRICTION;
        }
    }
    write_slope(solver->mechanism->free, solver->v, solver->a, solver->power, slope);
}

static double energy_error(const Solver *solver, Energy before, Energy after) {
    const Mechanism *mechanism = solver->mechanism;
    const double error = (after.kinetic - before.kinetic) + (after.potential - before.potential) -
                         (after.work - before.work);
    const double in_play = solver->last[mechanism->layout.force_scale] * mechanism->size;
    const double rounding = 1e-13 * (fabs(before.potential) + fabs(before.work));
    return fabs(error) / (ENERGY_ERROR * in_play + rounding);
}

/* Takes the solver from its `last` state through h. `error` is 1 at the limit. */
static StepTrouble try_piece(Solver *solver, Method method, double t, double h, Energy *energy,
                             double *error) {
    const Mechanism *mechanism = solver->mechanism;
    const StateLayout *layout = &mechanism->layout;
    const size_t size = mechanism->model.size;
    const double *from = solver->last;
    double *slope = solver->states + layout->size, *end = slope + size, moved = 0;
    held_slope(mechanism, from, slope);
    /* Rows that are nearly redundant would turn a stage's small error into a lock. */
    StageContext stage = {solver, from[layout->least_pivot] < NEARLY_SINGULAR, TROUBLE_NONE};
    explicit_step(method, stage_slope, &stage, size, t, h, from, slope, end + size, end);
    if (stage.trouble != TROUBLE_NONE) return stage.trouble;
    solver_place(solver, t + h, end);
    const StepTrouble trouble = settle(solver, &moved);
    if (trouble != TROUBLE_NONE) return trouble;

    const Energy before = *energy;
    *energy = solver_energy(solver);
    *error =
        larger(energy_error(solver, before, *energy), moved / (POSITION_ERROR * mechanism->size));
    if (!isfinite(*error + solver->power + largest_size(solver->a, mechanism->coordinates)))
        return TROUBLE_INACCURATE;
    /* A lower order is chosen to show its error, and halving could not remove it. */
    if (method != METHOD_RK4 || mechanism->finding_dt) *error = 0;
    return TROUBLE_NONE;
}

bool mechanism_step(const Model *model, double *scratch, Method method, double t, double *h,
                    const double *from, double *to, ModelFault *fault) {
    const Mechanism *mechanism = (const Mechanism *)model;
    memcpy(to, from, mechanism->layout.size * sizeof *to);
    Solver solver;
    solver_start(&solver, mechanism, scratch, t, to);
    solver_recall(&solver);
    solver_arrange(&solver); /* as it was when the modes were chosen */
    Energy energy = solver_energy(&solver);

    const uint32_t whole = 1U << MOST_HALVINGS;
    const double unit = *h / whole;
    unsigned halvings = (unsigned)from[mechanism->layout.halvings];
    for (uint32_t done = 0; done < whole;) {
        const uint32_t units = whole >> halvings;
        const double start = t + unit * done, limit = units > 1 ? 1 : LAST_RESORT;
        Energy after = energy;
        double error = 0;
        StepTrouble trouble = try_piece(&solver, method, start, unit * units, &after, &error);
        if (trouble == TROUBLE_NONE && error > limit) trouble = TROUBLE_INACCURATE;
        if (trouble == TROUBLE_NONE) {
            finish_forces(&solver);
            solver_store(&solver, to);
            energy = after;
            done += units;
            if (halvings && error < ROOM_TO_DOUBLE && done % (2 * units) == 0) halvings--;
        } else if (units > 1) {
            halvings++;
            solver_recall(&solver);
        } else {
            *h = unit * done;
            return explain_step(&solver, trouble, start, unit, fault);
        }
    }
    to[mechanism->layout.halvings] = halvings;
    track_wall_sides(&solver, to);
    return true;
}

const double *solver_observe(Solver *solver) {
    const double t = solver->t, *state = solver->last;
    if (fabs(t - state[solver->mechanism->layout.time]) <= 4 * DBL_EPSILON * fabs(t)) return state;
    solver_arrange(solver);
    double moved;
    if (settle(solver, &moved) == TROUBLE_NONE) {
        finish_forces(solver);
    } else { /* within a step that had to be halved; the last forces are the best there are */
        solver_place(solver, t, state);
        solver_recall(solver);
    }
    solver_store(solver, solver->states);
    return solver->states;
}

#include "systems/mechanism/dynamics.h"

#include "systems/mechanism/rows.h"
#include "systems/mechanism/signals.h"

#include <string.h>

static const double FRICTION_ERROR = 1e-12; /* of the largest force */
static const double CONFLICT_FORCE = 1e4;   /* times the largest force */

static const double NEGLIGIBLE_STRESS = 1e-3; /* of the conflict */

enum { NEWTON_LIMIT = 16, FRICTION_LIMIT = 100 };

static double dot(const double *a, const double *b, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++) sum += a[i] * b[i];
    return sum;
}

/* Projection */

static void add_change(const Solver *solver, double *x) {
    for (size_t i = 0; i < solver->mechanism->free; i++) x[i] += solver->change[i];
}

/* Newton's method, which keeps an earlier factorisation for as long as that converges quickly. */
double project_positions(Solver *solver) {
    const Mechanism *mechanism = solver->mechanism;
    double worst = rows_evaluate(solver), moved = 0;
    for (int i = 0; i < NEWTON_LIMIT && worst > ROUNDING_FIT * mechanism->size; i++) {
        if (!solver->nearly_factored) solver_factor(solver, NULL);
        for (size_t k = 0; k < solver->active_count; k++)
            solver->targets[solver->active[k]] = -solver->values[solver->active[k]].value;
        solver_solve(solver, NULL, NULL);
        add_change(solver, solver->q);
        moved += largest_size(solver->change, mechanism->free);
        solver->factored = solver->elastic_factored = false;
        const double before = worst;
        worst = rows_evaluate(solver);
        if (worst > before / 100) solver->nearly_factored = false;
        if (worst > before / 2 && worst <= LOOSEST_FIT * mechanism->size) break;
    }
    return worst <= LOOSEST_FIT * mechanism->size ? moved : NAN;
}

void project_velocities(Solver *solver) {
    double worst = 0;
    for (size_t i = 0; i < solver->active_count; i++) {
        const size_t index = solver->active[i];
        solver->targets[index] = -row_speed(solver, index);
        if (solver->modes[index] == MODE_CLOSED)
            worst = larger(worst, fabs(solver->targets[index]));
    }
    if (worst <= ROUNDING_FIT * speed_scale(solver)) return;
    if (!solver->factored) solver_factor(solver, NULL);
    solver_solve(solver, NULL, NULL);
    add_change(solver, solver->v);
    rows_evaluate(solver);
    /* The correction is an impulse in the rows, which does work if a motor or a path moves them. */
    const Mechanism *mechanism = solver->mechanism;
    if (!mechanism->driven.count && !mechanism->spec->motors.count) return;
    memset(solver->spare, 0, mechanism->coordinates * sizeof *solver->spare);
    add_mass_product(mechanism, solver->change, 1, solver->spare);
    solver->work += dot(solver->v, solver->spare, mechanism->coordinates);
}

/* Friction */

static double signed_limit(const Solver *solver, size_t index, bool impulsive) {
    const MechanismRow *row = &solver->mechanism->rows[index];
    return row->coefficient *
           (solver->forces[row->normal] + (impulsive ? solver->preloads[row->normal] : 0));
}

static double side_pressed(const Solver *solver, size_t index) {
    const MechanismRow *rows = solver->mechanism->rows;
    const size_t normal = rows[index].normal;
    return rows[normal].law == LAW_HOLDS && solver->forces[normal] < 0 ? -1 : 1;
}

double friction_limit(const Solver *solver, size_t index, bool impulsive) {
    return side_pressed(solver, index) * signed_limit(solver, index, impulsive);
}

static void add_scaled(double *to, const double *from, double scale, size_t count) {
    for (size_t i = 0; i < count; i++) to[i] += scale * from[i];
}

/* Sliding friction changes the normal forces that it depends on, and plain iteration diverges
 * where that effect is strong. Anderson's method learns it from the trials so far.
 *
 * A trial is `count` residuals and then the `count` forces that Coulomb's law asked for. The
 * history holds the last trial, then differences between trials, with orthonormal residuals. This
 * adds a trial, and turns it into the forces to try next. */
static void extrapolate(double *history, double *trial, size_t count, size_t number) {
    const size_t size = 2 * count, known = number ? (number - 1) % (FRICTION_HISTORY - 1) : 0;
    double *differences = history + size, *newest = differences + known * size;
    for (size_t i = 0; i < size; i++) {
        newest[i] = number ? trial[i] - history[i] : 0;
        history[i] = trial[i];
    }
    const double whole = dot(newest, newest, count);
    for (const double *old = differences; old < newest; old += size)
        add_scaled(newest, old, -dot(newest, old, count), size);
    const double fresh = dot(newest, newest, count);
    const double scale = fresh > 1e-16 * whole ? 1 / sqrt(fresh) : 0;
    for (size_t i = 0; i < size; i++) newest[i] *= scale;
    for (const double *old = differences; old <= newest; old += size)
        add_scaled(trial, old, -dot(trial, old, count), size);
}

/* Solves with the sliding rows' present forces as loads. */
static void solve_with_friction(Solver *solver) {
    memcpy(solver->change, solver->load, solver->mechanism->coordinates * sizeof *solver->load);
    for (size_t i = 0; i < solver->sliding_count; i++)
        row_push(solver, solver->sliding[i], solver->forces[solver->sliding[i]], solver->change);
    solver_solve(solver, solver->change, solver->forces);
    if (solver->pivots.dropped) solver_share(solver, solver->forces);
}

/* Fills a trial as `extrapolate` takes it, and returns whether its residuals are small enough. A
 * guide can press from either side, and is held to the one that `sides` gives: +1 or -1. */
static bool try_friction(const Solver *solver, bool impulsive, const double *sides, double error,
                         double *trial) {
    const size_t count = solver->sliding_count;
    for (size_t i = 0; i < count; i++) {
        const size_t index = solver->sliding[i];
        const double limit = sides[i] * signed_limit(solver, index, impulsive);
        trial[count + i] = solver->modes[index] == MODE_SLIDES_FORWARD ? -limit : limit;
        trial[i] = trial[count + i] - solver->forces[index];
    }
    return largest_size(trial, count) <=
           error * (largest_size(trial + count, count) + solver->force_scale);
}

/* While each guide keeps to one side the problem is linear. If one has changed sides by the time
 * that it is solved, it is solved again. */
static bool balance_with_friction(Solver *solver, bool impulsive) {
    const size_t count = solver->sliding_count;
    double *trial = solver->history + 2 * count * FRICTION_HISTORY, *sides = trial + 2 * count;
    solve_with_friction(solver);
    for (size_t total = 0, number = 0; total < FRICTION_LIMIT; total++) {
        for (size_t i = 0; number == 0 && i < count; i++)
            sides[i] = side_pressed(solver, solver->sliding[i]);
        /* Shared forces and nearly singular ones are noisy, so the tolerance eases. */
        const double error = FRICTION_ERROR * (total < FRICTION_HISTORY ? 1 : 1e4);
        if (try_friction(solver, impulsive, sides, error, trial)) {
            if (number == 0) return true;
            number = 0;
            continue;
        }
        extrapolate(solver->history, trial, count, number++);
        for (size_t i = 0; i < count; i++) solver->forces[solver->sliding[i]] = trial[count + i];
        solve_with_friction(solver);
    }
    return false;
}

bool balance(Solver *solver, bool impulsive) {
    const bool has_base = impulsive || solver->mechanism->driven.count;
    if (!solver->factored) solver_factor(solver, NULL);
    for (size_t i = 0; i < solver->active_count; i++) {
        const size_t index = solver->active[i];
        const RowValue *value = &solver->values[index];
        solver->targets[index] = impulsive ? -value->rate : -value->bias;
        if (has_base) solver->targets[index] -= row_dot(solver, index, solver->base);
    }
    if (solver->sliding_count) return balance_with_friction(solver, impulsive);
    solver_solve(solver, solver->load, solver->forces);
    return true;
}

/* Fills `stress` with a force in each dropped row that equals its shortfall, and returns the
 * largest. */
static double find_shortfalls(const Solver *solver, double tolerance, double *stress) {
    double most = 0;
    for (size_t i = 0; i < solver->active_count; i++) {
        const size_t index = solver->active[i];
        const bool dropped = solver->modes[index] == MODE_CLOSED &&
                             solver->matrix.inverses[solver->row_places[index]] == 0;
        const double miss =
            dropped ? solver->targets[index] - row_dot(solver, index, solver->change) : 0;
        stress[index] = fabs(miss) > tolerance ? miss : 0;
        most = larger(most, fabs(stress[index]));
    }
    return most;
}

/* Adds to `stress` the forces in the other rows that cancel it. */
static void cancel_stress(Solver *solver, double *stress) {
    const size_t bytes = solver->mechanism->coordinates * sizeof *solver->change;
    memcpy(solver->saved, solver->change, bytes);
    memset(solver->change, 0, bytes);
    for (size_t i = 0; i < solver->active_count; i++) {
        row_push(solver, solver->active[i], stress[solver->active[i]], solver->change);
        solver->targets[solver->active[i]] = 0;
    }
    solver_solve(solver, solver->change, solver->targets);
    for (size_t i = 0; i < solver->active_count; i++)
        stress[solver->active[i]] += solver->targets[solver->active[i]];
    memcpy(solver->change, solver->saved, bytes);
}

double distribute_forces(Solver *solver, double tolerance) {
    if (!solver->pivots.dropped) return 0;
    const Mechanism *mechanism = solver->mechanism;
    solver_share(solver, solver->forces);
    double *stress = solver->stress;
    const double conflict =
        mechanism->guarded.count ? find_shortfalls(solver, tolerance, stress) : 0;
    if (conflict == 0) return 0;
    cancel_stress(solver, stress);
    double in_contacts = 0, largest_force = solver->force_scale;
    for (size_t i = 0; i < solver->active_count; i++) {
        const size_t index = solver->active[i];
        if (fabs(stress[index]) < NEGLIGIBLE_STRESS * conflict) stress[index] = 0;
        if (mechanism->rows[index].law != LAW_HOLDS) in_contacts += fabs(stress[index]);
        largest_force = larger(largest_force, fabs(solver->forces[index]));
    }
    if (in_contacts == 0) return 0; /* rods alone, passing through a singular position */
    for (size_t i = 0; i < solver->active_count; i++)
        solver->forces[solver->active[i]] +=
            CONFLICT_FORCE * largest_force / conflict * stress[solver->active[i]];
    return conflict;
}

/* Applied forces */

typedef struct SpringPiece {
    size_t from, to; /* slots */
    Vec2 direction;
    double extension, rate;
} SpringPiece;

static SpringPiece spring_piece(const Solver *solver, const Member *spring, size_t piece) {
    const size_t from = slot_of(solver->mechanism, spring, piece);
    const size_t to = slot_of(solver->mechanism, spring, piece + 1);
    const Vec2 span = vec_sub(vec_at(solver->q, to), vec_at(solver->q, from));
    const double length = vec_length(span);
    const Vec2 direction = vec_scale(span, length > 0 ? 1 / length : 0);
    return (SpringPiece){
        from, to, direction, length - spring->length / (double)(spring->point_count - 1),
        vec_dot(direction, vec_sub(vec_at(solver->v, to), vec_at(solver->v, from)))};
}

double spring_tension(const Solver *solver, const Member *spring, size_t piece) {
    const SpringPiece now = spring_piece(solver, spring, piece);
    return spring->stiffness * now.extension + spring->damping * now.rate;
}

static void apply_spring(Solver *solver, const Member *spring) {
    for (size_t i = 0; i + 1 < spring->point_count; i++) {
        const SpringPiece now = spring_piece(solver, spring, i);
        const double tension = spring->stiffness * now.extension + spring->damping * now.rate;
        vec_accumulate(solver->applied, now.from, vec_scale(now.direction, tension));
        vec_accumulate(solver->applied, now.to, vec_scale(now.direction, -tension));
        solver->power -= spring->damping * now.rate * now.rate;
    }
}

static void apply_point_load(Solver *solver, const MechanismPoint *point) {
    const Vec2 velocity = vec_at(solver->v, point->slot);
    const Vec2 force = vec_step(point_force(solver, point), velocity, -point->drag);
    vec_accumulate(solver->applied, point->slot, force);
    solver->power += vec_dot(force, velocity);
}

static void apply_torque(Solver *solver, const Member *motor) {
    const double force =
        load_value(solver, &motor->torque) / solver->mechanism->rows[motor->row].length;
    solver->forces[motor->row] = force;
    row_push(solver, motor->row, force, solver->applied);
    solver->power += force * row_dot(solver, motor->row, solver->v);
}

void apply_forces(Solver *solver) {
    const Mechanism *mechanism = solver->mechanism;
    const size_t n = mechanism->coordinates, *first = mechanism->first_member;
    memcpy(solver->applied, mechanism->weight, n * sizeof *solver->applied);
    solver->power = 0;
    for (size_t i = first[MEMBER_SPRING]; i < first[MEMBER_SPRING + 1]; i++)
        apply_spring(solver, &mechanism->members[i]);
    for (size_t i = 0; i < mechanism->loaded.count; i++)
        apply_point_load(solver, &mechanism->points[mechanism->loaded.items[i]]);
    for (size_t i = first[MEMBER_MOTOR]; i < first[MEMBER_MOTOR + 1]; i++)
        if (mechanism->members[i].torque.formula) apply_torque(solver, &mechanism->members[i]);

    for (size_t i = 0; i < n; i++) {
        solver->base[i] = i < mechanism->free ? 0 : solver->a[i];
        solver->load[i] = solver->applied[i];
    }
    if (mechanism->driven.count) add_mass_product(mechanism, solver->base, -1, solver->load);
}

void measure_force_scale(Solver *solver) {
    const Mechanism *mechanism = solver->mechanism;
    const double speed = speed_scale(solver);
    double sum = mechanism->total_mass * speed * speed / mechanism->size;
    for (size_t i = 0; i < mechanism->coordinates; i++) sum += fabs(solver->load[i]);
    solver->force_scale = sum == 0 ? 1 : sum;
}

double acceleration_scale(const Solver *solver) {
    const Mechanism *mechanism = solver->mechanism;
    const double speed = speed_scale(solver);
    return solver->force_scale / larger(mechanism->total_mass, mechanism->heaviest) +
           speed * speed / mechanism->size;
}

/* Motion */

/* On a fixed or driven point, what holds it; on a free one, what its guides and walls give. */
static void find_supports(Solver *solver) {
    const Mechanism *mechanism = solver->mechanism;
    double *supports = solver->supports;
    for (size_t i = 0; i < mechanism->coordinates; i++) supports[i] = -solver->applied[i];
    add_mass_product(mechanism, solver->a, 1, supports);
    for (size_t i = 0; i < solver->active_count; i++) {
        const size_t index = solver->active[i];
        if (solver->modes[index] != MODE_IMPOSED)
            row_push(solver, index, -solver->forces[index], supports);
    }
    memset(supports, 0, mechanism->free * sizeof *supports);
    for (size_t i = 0; i < solver->active_count; i++) {
        const size_t index = solver->active[i];
        const MechanismRow *row = &mechanism->rows[index];
        const bool guides = row->kind == ROW_ACROSS || row->kind == ROW_ALONG;
        if (guides && row->columns[0] < mechanism->free)
            vec_accumulate(supports, row->columns[0],
                           vec_scale(vec_at(solver->gradients, row->first), solver->forces[index]));
    }
}

bool accelerate(Solver *solver) {
    const Mechanism *mechanism = solver->mechanism;
    apply_forces(solver);
    if (!balance(solver, false)) return false;
    memcpy(solver->a, solver->change, mechanism->free * sizeof *solver->a);
    for (size_t i = 0; i < solver->sliding_count; i++)
        solver->power += solver->forces[solver->sliding[i]] * row_speed(solver, solver->sliding[i]);
    const size_t *first = mechanism->first_member;
    for (size_t i = first[MEMBER_MOTOR]; i < first[MEMBER_MOTOR + 1]; i++) {
        const size_t index = mechanism->members[i].row;
        solver->power -= solver->forces[index] * solver->values[index].rate;
    }
    if (mechanism->driven.count) find_supports(solver);
    for (size_t i = 0; i < mechanism->driven.count; i++) {
        const size_t slot = mechanism->points[mechanism->driven.items[i]].slot;
        solver->power += vec_dot(vec_at(solver->supports, slot), vec_at(solver->v, slot));
    }
    return true;
}

void finish_forces(Solver *solver) {
    measure_force_scale(solver);
    if (solver->pivots.dropped)
        distribute_forces(solver, LEAST_CONFLICT * acceleration_scale(solver));
    find_supports(solver);
}

Energy solver_energy(const Solver *solver) {
    const Mechanism *mechanism = solver->mechanism;
    Energy energy = {.potential = 0 - dot(mechanism->weight, solver->q, mechanism->coordinates),
                     .work = solver->work};
    for (size_t i = 0; i < mechanism->mass_count; i++) {
        const MassEntry *mass = &mechanism->masses[i];
        energy.kinetic += (mass->row == mass->column ? 0.5 : 1) * mass->value *
                          solver->v[mass->row] * solver->v[mass->column];
    }
    const size_t *first = mechanism->first_member;
    for (size_t i = first[MEMBER_SPRING]; i < first[MEMBER_SPRING + 1]; i++) {
        const Member *spring = &mechanism->members[i];
        for (size_t k = 0; k + 1 < spring->point_count; k++) {
            const double extension = spring_piece(solver, spring, k).extension;
            energy.potential += spring->stiffness / 2 * extension * extension;
        }
    }
    return energy;
}

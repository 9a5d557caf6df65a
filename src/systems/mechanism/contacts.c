/* Impulses, and then forces, are complementarity problems: a closed contact must push, an open one
 * must not sink in, a stuck one must stay within its limit of friction, and a sliding one must go
 * the way that it is said to. Each is solved by changing one wrong mode at a time. */
#include "systems/mechanism/contacts.h"

#include "base/hash.h"
#include "systems/mechanism/dynamics.h"
#include "systems/mechanism/faults.h"
#include "systems/mechanism/rows.h"

#include <string.h>

/* How wrong a mode is when its guard fires, as shares of the size, a speed and a force. */
static const double GUARD_DEPTH = 1e-12, GUARD_SPEED = 1e-10, GUARD_FORCE = 1e-8;
/* Modes are chosen to this share of that, so that every guard starts below zero. */
static const double STRICTER = 0.1;
static const double STILL = 4;   /* times GUARD_SPEED: a contact this slow is at rest */
static const double DEEP = 1e-4; /* of the size: a point this far into a wall came from behind */

static const double JAM = 1e-3; /* of a typical motion: a conflict that no mode can remove */

enum { ORDERLY_CHANGES = 20, TURNS_FOR_EACH_CONTACT = 50 };

static const MechanismRow *row_at(const Solver *solver, size_t index) {
    return &solver->mechanism->rows[index];
}

/* Guards */

static double contact_guard(const Solver *solver, size_t index, double speed) {
    const RowValue *now = &solver->values[index];
    const double size = solver->mechanism->size;
    const double past_end = row_at(solver, index)->on_wall ? now->beyond / size - GAP_OF_TOUCH : -1;
    if (solver->modes[index] == MODE_CLOSED)
        return fmax(-solver->forces[index] / solver->force_scale - GUARD_FORCE, past_end);
    if (solver->modes[index] == MODE_BEHIND || past_end > -GAP_OF_TOUCH / 2) return -1;
    const double depth = -now->value / size - GUARD_DEPTH;
    if (depth < -GAP_OF_TOUCH) return depth;
    return fmin(depth, -row_speed(solver, index) / speed - GUARD_SPEED);
}

static double friction_guard(Solver *solver, size_t index, double speed) {
    const RowMode mode = solver->modes[index];
    if (mode == MODE_OPEN) return -1;
    if (mode == MODE_CLOSED) {
        const double excess = fabs(solver->forces[index]) - friction_limit(solver, index, false);
        return excess / solver->force_scale - GUARD_FORCE;
    }
    row_evaluate(solver, index);
    const double forward = row_speed(solver, index) / speed;
    return (mode == MODE_SLIDES_FORWARD ? -forward : forward) - GUARD_SPEED;
}

static double row_guard(Solver *solver, size_t index, double speed) {
    if (row_at(solver, index)->law == LAW_RUBS) return friction_guard(solver, index, speed);
    row_evaluate(solver, index);
    return contact_guard(solver, index, speed);
}

double guard_value(Solver *solver, size_t guard) {
    return row_guard(solver, solver->mechanism->guarded.items[guard], speed_scale(solver));
}

void find_guards(Solver *solver, double *out) {
    const IndexList guarded = solver->mechanism->guarded;
    const double speed = speed_scale(solver);
    for (size_t i = 0; i < guarded.count; i++) out[i] = row_guard(solver, guarded.items[i], speed);
}

static RowMode side_of_wall(const Solver *solver, size_t index) {
    const RowValue *now = &solver->values[index];
    const double touch = GAP_OF_TOUCH * solver->mechanism->size;
    if (now->height < -10 * touch && now->beyond > touch) return MODE_BEHIND;
    return now->value > -10 * touch ? MODE_OPEN : solver->modes[index];
}

void track_wall_sides(Solver *solver, double *state) {
    const Mechanism *mechanism = solver->mechanism;
    for (size_t i = 0; i < mechanism->guarded.count; i++) {
        const size_t index = mechanism->guarded.items[i];
        const MechanismRow *row = row_at(solver, index);
        if (!row->on_wall || row->law != LAW_PUSHES || solver->modes[index] == MODE_CLOSED)
            continue;
        row_evaluate(solver, index);
        state[mechanism->layout.modes + index] = side_of_wall(solver, index);
    }
}

/* Choosing modes */

/* Marks the contacts that touch, and the friction that goes with them, and opens all others. */
static void find_touching(Solver *solver) {
    const Mechanism *mechanism = solver->mechanism;
    const double size = mechanism->size;
    for (size_t i = 0; i < mechanism->row_count; i++) {
        const MechanismRow *row = row_at(solver, i);
        const RowValue *now = &solver->values[i];
        RowMode *mode = &solver->modes[i];
        row_evaluate(solver, i);
        bool touches = row->law == LAW_HOLDS;
        if (row->law == LAW_RUBS) touches = solver->touching[row->normal];
        if (row->law == LAW_PUSHES)
            touches = *mode == MODE_CLOSED || now->value <= GAP_OF_TOUCH * size;
        if (row->law == LAW_PUSHES && row->on_wall) {
            if (*mode != MODE_CLOSED)
                *mode = now->value < -DEEP * size ? MODE_BEHIND : side_of_wall(solver, i);
            touches &= *mode != MODE_BEHIND && now->beyond <= GAP_OF_TOUCH / 2 * size;
        }
        solver->touching[i] = touches;
        if (!touches && *mode >= MODE_CLOSED && *mode != MODE_IMPOSED) *mode = MODE_OPEN;
    }
}

typedef struct ModeProblem {
    bool impulsive;
    double motion_scale; /* a typical speed or acceleration */
    double motion_tolerance, force_tolerance;
} ModeProblem;

/* A row's speed or acceleration in the last solution. */
static double solved_motion(const Solver *solver, size_t index, bool impulsive) {
    const RowValue *now = &solver->values[index];
    return (impulsive ? now->rate : now->bias) + row_dot(solver, index, solver->base) +
           row_dot(solver, index, solver->change);
}

/* The mode that a row should have instead, or its own if the last solution bears that out. */
static RowMode better_mode(const Solver *solver, const ModeProblem *problem, size_t index) {
    const RowMode mode = solver->modes[index];
    const double force = solver->forces[index];
    const bool rubs = row_at(solver, index)->law == LAW_RUBS;
    if (mode == MODE_CLOSED && !rubs) return force < -problem->force_tolerance ? MODE_OPEN : mode;
    if (mode == MODE_CLOSED) {
        const double limit = friction_limit(solver, index, problem->impulsive);
        if (fabs(force) - limit <= problem->force_tolerance) return mode;
        return force < 0 ? MODE_SLIDES_FORWARD : MODE_SLIDES_BACK;
    }
    const double motion = solved_motion(solver, index, problem->impulsive);
    const double wrong = mode == MODE_SLIDES_BACK ? motion : -motion;
    return wrong > problem->motion_tolerance ? MODE_CLOSED : mode;
}

static Hash shuffled(size_t scramble, size_t index) {
    return hash_number(hash_number(0, scramble), index);
}

/* The next row to change: the first contact that is wrong, or else the first friction. With
 * friction that rule can go round in circles, so after a while the choice is scrambled. */
static size_t choose_change(const Solver *solver, const ModeProblem *problem, size_t scramble) {
    const IndexList guarded = solver->mechanism->guarded;
    size_t chosen = NO_INDEX;
    Hash least = 0;
    for (size_t i = 0; i < guarded.count; i++) {
        const size_t index = guarded.items[i];
        if (!solver->undecided[index]) continue;
        if (better_mode(solver, problem, index) == solver->modes[index]) continue;
        const Hash rank =
            scramble ? shuffled(scramble, index) : row_at(solver, index)->law == LAW_RUBS;
        if (chosen == NO_INDEX || rank < least) chosen = index, least = rank;
    }
    return chosen;
}

/* With friction, the solution may lie beyond a row that does not look wrong. This gives any of the
 * undecided rows another mode. */
static void change_any(Solver *solver, size_t scramble) {
    const IndexList guarded = solver->mechanism->guarded;
    size_t chosen = NO_INDEX;
    for (size_t i = 0; i < guarded.count; i++) {
        const size_t index = guarded.items[i];
        if (solver->undecided[index] &&
            (chosen == NO_INDEX || shuffled(scramble, index) < shuffled(scramble, chosen)))
            chosen = index;
    }
    if (chosen == NO_INDEX) return;
    RowMode *mode = &solver->modes[chosen];
    if (row_at(solver, chosen)->law == LAW_RUBS)
        *mode = (RowMode)(MODE_CLOSED + (*mode - MODE_CLOSED + 1 + shuffled(scramble, 0) % 2) % 3);
    else
        *mode = *mode == MODE_CLOSED ? MODE_OPEN : MODE_CLOSED;
}

/* Settles the modes of the `undecided` rows, given the `base` and the `load`. */
static bool choose_modes(Solver *solver, const ModeProblem *problem, ModelFault *fault) {
    const IndexList guarded = solver->mechanism->guarded;
    size_t undecided = 0;
    for (size_t i = 0; i < guarded.count; i++) undecided += solver->undecided[guarded.items[i]];
    const size_t orderly = ORDERLY_CHANGES + 2 * undecided;
    for (size_t changes = 0; changes < (undecided ? 20 * orderly : 1); changes++) {
        if (!solver_arrange(solver)) return explain_crowding(solver, fault);
        for (size_t i = 0; i < solver->sliding_count; i++) solver->forces[solver->sliding[i]] = 0;
        size_t wrong = NO_INDEX;
        if (balance(solver, problem->impulsive)) {
            const double conflict = distribute_forces(solver, problem->motion_tolerance);
            wrong = choose_change(solver, problem, changes < orderly ? 0 : changes);
            if (wrong == NO_INDEX)
                return conflict < JAM * problem->motion_scale || explain_jam(solver, fault);
        }
        if (wrong == NO_INDEX || (changes >= orderly && changes % (undecided + 1) == 0))
            change_any(solver, changes);
        else
            solver->modes[wrong] = better_mode(solver, problem, wrong);
    }
    return explain_friction(solver, fault);
}

static RowMode friction_mode(double speed, double still) {
    return fabs(speed) <= still ? MODE_CLOSED : speed > 0 ? MODE_SLIDES_FORWARD : MODE_SLIDES_BACK;
}

/* Impacts */

/* The contact to strike next: the fastest wall, stop or string, or else the first pair of balls. */
static size_t next_impact(const Solver *solver, double least_speed) {
    const IndexList guarded = solver->mechanism->guarded;
    size_t fastest = NO_INDEX, pair = NO_INDEX;
    double most = 0;
    for (size_t i = 0; i < guarded.count; i++) {
        const size_t index = guarded.items[i];
        const MechanismRow *row = row_at(solver, index);
        if (row->law != LAW_PUSHES || !solver->touching[index]) continue;
        const double approach = -row_speed(solver, index);
        if (approach <= least_speed) continue;
        if (row->partner && pair == NO_INDEX) pair = index;
        if (!row->partner && approach > most) fastest = index, most = approach;
    }
    return fastest != NO_INDEX ? fastest : pair;
}

/* Every wall, stop and string that touches takes part. Of the pairs of balls only the one that is
 * struck does, so that an impact passes along a row of them, unless they stick together. */
static void enlist(Solver *solver, size_t struck, bool all_pairs, double still) {
    const IndexList guarded = solver->mechanism->guarded;
    for (size_t i = 0; i < guarded.count; i++) {
        const size_t index = guarded.items[i];
        const MechanismRow *row = row_at(solver, index);
        solver->undecided[index] =
            solver->touching[index] && (!row->partner || all_pairs || index == struck);
        if (!solver->touching[index]) continue;
        const double speed = row_speed(solver, index);
        if (row->law == LAW_RUBS)
            solver->modes[index] = friction_mode(speed, still);
        else
            solver->modes[index] =
                solver->undecided[index] && speed <= still ? MODE_CLOSED : MODE_OPEN;
    }
}

/* Applies the `preloads`, and whatever more keeps the contacts from sinking in. */
static bool apply_impulses(Solver *solver, const ModeProblem *problem, ModelFault *fault) {
    const Mechanism *mechanism = solver->mechanism;
    for (size_t i = 0; i < mechanism->coordinates; i++) {
        solver->base[i] = solver->v[i];
        solver->load[i] = 0;
    }
    for (size_t i = 0; i < mechanism->row_count; i++)
        if (solver->preloads[i] > 0) row_push(solver, i, solver->preloads[i], solver->load);
    if (!choose_modes(solver, problem, fault)) return false;
    for (size_t i = 0; i < mechanism->free; i++) solver->v[i] += solver->change[i];
    return true;
}

/* Poisson's law: the contacts are first brought to rest, and then give back a share of the impulse
 * that this took. Friction acts throughout. */
static bool apply_impacts(Solver *solver, ModelFault *fault) {
    const Mechanism *mechanism = solver->mechanism;
    const size_t elastic_turns = TURNS_FOR_EACH_CONTACT * (mechanism->point_count + 1);
    for (size_t turn = 0; turn < 2 * elastic_turns; turn++) {
        const double speed = speed_scale(solver), slow = GUARD_SPEED * speed;
        const size_t struck = next_impact(solver, slow / 2);
        if (struck == NO_INDEX) return true;
        double restitution = row_at(solver, struck)->coefficient;
        if (turn >= elastic_turns || -row_speed(solver, struck) * restitution <= STILL * slow)
            restitution = 0;
        const ModeProblem problem = {true, speed, STRICTER * slow,
                                     STRICTER * slow * mechanism->heaviest};
        solver->force_scale = speed * mechanism->heaviest;
        memset(solver->preloads, 0, mechanism->row_count * sizeof *solver->preloads);
        enlist(solver, struck, row_at(solver, struck)->partner && restitution == 0, STILL * slow);
        if (!apply_impulses(solver, &problem, fault)) return false;
        if (restitution == 0) continue;
        for (size_t i = 0; i < mechanism->row_count; i++)
            if (row_at(solver, i)->law == LAW_PUSHES)
                solver->preloads[i] = restitution * fmax(solver->forces[i], 0);
        if (!apply_impulses(solver, &problem, fault)) return false;
    }
    return explain_jam(solver, fault);
}

/* Lasting contact */

/* Closes every contact that touches and is at rest, and makes every friction slide the way that it
 * moves. Those that are closed become `undecided`. Returns whether that is news. */
static bool close_resting(Solver *solver) {
    const IndexList guarded = solver->mechanism->guarded;
    const double still = STILL * GUARD_SPEED * speed_scale(solver);
    bool changed = false;
    for (size_t i = 0; i < guarded.count; i++) {
        const size_t index = guarded.items[i];
        const MechanismRow *row = row_at(solver, index);
        if (!solver->touching[index]) continue;
        const double speed = solver->undecided[index] ? 0 : row_speed(solver, index);
        RowMode mode = speed <= still ? MODE_CLOSED : MODE_OPEN;
        if (row->law == LAW_RUBS)
            mode =
                solver->modes[row->normal] == MODE_CLOSED ? friction_mode(speed, still) : MODE_OPEN;
        changed |= mode != solver->modes[index];
        solver->modes[index] = mode;
        solver->undecided[index] = mode == MODE_CLOSED;
    }
    return changed;
}

/* Friction holds no position, and would only hinder the closing of a gap. */
static void open_friction(Solver *solver) {
    for (size_t i = 0; i < solver->mechanism->row_count; i++)
        if (row_at(solver, i)->law == LAW_RUBS) solver->modes[i] = MODE_OPEN;
}

/* Brings the `undecided` contacts exactly to rest, with any that this in turn would push in. */
static bool bring_to_rest(Solver *solver, ModelFault *fault) {
    close_resting(solver);
    size_t passes = 0;
    do {
        open_friction(solver);
        if (!solver_arrange(solver)) return explain_crowding(solver, fault);
        if (isnan(project_positions(solver))) return explain_jam(solver, fault);
        close_resting(solver);
        if (!solver_arrange(solver)) return explain_crowding(solver, fault);
        rows_evaluate(solver);
        project_velocities(solver);
    } while (passes++ < solver->mechanism->guarded.count && close_resting(solver));
    return true;
}

/* A hop that would be over within a step is none, or bounces and rocking would never end. */
static bool end_brief_hops(Solver *solver) {
    const IndexList guarded = solver->mechanism->guarded;
    bool any = false;
    for (size_t i = 0; i < guarded.count; i++) {
        const size_t index = guarded.items[i];
        if (row_at(solver, index)->law != LAW_PUSHES || !solver->touching[index] ||
            solver->undecided[index])
            continue;
        const double closing = -solved_motion(solver, index, false);
        solver->undecided[index] = row_speed(solver, index) <= closing * solver->mechanism->dt / 2;
        any |= solver->undecided[index];
    }
    return any;
}

/* Painleve's paradox: where friction wedges a sliding contact, no finite force keeps it from
 * sinking in. It is then stopped dead, as by an impact. This stops the one that slides most slowly.
 */
static bool stop_wedged(Solver *solver) {
    const IndexList guarded = solver->mechanism->guarded;
    size_t slowest = NO_INDEX;
    for (size_t i = 0; i < guarded.count; i++) {
        const size_t index = guarded.items[i];
        if (!is_sliding(solver->modes[index]) || solver->undecided[index]) continue;
        if (slowest == NO_INDEX ||
            fabs(row_speed(solver, index)) < fabs(row_speed(solver, slowest)))
            slowest = index;
    }
    if (slowest != NO_INDEX) solver->undecided[slowest] = true;
    return slowest != NO_INDEX;
}

static bool choose_lasting_modes(Solver *solver, ModelFault *fault) {
    const Mechanism *mechanism = solver->mechanism;
    memset(solver->undecided, 0, mechanism->row_count * sizeof *solver->undecided);
    for (bool again = true; again;) {
        if (!bring_to_rest(solver, fault)) return false;
        apply_forces(solver);
        measure_force_scale(solver);
        if (!isfinite(solver->force_scale)) return explain_undefined(solver, fault);
        const double acceleration = acceleration_scale(solver);
        const ModeProblem problem = {false, acceleration, LEAST_CONFLICT * acceleration,
                                     STRICTER * GUARD_FORCE * solver->force_scale};
        const bool chosen = choose_modes(solver, &problem, fault);
        again = chosen ? end_brief_hops(solver) : stop_wedged(solver);
        if (!chosen && !again) return false;
    }
    for (size_t i = 0; i < mechanism->row_count; i++) {
        const MechanismRow *row = row_at(solver, i);
        if (row->law == LAW_RUBS && solver->modes[row->normal] != MODE_CLOSED)
            solver->modes[i] = MODE_OPEN;
    }
    return solver_arrange(solver);
}

bool resolve_contacts(Solver *solver, ModelFault *fault) {
    const Energy before = solver_energy(solver);
    find_touching(solver);
    if (!apply_impacts(solver, fault) || !choose_lasting_modes(solver, fault)) return false;
    if (!accelerate(solver)) return explain_friction(solver, fault);
    if (solver->pivots.least_positive <= LEAST_INERTIA * solver->mechanism->heaviest)
        return explain_massless(solver, fault);
    finish_forces(solver);
    const Energy after = solver_energy(solver);
    solver->work =
        before.work + (after.kinetic - before.kinetic) + (after.potential - before.potential);
    return true;
}

#include "systems/mechanism/faults.h"

#include "base/format.h"
#include "systems/mechanism/rows.h"
#include "systems/mechanism/signals.h"

static const double SMALL_PIVOT = 1e-4;
static const double AT_PULLEY = 1e-4; /* of the size */

const char *member_kind_name(MemberKind kind) {
    static const char *const NAMES[] = {"rod",    "body", "wheel", "spring",
                                        "string", "wall", "motor"};
    return NAMES[kind];
}

const char *row_name(const MechanismRow *row, char out[ROW_NAME_SIZE]) {
    const Member *member = row->member;
    const char *point = row->point ? row->point->name : NULL;
    if (row->partner)
        format_text(out, ROW_NAME_SIZE, "the contact of \"%s\" with \"%s\"", point,
                    row->partner->name);
    else if (row->on_wall)
        format_text(out, ROW_NAME_SIZE, "the contact of \"%s\" with wall \"%s\"", point,
                    member->name);
    else if (point)
        format_text(out, ROW_NAME_SIZE, "the %sguide of \"%s\"",
                    row->law == LAW_PUSHES ? "end of the " : "", point);
    else
        format_text(out, ROW_NAME_SIZE, "%s \"%s\"", member_kind_name(member->kind), member->name);
    return out;
}

const MechanismPoint *point_with_largest(const Mechanism *mechanism, const double *x) {
    const MechanismPoint *found = NULL;
    double most = 0;
    for (size_t i = 0; i < mechanism->point_count; i++) {
        const MechanismPoint *point = &mechanism->points[i];
        if (point->role != ROLE_FREE) continue;
        const double size = vec_length(vec_at(x, point->slot));
        if (!found || size > most) found = point, most = size;
    }
    return found;
}

static const char *name_or_it(const MechanismPoint *point) { return point ? point->name : "it"; }

bool name_drive(const Solver *solver, char out[ROW_NAME_SIZE], Location *where) {
    const Mechanism *mechanism = solver->mechanism;
    double most = -1;
    for (size_t i = mechanism->first_member[MEMBER_MOTOR]; i < mechanism->member_count; i++) {
        const Member *motor = &mechanism->members[i];
        const double force = fabs(solver->forces[motor->row]);
        if (motor->torque.formula || force <= most) continue;
        row_name(&mechanism->rows[motor->row], out);
        most = force, *where = motor->where;
    }
    for (size_t i = 0; i < mechanism->driven.count; i++) {
        const MechanismPoint *point = &mechanism->points[mechanism->driven.items[i]];
        const double force = vec_length(vec_at(solver->supports, point->slot));
        if (force <= most) continue;
        format_text(out, ROW_NAME_SIZE, "the path of \"%s\"", point->name);
        most = force, *where = point->where;
    }
    return !(most < 0);
}

/* The active row of this law with the largest force, or NULL. */
static const MechanismRow *most_loaded(const Solver *solver, RowLaw law) {
    const MechanismRow *found = NULL;
    double most = 0;
    for (size_t i = 0; i < solver->active_count; i++) {
        const size_t index = solver->active[i];
        const MechanismRow *row = &solver->mechanism->rows[index];
        if (row->law == law && (!found || fabs(solver->forces[index]) > most))
            found = row, most = fabs(solver->forces[index]);
    }
    return found;
}

bool explain_jam(const Solver *solver, ModelFault *fault) {
    char drive[ROW_NAME_SIZE] = "the mechanism", obstacle[ROW_NAME_SIZE] = "its own rods";
    Location where = solver->mechanism->spec->origin.where;
    name_drive(solver, drive, &where);
    const MechanismRow *row = most_loaded(solver, LAW_PUSHES);
    if (!row) row = most_loaded(solver, LAW_RUBS);
    if (row) row_name(row, obstacle);
    fault_set(fault, where, "%s drives into a lock, against %s", drive, obstacle);
    return fault_hint(fault, "leave more room, end the clip sooner, or drive it by a torque or a "
                             "force, which can stall");
}

bool explain_friction(const Solver *solver, ModelFault *fault) {
    const MechanismRow *row = most_loaded(solver, LAW_RUBS);
    if (!row) return explain_jam(solver, fault);
    char name[ROW_NAME_SIZE];
    fault_set(fault, row->point->where,
              "friction jams %s: no rigid motion obeys Coulomb's law there", row_name(row, name));
    return fault_hint(fault, "lower its \"dry_friction\" from %g", row->coefficient);
}

bool explain_massless(Solver *solver, ModelFault *fault) {
    const Mechanism *mechanism = solver->mechanism;
    /* A push on the coordinate that lacks inertia brings out the motion that does. */
    for (size_t i = 0; i < mechanism->coordinates; i++)
        solver->load[i] =
            i < mechanism->free && solver->places[i] == solver->pivots.least_positive_row;
    for (size_t i = 0; i < solver->active_count; i++) solver->targets[solver->active[i]] = 0;
    solver_solve(solver, solver->load, NULL);
    const size_t *first = mechanism->first_member;
    for (size_t i = first[MEMBER_WHEEL]; i < first[MEMBER_WHEEL + 1]; i++) {
        const Member *wheel = &mechanism->members[i];
        if (fabs(solver->change[wheel->slot]) <
            0.999 * largest_size(solver->change, mechanism->free))
            continue;
        fault_set(fault, wheel->where, "wheel \"%s\" can turn, but has no inertia", wheel->name);
        return fault_hint(fault, "give it a \"mass\"");
    }
    const MechanismPoint *point = point_with_largest(mechanism, solver->change);
    fault_set(fault, point ? point->where : NOWHERE,
              "point \"%s\" can move without moving any mass, so nothing decides its motion",
              name_or_it(point));
    return fault_hint(
        fault,
        "give a \"mass\" to it or to a part that it carries, or hold it: with "
        "\"fixed: true\", another rod or a motor%s",
        solver->pivots.dropped ? "; if it is at a dead centre, sketch it away from there" : "");
}

bool explain_crowding(const Solver *solver, ModelFault *fault) {
    fault_set(fault, solver->mechanism->spec->origin.where,
              "so many parts touch that the equations pass the limit of %d entries",
              MECHANISM_ENTRY_LIMIT);
    return fault_hint(fault, "use fewer pieces, or fewer points with a radius");
}

static bool is_finite_jet(Jet jet) { return isfinite(jet.value + jet.first + jet.second); }

static bool report_undefined(const Origin *spec, const char *key, const char *name,
                             ModelFault *fault) {
    fault_set(fault, origin_of(spec, key), "the %s of \"%s\" has no finite value", key, name);
    fault_hint(fault, "look for a division by zero, or a root or a logarithm of a negative number");
    return true;
}

static bool find_undefined(const Solver *solver, ModelFault *fault) {
    const Mechanism *mechanism = solver->mechanism;
    for (size_t i = 0; i < mechanism->point_count; i++) {
        const MechanismPoint *point = &mechanism->points[i];
        for (size_t axis = 0; axis < 2; axis++) {
            if (point->path[axis] &&
                !is_finite_jet(formula_derivatives(point->path[axis], &solver->t)))
                return report_undefined(&point->spec->origin, "path", point->name, fault);
            if (!isfinite(load_value(solver, &point->force[axis])))
                return report_undefined(&point->spec->origin, "force", point->name, fault);
        }
    }
    for (size_t i = mechanism->first_member[MEMBER_MOTOR]; i < mechanism->member_count; i++) {
        const Member *motor = &mechanism->members[i];
        if (!is_finite_jet(motor_target(motor, solver->t)))
            return report_undefined(motor->spec, "angle", motor->name, fault);
        if (!isfinite(load_value(solver, &motor->torque)))
            return report_undefined(motor->spec, "torque", motor->name, fault);
    }
    return false;
}

bool explain_undefined(const Solver *solver, ModelFault *fault) {
    if (find_undefined(solver, fault)) return false;
    return fault_set(fault, solver->mechanism->spec->origin.where, "its forces are not finite");
}

static bool jumps(const Formula *formula, double t, double h) {
    if (!formula) return false;
    const double end = t + h;
    const Jet a = formula_derivatives(formula, &t), b = formula_derivatives(formula, &end);
    const double speed = fabs(a.first) + fabs(b.first);
    return fabs(b.first - a.first) > 10 * h * (fabs(a.second) + fabs(b.second)) + 1e-6 * speed ||
           fabs(b.value - a.value) > 10 * h * speed + 1e-9 * fabs(a.value);
}

static bool report_jump(const Origin *spec, const char *key, const char *name, ModelFault *fault) {
    fault_set(fault, origin_of(spec, key),
              "the %s of \"%s\" or its rate jumps, which would take an infinite force", key, name);
    fault_hint(fault, "round off the corner, as tanh(t) does for min(t, 1)");
    return true;
}

static bool find_jump(const Mechanism *mechanism, double t, double h, ModelFault *fault) {
    for (size_t i = 0; i < mechanism->driven.count; i++) {
        const MechanismPoint *point = &mechanism->points[mechanism->driven.items[i]];
        if (jumps(point->path[0], t, h) || jumps(point->path[1], t, h))
            return report_jump(&point->spec->origin, "path", point->name, fault);
    }
    for (size_t i = mechanism->first_member[MEMBER_MOTOR]; i < mechanism->member_count; i++) {
        const Member *motor = &mechanism->members[i];
        if (jumps(motor->angle, t, h)) return report_jump(motor->spec, "angle", motor->name, fault);
    }
    return false;
}

static bool find_pulley_strike(const Solver *solver, ModelFault *fault) {
    const Mechanism *mechanism = solver->mechanism;
    const size_t *first = mechanism->first_member;
    for (size_t i = first[MEMBER_STRING]; i < first[MEMBER_STRING + 1]; i++) {
        const Member *string = &mechanism->members[i];
        for (size_t k = 1; solver->modes[string->row] == MODE_CLOSED && k < string->point_count;
             k++) {
            const MechanismPoint *a = &mechanism->points[string->points[k - 1]];
            const MechanismPoint *b = &mechanism->points[string->points[k]];
            const Vec2 span = vec_sub(vec_at(solver->q, a->slot), vec_at(solver->q, b->slot));
            if (vec_length(span) > AT_PULLEY * mechanism->size) continue;
            fault_set(fault, string->where, "string \"%s\" has pulled \"%s\" and \"%s\" together",
                      string->name, a->name, b->name);
            fault_hint(fault, "end the clip sooner, or stop it first, with a wall or a \"radius\" "
                              "on both points");
            return true;
        }
    }
    return false;
}

bool explain_step(Solver *solver, StepTrouble trouble, double t, double h, ModelFault *fault) {
    const Mechanism *mechanism = solver->mechanism;
    const bool is_finite = isfinite(largest_size(solver->q, mechanism->free));
    if (is_finite && find_undefined(solver, fault)) return false;
    /* The last state, carried on in a straight line, is finite whatever went wrong. */
    solver_recall(solver);
    solver_place(solver, t + h, solver->last);
    for (size_t i = 0; i < mechanism->free; i++) {
        solver->q[i] += 2 * h * solver->v[i];
        solver->v[i] += 2 * h * solver->a[i];
    }
    if (find_undefined(solver, fault) || find_jump(mechanism, t, h, fault)) return false;
    solver_place(solver, t, solver->last);
    if (find_pulley_strike(solver, fault)) return false;
    if (trouble == TROUBLE_FRICTION) return explain_friction(solver, fault);

    rows_evaluate(solver);
    solver_factor(solver, NULL);
    const bool lacks_inertia = solver->pivots.least_positive < SMALL_PIVOT * mechanism->heaviest;
    const bool singular = solver->pivots.least_negative * mechanism->heaviest < SMALL_PIVOT;
    const MechanismPoint *point = point_with_largest(mechanism, solver->v);
    Location where = point ? point->where : mechanism->spec->origin.where;
    char drive[ROW_NAME_SIZE];
    if ((trouble == TROUBLE_LOCKED || singular || lacks_inertia) &&
        name_drive(solver, drive, &where)) {
        fault_set(fault, where, "%s drives into a lock: \"%s\" can follow it no farther", drive,
                  name_or_it(point));
        return fault_hint(fault, "change the lengths so that it can go all the way, drive it back "
                                 "and forth, or use a torque or a force, which can stall");
    }
    if (lacks_inertia) return explain_massless(solver, fault);
    if (solver->sliding_count && !singular) return explain_friction(solver, fault);
    if (singular) {
        fault_set(fault, where, "\"%s\" has reached a dead centre that no finite force can pass",
                  name_or_it(point));
        return fault_hint(fault,
                          "change a length a little, or make one of its rods a stiff spring");
    }
    fault_set(fault, where, "\"%s\" moves too quickly to follow, even in steps of %.2g s",
              name_or_it(point), h);
    return fault_hint(fault, "try a smaller \"dt\", a softer spring or a larger mass");
}

#include "systems/mechanism/signals.h"

#include "base/maths.h"
#include "systems/mechanism/dynamics.h"

/* The coordinates, or one of their first two derivatives. */
static const double *derivative_of(const Solver *solver, const double *found, unsigned order) {
    return order == 0   ? solver->q
           : order == 1 ? solver->v
                        : found + solver->mechanism->layout.accelerations;
}

static double angle_of(const Solver *solver, const double *found, size_t index, unsigned order) {
    const Mechanism *mechanism = solver->mechanism;
    const Member *member = &mechanism->members[index];
    const double *x = derivative_of(solver, found, order);
    if (member->kind == MEMBER_WHEEL) return x[member->slot] / member->length;
    const Vec2 span = member_span(mechanism, member, solver->q);
    if (order == 0) {
        const double angle = maths_atan2(span.x, -span.y);
        const double near = found[mechanism->layout.quarters + index] * (PI / 2);
        return angle + 2 * PI * round((near - angle) / (2 * PI));
    }
    const Vec2 rate = member_span(mechanism, member, solver->v);
    const double square = vec_dot(span, span), omega = vec_cross(span, rate) / square;
    if (order == 1) return omega;
    return (vec_cross(span, member_span(mechanism, member, x)) - 2 * omega * vec_dot(span, rate)) /
           square;
}

static double length_of(const Solver *solver, const double *found, const Member *member,
                        unsigned order) {
    const double *x = derivative_of(solver, found, order);
    double sum = 0;
    for (size_t i = 0; i < far_end(member); i++) {
        const size_t from = slot_of(solver->mechanism, member, i),
                     to = slot_of(solver->mechanism, member, i + 1);
        const Vec2 span = vec_sub(vec_at(solver->q, to), vec_at(solver->q, from));
        const double length = vec_length(span);
        if (length == 0) continue;
        const double across =
            vec_cross(span, vec_sub(vec_at(solver->v, to), vec_at(solver->v, from))) / length;
        sum +=
            order == 0 ? length : vec_dot(span, vec_sub(vec_at(x, to), vec_at(x, from))) / length;
        if (order == 2) sum += across * across / length;
    }
    return sum;
}

double piece_tension(const Solver *solver, const double *found, const Member *member,
                     size_t piece) {
    if (member->kind == MEMBER_SPRING) return spring_tension(solver, member, piece);
    return found[solver->mechanism->layout.forces + member->row + piece];
}

static double mean_tension(const Solver *solver, const double *found, const Member *member) {
    const size_t pieces = member->kind == MEMBER_STRING ? 1 : far_end(member);
    double sum = 0;
    for (size_t i = 0; i < pieces; i++) sum += piece_tension(solver, found, member, i);
    return sum / (double)pieces;
}

static double motor_value(const Solver *solver, const double *found, SignalSource source) {
    const Mechanism *mechanism = solver->mechanism;
    const Member *members = mechanism->members, *motor = &members[source.index];
    const double torque =
        found[mechanism->layout.forces + motor->row] * mechanism->rows[motor->row].length;
    if (source.measurand == MEASURAND_TORQUE) return torque;
    const double base =
        motor->against ? angle_of(solver, found, (size_t)(motor->against - members), 1) : 0;
    return torque * (angle_of(solver, found, (size_t)(motor->turns - members), 1) - base);
}

/* M times the velocities is each coordinate's momentum. These sum it over the whole mechanism. */
static double whole_value(const Solver *solver, const double *found, SignalSource source) {
    const Mechanism *mechanism = solver->mechanism;
    const Measurand what = source.measurand;
    const bool is_centre = what == MEASURAND_CENTRE_X || what == MEASURAND_CENTRE_Y;
    double *momenta = solver->spare, sum = 0;
    for (size_t i = 0; i < mechanism->coordinates; i++) momenta[i] = 0;
    add_mass_product(mechanism, derivative_of(solver, found, source.order), 1, momenta);
    for (size_t i = 0; i < mechanism->point_count; i++) {
        const MechanismPoint *point = &mechanism->points[i];
        const Vec2 momentum = vec_at(momenta, point->slot);
        if (what != MEASURAND_ANGULAR_MOMENTUM)
            sum += what == MEASURAND_CENTRE_X || what == MEASURAND_MOMENTUM_X ? momentum.x
                                                                              : momentum.y;
        else
            sum += vec_cross(vec_at(solver->q, point->slot), momentum) +
                   (point->wheel ? point->wheel->length * momenta[point->wheel->slot] : 0);
    }
    return is_centre ? sum / mechanism->total_mass : sum;
}

static double energy_value(const Solver *solver, Measurand what) {
    const Energy energy = solver_energy(solver);
    return (what != MEASURAND_POTENTIAL ? energy.kinetic : 0) +
           (what != MEASURAND_KINETIC ? energy.potential : 0);
}

double signal_value(const Solver *solver, const double *found, SignalSource source) {
    const Mechanism *mechanism = solver->mechanism;
    const size_t index = source.index;
    switch (source.measurand) {
    case MEASURAND_COORDINATE: return derivative_of(solver, found, source.order)[index];
    case MEASURAND_SPEED: return vec_length(vec_at(solver->v, index));
    case MEASURAND_SUPPORT: return found[mechanism->layout.supports + index];
    case MEASURAND_ANGLE: return angle_of(solver, found, index, source.order);
    case MEASURAND_LENGTH:
        return length_of(solver, found, &mechanism->members[index], source.order);
    case MEASURAND_TENSION: return mean_tension(solver, found, &mechanism->members[index]);
    case MEASURAND_TORQUE:
    case MEASURAND_POWER: return motor_value(solver, found, source);
    case MEASURAND_TIME: return solver->t;
    case MEASURAND_WORK: return solver->work;
    case MEASURAND_KINETIC:
    case MEASURAND_POTENTIAL:
    case MEASURAND_ENERGY: return energy_value(solver, source.measurand);
    default: return whole_value(solver, found, source);
    }
}

double load_value(const Solver *solver, const LoadFormula *load) {
    if (!load->formula) return 0;
    double inputs[LOAD_INPUT_LIMIT];
    for (size_t i = 0; i < load->input_count; i++)
        inputs[i] = signal_value(solver, solver->last, load->inputs[i]);
    return formula_value(load->formula, inputs);
}

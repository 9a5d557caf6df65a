/* The values of a mechanism's signals, and of the formulas that read them. */
#pragma once

#include "systems/mechanism/solver.h"

/* Accelerations and forces are those that the state `found` holds. */
double signal_value(const Solver *solver, const double *found, SignalSource source);

/* The tension in a string, or in one piece of a rod or a spring. */
double piece_tension(const Solver *solver, const double *found, const Member *member, size_t piece);

/* Accelerations and forces are those at the end of the last step. 0 if there is no formula. */
double load_value(const Solver *solver, const LoadFormula *load);

static inline Vec2 point_force(const Solver *solver, const MechanismPoint *point) {
    return (Vec2){load_value(solver, &point->force[0]), load_value(solver, &point->force[1])};
}

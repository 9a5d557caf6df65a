/* Rows that open and close: strings, stops, contacts and dry friction. Each has a guard, which ends
 * a step where its mode stops being true. The modes are then chosen afresh, all together. */
#pragma once

#include "systems/mechanism/solver.h"

/* One for each of the mechanism's `guarded` rows. */
void find_guards(Solver *solver, double *out);
double guard_value(Solver *solver, size_t guard);

/* After a step: notes in the state which points have gone round to the solid side of a wall, and
 * which have come out again. */
void track_wall_sides(Solver *solver, double *state);

/* Applies any impacts, chooses the modes, and finds the accelerations and forces. */
bool resolve_contacts(Solver *solver, ModelFault *fault);

/* Why a mechanism cannot go on, in terms of its parts. Each function fills the fault and returns
 * false. */
#pragma once

#include "systems/mechanism/solver.h"

typedef enum StepTrouble {
    TROUBLE_NONE,
    TROUBLE_LOCKED,    /* no position nearby satisfies the rows */
    TROUBLE_FRICTION,  /* no forces satisfy Coulomb's law */
    TROUBLE_INACCURATE /* the error is too large */
} StepTrouble;

/* The shortest piece of a step, from the solver's `last` state at t through h, has failed. */
bool explain_step(Solver *solver, StepTrouble trouble, double t, double h, ModelFault *fault);

/* Closed rows contradict each other. */
bool explain_jam(const Solver *solver, ModelFault *fault);
bool explain_friction(const Solver *solver, ModelFault *fault);
/* The matrix has a motion with no inertia. */
bool explain_massless(Solver *solver, ModelFault *fault);
bool explain_crowding(const Solver *solver, ModelFault *fault);
/* A formula has no value. */
bool explain_undefined(const Solver *solver, ModelFault *fault);

/* Names the motor or the path that works hardest. False if nothing drives the mechanism. */
bool name_drive(const Solver *solver, char out[ROW_NAME_SIZE], Location *where);

/* The free point with the largest of these vectors, one for each coordinate; NULL if none is free.
 */
const MechanismPoint *point_with_largest(const Mechanism *mechanism, const double *x);

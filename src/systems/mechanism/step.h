/* Steps of a mechanism: Runge-Kutta, then projection back onto the constraints. */
#pragma once

#include "systems/mechanism/solver.h"

/* The hook of ModelClass. */
bool mechanism_step(const Model *model, double *scratch, Method method, double t, double *h,
                    const double *from, double *to, ModelFault *fault);

/* Gives a state that holds the accelerations and forces at the instant of a solver that has been
 * started and recalled. At the end of a step they are already held; between steps this solves. */
const double *solver_observe(Solver *solver);

/* The derivative of a state that holds its accelerations. */
void held_slope(const Mechanism *mechanism, const double *state, double *slope);

/* Gauss-Legendre collocation with one stage (the implicit midpoint rule) or two. Applied to
 * coordinates and momenta, both are symplectic. */
#pragma once

#include "ode/method.h"

typedef struct CanonicalSystem {
    void (*derivative)(void *context, double t, const double *z, double *dzdt);
    void *context;
    size_t freedom; /* z is this many coordinates, then their momenta, then any integrals */
    size_t size;
} CanonicalSystem;

enum { IMPLICIT_SCRATCH = 4 }; /* doubles of working room for each number of the state */

/* One step from z; false if the solve does not converge. The stages are built in `out`, so whatever
 * the derivative reads beyond the first `size` numbers must be there already. */
bool implicit_step(Method method, const CanonicalSystem *system, double t, double h,
                   const double *z, double *scratch, double *out);

/* Gauss-Legendre collocation with one stage (the implicit midpoint rule) or two. Applied to
 * coordinates and momenta, both are symplectic. */
#pragma once

#include "ode/method.h"

typedef struct ImplicitSystem {
    void (*derivative)(void *context, double t, const double *z, double *dzdt);
    void *context;
    /* z is this many coordinates, then their momenta, then any integrals; 0 if it is any state. */
    size_t freedom;
    size_t size;
} ImplicitSystem;

enum { IMPLICIT_SCRATCH = 4 }; /* doubles of working memory for each number of the state */

/* One step from z; false if the solve does not converge. The stages are built in `out`, so whatever
 * the derivative reads beyond the first `size` numbers must be there already. */
bool implicit_step(Method method, const ImplicitSystem *system, double t, double h, const double *z,
                   double *scratch, double *out);

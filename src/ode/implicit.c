#include "ode/implicit.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { SWEEP_LIMIT = 300, STILL_SWEEPS = 4 };

/* Changes between sweeps, as shares of the state: one that is lost in rounding, and one small
 * enough to be blamed on rounding once it stops shrinking. */
#define NEGLIGIBLE 4e-16
#define NOISE 1e-12

#define ROOT3_6 0.28867513459481288225

typedef struct Tableau {
    size_t stages;
    double a[2][2], c[2]; /* the weights are equal */
} Tableau;

static const Tableau midpoint = {1, {{0.5}}, {0.5}};
static const Tableau gauss4 = {
    2, {{0.25, 0.25 - ROOT3_6}, {0.25 + ROOT3_6, 0.25}}, {0.5 - ROOT3_6, 0.5 + ROOT3_6}};

typedef struct Solve {
    const Tableau *tableau;
    const ImplicitSystem *system;
    double t, h;
    const double *z;
    double *slopes, *earlier; /* of each stage: from this sweep, and from the one before */
} Solve;

static void sweep(Solve *solve, double *stage) {
    const Tableau *tableau = solve->tableau;
    const size_t size = solve->system->size;
    double *const known = solve->slopes;
    solve->slopes = solve->earlier;
    solve->earlier = known;
    for (size_t s = 0; s < tableau->stages; s++) {
        for (size_t i = 0; i < size; i++) {
            double sum = 0;
            for (size_t r = 0; r < tableau->stages; r++)
                sum += tableau->a[s][r] * known[r * size + i];
            stage[i] = solve->z[i] + solve->h * sum;
        }
        solve->system->derivative(solve->system->context, solve->t + tableau->c[s] * solve->h,
                                  stage, solve->slopes + s * size);
    }
}

/* How far the last sweep moved the coordinates, or the momenta. They are judged apart because their
 * units differ. Infinite if it left them undefined. */
static double change(const Solve *solve, size_t first, size_t count) {
    double moved = 0, scale = DBL_MIN;
    for (size_t s = 0; s < solve->tableau->stages; s++)
        for (size_t i = first; i < first + count; i++) {
            const size_t at = s * solve->system->size + i;
            const double by = solve->h * fabs(solve->slopes[at] - solve->earlier[at]);
            const double extent = fabs(solve->z[i]) + solve->h * fabs(solve->slopes[at]);
            if (!isfinite(by)) return INFINITY;
            if (by > moved) moved = by;
            if (extent > scale) scale = extent;
        }
    return moved / scale;
}

static bool converge(Solve *solve, double *stage) {
    /* An error passes back and forth between coordinates and momenta, so progress shows only over
     * two sweeps. */
    double recent[2] = {INFINITY, INFINITY};
    const size_t freedom = solve->system->freedom;
    int still = 0;
    for (int count = 0; count < SWEEP_LIMIT; count++) {
        sweep(solve, stage);
        const double coordinates = change(solve, 0, freedom ? freedom : solve->system->size);
        const double both = fmax(coordinates, change(solve, freedom, freedom));
        if (isinf(both)) return false;
        /* Near an equilibrium the momenta are all rounding, and may never settle. */
        still = coordinates <= NEGLIGIBLE ? still + 1 : 0;
        if (both <= NEGLIGIBLE || still == STILL_SWEEPS) return true;
        if (both <= NOISE && both >= recent[count % 2]) return true;
        recent[count % 2] = both;
    }
    return false;
}

bool implicit_step(Method method, const ImplicitSystem *system, double t, double h, const double *z,
                   double *scratch, double *out) {
    const size_t size = system->size;
    Solve solve = {method == METHOD_GAUSS4 ? &gauss4 : &midpoint,
                   system,
                   t,
                   h,
                   z,
                   scratch,
                   scratch + 2 * size};
    system->derivative(system->context, t, z, solve.slopes);
    memcpy(solve.slopes + size, solve.slopes, size * sizeof(double));
    if (!converge(&solve, out)) return false;

    const double *first = solve.slopes, *last = first + (solve.tableau->stages - 1) * size;
    for (size_t i = 0; i < size; i++) out[i] = z[i] + h / 2 * (first[i] + last[i]);
    return true;
}

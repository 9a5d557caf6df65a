#include "systems/acrobot/lqr.h"

#include "base/maths.h"
#include "base/matrix.h"

#include <string.h>

enum { N = LQR_ORDER, CELLS = N * N, NEWTON_LIMIT = 200 };

typedef struct Plant {
    double a[CELLS], b[N];
} Plant;

static Plant linearise(const Body *body) {
    const Inertia inertia = body_inertia(body, 1);
    /* The generalised forces that a unit of each part of x brings. */
    const double forces[N][2] = {{body->u + body->v, body->v},
                                 {body->v, body->v},
                                 {-body->links[0].damping, 0},
                                 {0, -body->links[1].damping}};
    Plant plant = {0};
    plant.a[THETA1 * N + OMEGA1] = plant.a[THETA2 * N + OMEGA2] = 1;
    for (size_t j = 0; j < N; j++) {
        double response[2];
        inertia_solve(inertia, forces[j][0], forces[j][1], response);
        plant.a[OMEGA1 * N + j] = response[0];
        plant.a[OMEGA2 * N + j] = response[1];
    }
    inertia_solve(inertia, 0, 1, &plant.b[OMEGA1]);
    return plant;
}

/* Solves F'X + X F + C = 0. `x` holds C on entry. */
static bool solve_lyapunov(const double *f, double *x) {
    double system[CELLS * CELLS] = {0};
    for (size_t i = 0; i < N; i++)
        for (size_t j = 0; j < N; j++)
            for (size_t k = 0; k < N; k++) {
                system[(i * N + j) * CELLS + k * N + j] -= f[k * N + i];
                system[(i * N + j) * CELLS + i * N + k] -= f[k * N + j];
            }
    return matrix_solve(CELLS, system, x);
}

/* More than the size of any eigenvalue of A. */
static double fastest_rate(const Plant *plant) {
    double stiffness = 0, friction = 0;
    for (size_t i = OMEGA1; i <= OMEGA2; i++) {
        const double *row = &plant->a[i * N];
        stiffness += fabs(row[THETA1]) + fabs(row[THETA2]);
        friction += fabs(row[OMEGA1]) + fabs(row[OMEGA2]);
    }
    return sqrt(stiffness) + friction;
}

/* Bass's method gives some gain that is stable: B'Z^-1, where (A + s) Z + Z (A + s)' = 2 B B'. */
static bool stabilise(const Plant *plant, double *gain) {
    const double shift = fastest_rate(plant);
    double f[CELLS], z[CELLS];
    for (size_t i = 0; i < N; i++)
        for (size_t j = 0; j < N; j++) {
            f[i * N + j] = -plant->a[j * N + i] - (i == j ? shift : 0);
            z[i * N + j] = 2 * plant->b[i] * plant->b[j];
        }
    memcpy(gain, plant->b, sizeof plant->b);
    return solve_lyapunov(f, z) && matrix_solve(N, z, gain);
}

/* One round of Kleinman's iteration: the cost of the present gain, then the best gain for that
 * cost. Returns the gain's relative change, or NaN. */
static double improve(const Plant *plant, Lqr *lqr) {
    double closed[CELLS];
    for (size_t i = 0; i < N; i++) {
        for (size_t j = 0; j < N; j++) {
            closed[i * N + j] = plant->a[i * N + j] - plant->b[i] * lqr->gain[j];
            lqr->riccati[i * N + j] = lqr->costs.torque * lqr->gain[i] * lqr->gain[j];
        }
        lqr->riccati[i * N + i] += i < OMEGA1 ? lqr->costs.angle : lqr->costs.rate;
    }
    if (!solve_lyapunov(closed, lqr->riccati)) return NAN;
    double change = 0, size = 0;
    for (size_t j = 0; j < N; j++) {
        double gain = 0;
        for (size_t i = 0; i < N; i++) gain += plant->b[i] * lqr->riccati[i * N + j];
        gain /= lqr->costs.torque;
        change += fabs(gain - lqr->gain[j]);
        size += fabs(gain);
        lqr->gain[j] = gain;
    }
    return change / size;
}

bool lqr_design(const Body *body, LqrCosts costs, Lqr *out) {
    /* Without gravity's torque about the pivot, nothing can change the angular momentum. */
    if (body->u + body->v == 0) return false;
    const Plant plant = linearise(body);
    *out = (Lqr){.costs = costs};
    if (!stabilise(&plant, out->gain)) return false;
    double last = INFINITY;
    for (int round = 0; round < NEWTON_LIMIT; round++) {
        const double change = improve(&plant, out);
        if (isnan(change)) return false;
        /* It converges quadratically, until rounding is all that changes. */
        if (change < 1e-4 && change >= last)
            return lqr_is_stable(out, body, 1e-6 / fastest_rate(&plant));
        last = change;
    }
    return false;
}

/* The state with the held torque after it. */
enum { WIDE = N + 1, WIDE_CELLS = WIDE * WIDE };

static void square(double *m, int times) {
    for (int i = 0; i < times; i++) {
        double product[WIDE_CELLS];
        matrix_multiply(WIDE, m, m, product);
        memcpy(m, product, sizeof product);
    }
}

/* The exponential of [A B; 0 0] dt, by Taylor's series over a short time and then squaring. */
static void held_step(const Plant *plant, double dt, double *step) {
    int halvings;
    frexp(4 * dt * fastest_rate(plant), &halvings);
    if (halvings < 0) halvings = 0;
    const double h = ldexp(dt, -halvings);
    double rate[WIDE_CELLS] = {0};
    for (size_t i = 0; i < N; i++) {
        for (size_t j = 0; j < N; j++) rate[i * WIDE + j] = h * plant->a[i * N + j];
        rate[i * WIDE + N] = h * plant->b[i];
    }
    memset(step, 0, sizeof rate);
    for (int term = 14; term > 0; term--) {
        double product[WIDE_CELLS];
        matrix_multiply(WIDE, rate, step, product);
        for (size_t i = 0; i < WIDE_CELLS; i++) step[i] = product[i] / term + (i % (WIDE + 1) == 0);
    }
    square(step, halvings);
}

bool lqr_is_stable(const Lqr *lqr, const Body *body, double dt) {
    const Plant plant = linearise(body);
    double step[WIDE_CELLS], loop[WIDE_CELLS] = {0};
    held_step(&plant, dt, step);
    for (size_t i = 0; i < N; i++)
        for (size_t j = 0; j < N; j++)
            loop[i * WIDE + j] = step[i * WIDE + j] - step[i * WIDE + N] * lqr->gain[j];
    square(loop, 60); /* so many steps leave nothing of an error, or else overflow */
    for (size_t i = 0; i < WIDE_CELLS; i++)
        if (!(fabs(loop[i]) < 1e-30)) return false;
    return true;
}

static void lqr_error(const double *y, double x[LQR_ORDER]) {
    x[THETA1] = fold_angle(y[THETA1] - PI);
    x[THETA2] = fold_angle(y[THETA2]);
    x[OMEGA1] = y[OMEGA1];
    x[OMEGA2] = y[OMEGA2];
}

double lqr_torque(const Lqr *lqr, const double *y) {
    double x[N], torque = 0;
    lqr_error(y, x);
    for (size_t i = 0; i < N; i++) torque -= lqr->gain[i] * x[i];
    return torque;
}

double lqr_cost(const Lqr *lqr, const double *y) {
    double x[N], cost = 0;
    lqr_error(y, x);
    for (size_t i = 0; i < N; i++)
        for (size_t j = 0; j < N; j++) cost += x[i] * lqr->riccati[i * N + j] * x[j];
    return cost;
}

/* The linear-quadratic regulator that holds an acrobot upright.
 *
 * About the top, x = (theta1 - pi, theta2, omega1, omega2) obeys x' = A x + B torque. The torque
 * -K x makes the integral of x.Q x + R torque^2 least, and that least is x.P x, where
 * A'P + P A - P B B'P / R + Q = 0 and K = B'P / R. */
#pragma once

#include "systems/acrobot/body.h"

enum { LQR_ORDER = 4 };

typedef struct LqrCosts {
    double angle, rate; /* the diagonal of Q */
    double torque;      /* R */
} LqrCosts;

typedef struct Lqr {
    LqrCosts costs;
    double gain[LQR_ORDER];                /* K */
    double riccati[LQR_ORDER * LQR_ORDER]; /* P */
} Lqr;

/* False if no torque at the elbow can balance this body. */
bool lqr_design(const Body *body, LqrCosts costs, Lqr *out);
/* Whether small errors still die away when the torque is held through steps of dt. */
bool lqr_is_stable(const Lqr *lqr, const Body *body, double dt);

/* Both fold the angles. */
double lqr_torque(const Lqr *lqr, const double *y);
double lqr_cost(const Lqr *lqr, const double *y);

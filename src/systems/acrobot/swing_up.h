/* Swings an acrobot up by shaping its energy, after Xin and Kaneda, then balances it.
 *
 * With e the energy less that of rest at the top, the swing's torque makes
 *
 *   kd alpha2 + kv omega2 + kp theta2 = -s(e) torque
 *
 * so that the elbow straightens and e dies away, and the swings pass ever nearer the top. In their
 * paper s(e) = e; here its slope at 0 is `eagerness`, for motors with little hold on the swing. */
#pragma once

#include "systems/acrobot/lqr.h"

typedef struct SwingUp {
    double limit;
    double kd, kp, kv, eagerness;
    double least_kd;   /* at or below this, the torque can be infinite */
    double pump;       /* the torque that starts it from hanging rest */
    bool rocks;        /* the law is slow to start this body, so rocking brings it half way up */
    double catch_cost; /* balance may start when the regulator's cost to go is below this */
    double time_scale; /* against the default acrobot's */
    LqrCosts costs;
} SwingUp;

/* Constants that suit the body, where the spec leaves them unset. It must have some weight. */
SwingUp swing_up_design(const Body *body, const ControlSpec *spec);
/* Starts or gives up the balance, in the held part of `y`, and returns the unclamped torque. */
double swing_up_torque(const SwingUp *swing, const Lqr *lqr, const Body *body, double t, double *y);

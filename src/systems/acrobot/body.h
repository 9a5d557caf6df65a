/* The mechanics of two rigid links with a motor at the elbow, after Spong and Sutton.
 *
 * theta1 runs counter-clockwise from straight down, and theta2 from link 1. With lengths l, masses
 * m, centres of mass r from the near ends, inertias I about them and joint damping f:
 *
 *   a = I1 + m1 r1^2 + m2 l1^2    b = I2 + m2 r2^2    c = m2 l1 r2
 *   u = g (m1 r1 + m2 l1)         v = g m2 r2
 *
 *   M11 = a + b + 2 c cos theta2    M12 = b + c cos theta2    M22 = b    M alpha + h = (0, torque)
 *   h1 = u sin theta1 + v sin(theta1 + theta2) - c omega2 (2 omega1 + omega2) sin theta2 + f1
 * omega1 h2 = v sin(theta1 + theta2) + c omega1^2 sin theta2 + f2 omega2
 *
 * The short form leaves the term in omega1^2 out of h2. */
#pragma once

#include "model/model.h"

#include "systems/acrobot/keys.h"

/* The acrobot's state. */
enum {
    THETA1,
    THETA2,
    OMEGA1,
    OMEGA2,
    ACROBOT_WORK,
    ACROBOT_SIZE,
    HELD_TORQUE = ACROBOT_SIZE,
    HELD_FLAG,  /* 1 while a swing-up balances; for other controls, once they have gone wrong */
    HELD_SINCE, /* when the flag was last raised */
    HELD_TRIES, /* how often it has been raised */
    ACROBOT_TOTAL
};

typedef struct BodyLink {
    double length, mass, centre, inertia, damping;
} BodyLink;

typedef struct Body {
    BodyLink links[2];
    double gravity;
    bool short_form;
    double a, b, c, u, v;
} Body;

Body body_make(const BodyLink links[2], double gravity, bool short_form);

typedef struct Inertia {
    double m11, m12, m22, determinant;
} Inertia;

Inertia body_inertia(const Body *body, double cos_theta2);
/* Solves M x = (first, second). */
void inertia_solve(Inertia inertia, double first, double second, double x[2]);

/* The terms of the equations in one state. */
typedef struct Terms {
    Inertia inertia;
    double h1, h2;
    double kinetic, potential;
} Terms;

Terms body_terms(const Body *body, const double *y);
/* Fills the rates of the continuous state. */
void body_derivative(const Body *body, const double *y, double torque, double *dydt);
/* The same, with momenta in place of rates. Only the full form has these. */
void body_canonical_derivative(const Body *body, const double *z, double torque, double *dzdt);

typedef enum BodyPoint {
    BODY_PIVOT,
    BODY_ELBOW,
    BODY_TIP,
    BODY_CENTRE1,
    BODY_CENTRE2,
    BODY_POINT_COUNT
} BodyPoint;

typedef struct BodyMotion {
    Vec2 velocities[BODY_POINT_COUNT], accelerations[BODY_POINT_COUNT];
    double tensions[2]; /* the joint's force at each link's near end, along the link */
} BodyMotion;

void body_points(const Body *body, const double *y, Vec2 points[BODY_POINT_COUNT]);
BodyMotion body_motion(const Body *body, const double *y);

/* theta, omega, x, y and tension, two of each, then torque. */
enum { BODY_SIGNAL_COUNT = 6, BODY_VALUE_COUNT = 11 };
extern const SignalInfo body_signal_table[BODY_SIGNAL_COUNT];
void body_signals(const Body *body, const double *y, double out[BODY_VALUE_COUNT]);

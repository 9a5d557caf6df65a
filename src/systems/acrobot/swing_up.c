#include "systems/acrobot/swing_up.h"

#include "base/maths.h"

#include <string.h>

/* Balance is given up at this many times the cost at which it may start. */
static const double RELEASE = 4;

static double top_energy(const Body *body) { return body->u + body->v; }

/* s(e). At hanging rest it is e, whatever the eagerness. */
static double shaped(const Body *body, double eagerness, double error) {
    return eagerness * error / (1 + (eagerness - 1) * fabs(error) / (2 * top_energy(body)));
}

/* The torque's denominator, kd M11 + s(e) det M, is least where a bent acrobot hangs at rest. */
static double least_kd(const Body *body, double eagerness) {
    enum { SAMPLES = 128 };
    const double u = body->u, v = body->v;
    double least = 0;
    for (int i = -SAMPLES; i <= SAMPLES; i++) {
        const double cosine = (double)i / SAMPLES;
        const double depth = sqrt(fmax(0, u * u + v * v + 2 * u * v * cosine)) + u + v;
        const Inertia inertia = body_inertia(body, cosine);
        least = fmax(least, shaped(body, eagerness, depth) * inertia.determinant / inertia.m11);
    }
    return least;
}

/* What tells one acrobot from another. The last three are pure numbers. */
typedef struct Traits {
    double energy, time; /* of its swing, with the elbow locked straight */
    double leverage;     /* the torque that so locks it when level; at 0 the motor has no hold */
    double inertia;      /* that the motor turns */
    double weight;       /* link 2's share of the energy */
} Traits;

static Traits traits_of(const Body *body) {
    const Inertia straight = body_inertia(body, 1);
    const double energy = top_energy(body), weight = body->v / energy;
    return (Traits){energy, sqrt(straight.m11 / energy), fabs(weight - straight.m12 / straight.m11),
                    least_kd(body, 1) / (energy * straight.m11), weight};
}

static double given_or(double given, double derived) { return is_set(given) ? given : derived; }

/* Each constant is the one known to serve Sutton's acrobot, scaled by its dimensions and by powers
 * of the pure numbers. Those powers were chosen by trial on two hundred random acrobots. */
SwingUp swing_up_design(const Body *body, const ControlSpec *spec) {
    const BodyLink link = {.length = 1, .mass = 1, .centre = 0.5, .inertia = 1};
    const Body sutton = body_make((BodyLink[]){link, link}, 9.81, false);
    const Traits own = traits_of(body), known = traits_of(&sutton);
    const double energy = own.energy / known.energy, time = own.time / known.time;
    const double leverage = fmax(0.01, own.leverage / known.leverage);
    const double weight = fmax(0.1, own.weight / known.weight);
    const double hold = leverage * own.inertia / known.inertia, torque = energy / sqrt(leverage);

    SwingUp swing = {
        .limit = given_or(spec->limit, 10 * torque),
        .kp = given_or(spec->kp, 40 * energy * energy / sqrt(weight)),
        .eagerness = fmax(1, 1 / (hold * hold)),
        .pump = 2 * torque,
        .rocks = hold < 0.6 || hold > 1 / 0.6,
        .catch_cost = given_or(spec->catch_cost, 20 * time),
        .time_scale = time,
        .costs = {given_or(spec->angle_cost, 1), given_or(spec->rate_cost, time * time),
                  given_or(spec->torque_cost, 1 / (torque * torque))},
    };
    swing.least_kd = least_kd(body, swing.eagerness);
    swing.kd = given_or(spec->kd, 32 * (swing.least_kd / least_kd(&sutton, 1)));
    swing.kv = given_or(spec->kv, 25 * sqrt(swing.kd / 32 * swing.kp / 40));
    return swing;
}

/* After Spong: the elbow is led to bend in step with the speed of the swing, as a gymnast's hips
 * are, to whichever side feeds it. */
static double rocking_torque(const Body *body, const Terms *terms, const double *y) {
    const Inertia m = terms->inertia, straight = body_inertia(body, 1);
    const double weight = body->v / top_energy(body), rate = sqrt(top_energy(body) / straight.m11);
    const double elbow = fold_angle(y[THETA2]);
    const Vec2 swing = {y[OMEGA1] + y[OMEGA2] * m.m12 / m.m11,
                        2 * rate * maths_sincos((y[THETA1] + weight * elbow) / 2).sin};
    const double phase = vec_length(swing) > 0 ? swing.x / vec_length(swing) : 1;
    const double bend = weight < straight.m12 / straight.m11 ? 1.5 : -1.5, pace = 5 * rate;
    const double wanted = pace * (pace * (bend * phase - elbow) - 2 * y[OMEGA2]);
    return (wanted * m.determinant - m.m12 * terms->h1) / m.m11 + terms->h2;
}

static double swing_torque(const SwingUp *swing, const Body *body, const double *y) {
    const Terms terms = body_terms(body, y);
    const double top = top_energy(body), energy = terms.kinetic + terms.potential;
    if (swing->rocks && energy < 0) return rocking_torque(body, &terms, y);
    /* At hanging rest the law gives nothing. The margin is 0.5 J for Sutton's acrobot. */
    if (energy < -top * (1 - 0.5 / 19.62)) return y[OMEGA2] >= 0 ? swing->pump : -swing->pump;
    const Inertia m = terms.inertia;
    const double spring = swing->kv * y[OMEGA2] + swing->kp * fold_angle(y[THETA2]);
    return -(spring * m.determinant + swing->kd * (m.m12 * terms.h1 - m.m11 * terms.h2)) /
           (swing->kd * m.m11 + shaped(body, swing->eagerness, energy - top) * m.determinant);
}

/* The cost to go comes from the linearised equations, and a catch that fails throws the swing
 * away. So this rehearses it first, roughly: by the explicit midpoint rule. */
static bool catch_would_hold(const SwingUp *swing, const Lqr *lqr, const Body *body,
                             const double *from) {
    const double h = 0.005 * swing->time_scale;
    double y[ACROBOT_SIZE], middle[ACROBOT_SIZE], rates[ACROBOT_SIZE];
    memcpy(y, from, sizeof y);
    for (int step = 0; step < 1000; step++) {
        const double share = lqr_cost(lqr, y) / swing->catch_cost;
        if (!(share < RELEASE)) return false;
        if (share < 0.01) break;
        const double torque = clamp(lqr_torque(lqr, y), -swing->limit, swing->limit);
        body_derivative(body, y, torque, rates);
        for (size_t i = 0; i < ACROBOT_SIZE; i++) middle[i] = y[i] + h / 2 * rates[i];
        body_derivative(body, middle, torque, rates);
        for (size_t i = 0; i < ACROBOT_SIZE; i++) y[i] += h * rates[i];
    }
    return true;
}

double swing_up_torque(const SwingUp *swing, const Lqr *lqr, const Body *body, double t,
                       double *y) {
    const double share = lqr_cost(lqr, y) / swing->catch_cost;
    if (share > RELEASE) y[HELD_FLAG] = 0;
    if (y[HELD_FLAG] == 0 && share < 1 && catch_would_hold(swing, lqr, body, y)) {
        y[HELD_FLAG] = 1;
        y[HELD_SINCE] = t;
        y[HELD_TRIES]++;
    }
    return y[HELD_FLAG] != 0 ? lqr_torque(lqr, y) : swing_torque(swing, body, y);
}

#include "systems/acrobot/body.h"

#include "base/maths.h"

#include <string.h>

Body body_make(const BodyLink links[2], double gravity, bool short_form) {
    const BodyLink upper = links[0], lower = links[1];
    return (Body){
        .links = {upper, lower},
        .gravity = gravity,
        .short_form = short_form,
        .a = upper.inertia + upper.mass * upper.centre * upper.centre +
             lower.mass * upper.length * upper.length,
        .b = lower.inertia + lower.mass * lower.centre * lower.centre,
        .c = lower.mass * upper.length * lower.centre,
        .u = gravity * (upper.mass * upper.centre + lower.mass * upper.length),
        .v = gravity * lower.mass * lower.centre,
    };
}

Inertia body_inertia(const Body *body, double cos_theta2) {
    const double coupling = body->c * cos_theta2;
    return (Inertia){body->a + body->b + 2 * coupling, body->b + coupling, body->b,
                     body->a * body->b - coupling * coupling};
}

void inertia_solve(Inertia inertia, double first, double second, double x[2]) {
    x[0] = (inertia.m22 * first - inertia.m12 * second) / inertia.determinant;
    x[1] = (inertia.m11 * second - inertia.m12 * first) / inertia.determinant;
}

/* Of theta1, theta2 and their sum. */
typedef struct Turns {
    SinCos upper, elbow, lower;
} Turns;

static Turns turns_of(const double *y) {
    const SinCos upper = maths_sincos(y[THETA1]), elbow = maths_sincos(y[THETA2]);
    const SinCos lower = {upper.sin * elbow.cos + upper.cos * elbow.sin,
                          upper.cos * elbow.cos - upper.sin * elbow.sin};
    return (Turns){upper, elbow, lower};
}

Terms body_terms(const Body *body, const double *y) {
    const Turns turns = turns_of(y);
    const Inertia inertia = body_inertia(body, turns.elbow.cos);
    const double w1 = y[OMEGA1], w2 = y[OMEGA2];
    const double bend = body->c * turns.elbow.sin, weight = body->v * turns.lower.sin;
    return (Terms){
        .inertia = inertia,
        .h1 = body->u * turns.upper.sin + weight - bend * w2 * (2 * w1 + w2) +
              body->links[0].damping * w1,
        .h2 = weight + (body->short_form ? 0 : bend * w1 * w1) + body->links[1].damping * w2,
        .kinetic = (inertia.m11 * w1 * w1 + inertia.m22 * w2 * w2) / 2 + inertia.m12 * w1 * w2,
        .potential = -body->u * turns.upper.cos - body->v * turns.lower.cos,
    };
}

/* Of the motor and of friction. */
static double power(const Body *body, double torque, double w1, double w2) {
    return (torque - body->links[1].damping * w2) * w2 - body->links[0].damping * w1 * w1;
}

void body_derivative(const Body *body, const double *y, double torque, double *dydt) {
    const Terms terms = body_terms(body, y);
    dydt[THETA1] = y[OMEGA1];
    dydt[THETA2] = y[OMEGA2];
    inertia_solve(terms.inertia, -terms.h1, torque - terms.h2, &dydt[OMEGA1]);
    dydt[ACROBOT_WORK] = power(body, torque, y[OMEGA1], y[OMEGA2]);
}

void body_canonical_derivative(const Body *body, const double *z, double torque, double *dzdt) {
    const Turns turns = turns_of(z);
    inertia_solve(body_inertia(body, turns.elbow.cos), z[OMEGA1], z[OMEGA2], &dzdt[THETA1]);
    const double w1 = dzdt[THETA1], w2 = dzdt[THETA2], weight = body->v * turns.lower.sin;
    dzdt[OMEGA1] = -body->u * turns.upper.sin - weight - body->links[0].damping * w1;
    dzdt[OMEGA2] =
        torque - weight - body->c * turns.elbow.sin * w1 * (w1 + w2) - body->links[1].damping * w2;
    dzdt[ACROBOT_WORK] = power(body, torque, w1, w2);
}

static Vec2 direction(SinCos turn) { return (Vec2){turn.sin, -turn.cos}; }

/* Every point is a sum of lengths along the links, and so are its velocity and acceleration:
 * `upper` and `lower` are the links' directions, or their first or second derivatives. */
static void along_links(const Body *body, Vec2 upper, Vec2 lower, Vec2 *out) {
    out[BODY_PIVOT] = (Vec2){0, 0};
    out[BODY_CENTRE1] = vec_scale(upper, body->links[0].centre);
    out[BODY_ELBOW] = vec_scale(upper, body->links[0].length);
    out[BODY_CENTRE2] = vec_step(out[BODY_ELBOW], lower, body->links[1].centre);
    out[BODY_TIP] = vec_step(out[BODY_ELBOW], lower, body->links[1].length);
}

void body_points(const Body *body, const double *y, Vec2 points[BODY_POINT_COUNT]) {
    const Turns turns = turns_of(y);
    along_links(body, direction(turns.upper), direction(turns.lower), points);
}

static Vec2 second_derivative(Vec2 unit, double rate, double acceleration) {
    return vec_step(vec_scale(vec_left(unit), acceleration), unit, -rate * rate);
}

BodyMotion body_motion(const Body *body, const double *y) {
    const Turns turns = turns_of(y);
    const Vec2 upper = direction(turns.upper), lower = direction(turns.lower);
    const double w1 = y[OMEGA1], w12 = w1 + y[OMEGA2];
    double rates[ACROBOT_SIZE];
    body_derivative(body, y, y[HELD_TORQUE], rates);

    BodyMotion motion;
    along_links(body, vec_scale(vec_left(upper), w1), vec_scale(vec_left(lower), w12),
                motion.velocities);
    along_links(body, second_derivative(upper, w1, rates[OMEGA1]),
                second_derivative(lower, w12, rates[OMEGA1] + rates[OMEGA2]), motion.accelerations);

    const Vec2 lift = {0, body->gravity};
    const Vec2 at_elbow =
        vec_scale(vec_add(motion.accelerations[BODY_CENTRE2], lift), body->links[1].mass);
    const Vec2 at_pivot =
        vec_step(at_elbow, vec_add(motion.accelerations[BODY_CENTRE1], lift), body->links[0].mass);
    motion.tensions[0] = -vec_dot(at_pivot, upper);
    motion.tensions[1] = -vec_dot(at_elbow, lower);
    return motion;
}

const SignalInfo body_signal_table[BODY_SIGNAL_COUNT] = {
    {SIGNAL("theta", "Angle", "\\theta", DIM_ANGLE), .count = 2, .rate = "omega"},
    {SIGNAL("omega", "Angular velocity", "\\omega", DIM_ANGULAR_VELOCITY), .count = 2},
    {SIGNAL("x", "Horizontal position", "x", DIM_LENGTH), .count = 2},
    {SIGNAL("y", "Height", "y", DIM_LENGTH), .count = 2},
    {SIGNAL("tension", "Tension", "T", DIM_FORCE), .count = 2},
    {SIGNAL("torque", "Torque", "\\tau", DIM_TORQUE)},
};

void body_signals(const Body *body, const double *y, double out[BODY_VALUE_COUNT]) {
    Vec2 points[BODY_POINT_COUNT];
    body_points(body, y, points);
    const Vec2 elbow = points[BODY_ELBOW], tip = points[BODY_TIP];
    const BodyMotion motion = body_motion(body, y);
    const double values[BODY_VALUE_COUNT] = {
        y[THETA1], y[THETA2], y[OMEGA1],          y[OMEGA2],          elbow.x,       tip.x,
        elbow.y,   tip.y,     motion.tensions[0], motion.tensions[1], y[HELD_TORQUE]};
    memcpy(out, values, sizeof values);
}

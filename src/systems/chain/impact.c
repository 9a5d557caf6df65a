#include "systems/chain/impact.h"

#include "base/maths.h"

#include <string.h>

/* The particle alone would take the velocity p; the link behind it shares out p's length. */
static Vec2 velocity_after(const Departure *departure, double impulse) {
    const Vec2 p = vec_step((Vec2){departure->speed, 0}, departure->direction, impulse);
    const double others = departure->sliding;
    return vec_scale(p, (others * departure->speed / vec_length(p) + 1) / (others + 1));
}

static double stretch_rate(const Departure *departure, double impulse, Vec2 velocity) {
    return departure->recession - departure->yield * impulse -
           vec_dot(departure->direction, velocity);
}

Impact impact_inelastic(const Departure *departure) {
    /* The rate of stretch falls at least as fast as yield * J, which brackets its zero. */
    const double far = stretch_rate(departure, 0, (Vec2){departure->speed, 0}) / departure->yield;
    double low = fmin(0, far), high = fmax(0, far), middle = (low + high) / 2;
    while (low < middle && middle < high) {
        if (stretch_rate(departure, middle, velocity_after(departure, middle)) > 0)
            low = middle;
        else
            high = middle;
        middle = (low + high) / 2;
    }
    return (Impact){middle, velocity_after(departure, middle)};
}

/* The damped spring, with time and length magnified and speeds in units of the departure's. The
 * particle is at r with velocity p, and the link ahead, along d, is stretched by e:
 *
 *   e' = recession - yield J - d.p      J' = F = e + damping e'
 *   r' = p                              p' = F d - P r / |r|
 *   P = (F d.r / |r| + (r x p)^2 / |r|^3) sliding / (sliding + 1)
 *
 * It runs over some twenty powers of ten in time and is stiff in F alone, so Euler's rule is made
 * implicit in F, which needs no matrix, and extrapolated to a high order. */
enum { STRETCH, IMPULSE, RX, RY, PX, PY, SPRING_SIZE };
enum { ORDER = 6, SPRING_STEP_LIMIT = 1000000 };
static const double SPRING_TOLERANCE = 1e-9;

typedef struct Spring {
    Departure departure;
    double damping;
} Spring;

static void euler_step(const Spring *spring, double h, double *s) {
    const Departure *departure = &spring->departure;
    const Vec2 d = departure->direction, r = {s[RX], s[RY]}, p = {s[PX], s[PY]};
    const double share = departure->sliding / (departure->sliding + 1), reach = vec_length(r);
    const Vec2 radial = vec_scale(r, 1 / reach);
    const double across = vec_cross(radial, p);

    const Vec2 coasting = vec_step(p, radial, -h * share * across * across / reach);
    const Vec2 response = vec_step(d, radial, -share * vec_dot(d, radial));
    const double softness = departure->yield + vec_dot(d, response), lag = spring->damping + h;
    const double force = (s[STRETCH] + lag * stretch_rate(departure, s[IMPULSE], coasting)) /
                         (1 + lag * h * softness);
    const Vec2 velocity = vec_step(coasting, response, h * force);

    s[STRETCH] = (h * force + spring->damping * s[STRETCH]) / lag;
    s[IMPULSE] += h * force;
    s[RX] += h * velocity.x;
    s[RY] += h * velocity.y;
    s[PX] = velocity.x;
    s[PY] = velocity.y;
}

/* Crosses h in 1, 2, ... ORDER parts, and extrapolates to infinitely many. Returns the error. */
static double extrapolated_step(const Spring *spring, const double *from, double h, double *to) {
    double table[ORDER][SPRING_SIZE];
    for (int row = 0; row < ORDER; row++) {
        memcpy(table[row], from, sizeof table[row]);
        for (int part = 0; part <= row; part++) euler_step(spring, h / (row + 1), table[row]);
        for (int k = row; k > 0; k--)
            for (int i = 0; i < SPRING_SIZE; i++)
                table[k - 1][i] = table[k][i] + (table[k][i] - table[k - 1][i]) * k / (row + 1 - k);
    }
    memcpy(to, table[0], sizeof table[0]);
    const double reach = vec_length((Vec2){to[RX], to[RY]});
    double error = 0;
    for (int i = 0; i < SPRING_SIZE; i++)
        error += fabs(to[i] - table[1][i]) / (i == RX || i == RY ? reach : 1 + fabs(to[i]));
    return error;
}

static bool is_quiet(const Spring *spring, const double *s) {
    const double rate = stretch_rate(&spring->departure, s[IMPULSE], (Vec2){s[PX], s[PY]});
    return fabs(s[STRETCH]) + fabs(rate) < 1e3 * SPRING_TOLERANCE;
}

Impact impact_damped(const Departure *departure, double damping) {
    const double speed = departure->speed, slowest = fmax(damping, 1 / damping);
    Spring spring = {*departure, damping};
    spring.departure.recession /= speed;

    double t = 1e-10 / slowest, h = t;
    double state[SPRING_SIZE] = {[RX] = t, [PX] = 1};
    for (int tries = 0; tries < SPRING_STEP_LIMIT; tries++) {
        double next[SPRING_SIZE];
        const double error = extrapolated_step(&spring, state, h, next) / SPRING_TOLERANCE;
        if (isnan(error)) break;
        if (error <= 1) {
            memcpy(state, next, sizeof state);
            t += h;
        }
        /* Once it has stopped ringing the damping no longer matters, and more allows long steps. */
        if (t > 1 && is_quiet(&spring, state)) spring.damping = fmax(damping, 1e3);
        if (t >= 1e6 * slowest)
            return (Impact){speed * state[IMPULSE], {speed * state[PX], speed * state[PY]}};
        h = fmin(t, h * clamp(0.8 * maths_pow(error, -1.0 / ORDER), 0.2, 3));
    }
    return (Impact){NAN, {NAN, NAN}};
}

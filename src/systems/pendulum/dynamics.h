/* The pendulum's equations, over lanes, in time proportional to the number of links.
 *
 * Rod i pulls on its bob with a tension T_i and, if its joints carry torques, pushes it sideways
 * with a shear V_i; the bob above feels the opposite. With w_i = 1 / m_i, w_0 = 0, and c_i, s_i the
 * cosine and sine of the bend theta_{i+1} - theta_i, the rods keep their lengths if
 *
 *   (w_{i-1} + w_i) T_i - w_{i-1} c_{i-1} T_{i-1} - w_i c_i T_{i+1}
 *       = l_i omega_i^2 + w_i s_i V_{i+1} - w_{i-1} s_{i-1} V_{i-1}
 *
 * and they turn at
 *
 *   l_i alpha_i = w_i s_i T_{i+1} - w_{i-1} s_{i-1} T_{i-1}
 *       + (w_{i-1} + w_i) V_i - w_i c_i V_{i+1} - w_{i-1} c_{i-1} V_{i-1}.
 *
 * Gravity moves all bobs alike, so only the first rod notices: g cos theta_1 joins the right side
 * of the first equation, and -g sin theta_1 that of the second. */
#pragma once

#include "base/lanes.h"
#include "systems/pendulum/internal.h"

typedef struct Rods {
    size_t n;
    const Lane *constants;
    Lane *sines, *cosines, *tensions;
    Lane *bend_sines, *bend_cosines; /* each times w_i */
    Lane *ratios, *shears;
} Rods;

/* `found` holds the sines and the cosines, and takes the tensions; `scratch` holds SOLVE_SCRATCH.
 */
LANE_INLINE Rods rods_from(size_t n, const Lane *constants, Lane *found, Lane *scratch) {
    const Rods rods = {n,       constants,   found,           found + n,      found + 2 * n,
                       scratch, scratch + n, scratch + 2 * n, scratch + 3 * n};
    const Lane *s = rods.sines, *c = rods.cosines;
    for (size_t i = 0; i + 1 < n; i++) {
        const Lane w = ROD(constants, i, ROD_PER_MASS);
        rods.bend_sines[i] = w * (s[i + 1] * c[i] - c[i + 1] * s[i]);
        rods.bend_cosines[i] = w * (c[i + 1] * c[i] + s[i + 1] * s[i]);
    }
    return rods;
}

LANE_INLINE Rods rods_at(size_t n, const Lane *constants, const Lane *angles, Lane *found,
                         Lane *scratch) {
    lane_sincos(n, angles, found, found + n);
    return rods_from(n, constants, found, scratch);
}

/* The first half of turning the right sides, held in `tensions`, into the tensions. Each pivot is
 * built from positive terms alone, so no ratio of masses can cancel it to zero. */
LANE_INLINE void rods_eliminate(const Rods *rods) {
    Lane *tensions = rods->tensions;
    Lane from_above = LANE_ZERO, side = tensions[0];
    const size_t last = rods->n - 1;
    for (size_t i = 0; i < last; i++) {
        const Lane w = ROD(rods->constants, i, ROD_PER_MASS), s = rods->bend_sines[i];
        const Lane per_pivot = i ? 1 / (w + from_above) : ROD(rods->constants, 0, ROD_MASS);
        from_above = (i ? w * from_above + s * s : s * s) * per_pivot;
        rods->ratios[i] = rods->bend_cosines[i] * per_pivot;
        tensions[i] = side * per_pivot;
        side = tensions[i + 1] + rods->ratios[i] * side;
    }
    tensions[last] = side / (ROD(rods->constants, last, ROD_PER_MASS) + from_above);
}

/* The second half. It then adds each rod's response to `turning`, which becomes an angular
 * acceleration. */
LANE_INLINE void rods_substitute(const Rods *rods, Lane *turning) {
    const Lane *s = rods->bend_sines;
    Lane *tensions = rods->tensions;
    for (size_t i = rods->n - 1; i > 0; i--) tensions[i - 1] += rods->ratios[i - 1] * tensions[i];
    for (size_t i = 0; i < rods->n; i++) {
        Lane sum = turning[i];
        if (i + 1 < rods->n) sum += s[i] * tensions[i + 1];
        if (i > 0) sum -= s[i - 1] * tensions[i - 1];
        turning[i] = sum * ROD(rods->constants, i, ROD_PER_LENGTH);
    }
}

/* Both halves, with the shears. On entry `tensions` and `turning` hold the other terms. */
LANE_INLINE void rods_respond(const Rods *rods, bool sheared, Lane *turning) {
    const Lane *s = rods->bend_sines, *c = rods->bend_cosines, *shears = rods->shears;
    Lane *tensions = rods->tensions;
    for (size_t i = 0; sheared && i < rods->n; i++) {
        const Lane w = ROD(rods->constants, i, ROD_PER_MASS);
        turning[i] += w * shears[i];
        if (i + 1 == rods->n) break;
        tensions[i] += s[i] * shears[i + 1];
        tensions[i + 1] -= s[i] * shears[i];
        turning[i] -= c[i] * shears[i + 1];
        turning[i + 1] += w * shears[i + 1] - c[i] * shears[i];
    }
    rods_eliminate(rods);
    rods_substitute(rods, turning);
}

/* Sets the shears that damping causes, and returns its power. */
LANE_INLINE Lane rods_damp(const Rods *rods, const Lane *rates) {
    Lane power = LANE_ZERO, torque_below = LANE_ZERO;
    for (size_t i = rods->n; i-- > 0;) {
        const Lane slip = i ? rates[i] - rates[i - 1] : rates[0];
        const Lane torque = -ROD(rods->constants, i, ROD_DAMPING) * slip;
        rods->shears[i] = (torque - torque_below) * ROD(rods->constants, i, ROD_PER_LENGTH);
        power += torque * slip;
        torque_below = torque;
    }
    return power;
}

/* Sets the rates in `dydt`, and the terms from speed and gravity there and in `tensions`. */
LANE_INLINE void rods_load(const Rods *rods, const Lane *y, Lane *dydt) {
    const size_t n = rods->n;
    const Lane *rates = y + n;
    Lane *turning = dydt + n;
    for (size_t i = 0; i < n; i++) {
        dydt[i] = rates[i];
        turning[i] = LANE_ZERO;
        rods->tensions[i] = ROD(rods->constants, i, ROD_LENGTH) * rates[i] * rates[i];
    }
    rods->tensions[0] += GRAVITY(rods->constants) * rods->cosines[0];
    turning[0] -= GRAVITY(rods->constants) * rods->sines[0];
}

LANE_INLINE void rods_derivative(const Rods *rods, bool damped, const Lane *y, Lane *dydt) {
    rods_load(rods, y, dydt);
    dydt[2 * rods->n] = damped ? rods_damp(rods, y + rods->n) : LANE_ZERO;
    rods_respond(rods, damped, dydt + rods->n);
}

/* Fills the numbers before RECORD_STATE. */
LANE_INLINE void rods_energy(const Rods *rods, const Lane *y, Lane *record) {
    Lane vx = LANE_ZERO, vy = LANE_ZERO, height = LANE_ZERO;
    Lane twice_kinetic = LANE_ZERO, moment = LANE_ZERO;
    for (size_t i = 0; i < rods->n; i++) {
        const Lane length = ROD(rods->constants, i, ROD_LENGTH), speed = length * y[rods->n + i];
        vx += speed * rods->cosines[i];
        vy += speed * rods->sines[i];
        height -= length * rods->cosines[i];
        twice_kinetic += ROD(rods->constants, i, ROD_MASS) * (vx * vx + vy * vy);
        moment += ROD(rods->constants, i, ROD_MASS) * height;
    }
    record[RECORD_KINETIC] = 0.5 * twice_kinetic;
    record[RECORD_POTENTIAL] = GRAVITY(rods->constants) * moment;
    record[RECORD_WORK] = y[2 * rods->n];
}

/* Fills the rest of a record from its state. */
LANE_INLINE void complete_record(size_t n, bool damped, const Lane *constants, Lane *scratch,
                                 Lane *record) {
    Lane *y = record + RECORD_STATE;
    const Rods rods = rods_at(n, constants, y, record + RECORD_SINES(n), scratch);
    rods_derivative(&rods, damped, y, y + STATE_SIZE(n));
    rods_energy(&rods, y, record);
}

/* The signals, from a record. In all three arrays the numbers are `stride` apart. */
LANE_INLINE void rods_signals(size_t n, size_t stride, const Lane *constants, const Lane *record,
                              Lane *out) {
    const Lane *y = record + RECORD_STATE * stride, *found = record + RECORD_SINES(n) * stride;
    Lane across = LANE_ZERO, up = LANE_ZERO;
    for (size_t i = 0; i < n; i++) {
        const Lane length = constants[ROD_INDEX(i, ROD_LENGTH) * stride];
        out[i * stride] = y[i * stride];
        out[(n + i) * stride] = y[(n + i) * stride];
        out[(2 * n + i) * stride] = across += found[i * stride] * length;
        out[(3 * n + i) * stride] = up += -found[(n + i) * stride] * length;
        out[(4 * n + i) * stride] = found[(2 * n + i) * stride];
    }
}

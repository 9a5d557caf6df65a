/* The forces and impulses in the hanging part of a chain, in O(n), per unit of one particle's mass.
 *
 * Particle 0 is the free end, and link j joins j to j + 1. Let D and W be the position and velocity
 * of j less those of j + 1, d = D / |D|, c_j = d_j.d_j+1 and q = (d x W)^2 / |D|. Links that keep
 * their lengths have the tensions
 *
 *   2 T_j - c_j-1 T_j-1 - c_j T_j+1 = q_j            a_j = G - T_j d_j + T_j-1 d_j-1
 *
 * While M particles slide, the last hanging one is tied over the edge, which is the origin. That
 * link has one tension on both sides of its bend, D and W are the particle's own, and its row is
 *
 *   (1 + 1 / M) T_j - c_j-1 T_j-1 = q_j + d_j.G */
#pragma once

#include "base/geometry.h"

typedef struct Particle {
    Vec2 position, velocity;
} Particle;

/* How a chain is divided between two departures. */
typedef struct ChainPhase {
    size_t hanging, sliding; /* particles */
    double gravity;
} ChainPhase;

/* Those that hang, the bent one among them. */
static inline size_t phase_links(ChainPhase phase) { return phase.hanging - (phase.sliding == 0); }

/* The bent link. */
typedef struct Edge {
    Vec2 direction; /* of its hanging part */
    double length;  /* of that part */
    double speed;   /* at which it runs over the edge */
} Edge;

Edge edge_of(const Particle *last);

/* Doubles of scratch for each particle. */
enum { LINKS_SCRATCH = 5 };

/* Solves for the tensions of phase_links links, and returns them, within `scratch`. */
const double *links_tensions(ChainPhase phase, const Particle *particles, double *scratch);
/* Fills each hanging particle's velocity and acceleration. Returns the tensions too. */
const double *links_rates(ChainPhase phase, const Particle *particles, double *scratch,
                          Particle *rates);

/* Brings the next particle off the table, with the impulse that this takes: an inelastic one if
 * `damping` is NaN. False if the impulse is not finite. */
bool links_depart(ChainPhase phase, double damping, Particle *particles, double *scratch);

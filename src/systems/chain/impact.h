/* The impulse as a particle leaves the table, per unit of one particle's mass.
 *
 * The particle reaches the edge moving level at `speed`. The link ahead of it, now straight, would
 * stretch; an impulse J along that link stops this, and turns the particle downward. The link
 * behind it has no hanging length yet, so it points wherever the particle goes. */
#pragma once

#include "base/geometry.h"

typedef struct Departure {
    double speed;   /* of the particle, and of those still on the table */
    Vec2 direction; /* of the link ahead, away from the edge */
    /* That link's far end recedes along it at `recession - yield * J`. */
    double recession, yield;
    double sliding; /* how many particles stay on the table */
} Departure;

typedef struct Impact {
    double impulse; /* J */
    Vec2 velocity;  /* of the particle afterwards; the table's part slides at its length */
} Impact;

/* The nearest velocities that the links allow, in the metric of kinetic energy. */
Impact impact_inelastic(const Departure *departure);
/* Vrbik's: the link is a damped spring, in the limit of great stiffness. `damping` is over the
 * root of stiffness times mass. NaN if it does not settle. */
Impact impact_damped(const Departure *departure, double damping);

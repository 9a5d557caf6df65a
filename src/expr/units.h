/* What a value measures: powers of the metre, the kilogram and the second. */
#pragma once

#include "base/buffer.h"

/* The kinds of quantity that scene keys and built-in signals have. */
typedef enum Dimension {
    DIM_NONE,
    DIM_LENGTH,
    DIM_TIME,
    DIM_MASS,
    DIM_ANGLE,
    DIM_ANGULAR_VELOCITY,
    DIM_SPEED,
    DIM_ACCELERATION,
    DIM_FORCE,
    DIM_TORQUE,
    DIM_ENERGY,
    DIM_RATE,          /* 1/s */
    DIM_INERTIA,       /* kg m^2 */
    DIM_STIFFNESS,     /* N/m */
    DIM_DRAG,          /* N s/m */
    DIM_JOINT_DAMPING, /* N m s */
    DIM_MOMENTUM,
    DIM_ANGULAR_MOMENTUM,
    DIM_POWER,
    DIM_PIXELS, /* for a shorter side of 1080 */
    DIM_ANY     /* takes any unit: a limit on the axis of a formula */
} Dimension;

/* The SI unit as a reader expects it ("m/s²"); empty for none. */
const char *dimension_unit(Dimension dimension);
/* For messages: "a length". */
const char *dimension_noun(Dimension dimension);

/* A number without a unit is in SI, so it may stand for anything: the 2 of l/2 is a pure number,
 * but the 10 of 10*y may be an acceleration. */
typedef enum Certainty {
    UNITS_UNKNOWN,
    UNITS_NUMBER, /* only numbers without units went into it */
    UNITS_LIKELY, /* right if its numbers without units are pure numbers */
    UNITS_CERTAIN
} Certainty;

enum { UNITS_POWER = 6 }; /* exponents count sixths, so that roots have them too */

typedef struct Units { /* zeroed is unknown */
    int8_t length, mass, time, pixels;
    /* 1 for an angle and its rates, -1 for a torque (J/rad) and its kin, otherwise 0. */
    int8_t angle;
    uint8_t certainty; /* a Certainty */
} Units;

/* DIM_ANY gives unknown units. */
Units units_of(Dimension dimension);
/* DIM_ANY if they are unknown, or no Dimension has them. */
Dimension units_dimension(Units units);
static inline bool units_known(Units units) { return units.certainty >= UNITS_LIKELY; }
/* An angle, or a rate of one: what a plot in degrees converts. */
static inline bool units_angular(Units units) { return units_known(units) && units.angle == 1; }
/* Whether the exponents agree. Angles count as pure numbers. */
bool units_match(Units a, Units b);

Units units_product(Units a, Units b);
Units units_quotient(Units a, Units b);
Units units_power(Units a, double exponent);
/* Of a sum, or of a choice between two values. */
Units units_common(Units a, Units b);
/* Of the derivative of that order with respect to time. */
Units units_rate(Units a, unsigned order);

/* Adds "m/s²", "J s" or "kg m/s"; nothing for a pure number or unknown units. With `degrees`, "°"
 * stands in place of "rad". */
void units_write(Units units, bool degrees, Buffer *out);

/* Numbers as users write them: arithmetic, then one unit for the whole ("1/240 s", "35 cm"). */
#pragma once

#include "base/diag.h"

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
    DIM_PIXELS,        /* for a shorter side of 1080 */
    DIM_ANY            /* takes any unit: a limit on the axis of a formula */
} Dimension;

/* The SI unit as a reader expects it ("m/s²"); empty for none. */
const char *dimension_unit(Dimension dimension);

typedef struct Quantity {
    double value;     /* SI, radians; always finite */
    double written;   /* the number before its unit was applied */
    const char *unit; /* a static spelling of the unit written; empty for none */
} Quantity;

/* False, with the cause and the fix in `diag`, unless the whole text is such a quantity. */
bool quantity_parse(Text text, Dimension dimension, Quantity *out, Diag *diag);

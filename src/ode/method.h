#pragma once

typedef enum Method {
    METHOD_EULER,
    METHOD_RK2, /* explicit midpoint */
    METHOD_RK3, /* Kutta's */
    METHOD_RK4,
    METHOD_MIDPOINT, /* implicit, in canonical variables */
    METHOD_GAUSS4    /* two-stage Gauss-Legendre, in canonical variables */
} Method;

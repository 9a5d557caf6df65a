#pragma once

#include "base/common.h"

typedef enum Method {
    METHOD_EULER,
    METHOD_RK2, /* explicit midpoint */
    METHOD_RK3, /* Kutta's */
    METHOD_RK4,
    METHOD_MIDPOINT, /* implicit, in canonical variables */
    METHOD_GAUSS4    /* two-stage Gauss-Legendre, in canonical variables */
} Method;

static inline bool method_is_implicit(Method method) { return method >= METHOD_MIDPOINT; }

static inline int method_order(Method method) {
    static const int orders[] = {1, 2, 3, 4, 2, 4};
    return orders[method];
}

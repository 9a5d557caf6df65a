/* The explicit Runge-Kutta methods, over lanes. A lone run and an ensemble both step through this
 * text, which is why they agree to the last bit. */
#pragma once

#include "base/lanes.h"
#include "ode/method.h"

typedef void LaneDerivative(void *context, double t, const Lane *y, Lane *dydt);

enum { EXPLICIT_SCRATCH = 3 }; /* lanes of working room for each number of the state */

LANE_INLINE void explicit_move(size_t size, const Lane *y, double h, const Lane *slope, Lane *out) {
    for (size_t i = 0; i < size; i++) out[i] = y[i] + h * slope[i];
}

/* One step from y, where the derivative is k1. The stages are built in `out`, so whatever the
 * derivative reads beyond the first `size` numbers must be there already. */
LANE_INLINE void explicit_step(Method method, LaneDerivative *derivative, void *context,
                               size_t size, double t, double h, const Lane *y, const Lane *k1,
                               Lane *scratch, Lane *out) {
    Lane *k2 = scratch, *k3 = scratch + size, *k4 = scratch + 2 * size;
    if (method == METHOD_EULER) {
        explicit_move(size, y, h, k1, out);
        return;
    }
    explicit_move(size, y, h / 2, k1, out);
    derivative(context, t + h / 2, out, k2);
    if (method == METHOD_RK2) {
        explicit_move(size, y, h, k2, out);
    } else if (method == METHOD_RK3) {
        for (size_t i = 0; i < size; i++) out[i] = y[i] + h * (2 * k2[i] - k1[i]);
        derivative(context, t + h, out, k3);
        for (size_t i = 0; i < size; i++) out[i] = y[i] + h / 6 * (k1[i] + 4 * k2[i] + k3[i]);
    } else {
        explicit_move(size, y, h / 2, k2, out);
        derivative(context, t + h / 2, out, k3);
        explicit_move(size, y, h, k3, out);
        derivative(context, t + h, out, k4);
        for (size_t i = 0; i < size; i++)
            out[i] = y[i] + h / 6 * (k1[i] + 2 * (k2[i] + k3[i]) + k4[i]);
    }
}

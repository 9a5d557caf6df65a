/* The explicit Runge-Kutta methods, over lanes. A lone run and an ensemble are both stepped by this
 * code, which is why they agree to the last bit. */
#pragma once

#include "base/lanes.h"
#include "ode/method.h"

typedef void LaneDerivative(void *context, double t, const Lane *y, Lane *dydt);

enum { EXPLICIT_SCRATCH = 3 }; /* lanes of working memory for each number of the state */

typedef struct StepLength {
    Lane whole, half, sixth;
} StepLength;

LANE_INLINE StepLength step_length(Lane h) { return (StepLength){h, h / 2, h / 6}; }

/* One step in which y[i] moves for the time h[i % period]. The derivative is given the times
 * t + span / 2 and t + span. */
LANE_INLINE void explicit_stages(Method method, LaneDerivative *derivative, void *context,
                                 size_t size, double t, double span, const StepLength *h,
                                 size_t period, const Lane *y, const Lane *k1, Lane *scratch,
                                 Lane *out) {
    Lane *k2 = scratch, *k3 = scratch + size, *k4 = scratch + 2 * size;
    if (method == METHOD_EULER) {
        for (size_t i = 0; i < size; i++) out[i] = y[i] + h[i % period].whole * k1[i];
        return;
    }
    for (size_t i = 0; i < size; i++) out[i] = y[i] + h[i % period].half * k1[i];
    derivative(context, t + span / 2, out, k2);
    if (method == METHOD_RK2) {
        for (size_t i = 0; i < size; i++) out[i] = y[i] + h[i % period].whole * k2[i];
    } else if (method == METHOD_RK3) {
        for (size_t i = 0; i < size; i++) out[i] = y[i] + h[i % period].whole * (2 * k2[i] - k1[i]);
        derivative(context, t + span, out, k3);
        for (size_t i = 0; i < size; i++)
            out[i] = y[i] + h[i % period].sixth * (k1[i] + 4 * k2[i] + k3[i]);
    } else {
        for (size_t i = 0; i < size; i++) out[i] = y[i] + h[i % period].half * k2[i];
        derivative(context, t + span / 2, out, k3);
        for (size_t i = 0; i < size; i++) out[i] = y[i] + h[i % period].whole * k3[i];
        derivative(context, t + span, out, k4);
        for (size_t i = 0; i < size; i++)
            out[i] = y[i] + h[i % period].sixth * (k1[i] + 2 * (k2[i] + k3[i]) + k4[i]);
    }
}

/* One step from y, where the derivative is k1. The stages are built in `out`, so whatever the
 * derivative reads beyond the first `size` numbers must be there already. */
LANE_INLINE void explicit_step(Method method, LaneDerivative *derivative, void *context,
                               size_t size, double t, double h, const Lane *y, const Lane *k1,
                               Lane *scratch, Lane *out) {
    const StepLength length = step_length(h - LANE_ZERO);
    explicit_stages(method, derivative, context, size, t, h, &length, 1, y, k1, scratch, out);
}

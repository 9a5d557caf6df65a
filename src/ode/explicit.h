/* The explicit Runge-Kutta methods, over lanes. A lone run and an ensemble are both stepped by this
 * code, which is why they agree to the last bit. */
#pragma once

#include "base/lanes.h"
#include "ode/method.h"

typedef void LaneDerivative(void *context, double t, const Lane *y, Lane *dydt);

enum { EXPLICIT_SCRATCH = 3 }; /* lanes of working memory for each number of the state */

/* Each has `period` lanes. */
typedef struct StepLengths {
    const Lane *whole, *half, *sixth;
} StepLengths;

/* Six times RK4's mean slope. `middle` is k2 + k3. */
LANE_INLINE Lane rk4_sum(Lane k1, Lane middle, Lane k4) { return k1 + 2 * middle + k4; }

/* A loop over i in which `lane` is i % period, with no division. */
#define EACH_NUMBER                                                                                \
    for (size_t row = 0; row < size; row += period)                                                \
        for (size_t lane = 0, i = row; lane < period; lane++, i++)

/* One step in which y[i] moves for the time h.whole[i % period]. The derivative is given the times
 * t + span / 2 and t + span. */
LANE_INLINE void explicit_stages(Method method, LaneDerivative *derivative, void *context,
                                 size_t size, double t, double span, StepLengths h, size_t period,
                                 const Lane *y, const Lane *k1, Lane *scratch, Lane *out) {
    Lane *k2 = scratch, *k3 = scratch + size, *k4 = scratch + 2 * size;
    if (method == METHOD_EULER) {
        EACH_NUMBER { out[i] = y[i] + h.whole[lane] * k1[i]; }
        return;
    }
    EACH_NUMBER { out[i] = y[i] + h.half[lane] * k1[i]; }
    derivative(context, t + span / 2, out, k2);
    if (method == METHOD_RK2) {
        EACH_NUMBER { out[i] = y[i] + h.whole[lane] * k2[i]; }
    } else if (method == METHOD_RK3) {
        EACH_NUMBER { out[i] = y[i] + h.whole[lane] * (2 * k2[i] - k1[i]); }
        derivative(context, t + span, out, k3);
        EACH_NUMBER { out[i] = y[i] + h.sixth[lane] * (k1[i] + 4 * k2[i] + k3[i]); }
    } else {
        EACH_NUMBER { out[i] = y[i] + h.half[lane] * k2[i]; }
        derivative(context, t + span / 2, out, k3);
        EACH_NUMBER { out[i] = y[i] + h.whole[lane] * k3[i]; }
        derivative(context, t + span, out, k4);
        EACH_NUMBER { out[i] = y[i] + h.sixth[lane] * rk4_sum(k1[i], k2[i] + k3[i], k4[i]); }
    }
}

#undef EACH_NUMBER

/* One step from y, where the derivative is k1. The stages are built in `out`, so whatever the
 * derivative reads beyond the first `size` numbers must be there already. */
LANE_INLINE void explicit_step(Method method, LaneDerivative *derivative, void *context,
                               size_t size, double t, double h, const Lane *y, const Lane *k1,
                               Lane *scratch, Lane *out) {
    const Lane whole = h - LANE_ZERO, half = whole / 2, sixth = whole / 6;
    explicit_stages(method, derivative, context, size, t, h, (StepLengths){&whole, &half, &sixth},
                    1, y, k1, scratch, out);
}

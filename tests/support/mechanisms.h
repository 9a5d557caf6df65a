/* For the tests of `system: mechanism`. */
#pragma once

#include "base/format.h"
#include "support/check.h"
#include "support/sim_fixture.h"

#define G 9.81
/* A scene, given the rest of its `system` mapping. */
#define MECHANISM(keys) "system: {type: mechanism, gravity: 9.81, " keys "}\n"
#define WEIGHTLESS(keys) "system: {type: mechanism, gravity: 0, " keys "}\n"
#define PIVOT "O: {at: [0, 0], fixed: true}, "

static inline SimFixture start(const char *yaml, const char *const *sets) {
    return trial_start(scene_from_text(yaml, sets));
}

#define assert_at(trial, t, formula, want, tolerance)                                              \
    assert_close(trial_value(trial, 0, t, formula), want, tolerance)
/* The formula stays this near zero at every step. */
#define assert_stays_small(trial, until, formula, tolerance)                                       \
    assert_between(trial_peak(trial, 0, until, "abs(" formula ")"), 0, tolerance)

/* The energy that is not accounted for stays within this many joules. */
static inline void assert_balanced(SimFixture *trial, double until, double joules) {
    char error[64];
    format_text(error, sizeof error, "abs(energy - work - (%.17g))",
                trial_value(trial, 0, 0, "energy"));
    assert_between(trial_peak(trial, 0, until, error), 0, joules);
    trial->duration = sim_time(trial->sim);
    trial_reviewed(trial, NULL);
}

/* What the acrobot's bundled scenes claim. */
#include "support/check.h"
#include "support/sim_fixture.h"

static void the_demo_repeats_the_published_run(void **state) {
    (void)state;
    const struct {
        const char *const *sets;
        double end[4];
    } cases[] = {
        {NULL, {0.0635502307, -0.1243626540, 0.0801058835, -0.9401239155}},
        {SETS("system.equations=short"),
         {0.0629600853, -0.1197233215, 0.0693104192, -0.9342829090}},
        {SETS("integrator.method=rk4"),
         {0.0397820808, -0.0342367823, -0.1602129493, -0.3582689425}},
        {SETS("integrator.method=rk4", "system.equations=short"),
         {0.0391292428, -0.0308410519, -0.1603064115, -0.3646336814}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SimFixture trial = trial_start(scene_named("acrobot-demo", cases[i].sets));
        trial_seek(&trial, 2.499);
        assert_close(trial_read(&trial, 0, "torque"), -1, 0);
        trial_seek(&trial, 2.501);
        assert_close(trial_read(&trial, 0, "torque"), 1, 0);
        trial_seek(&trial, trial.duration);
        for (size_t k = 0; k < 4; k++)
            assert_close(sim_state(trial.sim, 0)[k], cases[i].end[k], 1e-9);
        trial_end(&trial);
    }
}

#define TILT "max(abs(fold(theta1 - pi)), abs(fold(theta2)))"

static void the_balance_rights_itself(void **state) {
    (void)state;
    SimFixture trial = trial_start(scene_named("acrobot-balance", NULL));
    assert_close(trial_read(&trial, 0, TILT), 3 * PI / 180, 1e-12);
    assert_close(trial_read(&trial, 0, "torque"), -189.4639371 * 3 * PI / 180, 1e-6);
    trial_reviewed(&trial, NULL);
    assert_between(trial_read(&trial, 0, TILT), 0, 0.002);
    trial_end(&trial);
}

static void the_swing_up_passes_the_goal_and_stays_upright(void **state) {
    (void)state;
    SimFixture trial = trial_start(scene_named("acrobot-swing-up", NULL));
    assert_between(trial_until(&trial, 0, "y2 > 1"), 1, 13);
    assert_between(trial_peak(&trial, 0, 17.4, "abs(torque)"), 2, 10);
    assert_true(isinf(trial_until(&trial, 0, TILT " > 0.01")));
    assert_close(trial_read(&trial, 0, "energy"), 19.62, 1e-4);
    assert_close(trial_read(&trial, 0, "work"), 2 * 19.62, 1e-4);
    trial_reviewed(&trial, NULL);
    trial_end(&trial);
}

static void only_the_full_form_keeps_its_energy(void **state) {
    (void)state;
    SimFixture trial = trial_start(scene_named("acrobot-forms", NULL));
    assert_between(trial_peak(&trial, 0, trial.duration, "abs(energy)"), 0, 1e-8);
    assert_close(trial_peak(&trial, 1, trial.duration, "energy"), 34.1, 0.1);
    trial_end(&trial);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_demo_repeats_the_published_run),
        cmocka_unit_test(the_balance_rights_itself),
        cmocka_unit_test(the_swing_up_passes_the_goal_and_stays_upright),
        cmocka_unit_test(only_the_full_form_keeps_its_energy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

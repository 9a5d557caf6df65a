/* What the chain's bundled scenes claim. */
#include "support/check.h"
#include "support/sim_fixture.h"

static void twenty_links_leave_when_the_scene_says(void **state) {
    (void)state;
    SimFixture trial = trial_start(scene_named("chain-20", NULL));
    assert_close(trial_until(&trial, 0, "fallen > 20"), 1.33304, 1e-5);
    trial_reviewed(&trial, NULL);
    assert_close(trial_read(&trial, 0, "fallen"), 21, 0);
    assert_close(trial_read(&trial, 0, "-work"), 0.027813, 1e-6);
    trial_end(&trial);
}

static void two_hundred_links_billow_beyond_the_edge(void **state) {
    (void)state;
    const double length = 0.005, weight = 0.001 * 9.81;
    SimFixture trial = trial_start(scene_named("chain-200", NULL));
    assert_close(trial_until(&trial, 0, "fallen > 200") / sqrt(length / 9.81), 90.2533, 3e-4);
    const Vec2 *points = sim_pose(trial.sim, 0, POSE_POINTS)->points;
    double farthest = 0;
    for (size_t i = 0; i <= 200; i++) farthest = fmax(farthest, points[i].x);
    assert_close(farthest, 0.118, 1e-3);
    assert_close(points[0].y, -0.857, 1e-3);
    trial_seek(&trial, trial.duration);
    assert_close(trial_read(&trial, 0, "-work") / (weight * length), 402.25, 0.05);
    trial_end(&trial);
}

static void chains_of_any_fineness_leave_together_and_alike(void **state) {
    (void)state;
    SimFixture trial = trial_start(scene_named("chain-lengths", NULL));
    const char *const gone[] = {"fallen > 20", "fallen > 50", "fallen > 200"};
    for (size_t run = 0; run < COUNT_OF(gone); run++) {
        trial_seek(&trial, 1.999);
        assert_close(trial_until(&trial, run, gone[run]), 2, 1e-4);
        assert_close(trial_read(&trial, run, "y1"), -0.85, 0.01);
    }
    trial_end(&trial);
}

static void the_damping_hardly_matters(void **state) {
    (void)state;
    SimFixture trial = trial_start(scene_named("chain-damping", NULL));
    const double losses[] = {5.504, 5.529, 5.670};
    for (size_t run = 0; run < COUNT_OF(losses); run++) {
        assert_between(trial_until(&trial, run, "fallen > 20"), 18.60, 18.68);
        assert_close(trial_read(&trial, run, "-work"), losses[run], 1e-3);
    }
    trial_end(&trial);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(twenty_links_leave_when_the_scene_says),
        cmocka_unit_test(two_hundred_links_billow_beyond_the_edge),
        cmocka_unit_test(chains_of_any_fineness_leave_together_and_alike),
        cmocka_unit_test(the_damping_hardly_matters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* What the pendulum's scenes claim. */
#include "support/pendulums.h"

static SimFixture open_scene(const char *name) { return trial_start(scene_named(name, NULL)); }

static void assert_mode(const char *name, const char *off_shape, double period) {
    SimFixture trial = open_scene(name);
    assert_between(trial_peak(&trial, 0, trial.duration, off_shape), 0, 0.012);
    trial_seek(&trial, 3 * period);
    assert_close(trial_until(&trial, 0, "theta1 < 0") / 3.25, period, 0.05);
    trial_reviewed(&trial, NULL);
    trial_end(&trial);
}

static void the_modes_keep_their_shapes_and_periods(void **state) {
    (void)state;
    assert_mode("slow-mode", "abs(theta2 - sqrt(2) * theta1)", 2.6);
    assert_mode("fast-mode", "abs(theta2 + sqrt(2) * theta1)", 1.1);
}

/* The largest value over one swing, about t. */
static double envelope(SimFixture *trial, double t, const char *formula) {
    double peak = 0;
    for (int i = -50; i <= 50; i++) peak = fmax(peak, trial_value(trial, 0, t + 0.01 * i, formula));
    return peak * 180 / PI;
}

static void beating_passes_the_swing_back_and_forth(void **state) {
    (void)state;
    SimFixture trial = open_scene("beating-modes");
    assert_between(envelope(&trial, 10, "abs(theta2)"), 19, 21);
    assert_between(envelope(&trial, 10, "abs(theta1)"), 0, 0.3);
    assert_between(envelope(&trial, 20, "abs(theta2)"), 0, 3);
    assert_between(envelope(&trial, 20, "abs(theta1)"), 1.9, 2.1);
    trial_end(&trial);
}

static void the_triple_pendulum_tumbles_and_keeps_its_energy(void **state) {
    (void)state;
    SimFixture trial = open_scene("triple-pendulum");
    assert_true(trial_peak(&trial, 0, trial.duration, "abs(theta3)") > 4 * PI);
    assert_between(sim_largest_drift(trial.sim), 0, 1e-6);
    trial_end(&trial);
}

static void the_rope_cracks_like_a_whip(void **state) {
    (void)state;
    SimFixture trial = open_scene("rope");
    assert_close(trial_value(&trial, 0, 0.2, "y200"), -9.80665 * 0.02,
                 1e-6); /* free fall at first */
    double fastest = 0;
    for (int i = 200; i < 900; i++) {
        sim_seek(trial.sim, 0.001 * i);
        fastest = fmax(fastest, vec_length(sim_pose(trial.sim, 0, POSE_MOTION)->velocities[200]));
    }
    assert_true(fastest >
                3 * sqrt(2 * 9.80665 * 2)); /* thrice the speed of a fall from its length */
    assert_between(sim_largest_drift(trial.sim), 0, 1e-6);
    trial_end(&trial);
}

static void twins_part_at_about_one_e_fold_a_second(void **state) {
    (void)state;
    SimFixture trial = open_scene("twins");
    assert_close(trial_read(&trial, 1, "separation"), 1e-9, 1e-15);
    assert_between(trial_peak(&trial, 1, 15, "separation"), 1e-7, 1e-5);
    assert_between(trial_until(&trial, 1, "separation > 1"), 24, 34);
    trial_end(&trial);
}

static void only_the_high_release_is_chaotic(void **state) {
    (void)state;
    SimFixture trial = open_scene("low-and-high");
    assert_between(trial_peak(&trial, 2, 60, "separation"), 5.55e-9, 5.7e-9);
    assert_close(trial_value(&trial, 3, 5, "lyapunov"), 1.25, 0.01);
    assert_close(trial_value(&trial, 3, 8, "lyapunov"), 1.17, 0.01);
    assert_close(trial_value(&trial, 3, 10, "lyapunov"), 1.21, 0.01);
    assert_close(trial_value(&trial, 3, 12, "lyapunov"), 1.45, 0.01);
    trial_end(&trial);
}

static void a_thousand_times_closer_is_four_seconds_longer(void **state) {
    (void)state;
    SimFixture trial = open_scene("offsets");
    assert_close(trial_until(&trial, 1, "separation >= 1"), 10.22, 0.02);
    assert_close(trial_until(&trial, 2, "separation >= 1"), 14.58, 0.02);
    trial_end(&trial);
}

static void the_flung_link_goes_over_the_top_again_and_again(void **state) {
    (void)state;
    SimFixture trial = open_scene("flung");
    assert_close(trial_until(&trial, 0, "abs(theta2) > pi"), 0.58, 0.01);
    const Probe *turn = trial_probe(&trial, "floor(theta2 / (2 * pi) + 0.5)");
    double flips = 0, last = 0;
    for (int i = 58; i <= 6000; i++) {
        sim_seek(trial.sim, 0.01 * i);
        const double now = probe_value(trial.sim, turn, 0);
        flips += fabs(now - last);
        last = now;
    }
    assert_between(flips, 25, 55);
    trial_reviewed(&trial, NULL);
    trial_end(&trial);
}

static void a_step_too_large_drains_the_energy(void **state) {
    (void)state;
    SimFixture trial = trial_start(scene_named("step-too-large", SETS("integrator.warn=true")));
    assert_close(trial_peak(&trial, 0, 10, "abs(drift)"), 5.6e-8, 0.1e-8);
    assert_between(trial_value(&trial, 1, 60, "drift"), -0.65, -0.15);
    assert_between(sim_run_drift(trial.sim, 0), 0, 1e-6);
    trial_reviewed(&trial, "in run 2");
    trial_end(&trial);
}

static void under_a_light_bob_the_upper_link_swings_as_if_alone(void **state) {
    (void)state;
    SimFixture trial = open_scene("light-lower-bob");
    SimFixture alone = trial_of("system: {type: pendulum, links: {angle: 120deg}}", NULL);
    double gaps[2] = {0, 0};
    for (int i = 0; i <= 200; i++)
        for (size_t run = 0; run < 2; run++)
            gaps[run] = fmax(gaps[run], fabs(trial_value(&trial, run, 0.1 * i, "theta1") -
                                             trial_value(&alone, 0, 0.1 * i, "theta1")));
    assert_true(gaps[0] > 2);
    assert_between(gaps[1], 0, gaps[0] / 10);
    trial_end(&alone);
    trial_end(&trial);
}

static void rk4_loses_energy_and_gauss4_does_not(void **state) {
    (void)state;
    SimFixture trial = open_scene("rk4-and-gauss4");
    const double early = trial_value(&trial, 0, 60, "drift");
    assert_between(early, -0.02, -0.004);
    assert_true(trial_value(&trial, 0, trial.duration, "drift") < 3 * early);
    assert_between(sim_run_drift(trial.sim, 1), 1e-4, 1e-3);
    trial_end(&trial);
}

/* The root mean square distance of the tips from their centre. */
static double spread(Sim *sim, double t) {
    const double count = (double)sim_run_count(sim);
    Vec2 centre = {0, 0};
    double squares = 0;
    sim_seek(sim, t);
    for (size_t run = 0; run < sim_run_count(sim); run++) {
        const Vec2 tip = sim_pose(sim, run, POSE_POINTS)->points[2];
        centre = vec_step(centre, tip, 1 / count);
        squares += vec_dot(tip, tip) / count;
    }
    return sqrt(squares - vec_dot(centre, centre));
}

static void the_fan_opens_and_dissolves(void **state) {
    (void)state;
    SimFixture trial = trial_start(scene_named("fan", SETS("integrator.dt=5ms")));
    assert_int_equal(sim_run_count(trial.sim), 1000);
    assert_between(spread(trial.sim, 2), 0, 0.02);
    assert_between(spread(trial.sim, 15), 0.8, 2);
    trial_end(&trial);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_modes_keep_their_shapes_and_periods),
        cmocka_unit_test(beating_passes_the_swing_back_and_forth),
        cmocka_unit_test(the_triple_pendulum_tumbles_and_keeps_its_energy),
        cmocka_unit_test(the_rope_cracks_like_a_whip),
        cmocka_unit_test(twins_part_at_about_one_e_fold_a_second),
        cmocka_unit_test(only_the_high_release_is_chaotic),
        cmocka_unit_test(a_thousand_times_closer_is_four_seconds_longer),
        cmocka_unit_test(the_flung_link_goes_over_the_top_again_and_again),
        cmocka_unit_test(a_step_too_large_drains_the_energy),
        cmocka_unit_test(under_a_light_bob_the_upper_link_swings_as_if_alone),
        cmocka_unit_test(rk4_loses_energy_and_gauss4_does_not),
        cmocka_unit_test(the_fan_opens_and_dissolves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

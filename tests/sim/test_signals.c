/* Signals, their names, and their values between steps. */
#include "support/pendulums.h"

#define TWINS HIGH_RELEASE "compare: {runs: [{}, {add: {system.links.2.angle: 1e-6rad}}]}\n"
#define MIXED                                                                                      \
    "system: {type: pendulum, links: {angle: 1rad}}\n"                                             \
    "compare: {runs: [{}, {set: {system.type: bead}}, {set: {system.links: [{}, {}]}}]}\n"

static void assert_columns(const char *yaml, const char *want) {
    SimFixture trial = trial_of(yaml, NULL);
    Buffer names = {0};
    for (size_t i = 0; i < sim_column_count(trial.sim); i++)
        buffer_printf(&names, "%s%s", i ? " " : "", sim_column_name(trial.sim, i));
    assert_string_equal(buffer_text(&names), want);
    buffer_free(&names);
    trial_end(&trial);
}

#define TWO_LINKS                                                                                  \
    "t kinetic potential energy work drift theta1 theta2 omega1 omega2 x1 x2 y1 y2 tension1 "      \
    "tension2"

static void columns_are_the_union_of_the_runs(void **state) {
    (void)state;
    assert_columns(HIGH_RELEASE, TWO_LINKS);
    assert_columns(TWINS, TWO_LINKS " separation lyapunov");
    assert_columns(MIXED, TWO_LINKS " x y vx vy speed normal offset");
}

static void a_row_holds_what_the_probes_read(void **state) {
    (void)state;
    SimFixture trial = trial_of(MIXED, NULL);
    sim_seek(trial.sim, 0.3333);
    const size_t defined[] = {11, 13, 16};
    for (size_t run = 0; run < 3; run++) {
        double row[32];
        size_t count = 0;
        sim_read_row(trial.sim, run, row);
        for (size_t i = 0; i < sim_column_count(trial.sim); i++) {
            const Probe *probe = trial_probe(&trial, sim_column_name(trial.sim, i));
            const double value = probe_value(trial.sim, probe, run);
            assert_true(probe_applies(probe, run) ? value == row[i]
                                                  : isnan(value) && isnan(row[i]));
            count += !isnan(row[i]);
        }
        assert_int_equal(count, defined[run]);
    }
    trial_end(&trial);
}

static void a_probe_knows_its_signal_and_its_run(void **state) {
    (void)state;
    SimFixture trial = trial_of(TWINS, NULL);
    size_t number;
    const SignalInfo *info = probe_signal(trial_probe(&trial, "omega2"), &number);
    assert_non_null(info);
    assert_string_equal(info->symbol, "\\omega");
    assert_int_equal(info->dimension, DIM_ANGULAR_VELOCITY);
    assert_int_equal(number, 2);
    assert_string_equal(probe_signal(trial_probe(&trial, "energy[2]"), &number)->title, "Energy");
    assert_int_equal(number, 0);
    assert_null(probe_signal(trial_probe(&trial, "2 * energy"), &number));

    assert_int_equal(probe_named_run(trial_probe(&trial, "x1[2] - x1[1]")), 1);
    assert_int_equal(probe_named_run(trial_probe(&trial, "x1 - x1[1]")), NO_INDEX);
    assert_int_equal(probe_named_run(trial_probe(&trial, "3")), NO_INDEX);
    assert_false(probe_applies(trial_probe(&trial, "separation"), 0));
    assert_true(probe_applies(trial_probe(&trial, "separation[2] + t"), 0));
    assert_close(trial_read(&trial, 1, "theta2 - theta2[1]"), 1e-6, 1e-15);
    trial_end(&trial);
}

static void assert_unreadable(const char *yaml, const char *formula, const char *message) {
    SimFixture trial = trial_of(yaml, NULL);
    Diag diag = {0};
    assert_null(probe_compile(trial.sim, (Text){formula, NOWHERE}, &diag));
    assert_reported(&diag, message);
    diag_free(&diag);
    trial_end(&trial);
}

static void unknown_signals_are_explained(void **state) {
    (void)state;
    assert_unreadable(HIGH_RELEASE, "1 + enrgy", "did you mean \"energy\"?");
    assert_unreadable(THREE_LINKS, "theta4", "drift, theta1 to theta3, omega1 to omega3");
    assert_unreadable(HIGH_RELEASE, "tension", "tension1, tension2");
    assert_unreadable(HIGH_RELEASE, "separation", "needs two runs");
    assert_unreadable(TWINS, "energy[3]", "there is no run 3");
    assert_unreadable(TWINS, "lyapunov[1]", "run 1 has no signal \"lyapunov\"");
    assert_unreadable(MIXED, "theta2[1]", "run 1 has no signal \"theta2\"");
}

static void separation_folds_angles(void **state) {
    (void)state;
    SimFixture trial =
        trial_of(HIGH_RELEASE "compare: {runs: [{}, {add: {system.links.1.angle: "
                              "4*pi + 0.3, system.links.2.velocity: 0.4rad/s}}, {}]}",
                 NULL);
    assert_close(trial_read(&trial, 1, "separation"), 0.5, 1e-14);
    assert_true(isnan(trial_read(&trial, 1, "lyapunov")));
    const double later = trial_value(&trial, 1, 2, "separation");
    assert_close(trial_read(&trial, 1, "lyapunov"), log(later / 0.5) / 2, 1e-13);
    assert_close(trial_read(&trial, 2, "separation"), 0, 0);
    assert_true(isnan(trial_read(&trial, 2, "lyapunov")));
    trial_end(&trial);
}

static void between_steps_the_path_is_cubic_and_energy_linear(void **state) {
    (void)state;
    const char *const methods[] = {"integrator.method=rk4", "integrator.method=gauss4"};
    for (size_t m = 0; m < COUNT_OF(methods); m++) {
        SimFixture trial = trial_of(HIGH_RELEASE "compare: {sweep: {integrator.dt: [10ms, 0.5ms]}}",
                                    SETS(methods[m], "system.links.1.damping=0.1"));
        const char *const names[] = {"energy", "work", "drift"};
        for (size_t i = 0; i < COUNT_OF(names); i++) {
            const double first = trial_value(&trial, 0, 1, names[i]);
            const double between = trial_value(&trial, 0, 1.0025, names[i]);
            assert_close(between, 0.75 * first + 0.25 * trial_value(&trial, 0, 1.01, names[i]),
                         1e-13);
        }
        const Vec2 passed = sim_point_at(trial.sim, 0, 2, 1.005);
        assert_close(trial_value(&trial, 1, 1.005, "x2"), passed.x,
                     1e-6); /* a chord is off by 1e-4 */
        assert_close(trial_read(&trial, 0, "y2"), passed.y, 0);
        assert_close(trial_read(&trial, 0, "kinetic - kinetic[2]"), 0, 1e-3);
        trial_end(&trial);
    }
}

static void drift_has_a_scale_without_gravity(void **state) {
    (void)state;
    SimFixture trial = trial_of(THREE_LINKS, SETS("system.gravity=0", "integrator.method=euler"));
    const double start = trial_read(&trial, 0, "energy");
    const double drift = trial_value(&trial, 0, 1, "drift");
    assert_true(fabs(drift) > 1e-5);
    assert_close(drift, trial_read(&trial, 0, "energy") / start - 1, 1e-14);
    trial_end(&trial);
}

static void one_failure_leaves_the_other_runs_going(void **state) {
    (void)state;
    SimFixture trial = trial_of(HIGH_RELEASE "compare: {sweep: {integrator.dt: [0.5, 1ms]}}", NULL);
    assert_close(trial_value(&trial, 1, 10, "drift"), 0, 1e-8);
    assert_true(isnan(trial_read(&trial, 1, "separation")));
    assert_close(trial_read(&trial, 0, "t"), 10, 0);
    assert_close(sim_next_step(trial.sim), 10.001, 1e-12);
    assert_between(sim_largest_drift(trial.sim), 1e-12, 1e-8);
    trial_reviewed(&trial, "warning: run 1 failed at t = ");
    trial_end(&trial);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(columns_are_the_union_of_the_runs),
        cmocka_unit_test(a_row_holds_what_the_probes_read),
        cmocka_unit_test(a_probe_knows_its_signal_and_its_run),
        cmocka_unit_test(unknown_signals_are_explained),
        cmocka_unit_test(separation_folds_angles),
        cmocka_unit_test(between_steps_the_path_is_cubic_and_energy_linear),
        cmocka_unit_test(drift_has_a_scale_without_gravity),
        cmocka_unit_test(one_failure_leaves_the_other_runs_going),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

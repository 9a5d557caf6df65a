/* Measures, against closed forms. */
#include "base/format.h"
#include "support/pendulums.h"

#define G 9.80665
#define SWING "system: {type: pendulum, links: {angle: 60deg}}\n"

static double measure_of(const char *yaml, const char *measure, const char *const *sets) {
    char text[1024];
    format_text(text, sizeof text, "%smeasures: {m: %s}\n", yaml, measure);
    SimFixture trial = trial_of(text, sets);
    const double value = sim_measure(trial.sim, 0, 0), read = trial_read(&trial, 0, "m");
    assert_memory_equal(&value, &read, sizeof value);
    trial_end(&trial);
    return value;
}

/* Of a 1 m pendulum, by the arithmetic-geometric mean. */
static double exact_period(double amplitude) {
    double a = 1, b = cos(amplitude / 2);
    for (int i = 0; i < 12; i++) {
        const double mean = (a + b) / 2;
        b = sqrt(a * b), a = mean;
    }
    return 2 * PI / sqrt(G) / a;
}

static void the_period_is_the_elliptic_integral(void **state) {
    (void)state;
    SimFixture trial =
        trial_of("parameters: {a: 1deg}\nsystem: {type: pendulum, links: {angle: a}}\n"
                 "measures: {T: {period: theta1}, half: {period: y1}}\n"
                 "compare: {sweep: {parameters.a: {from: 1deg, to: 179deg, count: 12}}}",
                 NULL);
    for (size_t run = 0; run < 12; run++) {
        const double want = exact_period(trial_read(&trial, run, "a"));
        assert_close(sim_measure(trial.sim, run, 0) / want, 1, 1e-8);
        assert_close(sim_measure(trial.sim, run, 1) / want, 0.5, 1e-8);
    }
    trial_end(&trial);
}

static void a_damped_swing_has_its_damped_period(void **state) {
    (void)state;
    const char *const yaml = "system: {type: pendulum, links: {angle: 1e-5rad, damping: 0.3}}\n";
    const double want = 2 * PI / sqrt(G - 0.15 * 0.15);
    assert_close(measure_of(yaml, "{period: theta1}", NULL), want, 1e-9);
    assert_close(measure_of(yaml, "{period: theta1 + 1e-4}", NULL), want, 0.01);
    assert_true(isnan(measure_of(yaml, "{period: t}", NULL)));
    assert_true(isnan(measure_of(yaml, "{period: theta1, to: 3}", NULL)));
    assert_true(isnan(measure_of(SWING, "{period: x1^2 + y1^2}", NULL)));
}

static void peaks_and_crossings_are_found_within_the_step(void **state) {
    (void)state;
    const char *const yaml = "system: none\nduration: 10\nintegrator: {dt: 0.07}\n";
    assert_close(measure_of(yaml, "{max: t*sin(t)}", NULL), 7.9167273715877819, 1e-13);
    assert_close(measure_of(yaml, "{min: t*sin(t), to: 9}", NULL), -4.8144698897122687, 1e-13);
    assert_close(measure_of(yaml, "{min: abs(t - pi)}", NULL), 0, 1e-8);
    assert_close(measure_of(yaml, "{max: -t, from: 1.234}", NULL), -1.234, 0);
    assert_close(measure_of(yaml, "{max: t > 2}", NULL), 1, 0);
    assert_close(measure_of(yaml, "{first: t^2 > 2}", NULL), sqrt(2), 1e-10);
    /* Where the sides of an inequality are no guide: a jump, a level stretch, a pole, a hole. */
    assert_close(measure_of(yaml, "{first: floor(100*t) > 102}", NULL), 1.03, 1e-10);
    assert_close(measure_of(yaml, "{first: 'max(t, 1.03) > 1.03'}", NULL), 1.03, 1e-10);
    assert_close(measure_of(yaml, "{first: 1/(t - 1.03) > 1}", NULL), 1.03, 1e-10);
    assert_close(measure_of(yaml, "{first: sqrt(t - 1.02) >= 0.1}", NULL), 1.03, 1e-10);
    assert_close(measure_of(yaml, "{first: t > 1.01 and t^2 > 1.0609}", NULL), 1.03, 1e-10);
    assert_close(measure_of(yaml, "{first: t > 1, from: 3}", NULL), 3, 0);
    assert_true(isnan(measure_of(yaml, "{first: t > 10.01}", NULL)));
    assert_close(measure_of(yaml, "{count: cos(3*t) > 0}", NULL), 5, 0);
    assert_close(measure_of(yaml, "{final: t^2, to: 2.5}", NULL), 6.25, 0);
    assert_close(measure_of(yaml, "{final: t}", NULL), 10, 0);

    assert_close(measure_of(SWING, "{max: tension1}", SETS("duration=1")), 2 * G, 1e-10);
    assert_close(measure_of(SWING, "{first: theta1 < 0}", NULL), exact_period(PI / 3) / 4, 1e-11);
}

static void averages_are_over_time(void **state) {
    (void)state;
    const char *const yaml = "system: none\nduration: 7\nparameters: {w: 2}\n";
    assert_close(measure_of(yaml, "{mean: t^2, from: 1, to: 4 s}", NULL), 7, 1e-7);
    assert_close(measure_of(yaml, "{rms: sin(w*t), from: 0.1234, to: 0.1234 + 2*pi/w}", NULL),
                 sqrt(0.5), 1e-10);
    /* The chain's steps vary, and `fallen` jumps at its events. */
    const char *const chain = "system: {type: chain, count: 3}\nduration: 1.2\n";
    const double first = measure_of(chain, "{first: fallen > 1}", NULL);
    assert_close(first, sqrt(8 / G), 1e-9);
    assert_close(measure_of(chain, "{mean: fallen, to: 1}", NULL), 2 - first, 1e-9);
}

static void lyapunov_needs_no_second_run(void **state) {
    (void)state;
    /* Balanced upright it stays there, and a neighbour leaves at the rate sqrt(g/l). */
    const char *const upright = "system: {type: pendulum, links: {angle: 180deg}}\nduration: 5\n";
    assert_close(measure_of(upright, "{lyapunov: true, from: 3}", NULL), sqrt(G), 1e-5);
    const char *const damped = "system: {type: pendulum, links: {angle: 1deg, damping: 1}}\n"
                               "duration: 200\nintegrator: {dt: 0.01}\n";
    assert_close(measure_of(damped, "lyapunov", NULL), -0.5, 0.01);
    assert_close(measure_of(damped, "lyapunov", SETS("integrator.method=gauss4")), -0.5, 0.01);
    assert_close(measure_of(HIGH_RELEASE, "lyapunov", SETS("duration=1000", "integrator.dt=2ms")),
                 1.41, 0.12);
}

static void a_measure_may_name_other_runs(void **state) {
    (void)state;
    SimFixture trial = trial_of(SWING "duration: 1\n"
                                      "measures: {error: {final: \"abs(theta1 - theta1[1])\"},\n"
                                      "           apart: {max: separation}}\n"
                                      "compare: {sweep: {integrator.dt: [0.1ms, 10ms, 20ms]}}",
                                NULL);
    assert_close(sim_measure(trial.sim, 0, 0), 0, 0);
    assert_true(isnan(sim_measure(trial.sim, 0, 1)));
    assert_close(sim_measure(trial.sim, 1, 0), trial_value(&trial, 1, 1, "abs(theta1 - theta1[1])"),
                 0);
    assert_close(log2(sim_measure(trial.sim, 2, 1) / sim_measure(trial.sim, 1, 1)), 4, 0.1);
    trial_end(&trial);
}

static void a_run_that_fails_keeps_only_what_was_settled(void **state) {
    (void)state;
    const char *const *sets = SETS("integrator={method: euler, dt: 0.1}", "duration=100");
    assert_true(isnan(measure_of(HIGH_RELEASE, "{max: theta1}", sets)));
    assert_close(measure_of(HIGH_RELEASE, "{first: t > 0.25}", sets), 0.25, 1e-9);
}

static void faults_are_reported(void **state) {
    (void)state;
    trial_refused(SWING "measures: {a: {from: 1}}", NULL, "does not say what to measure");
    trial_refused(SWING "measures: {a: {max: x1, min: x1}}", NULL, "both \"max\" and \"min\"");
    trial_refused(SWING "measures: {a: {max: x1}, b: {max: x1/a}}", NULL, "depend on another");
    trial_refused(SWING "measures: {a: {max: x1, from: x1}}", NULL, "changes as the system moves");
    trial_refused(SWING "measures: {a: {max: x1, to: 3 kg}}", NULL, "not a time");
    trial_refused(SWING "measures: {theta1: {max: x1}}", NULL, "a signal of the system");
    trial_refused("system: chain\nmeasures: {a: lyapunov}", NULL, "needs a fixed step");
    trial_refused("system: none\nmeasures: {a: lyapunov}", NULL, "needs equations of motion");
}

static void a_window_beyond_the_run_draws_a_warning(void **state) {
    (void)state;
    const char *const cases[][2] = {{"measures.a.from=2", "is undefined"},
                                    {"measures.a.to=2", "only until the end"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Scene *scene = scene_from_text(SWING "measures: {a: {max: x1}}", SETS(cases[i][0]));
        const SimRun run = sim_run_of(scene->runs);
        Diag diag = {0};
        Sim *sim = sim_create(&run, 1, NULL, 0, &diag);
        assert_true(sim && sim_prepare(sim, &(double){1}, NULL, &diag));
        assert_reported(&diag, cases[i][1]);
        assert_int_equal(is_set(sim_measure(sim, 0, 0)), i);
        diag_free(&diag);
        sim_destroy(sim);
        scene_release(scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_period_is_the_elliptic_integral),
        cmocka_unit_test(a_damped_swing_has_its_damped_period),
        cmocka_unit_test(peaks_and_crossings_are_found_within_the_step),
        cmocka_unit_test(averages_are_over_time),
        cmocka_unit_test(lyapunov_needs_no_second_run),
        cmocka_unit_test(a_measure_may_name_other_runs),
        cmocka_unit_test(a_run_that_fails_keeps_only_what_was_settled),
        cmocka_unit_test(faults_are_reported),
        cmocka_unit_test(a_window_beyond_the_run_draws_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

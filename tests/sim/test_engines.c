/* What the engines promise to any model, shown on users' equations. */
#include "base/format.h"
#include "support/pendulums.h"

#define FALLING "system: {type: formula, equations: [\"y'' = -2\"], "
#define LORENZ                                                                                     \
    "parameters: {r: 28}\nsystem: {type: formula, start: {x: 1, y: 1, z: 20}, equations:\n"        \
    "  [x' = 10*(y - x), y' = x*(r - z) - y, z' = x*y - 8/3*z]}\n"

static void assert_fails(SimFixture *trial, double t, double tolerance, const char *part) {
    Diag diag = {0};
    trial_seek(trial, trial->duration);
    assert_non_null(sim_failure(trial->sim, 0));
    assert_close(sim_failure(trial->sim, 0)->t, t, tolerance);
    sim_report_failure(trial->sim, 0, &diag);
    assert_reported(&diag, part);
    diag_free(&diag);
}

static void events_in_one_step_come_in_their_order(void **state) {
    (void)state;
    SimFixture trial = trial_of(FALLING "start: {y: 1, n: 0}, events: [\n"
                                        "  {when: t > 0.3, set: {n: 10*n + 1}},\n"
                                        "  {when: t > 0.1, set: {n: 10*n + 2}},\n"
                                        "  {when: t > 0.2, set: {n: 10*n + 3}},\n"
                                        "  {when: t > 0.2, set: {n: 10*n + 4}}]}\n"
                                        "integrator: {dt: 1}",
                                NULL);
    assert_close(trial_value(&trial, 0, 0.25, "n"), 234, 0);
    assert_close(trial_value(&trial, 0, 2, "n"), 2341, 0);
    trial_end(&trial);
}

/* Thrown up from the floor at 2 m/s, it is back after 2 s, then 1 s, and so on until t = 4. */
#define BOUNCING FALLING "start: {y: 0, y': 2}, events: [{when: y <= 0, set: {y': -y'/2}}]}\n"

static void a_guard_may_start_at_zero_and_return_within_a_step(void **state) {
    (void)state;
    SimFixture trial =
        trial_of(BOUNCING "integrator: {dt: 3.9}\nduration: 3.8\n"
                          "measures: {hops: {count: y' > 0}, top: {max: y, from: 2.1},\n"
                          "           fastest: {min: y'}}",
                 NULL);
    assert_close(trial_value(&trial, 0, 3.25, "y"), 1.0 / 16, 1e-12);
    assert_close(trial_read(&trial, 0, "hops"), 4, 0);
    assert_close(trial_read(&trial, 0, "top"), 0.25, 1e-12);
    assert_close(trial_read(&trial, 0, "fastest"), -2, 1e-7);
    trial_end(&trial);
}

static void endless_events_fail_at_their_place(void **state) {
    (void)state;
    const char *const floors[] = {BOUNCING, FALLING "start: {y: 1000, y': 2}, events: [{when: y <= "
                                                    "1000, set: {y': -y'/2}}]}\n"};
    for (size_t i = 0; i < 2 * COUNT_OF(floors); i++) {
        SimFixture trial = trial_of(floors[i / 2], SETS(i % 2 ? "integrator.dt=0.1" : NULL));
        assert_fails(&trial, 4, 1e-3, "scene.yaml:1:");
        assert_fails(&trial, 4, 1e-3, "ever faster");
        trial_end(&trial);
    }
}

static void after_a_stop_the_state_holds(void **state) {
    (void)state;
    SimFixture trial = trial_of(FALLING "start: {y: 1}, events: [{when: y < 0, stop: true}]}\n"
                                        "duration: 4\nmeasures: {v: {mean: y'}}",
                                NULL);
    assert_close(trial_value(&trial, 0, 3.00001, "y'"), -2, 1e-12);
    assert_close(trial_read(&trial, 0, "y + t"), 3.00001, 1e-12);
    assert_close(trial_read(&trial, 0, "v"), -7.0 / 4, 1e-8);
    assert_null(sim_failure(trial.sim, 0));
    trial_end(&trial);
}

/* x' = -2 t x^2 from 1 is 1 / (1 + t^2). */
static void every_method_has_its_order_without_energy(void **state) {
    (void)state;
    for (Method method = METHOD_EULER; method <= METHOD_GAUSS4; method++) {
        char set[64];
        format_text(set, sizeof set, "integrator.method=%s", method_name(method));
        SimFixture trial =
            trial_of("system: {type: formula, start: {x: 1}, equations: [x' = -2*t*x^2]}\n"
                     "duration: 2\nmeasures: {error: {max: abs(x - 1/(1 + t^2))}}\n"
                     "compare: {sweep: {integrator.dt: [0.01, 0.02]}}",
                     SETS(set));
        assert_close(log2(sim_measure(trial.sim, 1, 0) / sim_measure(trial.sim, 0, 0)),
                     method_order(method), 0.1);
        assert_true(isnan(sim_run_drift(trial.sim, 0)));
        trial_end(&trial);
    }
}

static void a_step_is_found_and_a_blow_up_seen_without_energy(void **state) {
    (void)state;
    SimFixture trial = trial_of("system: {type: formula, start: {a: 0, x: 1}, equations: [a' = 1, "
                                "x' = -50*x]}\nintegrator: {dt: auto, window: 1}",
                                NULL);
    assert_close(trial_value(&trial, 0, 0.1, "x"), exp(-5), 1e-9);
    trial_end(&trial);
    trial = trial_of("system: {type: formula, start: {x: 1}, equations: [x' = 20*x]}", NULL);
    assert_fails(&trial, log(1e60) / 20, 1e-3, "grown beyond");
    assert_fails(&trial, log(1e60) / 20, 1e-3, "stop it with an event");
    trial_end(&trial);
    trial = trial_of("system: {type: formula, start: {x: 1}, equations: [x' = sqrt(2 - t)]}", NULL);
    assert_fails(&trial, 2, 1e-3, "scene.yaml:1:");
    trial_end(&trial);
}

static void lorenz_has_its_exponent(void **state) {
    (void)state;
    SimFixture trial = trial_of(LORENZ "integrator: {dt: 0.01}\nduration: 3000\n"
                                       "measures: {lambda: lyapunov}",
                                NULL);
    assert_close(sim_measure(trial.sim, 0, 0), 0.906, 0.018);
    trial_end(&trial);
}

#define DRIVEN                                                                                     \
    "parameters: {f: 1}\nduration: 3\nintegrator: {dt: 7ms}\n"                                     \
    "system: {type: formula, start: {a: 1rad}, kinetic: a'^2/2, potential: -cos(a) - "             \
    "f*a*sin(3*t)}\n"                                                                              \
    "measures: {top: {max: a'}, late: {rms: drift, from: f}, lambda: lyapunov}\n"

static void time_and_parameters_go_in_lanes(void **state) {
    (void)state;
    SimFixture all =
        trial_of(DRIVEN "compare: {sweep: {parameters.f: {from: 0, to: 2, count: 33}}}", NULL);
    for (size_t run = 0; run < 33; run += 8) {
        char set[64];
        format_text(set, sizeof set, "parameters.f=%.17g", trial_read(&all, run, "f"));
        SimFixture alone = trial_of(DRIVEN, SETS(set));
        const char *const names[] = {"a", "a''", "kinetic'", "energy", "top", "late", "lambda"};
        for (size_t i = 0; i < COUNT_OF(names); i++)
            assert_close(trial_value(&all, run, 2.5, names[i]),
                         trial_value(&alone, 0, 2.5, names[i]), 0);
        assert_close(trial_read(&alone, 0, "kinetic' - a'*a''"), 0, 1e-9);
        assert_close(trial_read(&alone, 0, "a'' + sin(a) - f*sin(3*t)"), 0, 1e-14);
        trial_end(&alone);
    }
    trial_end(&all);
}

static void a_saved_sim_goes_on_as_it_did(void **state) {
    (void)state;
    const char *const scenes[] = {BOUNCING, "system: {type: chain, count: 8}", "system: none",
                                  HIGH_RELEASE
                                  "integrator: {method: euler, dt: 0.05}\n"
                                  "compare: {sweep: {system.gravity: [300, 30, 1, 0.1, 10]}}"};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        SimFixture trial = trial_of(scenes[i], NULL);
        Buffer bytes = {0};
        uint64_t want = 0;
        trial_seek(&trial, 0.7001);
        sim_next_step(trial.sim);
        sim_copy_state(trial.sim, &(StateCopy){.bytes = &bytes, .limit = SIZE_MAX});
        for (int pass = 0; pass < 2; pass++) {
            uint64_t hash = 0;
            for (int frame = 0; frame < 12; frame++) {
                for (size_t run = 0; run < sim_run_count(trial.sim); run++)
                    hash = hash * 31 + state_hash(trial.sim, run) + !sim_failure(trial.sim, run) +
                           (uint64_t)(sim_step_span(trial.sim, run).from * 1e9);
                sim_seek(trial.sim, sim_time(trial.sim) + 0.4);
            }
            assert_true(!pass || hash == want);
            want = hash;
            sim_copy_state(trial.sim, &(StateCopy){.bytes = &bytes, .restoring = true});
        }
        buffer_free(&bytes);
        trial_end(&trial);
    }
}

static void ticks_follow_the_shortest_step(void **state) {
    (void)state;
    SimFixture trial = trial_of(HIGH_RELEASE "compare: {sweep: {integrator.dt: {from: 0.01, to: "
                                             "0.02, count: 64}}}",
                                NULL);
    int ticks = 0;
    for (double t = 0; t < 1; ticks++) {
        const double next = sim_next_tick(trial.sim);
        assert_between(next - t, 1e-12, 0.01 + 1e-9);
        const double reached = sim_step_span(trial.sim, 0).to;
        sim_seek(trial.sim, t = next);
        assert_true(sim_step_span(trial.sim, 0).from <= reached);
    }
    assert_in_range(ticks, 100, 150);
    trial_end(&trial);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(events_in_one_step_come_in_their_order),
        cmocka_unit_test(a_guard_may_start_at_zero_and_return_within_a_step),
        cmocka_unit_test(endless_events_fail_at_their_place),
        cmocka_unit_test(after_a_stop_the_state_holds),
        cmocka_unit_test(every_method_has_its_order_without_energy),
        cmocka_unit_test(a_step_is_found_and_a_blow_up_seen_without_energy),
        cmocka_unit_test(lorenz_has_its_exponent),
        cmocka_unit_test(time_and_parameters_go_in_lanes),
        cmocka_unit_test(a_saved_sim_goes_on_as_it_did),
        cmocka_unit_test(ticks_follow_the_shortest_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The scene's `integrator`: methods, steps, limits, and what is said when they go wrong. */
#include "base/format.h"
#include "support/pendulums.h"

static const char *const methods[] = {"integrator.method=euler",    "integrator.method=rk2",
                                      "integrator.method=rk3",      "integrator.method=rk4",
                                      "integrator.method=midpoint", "integrator.method=gauss4"};

static void each_method_matches_its_table(void **state) {
    (void)state;
    const double rows[][4] = {{-0.1074009889, -1.1880609949, -4.9222460451, -4.0407974944},
                              {-0.2939447687, -0.9386747638, -5.1624207680, -2.3819314130},
                              {-0.2930916185, -0.9364660842, -5.1331760460, -2.4322427530},
                              {-0.2927473576, -0.9370785249, -5.1329665740, -2.4336177620},
                              {-0.2907583755, -0.9383023981, -5.1192126819, -2.4663550114},
                              {-0.2927458410, -0.9370784812, -5.1330295860, -2.4335134015}};
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        SimFixture trial = trial_of(HIGH_RELEASE, SETS(methods[i], "integrator.dt=20ms"));
        assert_state(&trial, 1, 1e-10, rows[i][0], rows[i][1], rows[i][2], rows[i][3]);
        trial_end(&trial);
    }
}

#define HALVED "compare: {sweep: {integrator.dt: [0.1ms, 4ms, 2ms, 1ms]}}\n"

static void each_method_has_its_order_on_each_system(void **state) {
    (void)state;
    const char *const scenes[] = {
        HIGH_RELEASE HALVED,
        "system: {type: pendulum, links: {angle: 100deg, damping: 0.2, count: 3}}\n" HALVED,
        "system: {type: acrobot, links: [{angle: 120deg}, {angle: 30deg}]}\n" HALVED,
        "system: {type: bead, angle: 120deg, friction: 0.3}\n" HALVED};
    const double orders[] = {1, 2, 3, 4, 2, 4};
    for (size_t s = 0; s < COUNT_OF(scenes); s++)
        for (size_t m = 0; m < COUNT_OF(methods); m++) {
            SimFixture trial = trial_of(scenes[s], SETS(methods[m]));
            /* Differences of the errors, so that the first run's own error drops out. */
            const double ratio = trial_value(
                &trial, 0, 1, "(separation[2] - separation[3]) / (separation[3] - separation[4])");
            assert_close(log2(ratio), orders[m], 0.2);
            trial_end(&trial);
        }
}

static uint64_t hash_at(const char *yaml, const char *const *sets, double t) {
    SimFixture trial = trial_of(yaml, sets);
    sim_seek(trial.sim, t);
    const uint64_t hash = state_hash(trial.sim, 0);
    trial_end(&trial);
    return hash;
}

static void writing_a_default_out_changes_nothing(void **state) {
    (void)state;
    const char *const spelled =
        HIGH_RELEASE "integrator: {method: rk4, dt: 0.0005, tolerance: 1e-11, window: 60}";
    assert_int_equal(hash_at(HIGH_RELEASE, NULL, 3), hash_at(spelled, NULL, 3));
    assert_int_not_equal(hash_at(HIGH_RELEASE, NULL, 3),
                         hash_at(HIGH_RELEASE, SETS("integrator.dt=0.0004"), 3));
    assert_int_equal(hash_at("system: chain", NULL, 1),
                     hash_at("system: chain", SETS("integrator.dt=adaptive"), 1));
    Diag diag = {0};
    trial_check(spelled, NULL, &diag);
    assert_int_equal(diag.count, 0);
    trial_warned(HIGH_RELEASE, SETS("integrator.tolerance=1e-6"), "no effect without \"dt: auto\"");
}

static void methods_are_refused_where_they_make_no_sense(void **state) {
    (void)state;
    trial_refused(HIGH_RELEASE, SETS("integrator.dt=adaptive"), "cannot choose its own steps");
    trial_refused("system: chain", SETS("integrator.dt=auto"), "use \"dt: adaptive\"");
    trial_refused("system: chain", SETS(methods[4]), "impacts");
    trial_refused("system: {type: acrobot, equations: short}", SETS(methods[5]), "equations: full");
    trial_refused("system: {type: bead, constraint: spring}", SETS(methods[5]),
                  "constraint: exact");
}

static Sim *lone_sim(const Scene *scene, Diag *diag) {
    const SimRun run = sim_run_of(scene->runs);
    Sim *sim = sim_create(&run, 1, NULL, 0, diag);
    assert_non_null(sim);
    return sim;
}

static void auto_finds_a_step_and_says_so(void **state) {
    (void)state;
    Scene *scene = scene_named("double-pendulum", SETS("integrator.dt=auto"));
    Diag diag = {0};
    Sim *sim = lone_sim(scene, &diag);
    double duration = 2;
    assert_true(sim_prepare(sim, &duration, NULL, &diag));
    assert_between(sim_step(sim, 0), 0.00068, 0.00075);
    assert_reported(&diag, "step doubling chose dt = 0.000");

    char setting[64]; /* the printed step gives the same motion, whatever the duration */
    format_text(setting, sizeof setting, "integrator.dt=%.2g", sim_step(sim, 0));
    SimFixture written = trial_start(scene_named("double-pendulum", SETS(setting)));
    sim_seek(sim, 2), sim_seek(written.sim, 2);
    assert_int_equal(state_hash(sim, 0), state_hash(written.sim, 0));
    trial_end(&written);

    SimFixture loose =
        trial_start(scene_named("double-pendulum", SETS("integrator={dt: auto, tolerance: 1e-6}")));
    assert_between(sim_step(loose.sim, 0) / sim_step(sim, 0), 7, 14); /* the fifth root of 1e5 */
    trial_end(&loose);
    sim_destroy(sim);
    scene_release(scene);
    diag_free(&diag);
}

static bool refuse(void *context, double share) {
    (void)context, (void)share;
    return false;
}

static void preparing_can_be_cancelled(void **state) {
    (void)state;
    const char *const scenes[] = {HIGH_RELEASE "integrator: {dt: auto}", "system: chain"};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        Scene *scene = scene_from_text(scenes[i], NULL);
        Diag diag = {0};
        Sim *sim = lone_sim(scene, &diag);
        assert_false(sim_prepare(sim, &(double){NAN}, &(ProgressCallback){refuse, NULL}, &diag));
        assert_int_equal(diag.count, 0);
        sim_destroy(sim);
        scene_release(scene);
    }
}

/* Prepares a lone run, and expects the message, or with NULL none. */
static void assert_prepared(const char *const *sets, double duration, const char *message) {
    Scene *scene = scene_from_text(HIGH_RELEASE, sets);
    Diag diag = {0};
    Sim *sim = lone_sim(scene, &diag);
    const bool ok = sim_check_duration(sim, duration, NOWHERE, &diag) &&
                    sim_prepare(sim, &duration, NULL, &diag);
    assert_true(ok == !message);
    if (message) assert_reported(&diag, message);
    sim_destroy(sim);
    scene_release(scene);
    diag_free(&diag);
}

static void absurd_amounts_of_work_are_refused(void **state) {
    (void)state;
    assert_prepared(SETS("integrator.dt=1ms"), 0.999e6, NULL);
    assert_prepared(SETS("integrator.dt=1ms"), 1.001e6, "beyond the limit of 1e9");
    assert_prepared(SETS("integrator.dt=1e-15"), 1, "1e+15 steps");
    assert_prepared(SETS("integrator.dt=1e-300"), 1, "beyond the limit of 1e9");
    assert_prepared(SETS("integrator.dt=auto"), 1e15, "limit of 1e9");
    assert_prepared(SETS("integrator={dt: auto, window: 2}"), 1e7, "beyond the limit of 1e9");
    assert_prepared(SETS("system.links={count: 10000}"), 4e5, "beyond the limit of 1e+13");
    assert_prepared(SETS("integrator.dt=auto", "system.gravity=1e25"), 1, "\"dt: auto\" gave up");
    trial_refused("system: {type: pendulum, links: {count: 10000}}\n"
                  "compare: {sweep: {system.gravity: {from: 1, to: 2, count: 251}}}",
                  NULL, "limit");
}

static void assert_fails(const char *const *sets, const char *cause) {
    SimFixture trial = trial_of(HIGH_RELEASE, sets);
    sim_seek(trial.sim, 1000);
    const RunFailure *failure = sim_failure(trial.sim, 0);
    assert_non_null(failure);
    const double t = failure->t;
    assert_true(isnan(trial_read(&trial, 0, "theta1")) && isnan(trial_read(&trial, 0, "energy")));
    assert_true(isinf(sim_next_step(trial.sim)));
    const uint64_t frozen = state_hash(trial.sim, 0);
    assert_close(vec_length(sim_pose(trial.sim, 0, POSE_MOTION)->points[1]), 1, 1e-12);

    Diag diag = {0};
    assert_false(sim_report_failure(trial.sim, 0, &diag));
    assert_int_equal(diag.failures, 1);
    assert_reported(&diag, cause);
    assert_reported(&diag, "in the step from t = ");
    assert_reported(&diag, "such as \"dt: ");
    diag_free(&diag);

    trial_seek(&trial, t);
    assert_null(sim_failure(trial.sim, 0));
    assert_int_equal(state_hash(trial.sim, 0), frozen);
    assert_close(sim_largest_drift(trial.sim), 0, 0);
    trial_end(&trial);
}

static void a_failed_run_freezes_and_says_why(void **state) {
    (void)state;
    assert_fails(SETS("integrator.dt=0.5"), "the energy has run away");
    assert_fails(SETS("integrator={method: euler, dt: 0.1}"), "the energy has run away");
    assert_fails(SETS("integrator.dt=100", "system.gravity=1e30"), "the state is no longer finite");
    assert_fails(SETS("integrator={method: midpoint, dt: 0.2}"), "does not converge");
    assert_fails(SETS("integrator={method: gauss4, dt: 0.5}"), "does not converge");
}

static void the_suggested_step_cures_the_drift(void **state) {
    (void)state;
    for (size_t m = 2; m < COUNT_OF(methods); m++) {
        const char *dt = m % 2 ? "integrator.dt=50ms" : "integrator.dt=20ms";
        SimFixture trial = trial_of(HIGH_RELEASE, SETS(methods[m], dt, "duration=10"));
        Diag diag = {0};
        sim_seek(trial.sim, trial.duration);
        sim_review(trial.sim, &diag);
        trial_end(&trial);
        assert_reported(&diag, "warning: the step is too large");
        const char *suggested = strstr(diag.messages[0].fix, "dt: ");
        assert_non_null(suggested);
        char setting[64];
        format_text(setting, sizeof setting, "integrator.dt=%g", parse_double(suggested + 4, NULL));
        diag_free(&diag);

        trial = trial_of(HIGH_RELEASE, SETS(methods[m], setting, "duration=10"));
        trial_reviewed(&trial, NULL);
        assert_true(sim_largest_drift(trial.sim) > 1e-7); /* and is not needlessly small */
        trial_end(&trial);
    }
}

static void a_fast_spin_in_faint_gravity_draws_no_warning(void **state) {
    (void)state;
    SimFixture trial = trial_of(THREE_LINKS, SETS("system.gravity=1e-20", "duration=5"));
    trial_reviewed(&trial, NULL);
    assert_true(sim_largest_drift(trial.sim) > 100);
    trial_end(&trial);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_method_matches_its_table),
        cmocka_unit_test(each_method_has_its_order_on_each_system),
        cmocka_unit_test(writing_a_default_out_changes_nothing),
        cmocka_unit_test(methods_are_refused_where_they_make_no_sense),
        cmocka_unit_test(auto_finds_a_step_and_says_so),
        cmocka_unit_test(preparing_can_be_cancelled),
        cmocka_unit_test(absurd_amounts_of_work_are_refused),
        cmocka_unit_test(a_failed_run_freezes_and_says_why),
        cmocka_unit_test(the_suggested_step_cures_the_drift),
        cmocka_unit_test(a_fast_spin_in_faint_gravity_draws_no_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

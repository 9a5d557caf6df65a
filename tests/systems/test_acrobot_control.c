#include "base/format.h"
#include "support/check.h"
#include "support/sim_fixture.h"
#include "systems/acrobot/swing_up.h"

#define CONTROLLED(control) "system: {type: acrobot, gravity: 9.81, control: " control "}\n"
#define SWING_UP CONTROLLED("swing-up")
#define UPRIGHT "max(abs(fold(theta1 - pi)), abs(fold(theta2))) < 0.01"

static Body sutton(void) {
    const BodyLink link = {1, 1, 0.5, 1, 0};
    return body_make((BodyLink[]){link, link}, 9.81, false);
}

/* The torque in the middle of a step. */
static double torque_in_step(SimFixture *trial, int step, double dt) {
    trial_seek(trial, (step + 0.5) * dt);
    return trial_read(trial, 0, "torque");
}

static void a_schedule_switches_on_the_step_that_its_time_names(void **state) {
    (void)state;
    /* 3 times 0.3 rounds to less than 0.9. */
    SimFixture trial = trial_start(
        scene_from_text(CONTROLLED("{type: schedule, limit: 2, steps: [{until: 0.9, torque: -1}, "
                                   "{until: 1.3, torque: 5}]}") "integrator: {dt: 0.3}",
                        NULL));
    const double want[] = {-1, -1, -1, 2, 2, 0};
    for (int step = 0; step < 6; step++)
        assert_close(torque_in_step(&trial, step, 0.3), want[step], 0);
    trial_end(&trial);
}

static void a_faulty_schedule_is_reported(void **state) {
    (void)state;
    const char *const scene =
        CONTROLLED("{type: schedule, steps: [{until: 1.01, torque: 1}, {until: 2, torque: 2}]}");
    trial_refused(scene, SETS("system.control.steps.2.until=1"), "no later than the one before");
    trial_refused(scene, SETS("system.control.steps.1.until=end"), "only the last step");
    trial_warned(scene, SETS("system.control.steps.2.until=1.02", "integrator.dt=0.05"),
                 "never acts");
}

static void a_formula_sees_each_signal_as_the_step_starts(void **state) {
    (void)state;
    const char *const names[] = {"t",     "kinetic", "potential", "energy", "work",
                                 "drift", "theta1",  "theta2",    "omega1", "omega2",
                                 "x1",    "x2",      "y1",        "y2"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char setting[64];
        format_text(setting, sizeof setting, "system.control.torque=1 + %s / 64", names[i]);
        SimFixture trial =
            trial_start(scene_from_text(CONTROLLED("{type: formula, torque: 0}"),
                                        SETS(setting, "integrator={method: euler, dt: 0.125}")));
        trial_seek(&trial, 0.5);
        const double signal = trial_read(&trial, 0, names[i]);
        assert_true(signal != 0);
        assert_close(torque_in_step(&trial, 4, 0.125), 1 + signal / 64, 1e-14);
        trial_end(&trial);
    }
    SimFixture trial = trial_start(scene_from_text(
        CONTROLLED("{type: formula, torque: 'if(t == 0, tension1 - 3 * tension2, torque + 1)'}"),
        NULL));
    assert_close(torque_in_step(&trial, 3, 0.0005), -9.81 + 3, 1e-12);
    trial_end(&trial);
}

static void a_motor_that_follows_the_elbow_only_adds_energy(void **state) {
    (void)state;
    SimFixture trial = trial_start(scene_from_text(
        CONTROLLED("{type: formula, torque: 'sign(omega2)'}"), SETS("system.links.2.angle=10deg")));
    assert_between(trial_peak(&trial, 0, 10, "abs(drift)"), 0, 1e-9);
    assert_true(trial_read(&trial, 0, "work") > 5);
    trial_end(&trial);
}

static void a_faulty_formula_is_reported(void **state) {
    (void)state;
    const char *const scene = CONTROLLED("{type: formula, torque: sqrt(1 - t)}");
    trial_refused(scene, SETS("system.control.torque=omgea2"), "did you mean \"omega2\"");
    trial_refused(scene, SETS("system.control.torque=energy[2]"), "another run");
    SimFixture trial =
        trial_start(scene_from_text(scene, SETS("duration=2", "integrator.dt=0.125")));
    trial_reviewed(&trial, "undefined, first at 1.125 s");
    assert_close(trial_read(&trial, 0, "torque"), 0, 0);
    trial_end(&trial);
}

static void the_regulator_matches_the_reference(void **state) {
    (void)state;
    const double gain[] = {-189.4639371, -47.5076664, -89.4265177, -29.2128895};
    const double triangle[] = {8342.30839, 2427.22504, 3998.05103, 1446.90844, 718.41212,
                               1165.49854, 426.19646,  1916.76708, 694.48599,  253.44277};
    const Body body = sutton();
    Lqr lqr;
    assert_true(lqr_design(&body, (LqrCosts){1, 1, 1}, &lqr));
    for (size_t i = 0, next = 0; i < LQR_ORDER; i++) {
        assert_close(lqr.gain[i], gain[i], 1e-6);
        for (size_t j = i; j < LQR_ORDER; j++)
            assert_close(lqr.riccati[i * LQR_ORDER + j], triangle[next++], 1e-5);
    }
    assert_true(lqr_is_stable(&lqr, &body, 0.05));
    assert_false(lqr_is_stable(&lqr, &body, 0.5));
}

/* From a small tilt, the cost that the true motion runs up is the cost to go that P foretells. */
static void the_cost_to_go_comes_true_for_any_acrobot(void **state) {
    (void)state;
    uint64_t seed = 7;
    for (int round = 0; round < 10; round++) {
        BodyLink links[2];
        for (size_t i = 0; i < 2; i++)
            links[i] = (BodyLink){random_between(&seed, 0.5, 2), random_between(&seed, 0.5, 3),
                                  random_between(&seed, 0.3, 0.5), random_between(&seed, 0.5, 2),
                                  random_between(&seed, 0, 0.2)};
        const Body body = body_make(links, 9.81, false);
        const LqrCosts costs = {2, 0.5, random_between(&seed, 0.1, 10)};
        Lqr lqr;
        assert_true(lqr_design(&body, costs, &lqr));
        double y[ACROBOT_SIZE] = {PI + 1e-6}, rates[ACROBOT_SIZE], spent = 0;
        const double foretold = lqr_cost(&lqr, y), h = 2e-4;
        for (int step = 0; step < 30000; step++) {
            const double torque = lqr_torque(&lqr, y), tilt = y[THETA1] - PI;
            spent += h * (costs.angle * (tilt * tilt + y[THETA2] * y[THETA2]) +
                          costs.rate * (y[OMEGA1] * y[OMEGA1] + y[OMEGA2] * y[OMEGA2]) +
                          costs.torque * torque * torque);
            body_derivative(&body, y, torque, rates);
            for (size_t i = 0; i < ACROBOT_SIZE; i++) y[i] += h * rates[i];
        }
        assert_close(spent / foretold, 1, 0.01);
    }
}

static void a_tiny_acrobot_balances_at_the_default_step(void **state) {
    (void)state;
    const char *const tiny = "system.links=[{length: 10cm, mass: 20g, center: middle, inertia: "
                             "rod, count: 2}]";
    SimFixture trial = trial_start(scene_from_text(
        CONTROLLED("lqr"), SETS(tiny, "system.links.1.angle=179.5deg", "duration=3")));
    trial_reviewed(&trial, NULL);
    assert_true(trial_read(&trial, 0, UPRIGHT) == 1);
    trial_end(&trial);

    trial_warned(CONTROLLED("{type: lqr, torque_cost: 1}"), SETS(tiny),
                 "too late to keep the balance");
}

static void a_balance_that_cannot_hold_is_reported(void **state) {
    (void)state;
    trial_refused(CONTROLLED("lqr"), SETS("system.gravity=0"), "help of gravity");
    trial_refused(SWING_UP, SETS("system.gravity=0"), "help of gravity");
    /* Here v M11 = (u + v) M12, so the straight acrobot topples with no torque at the elbow. */
    trial_refused(CONTROLLED("lqr"), SETS("system.links.1.inertia=3.5"), "no hold");
    SimFixture trial = trial_start(scene_from_text(
        CONTROLLED("{type: lqr, limit: 5}"), SETS("system.links.1.angle=160deg", "duration=3")));
    trial_reviewed(&trial, "the balance was lost");
    trial_end(&trial);
}

static void suttons_acrobot_gets_the_known_constants(void **state) {
    (void)state;
    const Body body = sutton();
    const ControlSpec spec = {.limit = NAN,
                              .angle_cost = NAN,
                              .rate_cost = NAN,
                              .torque_cost = NAN,
                              .kd = NAN,
                              .kp = NAN,
                              .kv = NAN,
                              .catch_cost = NAN};
    const SwingUp swing = swing_up_design(&body, &spec);
    const double got[] = {swing.limit, swing.kd,        swing.kp,         swing.kv,
                          swing.pump,  swing.eagerness, swing.catch_cost, swing.costs.torque};
    const double want[] = {10, 32, 40, 25, 2, 1, 20, 1};
    assert_memory_equal(got, want, sizeof want);
    assert_close(swing.least_kd, 30.27, 0.005);
    trial_refused(SWING_UP, SETS("system.control.kd=30"), "more than 30.27");
}

static void the_catch_comes_at_one_time_whatever_the_step(void **state) {
    (void)state;
    const char *const steps[] = {"integrator.dt=0.001", "integrator.dt=0.005", "integrator.dt=0.02",
                                 "integrator={method: gauss4, dt: 0.01}"};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        SimFixture trial = trial_start(scene_from_text(SWING_UP, SETS(steps[i])));
        trial_reviewed(&trial, NULL);
        assert_between(sim_state(trial.sim, 0)[HELD_SINCE], 13.05, 13.35);
        assert_close(sim_state(trial.sim, 0)[HELD_TRIES], 1, 0);
        trial_end(&trial);
    }
}

static void assert_swings_up(const char *const *sets) {
    SimFixture trial =
        trial_start(scene_from_text(SWING_UP "integrator: {dt: 0.005}\nduration: 90", sets));
    if (isinf(trial_until(&trial, 0, UPRIGHT " and abs(omega1) < 0.01")))
        fail_msg("never balanced: %s", sets[0]);
    trial_end(&trial);
}

static void it_swings_up_from_any_start(void **state) {
    (void)state;
    uint64_t seed = 3;
    for (int round = 0; round < 20; round++) {
        double start[4];
        for (size_t i = 0; i < 4; i++) start[i] = random_between(&seed, -PI, PI);
        char links[160];
        format_text(links, sizeof links,
                    "system.links=[{angle: %grad, velocity: %grad/s}, "
                    "{angle: %grad, velocity: %grad/s}]",
                    start[0], start[1], start[2], start[3]);
        assert_swings_up(SETS(links));
    }
}

static void other_acrobots_swing_up(void **state) {
    (void)state;
    const char *const others[] = {
        "system.links=[{center: middle, inertia: rod, count: 2}]",
        "system.links=[{center: 1, inertia: 0, count: 2}]",
        "system.links=[{inertia: 0.083}, {length: 2, center: 1, inertia: 0.33}]",
        "system.links=[{mass: 3}, {}]",
        "system.links=[{mass: 4, inertia: rod}, {inertia: rod}]",
        "system.links=[{inertia: 6}, {}]", /* its elbow must bend to the other side */
        "system.links=[{}, {mass: 4, length: 1.5, center: 0.8}]",
        "system.links=[{length: 0.55, mass: 25, center: 0.3, inertia: 1}, "
        "{length: 1.1, mass: 40, center: 0.4, inertia: 4}]",
        "system.links=[{}, {damping: 0.1}]",
        "system.gravity=1.62",
    };
    for (size_t i = 0; i < COUNT_OF(others); i++) assert_swings_up(SETS(others[i]));
    assert_swings_up(SETS("system.links=[{length: 0.2, mass: 0.1, center: middle, inertia: rod}, "
                          "{length: 0.3, mass: 0.15, center: middle, inertia: rod}]",
                          "integrator.dt=0.001"));
}

static void a_swing_up_that_fails_says_so(void **state) {
    (void)state;
    SimFixture trial =
        trial_start(scene_from_text(SWING_UP, SETS("system.control.limit=0.05", "duration=5")));
    trial_reviewed(&trial, "never caught the balance in 5 s");
    trial_end(&trial);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_schedule_switches_on_the_step_that_its_time_names),
        cmocka_unit_test(a_faulty_schedule_is_reported),
        cmocka_unit_test(a_formula_sees_each_signal_as_the_step_starts),
        cmocka_unit_test(a_motor_that_follows_the_elbow_only_adds_energy),
        cmocka_unit_test(a_faulty_formula_is_reported),
        cmocka_unit_test(the_regulator_matches_the_reference),
        cmocka_unit_test(the_cost_to_go_comes_true_for_any_acrobot),
        cmocka_unit_test(a_tiny_acrobot_balances_at_the_default_step),
        cmocka_unit_test(a_balance_that_cannot_hold_is_reported),
        cmocka_unit_test(suttons_acrobot_gets_the_known_constants),
        cmocka_unit_test(the_catch_comes_at_one_time_whatever_the_step),
        cmocka_unit_test(it_swings_up_from_any_start),
        cmocka_unit_test(other_acrobots_swing_up),
        cmocka_unit_test(a_swing_up_that_fails_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

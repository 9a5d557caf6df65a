/* `system: formula` against closed forms and the built-in pendulum. */
#include "base/cpu.h"
#include "base/hash.h"
#include "support/check.h"
#include "support/sim_fixture.h"

#define FORMULA "system:\n  type: formula\n"

static const char *const METHODS[] = {"integrator.method=euler",    "integrator.method=rk2",
                                      "integrator.method=rk3",      "integrator.method=rk4",
                                      "integrator.method=midpoint", "integrator.method=gauss4"};

static const char DOUBLE_PENDULUM[] =
    "parameters: {m1: 1, m2: 0.7, l1: 1, l2: 0.8, g: 9.81, b: 0}\n"
    "signals: {x1: l1*sin(p), y1: -l1*cos(p), x2: x1 + l2*sin(q), y2: y1 - l2*cos(q)}\n" FORMULA
    "  start: {p: 120deg, q: 90deg}\n"
    "  kinetic: m1/2*(x1'^2 + y1'^2) + m2/2*(x2'^2 + y2'^2)\n"
    "  potential: g*(m1*y1 + m2*y2)\n"
    "  forces: {p: b*cos(3*t) - b*p'}\n";

static SimFixture start(const char *yaml, const char *const *sets) {
    return trial_start(scene_from_text(yaml, sets));
}

static void every_method_moves_as_for_the_built_in_pendulum(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(METHODS); i++) {
        SimFixture ours = start(DOUBLE_PENDULUM, SETS(METHODS[i]));
        SimFixture theirs =
            start("system: {type: pendulum, gravity: 9.81, links: [{angle: 120deg}, "
                  "{angle: 90deg, mass: 0.7, length: 0.8}]}",
                  SETS(METHODS[i]));
        assert_close(trial_value(&ours, 0, 2, "q"), trial_value(&theirs, 0, 2, "theta2"), 1e-9);
        assert_close(trial_read(&ours, 0, "p'"), trial_read(&theirs, 0, "omega1"), 1e-9);
        assert_close(trial_read(&ours, 0, "energy"), trial_read(&theirs, 0, "energy"), 1e-9);
        trial_end(&ours);
        trial_end(&theirs);
    }
}

static void equations_of_any_linear_form_match_the_closed_form(void **state) {
    (void)state;
    static const char *const FORMS[] = {
        FORMULA "  start: {x: 1}\n  equations: [\"x'' = -0.4*x' - 4*x\"]",
        FORMULA "  start: {x: 1}\n  equations: [\"3*x_ddot + 1.2*x_dot + 12*x = 0\"]",
        FORMULA "  start: {x: 1, v: 0}\n  equations: [\"v' = -0.4*x' - 4*x\", \"x' = v\"]",
        FORMULA
        "  start: {x: 1, y: 1}\n  equations: [\"x'' + y'' = -0.4*(x' + y') - 8*x\", \"x'' = y''\"]",
        FORMULA "  start: {x: 1}\n  lagrangian: exp(0.4*t)*(x'^2 - 4*x^2)",
    };
    const double w = sqrt(3.96), want = exp(-0.6) * (cos(3 * w) + 0.2 / w * sin(3 * w));
    for (size_t i = 0; i < 2 * COUNT_OF(FORMS); i++) {
        SimFixture trial = start(FORMS[i / 2], SETS(METHODS[i % 2 ? 3 : 5], "integrator.dt=2ms"));
        assert_close(trial_value(&trial, 0, 3, "x"), want, 1e-10);
        assert_close(trial_read(&trial, 0, "x'' + 0.4*x' + 4*x"), 0, 1e-6);
        trial_end(&trial);
    }
}

/* Each is x'' = -x and y'' = -y, mixed so that a pivot is zero: now and then, or always. */
static void coupled_equations_may_need_their_rows_exchanged(void **state) {
    (void)state;
    const char *const mixtures[] = {
        "system.equations=[sin(t)*(x'' + x) + cos(t)*(y'' + y) = 0, "
        "cos(t)*(x'' + x) = sin(t)*(y'' + y), z' = 0]",
        "system.equations=[x'' + y'' + x + y = 0, x'' + y'' + z' + x + y = 0, "
        "y'' + 2*z' + y = 0]"};
    for (size_t i = 0; i < COUNT_OF(mixtures); i++) {
        SimFixture trial = start(FORMULA "  start: {x: 1, y: 0, y': 1, z: 0}\n",
                                 SETS(mixtures[i], "integrator.dt=pi/4000"));
        assert_close(trial_value(&trial, 0, 7, "x"), cos(7), 1e-11);
        assert_close(trial_read(&trial, 0, "y"), sin(7), 1e-11);
        trial_end(&trial);
    }
}

static void a_planet_keeps_keplers_period_and_closes_its_ellipse(void **state) {
    (void)state;
    static const char *const FORMS[] = {
        FORMULA
        "  start: {x: 1, y: 0, y': 1.2}\n  kinetic: (x'^2 + y'^2)/2\n  potential: -1/hypot(x, y)",
        "signals: {x: r*cos(a), y: r*sin(a)}\n" FORMULA
        "  start: {r: 1, a: 0deg, a': 1.2}\n  lagrangian: (x'^2 + y'^2)/2 + 1/r"};
    const double axis = 1 / (2 - 1.44), period = 2 * PI * pow(axis, 1.5);
    for (size_t i = 0; i < COUNT_OF(FORMS); i++) {
        SimFixture trial = start(FORMS[i], SETS("integrator.dt=2ms", "duration=20"));
        assert_close(trial_value(&trial, 0, period / 2, "x"), 1 - 2 * axis, 1e-9);
        assert_close(trial_value(&trial, 0, period, "hypot(x - 1, y)"), 0, 1e-9);
        trial_end(&trial);
    }
}

static void three_bodies_close_a_figure_of_eight(void **state) {
    (void)state;
    SimFixture trial = start(
        FORMULA
        "  start: {a: 0.97000436, b: -0.24308753, c: -0.97000436, d: 0.24308753, f: 0, g: 0,\n"
        "    a': 0.466203685, b': 0.43236573, c': 0.466203685, d': 0.43236573,\n"
        "    f': -0.93240737, g': -0.86473146}\n"
        "  kinetic: (a'^2 + b'^2 + c'^2 + d'^2 + f'^2 + g'^2)/2\n"
        "  potential: -1/hypot(a - c, b - d) - 1/hypot(a - f, b - g) - 1/hypot(c - f, d - g)",
        SETS("integrator.dt=1ms"));
    assert_close(trial_value(&trial, 0, 6.32591398, "hypot(a - 0.97000436, b + 0.24308753, f, g)"),
                 0, 1e-7);
    trial_end(&trial);
}

/* Mathieu's equation puts the threshold at an amplitude of 0.0887408. */
static void a_shaken_pendulum_stands_above_kapitzas_threshold(void **state) {
    (void)state;
    static const char SCENE[] =
        "parameters: {a: 0}\nsignals: {x: sin(q), y: a*cos(50*t) + cos(q)}\n" FORMULA
        "  start: {q: 1e-4rad}\n  kinetic: (x'^2 + y'^2)/2\n  potential: 9.81*y\n";
    SimFixture below = start(SCENE, SETS("parameters.a=0.0885", "integrator.dt=1ms"));
    SimFixture above = start(SCENE, SETS("parameters.a=0.0890", "integrator.dt=1ms"));
    assert_between(trial_peak(&below, 0, 30, "abs(q)"), 0.01, INFINITY);
    assert_between(trial_peak(&above, 0, 30, "abs(q)"), 0, 0.001);
    assert_between(trial_peak(&above, 0, 1, "abs(work)"), 5, 20);
    assert_close(trial_peak(&above, 0, 1, "abs(drift)"), 0, 1e-7);
    trial_end(&below);
    trial_end(&above);
}

static void a_top_precesses_steadily_at_the_slow_root(void **state) {
    (void)state;
    SimFixture trial =
        start("parameters: {A: 0.02, C: 0.01, w: 60, M: 1.5, rate: (C*w - sqrt((C*w)^2 - "
              "2*A*M))/A}\n" FORMULA
              "  start: {th: 60deg, ph: 0deg, ps: 0deg, ph': rate, ps': w - rate/2}\n"
              "  kinetic: A/2*(th'^2 + ph'^2*sin(th)^2) + C/2*(ps' + ph'*cos(th))^2\n"
              "  potential: M*cos(th)",
              NULL);
    assert_close(trial_peak(&trial, 0, 2, "abs(th - 60deg)"), 0, 1e-10);
    assert_close(trial_value(&trial, 0, 2, "ph"), 2 * (0.6 - sqrt(0.3)) / 0.02, 1e-9);
    trial_end(&trial);
}

static void lorenz_settles_on_a_fixed_point(void **state) {
    (void)state;
    SimFixture trial =
        start(FORMULA "  start: {x: 5, y: 5, z: 5}\n"
                      "  equations: [x' = 10*(y - x), y' = x*(10 - z) - y, z' = x*y - 8/3*z]",
              SETS("integrator.dt=auto"));
    assert_close(trial_value(&trial, 0, 50, "x"), sqrt(24), 1e-9);
    assert_close(trial_read(&trial, 0, "z"), 9, 1e-9);
    trial_end(&trial);
}

static void drift_stays_zero_whatever_does_the_work(void **state) {
    (void)state;
    static const char *const SCENES[] = {
        /* friction and a drive */
        FORMULA
        "  start: {x: 1}\n  kinetic: x'^2/2\n  potential: 2*x^2\n  forces: {x: sin(t) - x'}",
        /* a potential that changes */
        FORMULA "  start: {x: 1}\n  kinetic: x'^2/2\n  potential: (2 + sin(3*t))*x^2",
        /* a turning hoop, whose motor is not in the Lagrangian */
        FORMULA "  start: {q: 30deg}\n  kinetic: (q'^2 + 25*sin(q)^2)/2\n  potential: -9.81*cos(q)",
        /* a moving frame, and a potential that holds a rate */
        FORMULA "  start: {x: 1}\n  kinetic: (x' + cos(2*t))^2/2\n  potential: x^2 + x*x'",
        FORMULA "  start: {y: 1}\n  kinetic: y'^2/2\n  potential: 9.81*y\n"
                "  events: {when: y < 0, set: {y': -0.8*y'}}",
    };
    for (size_t i = 0; i < 2 * COUNT_OF(SCENES); i++) {
        SimFixture trial = start(SCENES[i / 2], SETS(METHODS[i % 2 ? 3 : 5], "integrator.dt=1ms"));
        assert_close(trial_value(&trial, 0, 0, "work"), 0, 0);
        assert_between(trial_peak(&trial, 0, 2, "abs(work)"), 0.1, 100);
        assert_close(trial_peak(&trial, 0, 2, "abs(drift)"), 0, 1e-9);
        trial_end(&trial);
    }
}

static void a_drive_sets_the_scale_of_drift_for_a_start_near_rest(void **state) {
    (void)state;
    SimFixture trial = start(
        FORMULA "  start: {x: 1e-9}\n  lagrangian: x'^2/2 - 2*x^2\n  forces: {x: sin(2*t)}", NULL);
    assert_close(trial_peak(&trial, 0, 5, "abs(drift)"), 0, 1e-9);
    trial_end(&trial);
}

static void a_speed_or_a_distance_may_be_squared_at_zero(void **state) {
    (void)state;
    SimFixture trial =
        start("signals: {v: \"hypot(x', y', z')\", r: sqrt(x^2 + y^2 + z^2)}\n" FORMULA
              "  start: {x: 0, y: 0, z: 0}\n  kinetic: 0.5*v*v\n  potential: r^2/2 - x",
              NULL);
    assert_close(trial_value(&trial, 0, 2, "x"), 1 - cos(2), 1e-12);
    trial_end(&trial);
}

static void a_lagrangian_need_not_be_quadratic(void **state) {
    (void)state;
    for (size_t i = 3; i < COUNT_OF(METHODS); i += 2) {
        SimFixture charge = start(FORMULA "  start: {x: 1, y: 0, y': -2}\n"
                                          "  lagrangian: (x'^2 + y'^2)/2 + x*y' - y*x'",
                                  SETS(METHODS[i]));
        assert_close(trial_value(&charge, 0, 1, "x"), cos(2), 1e-11);
        assert_close(trial_read(&charge, 0, "energy"), 2, 1e-11);
        trial_end(&charge);
        SimFixture fast = start(FORMULA "  start: {x: 0}\n  lagrangian: x - sqrt(1 - x'^2)",
                                SETS(METHODS[i], "integrator.dt=2ms"));
        assert_close(trial_value(&fast, 0, 3, "x"), sqrt(10) - 1, 1e-10);
        assert_close(trial_read(&fast, 0, "kinetic"), sqrt(10) - 1, 1e-9);
        trial_end(&fast);
    }
}

static void a_symplectic_method_bounds_the_energy_error(void **state) {
    (void)state;
    SimFixture trial = start(DOUBLE_PENDULUM, SETS(METHODS[4], "integrator.dt=50ms",
                                                   "system.start.p=30deg", "system.start.q=0deg"));
    const double early = trial_peak(&trial, 0, 30, "abs(drift)");
    assert_between(trial_peak(&trial, 0, 300, "abs(drift)"), 1e-5, 1.1 * early);
    trial_end(&trial);
}

static void a_ball_bounces_at_the_times_of_a_geometric_series(void **state) {
    (void)state;
    SimFixture trial =
        start(FORMULA "  start: {y: 2, x: 0, x': 1, n: 0, last: 0}\n"
                      "  equations: [\"x'' = 0\", \"y'' = -9.81\"]\n"
                      "  events: [{when: y < 0, set: {y': -0.8*y', n: n + 1, last: t}},\n"
                      "           {when: x > 5, stop: true}]",
              SETS("integrator.dt=7ms"));
    const double fall = sqrt(4 / 9.81);
    for (int n = 1; n <= 8; n++) {
        const double when = fall * (1 + 8 * (1 - pow(0.8, n - 1)));
        assert_close(trial_value(&trial, 0, when + 0.01, "last"), when, 1e-12);
        assert_close(trial_read(&trial, 0, "n"), n, 0);
    }
    assert_close(trial_value(&trial, 0, 9, "x"), 5, 1e-12);
    trial_end(&trial);
}

static void sets_are_simultaneous_and_may_set_off_other_events(void **state) {
    (void)state;
    SimFixture trial = start(FORMULA "  start: {x: 0, a: 1, b: 2, c: 0, early: 0}\n"
                                     "  equations: x' = 1\n"
                                     "  events:\n"
                                     "    - {when: a == 2, set: {c: x + b}}\n"
                                     "    - {when: not (x < 1 or t < 0.5), set: {a: b, b: a}}\n"
                                     "    - {when: x >= 0, set: {early: 1}}\n",
                             SETS("integrator.dt=0.3"));
    assert_close(trial_value(&trial, 0, 2, "10*a + b"), 21, 0);
    assert_close(trial_read(&trial, 0, "c"), 2, 1e-12);
    assert_close(trial_read(&trial, 0, "early"), 0, 0);
    trial_end(&trial);
}

static Hash motion_of(const RunSpec *specs, size_t count, size_t run, unsigned cpu) {
    SimRun runs[64];
    for (size_t i = 0; i < count; i++) {
        runs[i] = sim_run_of(&specs[i]);
        runs[i].reference = NO_INDEX;
    }
    Diag diag = {0};
    Sim *sim = sim_create(runs, count, NULL, cpu, &diag);
    assert_no_errors(&diag);
    sim_seek(sim, 10);
    const Hash hash = hash_bytes(0, sim_state(sim, run), 5 * sizeof(double));
    sim_destroy(sim);
    diag_free(&diag);
    return hash;
}

static void a_run_has_the_same_bits_alone_or_in_a_sweep_on_any_cpu(void **state) {
    (void)state;
    const unsigned cpus[] = {0, cpu_detect() & CPU_AVX2, cpu_detect()};
    Scene *sweep = scene_from_text(
        DOUBLE_PENDULUM, SETS("integrator.dt=5ms", "parameters.b=0.25",
                              "compare.sweep={parameters.m2: {from: 0.5, to: 5.375, count: 40}}"));
    Scene *typed = scene_from_text(
        DOUBLE_PENDULUM, SETS("integrator.dt=5ms", "parameters.b=0.25", "parameters.m2=1"));
    const Hash alone = motion_of(typed->runs, 1, 0, 0);
    for (size_t i = 0; i < COUNT_OF(cpus); i++)
        assert_int_equal(motion_of(sweep->runs, 40, 4, cpus[i]), alone);
    assert_int_not_equal(motion_of(sweep->runs, 40, 5, 0), alone);
    assert_int_equal((uint32_t)alone, 0x68957022); /* on every machine, and in every release */
    scene_release(sweep);
    scene_release(typed);
}

static void runs_may_differ_in_their_formulas(void **state) {
    (void)state;
    SimFixture trial =
        start("signals: {pull: -x}\n" FORMULA "  start: {x: 1}\n  equations: [\"x'' = pull\"]\n"
              "compare: {runs: [{}, {set: {system.equations: [\"x'' = 4*pull\"]}}, {}]}",
              NULL);
    assert_close(trial_value(&trial, 0, 1, "x"), cos(1), 1e-12);
    assert_close(trial_read(&trial, 1, "x"), cos(2), 1e-12);
    assert_close(trial_read(&trial, 2, "x"), cos(1), 1e-12);
    trial_end(&trial);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_method_moves_as_for_the_built_in_pendulum),
        cmocka_unit_test(equations_of_any_linear_form_match_the_closed_form),
        cmocka_unit_test(coupled_equations_may_need_their_rows_exchanged),
        cmocka_unit_test(a_planet_keeps_keplers_period_and_closes_its_ellipse),
        cmocka_unit_test(three_bodies_close_a_figure_of_eight),
        cmocka_unit_test(a_shaken_pendulum_stands_above_kapitzas_threshold),
        cmocka_unit_test(a_top_precesses_steadily_at_the_slow_root),
        cmocka_unit_test(lorenz_settles_on_a_fixed_point),
        cmocka_unit_test(drift_stays_zero_whatever_does_the_work),
        cmocka_unit_test(a_drive_sets_the_scale_of_drift_for_a_start_near_rest),
        cmocka_unit_test(a_speed_or_a_distance_may_be_squared_at_zero),
        cmocka_unit_test(a_lagrangian_need_not_be_quadratic),
        cmocka_unit_test(a_symplectic_method_bounds_the_energy_error),
        cmocka_unit_test(a_ball_bounces_at_the_times_of_a_geometric_series),
        cmocka_unit_test(sets_are_simultaneous_and_may_set_off_other_events),
        cmocka_unit_test(a_run_has_the_same_bits_alone_or_in_a_sweep_on_any_cpu),
        cmocka_unit_test(runs_may_differ_in_their_formulas),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The bead's motion, against reference values, closed forms and its other formulation. */
#include "base/format.h"
#include "support/check.h"
#include "support/sim_fixture.h"

#include <string.h>

static const double G = 9.80665;

#define CIRCLE "system: {type: bead, gravity: 9.8, angle: 174deg}"
#define ELLIPSE "system: {type: bead, mass: 2, wire: ellipse, at: 0.3, speed: 1, friction: 0.3}"
#define CYCLOID "system: {type: bead, wire: {shape: cycloid}}"
#define THETA "atan2(x, -y)"
#define OMEGA "(x*vy - y*vx)"

static SimFixture start(const char *yaml, const char *const *sets) {
    return trial_start(scene_from_text(yaml, sets));
}

static double read_once(const char *yaml, const char *const *sets, double t, const char *formula) {
    SimFixture trial = start(yaml, sets);
    const double value = trial_value(&trial, 0, t, formula);
    trial_end(&trial);
    return value;
}

static void exact_motion_matches_the_reference(void **state) {
    (void)state;
    static const struct {
        const char *friction;
        double theta, omega, normal;
    } ROWS[] = {{"system.friction=0", -2.5553168659, -1.7792395983, -4.9977742525},
                {"system.friction=0.1", -2.3160304826, -1.2984027053, -4.9599608009}};
    for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
        SimFixture trial = start(CIRCLE, SETS(ROWS[i].friction));
        assert_close(trial_value(&trial, 0, 0, "normal"), -9.7463145746, 1e-9);
        assert_close(trial_value(&trial, 0, 2, THETA), ROWS[i].theta, 1e-9);
        assert_close(trial_value(&trial, 0, 2, OMEGA), ROWS[i].omega, 1e-9);
        assert_close(trial_value(&trial, 0, 2, "normal"), ROWS[i].normal, 1e-8);
        assert_close(trial_value(&trial, 0, 2, "drift"), 0, 1e-11);
        assert_close(trial_value(&trial, 0, 2, "offset"), 0, 0);
        trial_end(&trial);
    }
}

static void the_period_is_the_elliptic_integral(void **state) {
    (void)state;
    double a = 1, b = cos(87 * PI / 180);
    for (int i = 0; i < 10; i++) {
        const double mean = (a + b) / 2;
        b = sqrt(a * b);
        a = mean;
    }
    const double period = 2 * PI / sqrt(9.8) / a;
    assert_close(period, 5.5437286978, 1e-9);
    SimFixture trial = start(CIRCLE, NULL);
    assert_close(trial_when(&trial, 0, 2, "x < 0"), period / 4, 1e-8);
    assert_close(trial_value(&trial, 0, period / 4, "normal"), 48.8926291492, 1e-8);
    trial_end(&trial);
}

static void the_spring_scheme_matches_the_reference(void **state) {
    (void)state;
    static const char *const NAMES[] = {"x", "y", "vx", "vy"};
    static const struct {
        const char *method;
        double values[4];
    } ROWS[] = {
        {"integrator.method=rk3", {-0.5535193298, 0.8328379627, 1.4812207674, 0.9844682371}},
        {"integrator.method=rk2", {-0.5527934814, 0.8332678871, 1.4810726256, 0.9833291569}}};
    /* The second wire is the same circle, found by the search that serves any shape. */
    static const char *const SCENES[] = {
        CIRCLE, "system: {type: bead, gravity: 9.8, at: 174/360,\n"
                "         wire: {shape: formula, x: sin(u), y: -cos(u), to: 2*pi}}"};
    for (size_t i = 0; i < 2 * COUNT_OF(ROWS); i++) {
        SimFixture trial =
            start(SCENES[i % 2], SETS(ROWS[i / 2].method, "integrator.dt=5ms",
                                      "system.constraint=spring", "system.friction=1e-4"));
        for (size_t k = 0; k < COUNT_OF(NAMES); k++)
            assert_close(trial_value(&trial, 0, 2, NAMES[k]), ROWS[i / 2].values[k], 1e-9);
        assert_close(trial_value(&trial, 0, 2, "offset - abs(hypot(x, y) - 1)"), 0, 1e-14);
        trial_end(&trial);
    }
}

static const char *const SCHEMES[] = {"system.constraint=none", "system.constraint=spring",
                                      "system.constraint=baumgarte",
                                      "system.constraint=projection"};

static void every_scheme_converges_to_the_exact_motion(void **state) {
    (void)state;
    static const char *const NAMES[] = {"x", "y", "vx", "vy", "speed", "normal", "work"};
    static const char *const SCENES[] = {
        ELLIPSE,
        "system: {type: bead, at: 0.05, wire: {shape: formula, y: u^2/2, from: 2, to: -2}}",
        /* A figure of eight: the bead must keep to its own branch at the crossing. */
        "system: {type: bead, speed: 7, friction: 0.1,\n"
        "         wire: {shape: formula, x: 2*sin(u), y: sin(2*u), to: 2*pi}}"};
    for (size_t i = 0; i < COUNT_OF(SCENES); i++) {
        SimFixture exact = start(SCENES[i], NULL);
        for (size_t j = 0; j < COUNT_OF(SCHEMES); j++) {
            SimFixture trial = start(SCENES[i], SETS(SCHEMES[j]));
            for (size_t k = 0; k < COUNT_OF(NAMES); k++)
                assert_close(trial_value(&trial, 0, 1.5, NAMES[k]),
                             trial_value(&exact, 0, 1.5, NAMES[k]), 1e-5);
            trial_end(&trial);
        }
        trial_end(&exact);
    }
}

static void corrections_hold_the_bead_nearer_the_wire(void **state) {
    (void)state;
    double worst[COUNT_OF(SCHEMES)];
    for (size_t i = 0; i < COUNT_OF(SCHEMES); i++) {
        SimFixture trial = start(CYCLOID, SETS(SCHEMES[i], "integrator.dt=5ms"));
        worst[i] = trial_peak(&trial, 0, 20, "offset");
        trial_end(&trial);
    }
    assert_true(worst[0] > 10 * worst[1]);
    assert_true(worst[1] > worst[2]);
    assert_between(worst[3], 0, 1e-13);
}

static void symplectic_methods_converge_and_keep_energy_bounded(void **state) {
    (void)state;
    const double x = read_once(ELLIPSE, NULL, 2, "x");
    const double coarse = read_once(ELLIPSE, SETS("integrator={method: gauss4, dt: 20ms}"), 2, "x");
    const double fine = read_once(ELLIPSE, SETS("integrator={method: gauss4, dt: 10ms}"), 2, "x");
    assert_between((coarse - x) / (fine - x), 13, 19);

    SimFixture trial =
        start(ELLIPSE, SETS("system.friction=0", "integrator={method: midpoint, dt: 20ms}"));
    const double early = trial_peak(&trial, 0, 10, "abs(drift)");
    assert_between(trial_peak(&trial, 0, 100, "abs(drift)"), early, 1.1 * early);
    trial_end(&trial);
}

static void step_doubling_finds_a_step_on_open_and_closed_wires(void **state) {
    (void)state;
    static const char *const SCENES[] = {ELLIPSE, CYCLOID, "system: {type: bead, wire: line}"};
    for (size_t i = 0; i < 2 * COUNT_OF(SCENES); i++) {
        const char *scheme = i % 2 ? "system.constraint=spring" : "system.constraint=exact";
        assert_close(
            read_once(SCENES[i / 2], SETS(scheme, "integrator={dt: auto, window: 3}"), 1.5, "x"),
            read_once(SCENES[i / 2], NULL, 1.5, "x"), 1e-6);
    }
}

static void friction_on_a_slope_follows_the_closed_form(void **state) {
    (void)state;
    SimFixture trial = start("system: {type: bead, mass: 2, friction: 3, speed: 1,\n"
                             "         wire: {shape: line, from: [1, 2], to: [-39, -28]}}",
                             NULL);
    const double terminal = 2 * G * 0.6 / 3;
    assert_close(trial_value(&trial, 0, 1, "speed"), terminal + (1 - terminal) * exp(-1.5), 1e-11);
    assert_close(trial_value(&trial, 0, 1, "energy - work"), 1 + 2 * G * 2, 1e-10);
    /* Left of a wire that runs leftward is below it. */
    assert_close(trial_value(&trial, 0, 1, "normal"), -2 * G * 0.8, 1e-12);
    trial_end(&trial);
}

static void descent_times_match_the_closed_forms(void **state) {
    (void)state;
    static const double ANGLES[] = {0.3, 2, PI, 4.5, 6};
    for (size_t i = 0; i < COUNT_OF(ANGLES); i++) {
        const double angle = ANGLES[i], radius = 0.7, side = i % 2 ? -1 : 1;
        const Vec2 end = {1 + side * radius * (angle - sin(angle)), 2 - radius * (1 - cos(angle))};
        char to[96];
        format_text(to, sizeof to, "system.wire.to=[%.17g, %.17g]", end.x, end.y);
        SimFixture trial = start(CYCLOID, SETS("system.wire.from=[1, 2]", to));
        assert_close(trial_when(&trial, 0, 3, "t > 0 and speed == 0"), angle * sqrt(radius / G),
                     1e-8);
        assert_close(trial_value(&trial, 0, 3, "x"), end.x, 1e-12);
        assert_close(trial_value(&trial, 0, 3, "y"), end.y, 1e-12);
        trial_end(&trial);

        trial = start(CYCLOID, SETS("system.wire.shape=line", "system.wire.from=[1, 2]", to));
        const double drop = 2 - end.y, length = hypot(end.x - 1, drop);
        assert_close(trial_when(&trial, 0, 20, "t > 0 and speed == 0"),
                     length * sqrt(2 / (G * drop)), 1e-8);
        trial_end(&trial);
    }
}

static void a_cycloid_takes_the_same_time_from_any_height(void **state) {
    (void)state;
    static const char *const STARTS[] = {"system.at=0", "system.at=0.1", "system.at=0.3",
                                         "system.at=0.49", "system.at=1"};
    for (size_t i = 0; i < COUNT_OF(STARTS); i++)
        assert_close(
            read_once(CYCLOID, SETS(STARTS[i], "system.wire.radius=0.5"), PI * sqrt(0.5 / G), "x"),
            PI / 2, 1e-10);
}

static void a_bead_swings_from_cusp_to_cusp(void **state) {
    (void)state;
    static const char *const SCENES[] = {
        CYCLOID,
        "system: {type: bead, wire: {shape: formula, x: u - sin(u), y: cos(u) - 1, to: 2*pi}}"};
    const double period = 4 * PI / sqrt(G);
    for (size_t i = 0; i < COUNT_OF(SCENES); i++) {
        SimFixture trial = start(SCENES[i], NULL);
        assert_close(trial_value(&trial, 0, period / 2, "x"), 2 * PI, 1e-9);
        assert_close(trial_value(&trial, 0, 1.25 * period, "vx"), 2 * sqrt(G), 1e-8);
        /* From the cusp, the wire's force is twice the weight's share. */
        assert_between(trial_peak(&trial, 0, period, "abs(normal - 2*9.80665*sqrt(abs(y)/2))"), 0,
                       1e-5);
        assert_between(trial_peak(&trial, 0, period, "abs(drift)"), 0, 1e-11);
        trial_end(&trial);
    }
    for (size_t i = 0; i < COUNT_OF(SCHEMES); i++) {
        SimFixture trial = start(CYCLOID, SETS(SCHEMES[i]));
        assert_close(trial_value(&trial, 0, period / 4, "x"), PI, 1e-5);
        assert_close(trial_value(&trial, 0, 1.25 * period, "x"), PI, 1e-3);
        trial_end(&trial);
    }
}

static void an_end_stops_the_bead_and_books_the_loss(void **state) {
    (void)state;
    static const char BOWL[] = "system: {type: bead, mass: 3,\n"
                               "         wire: {shape: formula, y: u^2, from: -1, to: 0.5}}";
    static const char *const WAYS[] = {"integrator.method=rk4", "integrator.method=gauss4",
                                       "system.constraint=spring", "system.constraint=projection"};
    for (size_t i = 0; i < COUNT_OF(WAYS); i++) {
        SimFixture trial = start(BOWL, SETS(WAYS[i]));
        assert_close(trial_value(&trial, 0, 2, "hypot(x - 0.5, y - 0.25, speed)"), 0, 1e-12);
        assert_close(trial_value(&trial, 0, 2, "work"), -3 * G * 0.75, 1e-4);
        assert_between(trial_peak(&trial, 0, 2, "abs(drift)"), 0, 1e-5);
        trial_end(&trial);

        trial = start(BOWL, SETS(WAYS[i], "system.ends=release"));
        assert_close(trial_peak(&trial, 0, 4, "if(t > 1.2, -x, 0)"), 0.5, 1e-5);
        assert_close(trial_value(&trial, 0, 4, "energy"), 3 * G * 0.25, 1e-5);
        trial_end(&trial);
    }
    static const char RAMP[] = "system: {type: bead, ends: release, wire: line}";
    assert_close(read_once(RAMP, SETS("system.at=1"), 1, "hypot(x - 2, speed)"), 0, 0);
    assert_close(read_once(RAMP, SETS("system.speed=-2", "system.ends=hold"), 1, "work"), -2, 1e-8);
    assert_close(read_once(RAMP, SETS("system.speed=1", "system.gravity=0"), 3, "x"), 2, 0);
}

static void the_pose_obeys_newton(void **state) {
    (void)state;
    SimFixture trial = start(ELLIPSE, NULL);
    const double h = 1e-4;
    const Vec2 before = {trial_value(&trial, 0, 1 - h, "vx"), trial_value(&trial, 0, 1 - h, "vy")};
    const Vec2 after = {trial_value(&trial, 0, 1 + h, "vx"), trial_value(&trial, 0, 1 + h, "vy")};
    const double normal = trial_value(&trial, 0, 1, "normal");
    const Pose *pose = sim_pose(trial.sim, 0, POSE_MOTION);
    const Vec2 a = pose->accelerations[0], v = pose->velocities[0];
    const Reaction reaction = pose->reactions[0];
    assert_close(a.x, (after.x - before.x) / (2 * h), 1e-4);
    assert_close(a.y, (after.y - before.y) / (2 * h), 1e-4);
    assert_close(reaction.force.x - 0.3 * v.x, 2 * a.x, 1e-10);
    assert_close(reaction.force.y - 0.3 * v.y - 2 * G, 2 * a.y, 1e-10);
    assert_close(reaction.tension, normal, 0);
    assert_true(normal > 0 && vec_dot(reaction.force, pose->points[0]) < 0);
    assert_close(sim_model(trial.sim, 0)->energy_scale, 2 * G * 1.5, 1e-9);
    trial_end(&trial);
}

static void check_drag(const char *yaml, Vec2 target, Vec2 nearest) {
    SimFixture trial = start(yaml, NULL);
    const Model *model = sim_model(trial.sim, 0);
    Buffer lines = {0};
    assert_true(model->class->drag(model, NULL, model->start, 0, target, &lines));
    char *rest;
    const char *first = strtok_r(lines.data, "\n", &rest), *second = strtok_r(NULL, "\n", &rest);
    assert_close(read_once(yaml, SETS(first, second), 0, "x"), nearest.x, 2e-4);
    assert_close(read_once(yaml, SETS(first, second), 0, "y"), nearest.y, 2e-4);
    assert_close(read_once(yaml, SETS(first, second), 0, "speed"), 0, 0);
    buffer_free(&lines);
    trial_end(&trial);
}

static void dragging_starts_from_rest_at_the_nearest_point(void **state) {
    (void)state;
    check_drag(CIRCLE, (Vec2){-3, 4}, (Vec2){-0.6, 0.8});
    check_drag("system: {type: bead, at: 0.2}", (Vec2){-3, 4}, (Vec2){-0.6, 0.8});
    check_drag(ELLIPSE, (Vec2){-2, 0}, (Vec2){-1.5, 0});
    check_drag("system: {type: bead, wire: line}", (Vec2){1, 1}, (Vec2){0.4, -0.2});
    check_drag(CYCLOID, (Vec2){7, 1}, (Vec2){2 * PI, 0});
}

static void it_describes_its_wire_and_gains(void **state) {
    (void)state;
    Buffer facts = {0};
    SimFixture trial = start(CYCLOID, SETS("system.constraint=baumgarte", "integrator.dt=10ms"));
    sim_describe(trial.sim, &facts);
    assert_contains(buffer_text(&facts), "open, 8 m long");
    assert_contains(buffer_text(&facts), "4.01282 s"); /* 4 pi sqrt(r/g) */
    assert_contains(buffer_text(&facts), "100 N/m");
    assert_contains(buffer_text(&facts), "20 N s/m");
    trial_end(&trial);
    buffer_free(&facts);
}

static void keys_that_do_not_go_together_are_reported(void **state) {
    (void)state;
    const struct {
        const char *const *sets;
        const char *message;
        size_t errors;
    } cases[] = {
        {SETS("system.at=0.5"), "both give the start", 1},
        {SETS("system.wire.shape=ellipse"), "only a circle", 1},
        {SETS("system.constraint=spring", "integrator.method=gauss4"), "gauss4", 1},
        {SETS("system.gain=10"), "\"gain\" has no effect", 0},
        {SETS("system.damping=10"), "use \"friction\"", 0},
        {SETS("system.ends=release"), "closed wire", 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Diag diag = {0};
        trial_check(CIRCLE, cases[i].sets, &diag);
        assert_reported(&diag, cases[i].message);
        assert_int_equal(diag.errors, cases[i].errors);
        diag_free(&diag);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exact_motion_matches_the_reference),
        cmocka_unit_test(the_period_is_the_elliptic_integral),
        cmocka_unit_test(the_spring_scheme_matches_the_reference),
        cmocka_unit_test(every_scheme_converges_to_the_exact_motion),
        cmocka_unit_test(corrections_hold_the_bead_nearer_the_wire),
        cmocka_unit_test(symplectic_methods_converge_and_keep_energy_bounded),
        cmocka_unit_test(step_doubling_finds_a_step_on_open_and_closed_wires),
        cmocka_unit_test(friction_on_a_slope_follows_the_closed_form),
        cmocka_unit_test(descent_times_match_the_closed_forms),
        cmocka_unit_test(a_cycloid_takes_the_same_time_from_any_height),
        cmocka_unit_test(a_bead_swings_from_cusp_to_cusp),
        cmocka_unit_test(an_end_stops_the_bead_and_books_the_loss),
        cmocka_unit_test(the_pose_obeys_newton),
        cmocka_unit_test(dragging_starts_from_rest_at_the_nearest_point),
        cmocka_unit_test(it_describes_its_wire_and_gains),
        cmocka_unit_test(keys_that_do_not_go_together_are_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The acrobot's mechanics. test_acrobot_control.c has its motor. */
#include "base/format.h"
#include "support/check.h"
#include "support/sim_fixture.h"
#include "systems/acrobot/body.h"

#include <string.h>

#define SUTTON "system: {type: acrobot, gravity: 9.81}\n"
#define LEVEL "system.links.1.angle=90deg"

/* Unequal in every way, with friction and a motor. */
#define LOPSIDED                                                                                   \
    "system:\n"                                                                                    \
    "  type: acrobot\n"                                                                            \
    "  links:\n"                                                                                   \
    "    - {length: 0.7, mass: 2, center: 0.2, inertia: 0.3, angle: 2rad, damping: 0.1}\n"         \
    "    - {length: 1.3, mass: 0.6, center: 0.9, inertia: 0.05, velocity: 3rad/s, damping: "       \
    "0.04}\n"                                                                                      \
    "  control: {type: schedule, steps: [{torque: 0.8}]}\n"

static void assert_state(SimFixture *trial, const double want[4], double tolerance) {
    for (size_t i = 0; i < 4; i++) assert_close(sim_state(trial->sim, 0)[i], want[i], tolerance);
}

static void accelerations_and_tensions_match_the_reference(void **state) {
    (void)state;
    const BodyLink link = {1, 1, 0.5, 1, 0};
    const double y[ACROBOT_TOTAL] = {1, -0.5, 2, -1, [HELD_TORQUE] = 1};
    const double want[2][2] = {{-6.4333450273, 8.3774766398}, {-5.8152829302, 6.7753734735}};
    for (size_t form = 0; form < 2; form++) {
        const Body body = body_make((BodyLink[]){link, link}, 9.81, form == 1);
        double rates[ACROBOT_SIZE];
        body_derivative(&body, y, 1, rates);
        assert_close(rates[OMEGA1], want[form][0], 1e-9);
        assert_close(rates[OMEGA2], want[form][1], 1e-9);
        if (body.short_form) continue;
        assert_close(body_motion(&body, y).tensions[0], 16.5734893494, 1e-9);
        assert_close(body_motion(&body, y).tensions[1], 9.5351052750, 1e-9);
    }
}

static void every_method_reaches_the_exact_motion_at_its_order(void **state) {
    (void)state;
    const double exact[] = {-0.3438492043, -2.9537293017, 1.7935509444, -4.1086153844};
    const struct {
        const char *method;
        double order, dt;
    } cases[] = {{"euler", 1, 0.0004}, {"rk2", 2, 0.002},      {"rk3", 3, 0.004},
                 {"rk4", 4, 0.01},     {"midpoint", 2, 0.004}, {"gauss4", 4, 0.02}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        double errors[2] = {0};
        for (int half = 0; half < 2; half++) {
            char setting[80];
            format_text(setting, sizeof setting, "integrator={method: %s, dt: %g}", cases[i].method,
                        cases[i].dt / (1 + half));
            SimFixture trial = trial_start(scene_from_text(SUTTON, SETS(LEVEL, setting)));
            trial_seek(&trial, 2);
            for (size_t k = 0; k < 4; k++)
                errors[half] += fabs(sim_state(trial.sim, 0)[k] - exact[k]);
            trial_end(&trial);
        }
        assert_close(log2(errors[0] / errors[1]), cases[i].order, 0.3);
    }
    SimFixture trial = trial_start(scene_from_text(SUTTON, SETS(LEVEL)));
    trial_seek(&trial, 2);
    assert_state(&trial, exact, 1e-9);
    trial_end(&trial);
}

static void the_short_form_gains_energy_and_says_so(void **state) {
    (void)state;
    trial_warned(SUTTON, SETS("system.equations=short"), "do not conserve energy");
    SimFixture trial = trial_start(scene_from_text(SUTTON, SETS(LEVEL, "system.equations=short")));
    trial_seek(&trial, 1);
    assert_close(trial_read(&trial, 0, "energy"), 8.1193118, 1e-7);
    trial_seek(&trial, 2);
    assert_close(trial_read(&trial, 0, "energy"), 9.0475667, 1e-7);
    assert_state(&trial, (double[]){-2.2575056398, 1.1572293627, 1.3051925612, -1.8063289415},
                 1e-9);
    trial_end(&trial);
}

static void a_symplectic_method_keeps_the_energy_bounded(void **state) {
    (void)state;
    SimFixture trial =
        trial_start(scene_from_text(SUTTON "integrator: {method: gauss4, dt: 0.04}", SETS(LEVEL)));
    const double early = trial_peak(&trial, 0, 40, "abs(drift)");
    assert_between(trial_peak(&trial, 0, 400, "abs(drift)"), 0, 3 * early);
    trial_end(&trial);
}

/* Newton's and Euler's laws for each rigid link, from nothing but the points' positions. */
static void each_link_obeys_newton_and_euler(void **state) {
    (void)state;
    const double h = 0.0005, g = 9.80665;
    SimFixture trial = trial_start(scene_from_text(LOPSIDED, NULL));
    for (int sample = 1; sample <= 8; sample++) {
        Vec2 at[3][BODY_POINT_COUNT], a[BODY_POINT_COUNT];
        for (int k = 0; k < 3; k++) {
            trial_seek(&trial, 0.25 * sample + (k - 1) * h);
            memcpy(at[k], sim_pose(trial.sim, 0, POSE_POINTS)->points, sizeof at[k]);
        }
        trial_seek(&trial, 0.25 * sample);
        const double w1 = trial_read(&trial, 0, "omega1"), w2 = trial_read(&trial, 0, "omega2");
        const Pose *pose = sim_pose(trial.sim, 0, POSE_MOTION);
        const Vec2 *p = pose->points;
        for (size_t i = 0; i < BODY_POINT_COUNT; i++) {
            a[i] = vec_scale(vec_step(vec_add(at[0][i], at[2][i]), p[i], -2), 1 / (h * h));
            const Vec2 v = vec_scale(vec_sub(at[2][i], at[0][i]), 0.5 / h);
            assert_close(vec_length(vec_sub(v, pose->velocities[i])), 0, 1e-3);
            assert_close(vec_length(vec_sub(a[i], pose->accelerations[i])), 0, 5e-3);
        }
        const Vec2 upper = p[BODY_ELBOW], lower = vec_sub(p[BODY_TIP], upper);
        const double alpha1 = vec_cross(upper, a[BODY_ELBOW]) / (0.7 * 0.7);
        const double alpha2 = vec_cross(lower, vec_sub(a[BODY_TIP], a[BODY_ELBOW])) / (1.3 * 1.3);
        const Vec2 push1 = vec_scale(vec_add(a[BODY_CENTRE1], (Vec2){0, g}), 2);
        const Vec2 push2 = vec_scale(vec_add(a[BODY_CENTRE2], (Vec2){0, g}), 0.6);
        assert_close(0.05 * alpha2 + vec_cross(vec_sub(p[BODY_CENTRE2], upper), push2),
                     0.8 - 0.04 * w2, 2e-3);
        assert_close(0.3 * alpha1 + 0.05 * alpha2 + vec_cross(p[BODY_CENTRE1], push1) +
                         vec_cross(p[BODY_CENTRE2], push2),
                     -0.1 * w1, 2e-3);
        assert_close(pose->tensions[0], -vec_dot(vec_add(push1, push2), upper) / 0.7, 5e-3);
        assert_close(pose->tensions[1], -vec_dot(push2, lower) / 1.3, 5e-3);
    }
    trial_end(&trial);
}

static void work_accounts_for_the_motor_and_friction(void **state) {
    (void)state;
    SimFixture plain = trial_start(scene_from_text(LOPSIDED, NULL));
    SimFixture canonical = trial_start(scene_from_text(LOPSIDED, SETS("integrator.method=gauss4")));
    assert_between(trial_peak(&plain, 0, 3, "abs(drift)"), 0, 1e-9);
    assert_between(trial_peak(&canonical, 0, 3, "abs(drift)"), 0, 1e-9);
    assert_true(trial_peak(&plain, 0, 3, "abs(work)") > 1);
    assert_state(&canonical, sim_state(plain.sim, 0), 1e-7);
    trial_end(&plain);
    trial_end(&canonical);
}

static void point_masses_make_it_a_double_pendulum(void **state) {
    (void)state;
    SimFixture trial = trial_start(
        scene_from_text("system: {type: acrobot, links: [{center: 1, inertia: 0, count: 2}]}",
                        SETS("system.links.1.angle=120deg")));
    trial_seek(&trial, 1);
    assert_close(trial_read(&trial, 0, "theta1"), -0.2927467235, 1e-9);
    assert_close(trial_read(&trial, 0, "theta1 + theta2"), -0.9370788251, 1e-9);
    assert_close(trial_read(&trial, 0, "tension1"), 56.0035454, 1e-6);
    assert_close(trial_read(&trial, 0, "tension2"), 25.3484209, 1e-6);
    Buffer facts = {0};
    sim_describe(trial.sim, &facts);
    assert_contains(buffer_text(&facts), "2.6215 s, 1.085861 s");
    buffer_free(&facts);
    trial_end(&trial);
}

static void the_words_make_a_uniform_rod(void **state) {
    (void)state;
    SimFixture trial = trial_start(scene_from_text(
        "system: {type: acrobot, links: [{length: 3, mass: 2, center: middle, inertia: rod, "
        "count: 2}]}",
        SETS("system.links.1.velocity=1rad/s")));
    assert_close(trial_read(&trial, 0, "kinetic"), 4 * 6 * 6 / 3.0 / 2, 1e-12); /* one long rod */
    trial_end(&trial);
}

static void the_pose_has_the_torque_the_angles_and_the_goal(void **state) {
    (void)state;
    SimFixture trial = trial_start(
        scene_from_text(LOPSIDED, SETS("system.goal=1.5", "system.links.2.angle=-1rad")));
    const Figure *figure = &sim_model(trial.sim, 0)->figure;
    assert_int_equal(figure->part_count, 3);
    assert_int_equal(figure->parts[2].kind, PART_LINE);
    assert_close(figure->parts[2].path[1].y, 1.5, 0);
    const Pose *pose = sim_pose(trial.sim, 0, POSE_MOTION);
    assert_string_equal(figure->points[pose->torques[0].point].name, "elbow");
    assert_close(pose->torques[0].value, 0.8, 0);
    assert_close(pose->angles[0].sweep, 2, 1e-15);
    assert_close(pose->angles[1].from, 2, 1e-15);
    assert_close(pose->angles[1].sweep, -1, 1e-15);
    assert_close(pose->points[figure->tip].x, 0.7 * sin(2) + 1.3 * sin(1), 1e-14);
    assert_close(trial_read(&trial, 0, "y2"), -0.7 * cos(2) - 1.3 * cos(1), 1e-14);
    trial_end(&trial);

    trial = trial_start(scene_from_text(SUTTON, NULL));
    figure = &sim_model(trial.sim, 0)->figure;
    assert_int_equal(figure->part_count, 2);
    assert_int_equal(figure->torque_count, 0);
    trial_end(&trial);
}

/* Where the point starts once the drag's settings are applied. */
static Vec2 dragged(size_t point, Vec2 target) {
    SimFixture trial = trial_start(scene_from_text(LOPSIDED, NULL));
    const Model *model = sim_model(trial.sim, 0);
    Buffer settings = {0};
    assert_false(model->class->drag(model, NULL, model->start, BODY_PIVOT, target, &settings));
    assert_true(model->class->drag(model, NULL, model->start, point, target, &settings));
    const char *sets[8] = {0};
    char *rest = settings.data;
    for (size_t i = 0; i + 1 < COUNT_OF(sets); i++) sets[i] = strtok_r(rest, "\n", &rest);
    SimFixture moved = trial_start(scene_from_text(LOPSIDED, sets));
    assert_close(trial_read(&moved, 0, "kinetic"), 0, 0);
    const Vec2 place = sim_pose(moved.sim, 0, POSE_POINTS)->points[point];
    trial_end(&moved);
    trial_end(&trial);
    buffer_free(&settings);
    return place;
}

static void a_dragged_point_comes_as_near_as_it_can(void **state) {
    (void)state;
    const struct {
        size_t point;
        Vec2 target, place;
    } cases[] = {{BODY_TIP, {1, 0.5}, {1, 0.5}},
                 {BODY_TIP, {-3, 4}, {-1.2, 1.6}},
                 {BODY_TIP, {0, -0.1}, {0, -0.6}},
                 {BODY_CENTRE2, {-1, -1}, {-1, -1}},
                 {BODY_ELBOW, {4, -3}, {0.56, -0.42}}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_close(vec_length(vec_sub(dragged(cases[i].point, cases[i].target), cases[i].place)),
                     0, 1e-4);
}

static void faulty_acrobots_are_refused(void **state) {
    (void)state;
    trial_refused(SUTTON, SETS("system.equations=short", "integrator.method=gauss4"), "gauss4");
    trial_refused(SUTTON, SETS("system.links=[{}, {}, {}]"), "links");
    trial_refused(SUTTON, SETS("system.links.2.inertia=0", "system.links.2.center=0"),
                  "link 2 has no inertia");
    trial_refused(SUTTON, SETS("system.links.all.inertia=0", "system.links.1.center=0"),
                  "link 1 has no inertia");
    trial_warned(SUTTON, SETS("system.links.1.length=0.2"), "center: middle");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(accelerations_and_tensions_match_the_reference),
        cmocka_unit_test(every_method_reaches_the_exact_motion_at_its_order),
        cmocka_unit_test(the_short_form_gains_energy_and_says_so),
        cmocka_unit_test(a_symplectic_method_keeps_the_energy_bounded),
        cmocka_unit_test(each_link_obeys_newton_and_euler),
        cmocka_unit_test(work_accounts_for_the_motor_and_friction),
        cmocka_unit_test(point_masses_make_it_a_double_pendulum),
        cmocka_unit_test(the_words_make_a_uniform_rod),
        cmocka_unit_test(the_pose_has_the_torque_the_angles_and_the_goal),
        cmocka_unit_test(a_dragged_point_comes_as_near_as_it_can),
        cmocka_unit_test(faulty_acrobots_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

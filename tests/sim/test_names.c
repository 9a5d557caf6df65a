/* The scene's own names in probes: parameters, paths, signals, rates and points. */
#include "support/pendulums.h"

#define NAMED                                                                                      \
    "parameters: {l: 2 m, a: 30deg}\n"                                                             \
    "signals: {bend: theta2 - theta1, reach: \"hypot(hand.x, hand.y)/l\"}\n"                       \
    "points: {hand: [x2, y2], mid: {at: [x1/2, y1/2], show: false}}\n"                             \
    "system: {type: pendulum, links: [{length: l, angle: a}, {angle: 100deg, damping: 0.1}]}\n"

static void each_run_reads_its_own_constants(void **state) {
    (void)state;
    SimFixture trial = trial_of(NAMED "integrator: {dt: auto, window: 1}\n"
                                      "compare: {sweep: {parameters.l: [1, 3]}}",
                                NULL);
    for (size_t run = 0; run < 2; run++) {
        assert_close(trial_value(&trial, run, 0.3, "l"), run ? 3 : 1, 0);
        assert_close(trial_read(&trial, run, "hypot(x1, y1)/system.links.1.length"), 1, 1e-15);
        assert_close(trial_read(&trial, run, "integrator.dt"), sim_step(trial.sim, run), 0);
        assert_close(trial_read(&trial, run, "bend - theta2 + theta1"), 0, 1e-15);
        assert_close(trial_read(&trial, run, "reach[2]"), trial_read(&trial, 1, "hypot(x2, y2)/3"),
                     0);
    }
    assert_true(probe_info(trial_probe(&trial, "a*l/integrator.dt"))->steady);
    assert_true(units_angular(probe_info(trial_probe(&trial, "bend'"))->units));
    assert_null(probe_signal(trial_probe(&trial, "hand.x"), NULL));
    assert_string_equal(probe_sole_signal(trial_probe(&trial, "abs(drift)*l"))->name, "drift");
    trial_end(&trial);
}

static void new_columns_follow_the_old(void **state) {
    (void)state;
    SimFixture trial = trial_of(NAMED "compare: {sweep: {parameters.l: [1, 3]}}", NULL);
    const char *const last[] = {"lyapunov", "hand.x", "hand.y", "mid.x", "mid.y", "bend", "reach"};
    const size_t first = sim_column_count(trial.sim) - COUNT_OF(last);
    for (size_t i = 0; i < COUNT_OF(last); i++)
        assert_string_equal(sim_column_name(trial.sim, first + i), last[i]);
    trial_end(&trial);
}

static void any_signal_has_two_rates(void **state) {
    (void)state;
    SimFixture trial = trial_of(NAMED, NULL);
    trial_seek(&trial, 0.71234);
    const Pose *pose = sim_pose(trial.sim, 0, POSE_MOTION);
    const Vec2 velocity = pose->velocities[2], acceleration = pose->accelerations[2];
    assert_close(trial_read(&trial, 0, "bend'"), trial_read(&trial, 0, "omega2 - omega1"), 0);
    assert_close(trial_read(&trial, 0, "x2'"), velocity.x, 1e-9);
    assert_close(trial_read(&trial, 0, "y2_ddot"), acceleration.y, 1e-7);
    assert_close(trial_read(&trial, 0, "work'"), trial_read(&trial, 0, "-0.1*bend'^2"), 1e-9);
    assert_close(trial_read(&trial, 0, "kinetic' + potential' - work'"), 0, 1e-8);
    assert_close(trial_read(&trial, 0, "drift'"), 0, 1e-9);
    trial_end(&trial);
    trial_refused(NAMED, SETS("signals.a2=x2''", "signals.jerk=a2'"), "rate of order 3");
}

static void so_has_the_distance_between_runs(void **state) {
    (void)state;
    SimFixture trial =
        trial_of(HIGH_RELEASE "compare: {sweep: {system.links.1.angle: [1rad, 1.01rad]}}", NULL);
    const char *const names[][3] = {{"separation", "separation'", "separation''"},
                                    {"lyapunov", "lyapunov'", "lyapunov''"}};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const double h = 0.001, before = trial_value(&trial, 1, 1 - h, names[i][0]);
        const double after = trial_value(&trial, 1, 1 + h, names[i][0]);
        const double now = trial_value(&trial, 1, 1, names[i][0]);
        assert_close(trial_read(&trial, 1, names[i][1]) / ((after - before) / (2 * h)), 1, 1e-3);
        assert_close(trial_read(&trial, 1, names[i][2]) / ((after - 2 * now + before) / (h * h)), 1,
                     1e-3);
    }
    trial_end(&trial);
}

static void points_follow_the_models_own(void **state) {
    (void)state;
    SimFixture trial = trial_of(NAMED, NULL);
    const Figure *figure = sim_figure(trial.sim, 0);
    assert_int_equal(figure->point_count, 5);
    assert_string_equal(figure->points[3].name, "hand");
    assert_int_equal(figure->points[4].kind, POINT_HIDDEN);
    assert_int_equal(figure->tip, 2);
    trial_seek(&trial, 0.50001);
    const Pose *pose = sim_pose(trial.sim, 0, POSE_MOTION);
    assert_close(pose->points[3].y, pose->points[2].y, 0);
    assert_close(pose->velocities[4].x, pose->velocities[1].x / 2, 1e-9);
    assert_close(pose->accelerations[3].x, pose->accelerations[2].x, 1e-7);
    assert_close(sim_point_at(trial.sim, 0, 3, 0.5003).x, sim_point_at(trial.sim, 0, 2, 0.5003).x,
                 0);
    trial_end(&trial);
}

static void a_point_in_space_is_projected(void **state) {
    (void)state;
    const char *const yaml = "system: none\npoints: {p: [t, 2*t, t^2], post: [1, 1]}\n";
    const char *const *views[] = {NULL, SETS("camera.azimuth=90deg"),
                                  SETS("camera.elevation=90deg")};
    const Vec2 places[] = {{3, 9}, {6, 9}, {3, 6}}, velocities[] = {{1, 6}, {2, 6}, {1, 2}};
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        SimFixture trial = trial_of(yaml, views[i]);
        assert_int_equal(sim_figure(trial.sim, 0)->tip, 0); /* the last that moves */
        assert_close(trial_value(&trial, 0, 3, "p.z"), 9, 0);
        const Pose *pose = sim_pose(trial.sim, 0, POSE_MOTION);
        assert_close(vec_length(vec_sub(pose->points[0], places[i])), 0, 1e-14);
        assert_close(vec_length(vec_sub(pose->velocities[0], velocities[i])), 0, 1e-14);
        trial_end(&trial);
    }
}

static void a_torque_and_a_wire_take_parameters(void **state) {
    (void)state;
    SimFixture trial = trial_of("parameters: {k: 1}\nsignals: {slip: theta2'}\n"
                                "system: {type: acrobot, links: [{}, {velocity: 2rad/s}],\n"
                                "  control: {type: formula, torque: -k*slip}}\n"
                                "compare: {sweep: {parameters.k: [1, 3]}}",
                                NULL);
    assert_close(trial_read(&trial, 1, "torque"), -6, 0);
    trial_end(&trial);
    trial = trial_of("parameters: {k: 1, m: 1}\n"
                     "system: {type: bead, mass: m, at: 1, wire: {shape: formula, y: k*u^2}}\n"
                     "compare: {sweep: {parameters.k: [1, 3], parameters.m: [1, 2]}}",
                     NULL);
    for (size_t run = 0; run < 4; run++) assert_close(trial_read(&trial, run, "y - k"), 0, 1e-12);
    assert_ptr_equal(sim_figure(trial.sim, 2)->parts->path, sim_figure(trial.sim, 3)->parts->path);
    trial_end(&trial);
}

static void the_flow_is_that_of_two_state_variables(void **state) {
    (void)state;
    SimFixture trial =
        trial_of("system: {type: pendulum, gravity: 4, links: {damping: 0.5}}", NULL);
    const Probe *theta = trial_probe(&trial, "theta1"), *omega = trial_probe(&trial, "theta1'");
    Vec2 rate;
    assert_true(sim_flow(trial.sim, 0, omega, theta, (Vec2){2, 1}, &rate));
    assert_close(rate.x, -4 * sin(1) - 1, 1e-14);
    assert_close(rate.y, 2, 0);
    assert_false(sim_flow(trial.sim, 0, theta, trial_probe(&trial, "x1"), (Vec2){2, 1}, &rate));
    trial_end(&trial);
}

static void faults_have_a_fix_that_keeps_the_meaning(void **state) {
    (void)state;
    trial_refused(NAMED, SETS("signals.v=vx2"), "the velocity is x2'");
    trial_refused(NAMED, SETS("signals.h=dt"), "integrator.dt");
    trial_refused(HIGH_RELEASE "parameters: {energy: 1}", NULL, "a signal of the system");
    trial_refused(HIGH_RELEASE "points: {pivot: [0, 1]}", NULL, "a point of the system");
    trial_refused("system: none\nsignals: {e2: energy}", NULL, "has no energy");
}

static void lyapunov_warns_once_the_runs_have_parted(void **state) {
    (void)state;
    const char *const twins =
        HIGH_RELEASE "integrator: {dt: 2ms}\nsignals: {rate: lyapunov}\n"
                     "compare: {runs: [{}, {add: {system.links.2.angle: 1e-9rad}}]}";
    SimFixture trial = trial_of(twins, SETS("duration=8"));
    trial_reviewed(&trial, NULL);
    trial_end(&trial);
    trial = trial_of(twins, SETS("duration=200"));
    trial_reviewed(&trial, "\"lyapunov\" is too small");
    trial_end(&trial);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_run_reads_its_own_constants),
        cmocka_unit_test(new_columns_follow_the_old),
        cmocka_unit_test(any_signal_has_two_rates),
        cmocka_unit_test(so_has_the_distance_between_runs),
        cmocka_unit_test(points_follow_the_models_own),
        cmocka_unit_test(a_point_in_space_is_projected),
        cmocka_unit_test(a_torque_and_a_wire_take_parameters),
        cmocka_unit_test(the_flow_is_that_of_two_state_variables),
        cmocka_unit_test(faults_have_a_fix_that_keeps_the_meaning),
        cmocka_unit_test(lyapunov_warns_once_the_runs_have_parted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

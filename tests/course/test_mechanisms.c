/* What the course's scenes that are built as mechanisms claim. */
#include "support/mechanisms.h"

static SimFixture course(const char *name) { return trial_start(scene_named(name, NULL)); }

static void atwoods_masses_accelerate_at_an_eleventh_of_g(void **state) {
    (void)state;
    SimFixture trial = course("course/atwood");
    assert_at(&trial, 1.8, "B.speed", 1.8 * G / 11, 1e-10);
    assert_at(&trial, 1.8, "cord.tension", 12 * G / 11, 1e-10);
    assert_at(&trial, 1.8, "cord.tension - T", 0, 1e-10);
    assert_at(&trial, 1.8, "A.vy - a*t", 0, 1e-10);
    trial_end(&trial);
}

static void collisions_keep_momentum_but_not_energy(void **state) {
    (void)state;
    static const double KEPT[] = {1, 0.5, 1.0 / 3};
    SimFixture trial = course("course/collisions");
    for (size_t run = 0; run < COUNT_OF(KEPT); run++) {
        assert_close(trial_value(&trial, run, 1, "B.vx"), 0, 0);
        assert_close(trial_value(&trial, run, 2.4, "momentum.x"), 1.5, 1e-12);
        assert_close(trial_value(&trial, run, 2.4, "kinetic"), KEPT[run] * 1.125, 1e-12);
    }
    trial_end(&trial);
}

static void two_balls_into_the_cradle_send_two_out(void **state) {
    (void)state;
    SimFixture trial = course("course/newtons-cradle");
    assert_close(trial_peak(&trial, 0, 1.5, "min(D.y, F.y)"), -0.8, 1e-6);
    assert_at(&trial, 1, "A.speed + B.speed", 0, 1e-7);
    assert_stays_small(&trial, 8, "C.speed", 1e-6);
    trial_end(&trial);
}

static void the_sphere_wins_the_race(void **state) {
    (void)state;
    static const double SHARES[] = {0.4, 0.5, 1};
    SimFixture trial = course("course/rolling-race");
    for (size_t run = 0; run < COUNT_OF(SHARES); run++)
        assert_close(trial_value(&trial, run, 2.4, "s"),
                     G * sin(PI / 12) / (1 + SHARES[run]) * 2.4 * 2.4 / 2, 1e-9);
    trial_end(&trial);
}

static void only_the_higher_ball_stays_on_the_loop(void **state) {
    (void)state;
    SimFixture trial = course("course/loop-the-loop");
    assert_close(-trial_peak(&trial, 0, 2.6, "-N"), G * (2 * 2.6 - 5), 1e-3);
    trial_seek(&trial, 0);
    trial_until(&trial, 1, "N == 0");
    assert_close(trial_read(&trial, 1, "ball.y"), 5.0 / 3, 1e-6);
    trial_reviewed(&trial, NULL);
    trial_end(&trial);
}

static void the_swing_changes_sides_in_a_beat(void **state) {
    (void)state;
    SimFixture trial = course("course/coupled-pendulums");
    const double swap = PI / (sqrt(G + 1.32) - sqrt(G)), start = 12 * PI / 180;
    assert_at(&trial, 0, "swap", swap, 1e-12);
    assert_at(&trial, swap, "hypot(left.angle, left.omega/w1)", 0, 0.1 * start);
    assert_at(&trial, swap, "hypot(right.angle, right.omega/w1)", start, 0.1 * start);
    assert_at(&trial, 2 * swap, "hypot(left.angle, left.omega/w1)", start, 0.1 * start);
    trial_end(&trial);
}

static void the_pulse_travels_at_c_and_turns_over(void **state) {
    (void)state;
    SimFixture trial = course("course/waves-on-a-string");
    assert_stays_small(
        &trial, 6.5,
        "cord.100.y - 0.5*(exp(-25*(t - 1.8)^2) - exp(-25*(t - 3.8)^2) + exp(-25*(t - 5.8)^2))",
        0.01);
    trial_end(&trial);
}

static void the_cart_recoils_and_the_bob_traces_an_ellipse(void **state) {
    (void)state;
    SimFixture trial = course("course/pendulum-on-a-cart");
    assert_stays_small(&trial, 10, "abs(momentum.x) + abs(G.x - sin(80deg)/3)", 1e-10);
    assert_stays_small(&trial, 10, "((bob.x - G.x)*3/2)^2 + bob.y^2 - 1", 1e-10);
    assert_close(trial_peak(&trial, 0, 10, "cart.x"), 2 * sin(80 * PI / 180) / 3, 1e-6);
    trial_end(&trial);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(atwoods_masses_accelerate_at_an_eleventh_of_g),
        cmocka_unit_test(collisions_keep_momentum_but_not_energy),
        cmocka_unit_test(two_balls_into_the_cradle_send_two_out),
        cmocka_unit_test(the_sphere_wins_the_race),
        cmocka_unit_test(only_the_higher_ball_stays_on_the_loop),
        cmocka_unit_test(the_swing_changes_sides_in_a_beat),
        cmocka_unit_test(the_pulse_travels_at_c_and_turns_over),
        cmocka_unit_test(the_cart_recoils_and_the_bob_traces_an_ellipse),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

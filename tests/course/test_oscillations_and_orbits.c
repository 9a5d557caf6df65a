/* The claims that the course's scenes of oscillations, orbits and Lagrangians make. */
#include "support/check.h"
#include "support/sim_fixture.h"

#define SCENE(name, ...) trial_start(scene_named("course/" name, __VA_ARGS__))

static void drag_shortens_the_range_and_steepens_the_fall(void **state) {
    (void)state;
    SimFixture trial = SCENE("projectile", NULL);
    assert_close(trial_value(&trial, 0, 5, "x"), 900 * sin(100 * PI / 180) / 9.81, 1e-9);
    assert_close(trial_read(&trial, 0, "x'/cos(alpha)"), 30, 1e-12);
    for (size_t run = 0; run < 3; run++) {
        assert_close(trial_read(&trial, run, "x"), ((double[]){90, 64, 40})[run], 0.5);
        assert_close(trial_read(&trial, run, "y"), 0, 1e-9);
        if (run) assert_between(trial_read(&trial, run, "deg(atan2(-y', x'))"), 55, 90);
    }
    trial_end(&trial);
}

static void a_spring_gives_a_cosine_and_keeps_its_energy(void **state) {
    (void)state;
    SimFixture trial = SCENE("spring", NULL);
    assert_close(trial_peak(&trial, 0, 8, "abs(x - 0.5*cos(sqrt(10)*t))"), 0, 1e-10);
    assert_close(trial_peak(&trial, 0, 8, "abs(kinetic + potential - 1.25)"), 0, 1e-10);
    assert_close(trial_read(&trial, 0, "T"), 2 * PI / sqrt(10), 1e-14);
    trial_end(&trial);
}

static void critical_damping_returns_soonest_without_overshooting(void **state) {
    (void)state;
    SimFixture trial = SCENE("damping", NULL);
    assert_close(trial_peak(&trial, 0, 7, "-x"), 0.5 * exp(-PI * 0.15 / sqrt(1 - 0.0225)), 1e-6);
    assert_close(trial_peak(&trial, 1, 7, "abs(x - 0.5*(1 + 3*t)*exp(-3*t))"), 0, 1e-11);
    assert_close(trial_peak(&trial, 2, 7, "x[2] - x"), 0, 0);
    assert_between(trial_value(&trial, 2, 3, "x"), 0.1, 0.5);
    trial_end(&trial);
}

static void steady_amplitudes_lie_on_the_resonance_curve(void **state) {
    (void)state;
    SimFixture trial = SCENE("resonance", NULL);
    for (size_t run = 0; run < 25; run++) {
        const double w = 2.2 + 0.15 * (double)run;
        assert_close(trial_value(&trial, run, 22, "A") * hypot(16 - w * w, 0.6 * w), 1, 0.005);
    }
    assert_between(trial_read(&trial, 0, "x*cos(omega*t) - x'*sin(omega*t)/omega"), 0.08, 0.1);
    assert_between(trial_read(&trial, 24, "x*cos(omega*t) - x'*sin(omega*t)/omega"), -0.06, -0.05);
    trial_end(&trial);
}

static void planets_obey_keplers_three_laws(void **state) {
    (void)state;
    SimFixture trial = SCENE("kepler", SETS("integrator.dt=1ms"));
    for (size_t run = 0; run < 4; run++) {
        assert_close(trial_peak(&trial, run, 6, "abs(r + hypot(x + 2*a*e, y) - 2*a)"), 0, 1e-6);
        assert_close(trial_read(&trial, run, "sweep*T/(pi*a^2*sqrt(1 - e^2))"), 1, 1e-5);
        assert_close(trial_read(&trial, run, "T/a^1.5"), 4, 1e-4);
    }
    trial_end(&trial);
}

static void three_bodies_follow_one_path_a_third_of_a_period_apart(void **state) {
    (void)state;
    SimFixture trial = SCENE("figure-eight", NULL);
    const double x = trial_value(&trial, 0, 1, "x2"), y = trial_read(&trial, 0, "y2");
    for (int i = 1; i <= 3; i++) {
        const double t = 1 + i * 6.32591398 / 3;
        assert_close(trial_value(&trial, 0, t, WORDS("x3", "x1", "x2")[i - 1]), x, 1e-6);
        assert_close(trial_read(&trial, 0, WORDS("y3", "y1", "y2")[i - 1]), y, 1e-6);
    }
    trial_end(&trial);
}

static void deflections_follow_rutherfords_formula(void **state) {
    (void)state;
    SimFixture trial = SCENE("rutherford", NULL);
    for (size_t run = 0; run < 12; run++)
        assert_close(trial_value(&trial, run, 0, "deg(theta - 2*atan(1/(2*b)))"), 0, 0.2);
    assert_between(trial_read(&trial, 0, "deg(theta)"), 150, 180);
    trial_end(&trial);
}

static void foucaults_swing_turns_clockwise_by_half_a_turn_a_day(void **state) {
    (void)state;
    SimFixture trial = SCENE("foucault", NULL);
    const double w = PI / 24, period = 2 * PI / sqrt(9.81 / 0.6 + w * w);
    for (int swing = 1; swing <= 7; swing++) {
        assert_close(trial_value(&trial, 0, swing * period, "atan2(y, x)"), -w * swing * period,
                     1e-9);
        assert_close(trial_read(&trial, 0, "plane"), -w * swing * period, 1e-4);
    }
    trial_end(&trial);
}

static void a_bead_leaves_the_bottom_above_the_critical_rate(void **state) {
    (void)state;
    SimFixture trial = SCENE("rotating-hoop", NULL);
    assert_close(trial_value(&trial, 0, 12.5, "deg(theta)"), 0, 4);
    assert_close(trial_read(&trial, 0, "omega"), sqrt(9.81), 0.01);
    assert_close(trial_value(&trial, 0, 26, "deg(abs(theta) - acos(9.81/omega^2))"), 0, 1);
    assert_close(trial_read(&trial, 0, "drift"), 0, 1e-9);
    trial_end(&trial);
}

static void only_the_larger_stroke_holds_kapitzas_pendulum_up(void **state) {
    (void)state;
    SimFixture trial = SCENE("kapitza", NULL);
    assert_close(trial_value(&trial, 0, 10, "deg(theta)"), 180, 15);
    assert_close(trial_read(&trial, 1, "deg(theta)"), 0, 2);
    assert_close(trial_read(&trial, 1, "sqrt(2*g*l)/omega"), 0.089, 0.0005);
    trial_end(&trial);
}

static void a_top_nods_between_two_tilts_and_precesses(void **state) {
    (void)state;
    SimFixture trial = SCENE("top", NULL);
    /* The lower turning point: I3^2 w^2 (c0 - c) = 2 I1 Mgl (1 - c^2). */
    const double c0 = cos(50 * PI / 180), c = 5 - sqrt(26 - 10 * c0);
    assert_close(trial_peak(&trial, 0, 12, "theta"), acos(c), 1e-6);
    assert_close(trial_peak(&trial, 0, 12, "-deg(theta)"), -50, 1e-8);
    assert_close(trial_value(&trial, 0, 12, "phi/t"), 0.5, 0.025);
    trial_end(&trial);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(drag_shortens_the_range_and_steepens_the_fall),
        cmocka_unit_test(a_spring_gives_a_cosine_and_keeps_its_energy),
        cmocka_unit_test(critical_damping_returns_soonest_without_overshooting),
        cmocka_unit_test(steady_amplitudes_lie_on_the_resonance_curve),
        cmocka_unit_test(planets_obey_keplers_three_laws),
        cmocka_unit_test(three_bodies_follow_one_path_a_third_of_a_period_apart),
        cmocka_unit_test(deflections_follow_rutherfords_formula),
        cmocka_unit_test(foucaults_swing_turns_clockwise_by_half_a_turn_a_day),
        cmocka_unit_test(a_bead_leaves_the_bottom_above_the_critical_rate),
        cmocka_unit_test(only_the_larger_stroke_holds_kapitzas_pendulum_up),
        cmocka_unit_test(a_top_nods_between_two_tilts_and_precesses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

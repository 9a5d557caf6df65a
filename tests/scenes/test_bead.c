/* What the bead's scenes claim. */
#include "support/check.h"
#include "support/sim_fixture.h"

typedef struct Swings {
    int count;      /* each one way, ending at a turning point */
    double looped;  /* when it first passed the top; infinite if it did not */
    double nearest; /* degrees from the top at the last turning point */
} Swings;

static Swings on_progress_swings(SimFixture *trial, size_t run, double until) {
    const Probe *angle = trial_probe(trial, "atan2(x, -y)");
    const Probe *spin = trial_probe(trial, "x*vy - y*vx");
    Swings swings = {0, INFINITY, NAN};
    double last_angle = NAN, last_spin = NAN;
    sim_rewind(trial->sim);
    for (double t; (t = sim_next_step(trial->sim)) <= until;) {
        sim_seek(trial->sim, t);
        const double now_angle = probe_value(trial->sim, angle, run);
        const double now_spin = probe_value(trial->sim, spin, run);
        if (fabs(now_angle - last_angle) > PI) {
            swings.looped = t;
            break;
        }
        if (now_spin * last_spin < 0) {
            swings.count++;
            swings.nearest = 180 - fabs(now_angle) * 180 / PI;
        }
        last_angle = now_angle;
        last_spin = now_spin;
    }
    return swings;
}

static void with_rk3_it_loses_energy_and_never_loops(void **state) {
    (void)state;
    SimFixture trial = trial_start(scene_named("bead-rk3", NULL));
    assert_close(trial_value(&trial, 0, 2, "x"), -0.5535193298, 1e-9);
    assert_true(trial_value(&trial, 0, trial.duration, "drift") < 0);
    assert_true(isinf(on_progress_swings(&trial, 0, 300).looped));
    trial_end(&trial);

    trial = trial_start(scene_named("bead-rk3", SETS("system.friction=0")));
    const Swings swings = on_progress_swings(&trial, 0, 600);
    assert_true(isinf(swings.looped));
    assert_close(swings.nearest, 10.5, 0.1);
    assert_close(trial_value(&trial, 0, 600, "9.8*drift"), -0.110, 0.002);
    trial_end(&trial);
}

static void with_rk2_it_loops_after_21_swings(void **state) {
    (void)state;
    SimFixture trial = trial_start(scene_named("bead-loop", NULL));
    const Swings swings = on_progress_swings(&trial, 0, trial.duration);
    assert_int_equal(swings.count, 21);
    assert_close(swings.looped, 68.52, 0.01);
    assert_close(trial_value(&trial, 0, swings.looped, "9.8*drift"), 0.055, 0.001);
    trial_end(&trial);
}

static void friction_cures_the_loop_and_half_as_much_does_not(void **state) {
    (void)state;
    SimFixture trial = trial_start(scene_named("bead-friction", NULL));
    const Swings swings = on_progress_swings(&trial, 0, 600);
    assert_true(isinf(swings.looped));
    assert_close(swings.nearest, 6.8, 0.1);
    assert_close(trial_value(&trial, 0, 600, "9.8*drift/work"), -1, 0.05);
    trial_end(&trial);

    trial = trial_start(scene_named("bead-friction", SETS("system.friction=0.00005")));
    assert_close(on_progress_swings(&trial, 0, 200).looped, 137, 1);
    trial_end(&trial);
}

static void a_gain_of_one_over_dt_lasts_longest(void **state) {
    (void)state;
    static const int SWINGS[] = {1, 17, 21, 8};
    SimFixture trial = trial_start(scene_named("bead-gains", NULL));
    assert_int_equal(sim_run_count(trial.sim), COUNT_OF(SWINGS));
    for (size_t run = 0; run < COUNT_OF(SWINGS); run++) {
        const Swings swings = on_progress_swings(&trial, run, trial.duration);
        assert_true(isfinite(swings.looped));
        assert_int_equal(swings.count, SWINGS[run]);
    }
    trial_end(&trial);
}

static void a_weak_spring_is_worse_than_none(void **state) {
    (void)state;
    SimFixture trial =
        trial_start(scene_named("bead-gains", SETS("system.friction=0.0001",
                                                   "compare={sweep: {system.gain: [0, 20, 50]}}")));
    assert_true(on_progress_swings(&trial, 1, 18).looped < 18);
    assert_true(on_progress_swings(&trial, 2, 18).looped < 18);
    assert_true(isinf(on_progress_swings(&trial, 0, 600).looped));
    trial_end(&trial);
}

static void the_cycloid_wins_the_race(void **state) {
    (void)state;
    enum { CYCLOID, STRAIGHT, DEEP, RUNS };
    SimFixture trial = trial_start(scene_named("brachistochrone", NULL));
    double time[RUNS], fastest[RUNS];
    for (size_t run = 0; run < RUNS; run++) {
        time[run] = trial_when(&trial, run, trial.duration, "hypot(x - 4, y + 1.5, speed) < 1e-9");
        fastest[run] = trial_peak(&trial, run, trial.duration, "speed");
    }
    assert_true(time[CYCLOID] < time[DEEP] && time[DEEP] < time[STRAIGHT]);
    assert_close(time[STRAIGHT], hypot(4, 1.5) * sqrt(2 / (9.80665 * 1.5)), 1e-8);
    assert_true(fastest[DEEP] > fastest[CYCLOID] && fastest[CYCLOID] > fastest[STRAIGHT]);
    trial_end(&trial);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_rk3_it_loses_energy_and_never_loops),
        cmocka_unit_test(with_rk2_it_loops_after_21_swings),
        cmocka_unit_test(friction_cures_the_loop_and_half_as_much_does_not),
        cmocka_unit_test(a_gain_of_one_over_dt_lasts_longest),
        cmocka_unit_test(a_weak_spring_is_worse_than_none),
        cmocka_unit_test(the_cycloid_wins_the_race),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

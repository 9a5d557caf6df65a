/* The claims that the course's scenes of phase space and chaos make. */
#include "support/check.h"
#include "support/sim_fixture.h"

#define SCENE(name, ...) trial_start(scene_named("course/" name, __VA_ARGS__))

static void the_separatrix_divides_swings_from_whirls(void **state) {
    (void)state;
    SimFixture trial = SCENE("phase-portrait", NULL);
    for (size_t run = 0; run < 4; run++)
        assert_close(trial_peak(&trial, run, 2, "sin(theta/2)/push"), 1, 1e-6);
    for (size_t run = 4; run < 6; run++)
        assert_between(trial_value(&trial, run, 3, "theta"), 2 * PI, 100);
    trial_end(&trial);
}

enum { RIM_RUNS = 720 };

static void a_blob_lengthens_and_keeps_its_area(void **state) {
    (void)state;
    SimFixture trial =
        SCENE("liouville",
              SETS("parameters.n=1500",
                   "compare.sweep={parameters.turn: {from: 0deg, to: 359.5deg, count: 720}}"));
    sim_seek(trial.sim, trial.duration);
    double area = 0, length = 0;
    const double *last = sim_state(trial.sim, RIM_RUNS - 1);
    Vec2 from = {last[0], last[1]};
    for (size_t run = 0; run < RIM_RUNS; run++) {
        const double *y = sim_state(trial.sim, run);
        const Vec2 to = {y[0], y[1]};
        area += vec_cross(from, to) / 2;
        length += vec_length(vec_sub(to, from));
        from = to;
    }
    assert_close(area, PI / 4, 0.002);
    assert_between(length, 8 * PI, INFINITY);
    trial_end(&trial);
}

static void duffings_twins_part_and_end_in_different_wells(void **state) {
    (void)state;
    SimFixture trial = SCENE("duffing", NULL);
    assert_between(trial_peak(&trial, 0, 40, "-x"), 1, 1.75);
    assert_between(trial_peak(&trial, 1, 40, "separation"), 0, 0.05);
    assert_between(trial_peak(&trial, 1, 90, "separation"), 0.5, 10);
    assert_between(trial_peak(&trial, 1, 160, "-x*x[1]"), 0.5, 3);
    assert_between(trial_peak(&trial, 0, 160, "abs(x)"), 1, 1.75);
    trial_end(&trial);
}

static void both_of_van_der_pols_motions_reach_one_cycle(void **state) {
    (void)state;
    SimFixture trial = SCENE("van-der-pol", NULL);
    const double inner = trial_peak(&trial, 0, 30, "if(t > 22, x, 0)");
    assert_close(trial_peak(&trial, 1, 30, "if(t > 22, x, 0)"), inner, 1e-5);
    assert_close(inner, 2, 0.03);
    trial_end(&trial);
}

/* It is chaotic, and friction shrinks its areas, so its dimension lies between 1 and 2. */
static void the_driven_pendulums_attractor_is_strange(void **state) {
    (void)state;
    SimFixture trial =
        SCENE("attractor", SETS("timeline=[{until: 500}]", "measures={rate: lyapunov}"));
    const double rate = trial_value(&trial, 0, 0, "rate");
    assert_between(1 + rate / (rate + trial_read(&trial, 0, "2*beta")), 1.15, 1.45);
    trial_end(&trial);
}

/* In cycles of the drive; 0 if it is over 16. */
static int period_of(SimFixture *trial, size_t run) {
    const double first = trial_value(trial, run, 200, "phi");
    for (int cycles = 1; cycles <= 16; cycles++)
        if (fabs(trial_value(trial, run, 200 + cycles, "phi") - first) < 2e-4) return cycles;
    return 0;
}

static void the_period_doubles_between_the_marked_drives(void **state) {
    (void)state;
    SimFixture trial = SCENE("bifurcation", SETS("compare.sweep={parameters.gamma: [1.065, 1.067, "
                                                 "1.0789, 1.0797, 1.0819, 1.0823, 1.086]}"));
    static const int PERIODS[] = {1, 2, 2, 4, 4, 8, 0};
    for (size_t run = 0; run < COUNT_OF(PERIODS); run++)
        assert_int_equal(period_of(&trial, run), PERIODS[run]);
    trial_end(&trial);
}

/* The accepted exponent is 0.9056. */
static void lorenzs_states_visit_both_sides_and_part_exponentially(void **state) {
    (void)state;
    SimFixture trial = SCENE("lorenz", NULL);
    assert_close(trial_value(&trial, 0, 0, "lambda"), 0.9056, 0.05);
    assert_between(trial_peak(&trial, 0, 6, "x"), 10, 20);
    assert_between(trial_peak(&trial, 0, 6, "-x"), 10, 20);
    trial_end(&trial);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_separatrix_divides_swings_from_whirls),
        cmocka_unit_test(a_blob_lengthens_and_keeps_its_area),
        cmocka_unit_test(duffings_twins_part_and_end_in_different_wells),
        cmocka_unit_test(both_of_van_der_pols_motions_reach_one_cycle),
        cmocka_unit_test(the_driven_pendulums_attractor_is_strange),
        cmocka_unit_test(the_period_doubles_between_the_marked_drives),
        cmocka_unit_test(lorenzs_states_visit_both_sides_and_part_exponentially),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* A run's motion does not depend on the times asked for, the other runs, the threads or the CPU. */
#include "base/cpu.h"
#include "support/pendulums.h"
#include "systems/pendulum/pendulum.h"

static void the_times_asked_for_change_nothing(void **state) {
    (void)state;
    const char *const methods[] = {"integrator.method=rk4", "integrator.method=gauss4"};
    for (size_t m = 0; m < COUNT_OF(methods); m++) {
        SimFixture trial = trial_of(HIGH_RELEASE, SETS(methods[m], "integrator.dt=2ms"));
        sim_seek(trial.sim, 10.0001);
        const uint64_t want = state_hash(trial.sim, 0);
        const double rates[] = {24, 30000.0 / 1001, 60, 1234.5};
        for (size_t r = 0; r < COUNT_OF(rates); r++) {
            sim_rewind(trial.sim);
            for (int frame = 0; frame / rates[r] < 10; frame++) {
                sim_seek(trial.sim, frame / rates[r]);
                sim_pose(trial.sim, 0, POSE_MOTION);
                sim_next_step(trial.sim);
            }
            sim_seek(trial.sim, 10.0001);
            assert_int_equal(state_hash(trial.sim, 0), want);
        }
        trial_end(&trial);
    }
}

static void steps_fall_on_multiples_of_dt(void **state) {
    (void)state;
    SimFixture trial = trial_of("system: pendulum", SETS("integrator.dt=0.7ms"));
    for (int n = 1; n <= 20000; n++) {
        const double t = sim_next_step(trial.sim);
        assert_true(t == n * 0.0007);
        sim_seek(trial.sim, t);
    }
    sim_seek(trial.sim, 70 + 1e-13);
    assert_true(sim_step_span(trial.sim, 0).to == 100000 * 0.0007);
    sim_seek(trial.sim, 70 + 1e-11);
    assert_true(sim_step_span(trial.sim, 0).from == 100000 * 0.0007);
    trial_end(&trial);
}

static SimRun unlinked(const RunSpec *spec) {
    SimRun run = sim_run_of(spec);
    run.reference = NO_INDEX;
    return run;
}

static Sim *create(const SimRun *runs, size_t count, Pool *pool, unsigned cpu) {
    Diag diag = {0};
    Sim *sim = sim_create(runs, count, pool, cpu, &diag);
    assert_non_null(sim);
    diag_free(&diag);
    return sim;
}

enum { MOST_RUNS = 400, MOST_COLUMNS = 32 };

/* What one run comes to. */
typedef struct RunResult {
    uint64_t hash;
    double failed_at, drift, row[MOST_COLUMNS];
} RunResult;

static RunResult outcome_of(Sim *sim, size_t run) {
    const RunFailure *failure = sim_failure(sim, run);
    RunResult outcome = {
        state_hash(sim, run), failure ? failure->t : -1, sim_run_drift(sim, run), {0}};
    assert_true(sim_column_count(sim) <= MOST_COLUMNS);
    sim_read_row(sim, run, outcome.row);
    return outcome;
}

static void assert_same(const RunResult *got, const RunResult *want) {
    assert_memory_equal(got, want, sizeof *got);
}

/* Returns how many of the runs failed. */
static size_t assert_each_as_if_alone(const char *yaml, double t) {
    Scene *scene = scene_from_text(yaml, NULL);
    const size_t count = scene->run_count;
    static SimRun runs[MOST_RUNS];
    static RunResult alone[MOST_RUNS];
    assert_in_range(count, 2, MOST_RUNS);
    size_t failures = 0;
    for (size_t i = 0; i < count; i++) {
        runs[i] = unlinked(&scene->runs[i]);
        Sim *sim = create(&runs[i], 1, NULL, 0);
        sim_seek(sim, t);
        alone[i] = outcome_of(sim, 0);
        failures += alone[i].failed_at >= 0;
        sim_destroy(sim);
    }
    const unsigned masks[] = {0, CPU_AVX2, CPU_AVX2 | CPU_AVX512};
    for (size_t m = 0; m < COUNT_OF(masks); m++) {
        if ((cpu_detect() & masks[m]) != masks[m]) continue; /* the last two tests say so */
        Pool *pool = pool_create(m + 1);
        Sim *sim = create(runs, count, pool, masks[m]);
        sim_seek(sim, t);
        sim_rewind(sim);
        for (int stride = 1; stride <= 8; stride++) sim_seek(sim, t * stride / 8);
        for (size_t i = 0; i < count; i++) {
            const RunResult together = outcome_of(sim, i);
            assert_same(&together, &alone[i]);
        }
        sim_destroy(sim);
        pool_destroy(pool);
    }
    scene_release(scene);
    return failures;
}

#define ANGLES(count) "    system.links.1.angle: {from: 60deg, to: 179deg, count: " #count "}\n"

static void a_run_in_an_ensemble_is_the_run_alone(void **state) {
    (void)state;
    assert_int_equal(assert_each_as_if_alone(HIGH_RELEASE "compare:\n  sweep:\n" ANGLES(21), 4), 0);
    assert_int_equal(assert_each_as_if_alone(HIGH_RELEASE "compare:\n  sweep:\n" ANGLES(
                                                 3) "    system.links.2.damping: [0, 0.1]\n"
                                                    "    system.links.2.mass: [0.3, 1, 2]\n",
                                             1.0001),
                     0);
}

static void so_it_is_among_other_methods_and_steps(void **state) {
    (void)state;
    const char *const yaml = THREE_LINKS
        "compare:\n  sweep:\n" ANGLES(5) "    system.links.all.damping: [0, 0.05]\n"
                                         "    integrator.method: [euler, rk2, rk3, rk4, gauss4]\n"
                                         "    integrator.dt: [2ms, 3ms]\n";
    assert_int_equal(assert_each_as_if_alone(yaml, 0.5), 0);
}

static void and_when_its_neighbours_blow_up(void **state) {
    (void)state;
    const char *const yaml = HIGH_RELEASE "integrator: {dt: 0.25}\ncompare:\n  sweep:\n"
                                          "    system.links.all.angle: [5deg, 179deg, 20deg]\n"
                                          "    system.gravity: {from: 5, to: 60, count: 9}\n";
    assert_in_range(assert_each_as_if_alone(yaml, 60), 3, 24);
}

static const Model *create_without_lanes(const ModelSetup *setup, Arena *arena, Diag *diag) {
    Model *model = (Model *)pendulum_class.create(setup, arena, diag);
    assert_non_null(model);
    model->lanes.class = NULL;
    return model;
}

static const Model *create_without_kernels(const ModelSetup *setup, Arena *arena, Diag *diag) {
    static LaneClass blocks_only;
    Model *model = (Model *)pendulum_class.create(setup, arena, diag);
    assert_non_null(model);
    blocks_only = *model->lanes.class;
    blocks_only.kernel = NULL;
    model->lanes.class = &blocks_only;
    return model;
}

/* A fused kernel, the scalar engine and a block; the last also for one run, which has no block. */
static void assert_engines_agree(unsigned cpu) {
    if ((cpu_detect() & cpu) != cpu) skip();
    ModelClass plain = pendulum_class, blocks = pendulum_class;
    plain.create = create_without_lanes;
    blocks.create = create_without_kernels;
    const char *const scenes[] = {HIGH_RELEASE, THREE_LINKS "integrator: rk3"};
    for (size_t i = 0; i < 2 * COUNT_OF(scenes); i++) {
        Scene *scene =
            scene_from_text(scenes[i / 2], SETS(i == 3 ? "system.links.1.damping=0.1" : NULL));
        SimRun runs[2 + LANE_BLOCK + 1];
        for (size_t r = 0; r < COUNT_OF(runs); r++) {
            runs[r] = unlinked(scene->runs);
            if (r) runs[r].system.schema = r == 1 ? &plain.schema : &blocks.schema;
        }
        Sim *sim = create(runs, i % 2 ? COUNT_OF(runs) : 7, NULL, cpu);
        sim_seek(sim, 2);
        const RunResult fused = outcome_of(sim, 0);
        for (size_t r = 1; r < sim_run_count(sim); r++) {
            const RunResult other = outcome_of(sim, r);
            assert_same(&other, &fused);
        }
        sim_destroy(sim);
        scene_release(scene);
    }
}

static void the_engines_agree(void **state) { (void)state, assert_engines_agree(0); }
static void so_they_do_with_avx2(void **state) { (void)state, assert_engines_agree(CPU_AVX2); }
static void so_they_do_with_avx512(void **state) {
    (void)state, assert_engines_agree(CPU_AVX2 | CPU_AVX512);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_times_asked_for_change_nothing),
        cmocka_unit_test(steps_fall_on_multiples_of_dt),
        cmocka_unit_test(a_run_in_an_ensemble_is_the_run_alone),
        cmocka_unit_test(so_it_is_among_other_methods_and_steps),
        cmocka_unit_test(and_when_its_neighbours_blow_up),
        cmocka_unit_test(the_engines_agree),
        cmocka_unit_test(so_they_do_with_avx2),
        cmocka_unit_test(so_they_do_with_avx512),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

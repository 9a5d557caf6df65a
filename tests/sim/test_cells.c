/* A cell is that run alone, bit for bit, whatever the CPU, the threads and the times asked for. */
#include "base/cpu.h"
#include "base/format.h"
#include "scene/vary.h"
#include "sim/cells.h"
#include "support/pendulums.h"

#define ALL_KINDS                                                                                  \
    "measures: {flip: {first: abs(theta2) > pi}, peak: {max: tension1, from: 0.31},\n"             \
    "  low: {min: drift}, T: {period: omega2}, n: {count: theta1' > 0}, k: {mean: kinetic},\n"     \
    "  r: {rms: x2*t, to: 1.5}, last: {final: energy}, lambda: lyapunov}\n"

enum { SIDE = 7, CELLS = SIDE * SIDE, MOST_PROBES = 12, TIMES = 4 };

typedef struct Map {
    const char *yaml;
    const char *paths[2], *units[2];
    double from[2], step[2];
    const char *formulas[MOST_PROBES];
} Map;

typedef struct MapFixture {
    const Map *map;
    Scene *scene;
    Sim *sim;
    Pool *pool;
    Arena arena;
    const Variation *variation;
    const Probe *probes[MOST_PROBES];
    size_t count;
} MapFixture;

static double value_of(const Map *map, size_t cell, size_t axis) {
    return map->from[axis] + map->step[axis] * (double)(axis ? cell / SIDE : cell % SIDE);
}

static bool vary(const void *context, size_t cell, Arena *arena, SimRun *run, Diag *diag) {
    const MapFixture *fixture = context;
    const double values[] = {value_of(fixture->map, cell, 0), value_of(fixture->map, cell, 1)};
    RunSpec spec;
    if (!variation_run(fixture->variation, values, arena, &spec, diag)) return false;
    run->system = spec.system, run->integrator = spec.integrator, run->symbols = spec.symbols;
    return true;
}

static void set_up(MapFixture *fixture, const Map *map, size_t threads, unsigned cpu) {
    Diag diag = {0};
    *fixture = (MapFixture){
        .map = map, .scene = scene_from_text(map->yaml, NULL), .pool = pool_create(threads)};
    const SimRun run = sim_run_of(fixture->scene->runs);
    const Text paths[] = {{map->paths[0], NOWHERE}, {map->paths[1], NOWHERE}};
    fixture->sim = sim_create(&run, 1, fixture->pool, cpu, &diag);
    assert_true(fixture->sim && sim_prepare(fixture->sim, &(double){0.01}, NULL, &diag));
    fixture->variation = variation_create(fixture->scene, paths, 2, &fixture->arena, &diag);
    for (; map->formulas[fixture->count]; fixture->count++)
        fixture->probes[fixture->count] =
            probe_compile(fixture->sim, (Text){map->formulas[fixture->count], NOWHERE}, &diag);
    assert_no_errors(&diag);
    diag_free(&diag);
}

static void tear_down(MapFixture *fixture) {
    sim_destroy(fixture->sim);
    pool_destroy(fixture->pool);
    arena_free(&fixture->arena);
    scene_release(fixture->scene);
}

static CellJob job_of(const MapFixture *fixture, const double *times, size_t count,
                      double *values) {
    return (CellJob){.count = CELLS,
                     .vary = vary,
                     .context = fixture,
                     .probes = fixture->probes,
                     .probe_count = fixture->count,
                     .times = times,
                     .time_count = count,
                     .values = values};
}

static void evaluate(MapFixture *fixture, CellJob job) {
    Diag diag = {0};
    assert_true(cells_evaluate(fixture->sim, &job, NULL, &diag));
    diag_free(&diag);
}

static void assert_same_number(double got, double want) {
    if (!(isnan(got) && isnan(want))) assert_close(got, want, 0);
}

/* Returns how many of the values are defined. */
static size_t assert_as_alone(const MapFixture *fixture, double t, const double *values) {
    const Map *map = fixture->map;
    size_t defined = 0;
    for (size_t cell = 0; cell < CELLS; cell++) {
        char sets[3][96];
        for (size_t axis = 0; axis < 2; axis++)
            format_text(sets[axis], sizeof sets[axis], "%s=%.17g%s", map->paths[axis],
                        value_of(map, cell, axis), map->units[axis]);
        format_text(sets[2], sizeof sets[2], "duration=%.17g", t);
        SimFixture trial = trial_of(map->yaml, SETS(sets[0], sets[1], sets[2]));
        for (size_t i = 0; i < fixture->count; i++, values++) {
            assert_same_number(*values, trial_value(&trial, 0, t, map->formulas[i]));
            defined += is_set(*values);
        }
        trial_end(&trial);
    }
    return defined;
}

static const Map maps[] = {
    {"system: pendulum\nintegrator: {dt: 0.01}\n" ALL_KINDS,
     {"system.links.1.angle", "system.links.2.angle"},
     {"rad", "rad"},
     {0.3, -3},
     {0.45, 0.9},
     {"flip", "peak", "low", "T", "n", "k", "r", "last", "lambda", "x2 + theta1''"}},
    /* Lanes come free at once, with steps of their own, and the first row has other equations. */
    {HIGH_RELEASE "parameters: {c: 0, h: 0.01}\nintegrator: {dt: h}\n"
                  "measures: {flip: {first: abs(theta2) > 2.2 + c}}",
     {"parameters.h", "system.links.1.damping"},
     {"", ""},
     {0.004, 0},
     {0.003, 0.1},
     {"flip/h"}},
    /* Some blow up. */
    {HIGH_RELEASE "integrator: {method: euler}\nmeasures: {m: {max: theta1}}",
     {"integrator.dt", "system.gravity"},
     {"", ""},
     {0.01, 1},
     {0.03, 8},
     {"m"}},
    /* Each finds its own step. */
    {"system: pendulum\nintegrator: {dt: auto, window: 0.2, tolerance: 1e-7}\nmeasures: {m: {rms: "
     "x2}}",
     {"system.links.1.angle", "system.gravity"},
     {"rad", ""},
     {0.3, 1},
     {0.2, 2},
     {"m"}},
    /* No lanes, and events. */
    {"system: {type: bead, wire: line, ends: release}\nintegrator: {dt: 0.01}\n"
     "measures: {v: {max: speed}, lambda: lyapunov}",
     {"system.at", "system.speed"},
     {"", ""},
     {0.1, -3},
     {0.1, 1},
     {"v", "x"}},
};

static void assert_cells_are_their_runs(unsigned cpu, size_t threads) {
    if ((cpu_detect() & cpu) != cpu) skip();
    for (size_t m = 0; m < COUNT_OF(maps); m++) {
        static double values[2 * CELLS * MOST_PROBES];
        const double times[] = {0.7071, 4};
        MapFixture fixture;
        set_up(&fixture, &maps[m], threads, cpu);
        evaluate(&fixture, job_of(&fixture, times, 2, values));
        const size_t all = CELLS * fixture.count;
        assert_as_alone(&fixture, times[0], values);
        assert_in_range(assert_as_alone(&fixture, times[1], values + all), all / 10,
                        all - (m == 2));
        tear_down(&fixture);
    }
}

static void a_cell_is_its_run(void **state) { (void)state, assert_cells_are_their_runs(0, 1); }
static void so_it_is_with_avx2(void **state) {
    (void)state, assert_cells_are_their_runs(CPU_AVX2, 3);
}
static void so_it_is_with_avx512(void **state) {
    (void)state, assert_cells_are_their_runs(CPU_AVX2 | CPU_AVX512, 2);
}

static void resuming_changes_nothing(void **state) {
    (void)state;
    const double times[TIMES] = {0, 0.64, 0.6451, 3};
    const size_t order[] = {0, 1, 2, 2, 3, 1};
    for (size_t m = 0; m < COUNT_OF(maps); m++) {
        static double want[TIMES * CELLS * MOST_PROBES], got[CELLS * MOST_PROBES];
        MapFixture fixture;
        set_up(&fixture, &maps[m], 1, cpu_detect());
        evaluate(&fixture, job_of(&fixture, times, TIMES, want));
        CellStates *states = cell_states_create(CELLS, 50000); /* too little for the first map */
        for (size_t k = 0; k < COUNT_OF(order); k++) {
            CellJob job = job_of(&fixture, &times[order[k]], 1, got);
            job.states = states;
            evaluate(&fixture, job);
            for (size_t i = 0; i < CELLS * fixture.count; i++)
                assert_same_number(got[i], want[order[k] * CELLS * fixture.count + i]);
        }
        cell_states_destroy(states);
        tear_down(&fixture);
    }
}

static void a_cell_that_fails_is_not_one_that_never_happens(void **state) {
    (void)state;
    const Map map = {"system: pendulum\nmeasures: {flip: {first: theta1 > 1}}",
                     {"system.links.1.length", "system.gravity"},
                     {"", ""},
                     {-1.5, 1},
                     {1, 1},
                     {"flip"}};
    MapFixture fixture;
    set_up(&fixture, &map, 1, cpu_detect());
    double values[CELLS];
    bool failed[CELLS];
    CellJob job = job_of(&fixture, &(double){0.1}, 1, values);
    job.failed = failed;
    Diag diag = {0};
    assert_true(cells_evaluate(fixture.sim, &job, NULL, &diag));
    assert_reported(&diag, "some cells cannot be run");
    for (size_t cell = 0; cell < CELLS; cell++)
        assert_true(isnan(values[cell]) && failed[cell] == (cell % SIDE < 2));
    diag_free(&diag);
    tear_down(&fixture);
}

static bool refuse(void *context, double share) {
    (void)context, (void)share;
    return false;
}

static void it_can_be_cancelled(void **state) {
    (void)state;
    for (size_t m = 0; m < COUNT_OF(maps); m += COUNT_OF(maps) - 1) {
        static double values[CELLS * MOST_PROBES];
        MapFixture fixture;
        set_up(&fixture, &maps[m], 1, cpu_detect());
        const CellJob job = job_of(&fixture, &(double){1e6}, 1, values);
        Diag diag = {0};
        assert_false(cells_evaluate(fixture.sim, &job, &(ProgressCallback){refuse, NULL}, &diag));
        assert_int_equal(diag.count, 0);
        tear_down(&fixture);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cell_is_its_run),
        cmocka_unit_test(so_it_is_with_avx2),
        cmocka_unit_test(so_it_is_with_avx512),
        cmocka_unit_test(resuming_changes_nothing),
        cmocka_unit_test(a_cell_that_fails_is_not_one_that_never_happens),
        cmocka_unit_test(it_can_be_cancelled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

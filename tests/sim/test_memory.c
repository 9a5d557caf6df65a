/* Refuses each of a sim's allocations in turn. Leaks show under AddressSanitizer. */
#include "support/countdown.h"
#include "support/pendulums.h"

enum { RUNS = 8 /* enough to be measured in lanes */ };

/* NaN on failure. */
static double simulate(const SimRun *runs, Diag *diag) {
    Sim *sim = sim_create(runs, RUNS, NULL, 0, diag);
    double value = NAN;
    if (sim && sim_prepare(sim, &(double){1}, NULL, diag)) {
        const Probe *probe = probe_compile(
            sim, (Text){"separation[8] + x2[3] + x1[4] + m + lambda[3]^2 + 9", NOWHERE}, diag);
        sim_seek(sim, 0.1);
        if (probe) value = probe_value(sim, probe, 0);
    }
    sim_destroy(sim);
    return value;
}

static void a_failure_is_reported_or_changes_nothing(void **state) {
    (void)state;
    Scene *scene =
        scene_from_text("system: {type: pendulum, modes: [1, 2]}\nintegrator: {dt: 0.01}\n"
                        "parameters: {k: 2}\npoints: {p: [k*x1, y2]}\n"
                        "measures: {m: {max: p.x}, lambda: lyapunov}\n"
                        "compare:\n  sweep: {system.links.1.mass: [1, 2]}\n  runs:\n"
                        "    - {}\n    - {set: {system.gravity: 3}}\n"
                        "    - {set: {integrator.method: gauss4}}\n"
                        "    - {set: {integrator: {dt: auto, window: 0.1}}}\n",
                        NULL);
    SimRun runs[RUNS];
    for (size_t i = 0; i < RUNS; i++) runs[i] = sim_run_of(&scene->runs[i]);
    Diag diag = {0};
    const double want = simulate(runs, &diag);
    assert_true(want > 0);
    size_t refused = 0;
    for (bool ran_out = true; ran_out;) {
        diag_free(&diag);
        countdown = ++refused;
        const double got = simulate(runs, &diag);
        ran_out = !countdown;
        countdown = 0;
        if (!diag.out_of_memory) assert_close(got, want, 0);
    }
    assert_true(refused > 50);
    diag_free(&diag);
    scene_release(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_failure_is_reported_or_changes_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "support/sim_fixture.h"

#include "base/cpu.h"
#include "support/check.h"

static Sim *simulate(const Scene *scene, Diag *diag) {
    SimRun *runs = NEW(SimRun, scene->run_count);
    assert_non_null(runs);
    for (size_t i = 0; i < scene->run_count; i++) runs[i] = sim_run_of(&scene->runs[i]);
    Sim *sim = sim_create(runs, scene->run_count, NULL, cpu_detect(), diag);
    mem_free(runs);
    return sim;
}

SimFixture trial_start(Scene *scene) {
    Diag diag = {0};
    SimFixture trial = {scene, simulate(scene, &diag), scene->spec.duration};
    const bool ready = trial.sim && sim_prepare(trial.sim, &trial.duration, NULL, &diag);
    assert_no_errors(&diag);
    assert_true(ready);
    diag_free(&diag);
    return trial;
}

void trial_end(SimFixture *trial) {
    sim_destroy(trial->sim);
    scene_release(trial->scene);
    *trial = (SimFixture){0};
}

const Probe *trial_probe(SimFixture *trial, const char *formula) {
    Diag diag = {0};
    const Probe *probe = probe_compile(trial->sim, (Text){formula, NOWHERE}, &diag);
    assert_no_errors(&diag);
    diag_free(&diag);
    return probe;
}

double trial_value(SimFixture *trial, size_t run, double t, const char *formula) {
    trial_seek(trial, t);
    return trial_read(trial, run, formula);
}

double trial_peak(SimFixture *trial, size_t run, double until, const char *formula) {
    const Probe *probe = trial_probe(trial, formula);
    double peak = -INFINITY, t = 0;
    for (sim_rewind(trial->sim); t <= until;) {
        sim_seek(trial->sim, t);
        const double value = probe_value(trial->sim, probe, run);
        if (isnan(value)) return NAN;
        peak = fmax(peak, value);
        t = sim_next_step(trial->sim);
    }
    return sim_failure(trial->sim, run) ? NAN : peak;
}

static bool holds_at(SimFixture *trial, const Probe *probe, size_t run, double t) {
    trial_seek(trial, t);
    return fabs(probe_value(trial->sim, probe, run)) > 0;
}

double trial_when(SimFixture *trial, size_t run, double until, const char *formula) {
    enum { PARTS = 1000 }; /* few passes, since going back means starting again */
    const Probe *probe = trial_probe(trial, formula);
    double before = 0, after = 0;
    while (!holds_at(trial, probe, run, after)) {
        before = after;
        after = sim_next_step(trial->sim);
        if (after > until) return INFINITY;
    }
    while (after - before > 1e-9) {
        const double step = (after - before) / PARTS;
        while (before + step < after && !holds_at(trial, probe, run, before + step)) before += step;
        after = fmin(after, before + step);
    }
    holds_at(trial, probe, run, after);
    return after;
}

void trial_check(const char *yaml, const char *const *sets, Diag *diag) {
    Scene *scene = scene_try(yaml, sets, diag);
    Sim *sim = scene && diag_ok(diag) ? simulate(scene, diag) : NULL;
    if (sim) sim_destroy(sim);
    scene_release(scene);
}

static void expect_message(const char *yaml, const char *const *sets, const char *part, bool ok) {
    Diag diag = {0};
    trial_check(yaml, sets, &diag);
    assert_reported(&diag, part);
    assert_true(diag_ok(&diag) == ok);
    diag_free(&diag);
}

void trial_refused(const char *yaml, const char *const *sets, const char *part) {
    expect_message(yaml, sets, part, false);
}

void trial_warned(const char *yaml, const char *const *sets, const char *part) {
    expect_message(yaml, sets, part, true);
}

void trial_reviewed(SimFixture *trial, const char *part) {
    Diag diag = {0};
    trial_seek(trial, trial->duration);
    sim_review(trial->sim, &diag);
    if (part)
        assert_reported(&diag, part);
    else if (diag.count)
        fail_msg("the review says: %s", diag.messages[0].cause);
    diag_free(&diag);
}

void sim_read_row(Sim *sim, size_t run, double *row) {
    const ProbeList columns = sim_columns(sim);
    for (size_t i = 0; i < columns.count; i++) row[i] = probe_value(sim, columns.probes[i], run);
}

void trial_seek(SimFixture *trial, double t) {
    if (t < sim_time(trial->sim)) sim_rewind(trial->sim);
    sim_seek(trial->sim, t);
}

double trial_read(SimFixture *trial, size_t run, const char *formula) {
    return probe_value(trial->sim, trial_probe(trial, formula), run);
}

double trial_until(SimFixture *trial, size_t run, const char *formula) {
    const Probe *probe = trial_probe(trial, formula);
    double t = sim_time(trial->sim);
    while (t <= trial->duration) {
        if (holds_at(trial, probe, run, t)) return t;
        t = sim_next_step(trial->sim);
    }
    return INFINITY;
}

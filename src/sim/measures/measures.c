/* The scene's measures: compiling them, and taking them for the sim's runs or for cells. */
#include "sim/engines/simd.h"
#include "sim/measures/task.h"

#include <stdlib.h>

static bool compile_time(Sim *sim, Text text, const Probe **out, Diag *diag) {
    if (!text.text) return true;
    if (!(*out = probe_compile_in(sim, text, SCOPE_MEASURE, diag))) return false;
    const FormulaInfo *info = probe_info(*out);
    if (!info->steady) {
        diag_error(diag, text.where, "this time changes as the system moves");
        return diag_hint(diag, "give a number, or a formula of parameters");
    }
    if (info->units.certainty != UNITS_CERTAIN || units_match(info->units, units_of(DIM_TIME)))
        return true;
    diag_error(diag, text.where, "this is not a time");
    return diag_hint(diag, "give one such as \"5 s\"");
}

static bool check_twin(const Sim *sim, const Measure *measure, Location where, Diag *diag) {
    for (size_t i = 0; i < sim->run_count; i++)
        if (can_have_twin(&sim->runs[i])) return true;
    if (!sim->runs->model->phase) {
        diag_error(diag, where, "\"%s\" needs equations of motion, and this system has none",
                   measure->name);
        return diag_hint(diag, "remove this measure, or take it on a simulated system");
    }
    diag_error(diag, where, "\"%s\" needs a fixed step", measure->name);
    return diag_hint(diag, "give one, as in \"integrator: {dt: 0.5ms}\"");
}

static bool compile_measure(Sim *sim, Text name, const MeasureSpec *spec, Measure *measure,
                            Diag *diag) {
    const MeasureKind kind = measure_kind(spec);
    *measure = (Measure){.name = name.text, .spec = spec, .kind = kind};
    bool ok = compile_time(sim, spec->from, &measure->from, diag);
    ok &= compile_time(sim, spec->to, &measure->to, diag);
    if (kind == MEASURE_LYAPUNOV) {
        measure->units = units_of(DIM_RATE);
        return check_twin(sim, measure, name.where, diag) && ok;
    }
    if (!(measure->probe = probe_compile_in(sim, spec->formulas[kind], SCOPE_MEASURE, diag)))
        return false;
    measure->units = kind == MEASURE_FIRST || kind == MEASURE_PERIOD ? units_of(DIM_TIME)
                     : kind == MEASURE_COUNT                         ? units_of(DIM_NONE)
                                             : probe_info(measure->probe)->units;
    return ok;
}

bool sim_compile_measures(Sim *sim, Diag *diag) {
    const Definitions *definitions = sim->runs->spec.definitions;
    const NamedList list = definitions ? definitions->measures : (NamedList){0};
    ProbeList *columns = &sim->measure_columns;
    sim->measures = ARENA_NEW(&sim->arena, Measure, list.count);
    if (!sim->measures || !probe_list_allocate(columns, list.count, &sim->arena))
        return diag_no_memory(diag);
    bool ok = true;
    for (size_t i = 0; i < list.count; i++)
        ok &= compile_measure(sim, list.names[i], LIST_ITEM(list, MeasureSpec, i),
                              &sim->measures[i], diag);
    sim->measure_count = list.count;
    for (size_t i = 0; ok && i < list.count; i++)
        ok = probe_list_add(columns, list.names[i].text, probe_compile(sim, list.names[i], diag));
    return ok;
}

static void check_window(Sim *sim, const Measure *measure, double duration, Diag *diag) {
    const MeasureSpec *spec = measure->spec;
    for (size_t run = 0; run < sim->run_count && (measure->from || measure->to); run++) {
        const double from = measure->from ? probe_value(sim, measure->from, run) : 0;
        const double to = measure->to ? probe_value(sim, measure->to, run) : duration;
        if (!(from >= 0 && from <= fmin(to, duration) && is_set(to))) {
            diag_warning(diag, measure->from ? spec->from.where : spec->to.where,
                         "\"%s\" is undefined: it is measured from %g s to %g s, in a run of %g s",
                         measure->name, from, to, duration);
            diag_hint(diag, "keep \"from\" before \"to\", and both within the duration");
        } else if (to > duration * (1 + 1e-9)) {
            diag_warning(diag, spec->to.where, "\"%s\" is measured only until the end, at %g s",
                         measure->name, duration);
            diag_hint(diag, "make \"duration\" at least %g s", to);
        } else {
            continue;
        }
        return;
    }
}

/* Runs that can share a block come together. */
static int by_equations(const void *left, const void *right) {
    const Run *a = *(const Run *const *)left, *b = *(const Run *const *)right;
    const int order = simd_compare_equations(a, b);
    return order ? order : (a > b) - (a < b);
}

bool sim_take_measures(Sim *sim, double duration, const ProgressCallback *on_progress, Diag *diag) {
    if (!sim->measure_count || sim->runs->measures) return true;
    for (size_t i = 0; i < sim->measure_count; i++)
        check_window(sim, &sim->measures[i], duration, diag);
    double *values = ARENA_NEW(&sim->arena, double, sim->run_count * sim->measure_count);
    const Run **order = NEW(const Run *, sim->run_count);
    bool ok = (values && order) || diag_no_memory(diag);
    for (size_t i = 0; ok && i < sim->run_count; i++) order[i] = &sim->runs[i];
    if (ok) qsort(order, sim->run_count, sizeof(Run *), by_equations);
    const CellJob job = {.count = sim->run_count,
                         .probes = sim->measure_columns.probes,
                         .probe_count = sim->measure_count,
                         .times = &duration,
                         .time_count = 1,
                         .values = values};
    ok = ok && measure_job_run(sim, &job, order, on_progress, diag);
    for (size_t i = 0; ok && i < sim->run_count; i++)
        sim->runs[i].measures = values + i * sim->measure_count;
    mem_free(order);
    return ok;
}

size_t sim_measure_count(const Sim *sim) { return sim->measure_count; }
const char *sim_measure_name(const Sim *sim, size_t measure) { return sim->measures[measure].name; }
ProbeList sim_measure_columns(const Sim *sim) { return sim->measure_columns; }

double sim_measure(const Sim *sim, size_t run, size_t measure) {
    return sim->runs[run].measures ? sim->runs[run].measures[measure] : NAN;
}

static bool names_another_run(const Probe *probe) {
    for (size_t i = 0; probe && i < probe->count; i++) {
        const ProbeInput *input = &probe->inputs[i];
        if (input->run != NO_INDEX || (input->kind == INPUT_SIGNAL && compares_runs(input->index)))
            return true;
    }
    return false;
}

bool cells_check(const Probe *probe, Location where, Diag *diag) {
    bool other = names_another_run(probe);
    for (size_t i = 0; i < probe->count; i++)
        if (probe->inputs[i].kind == INPUT_MEASURE)
            other |= names_another_run(probe->sim->measures[probe->inputs[i].index].probe);
    if (!other) return true;
    diag_error(diag, where, "each cell is a run by itself, so its value cannot depend on another");
    return diag_hint(diag, "leave out run numbers in brackets, \"separation\" and the signal "
                           "\"lyapunov\"; the measure \"lyapunov\" needs no second run");
}

bool cells_evaluate(Sim *sim, const CellJob *job, const ProgressCallback *on_progress, Diag *diag) {
    return measure_job_run(sim, job, NULL, on_progress, diag);
}

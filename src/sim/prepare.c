/* What is settled before the clock moves: the steps, the duration, and that both are in bounds. */
#include "sim/engines/doubling.h"
#include "sim/internal.h"

#define DEFAULT_DURATION 20.0

enum { STEPS_PER_REPORT = 256 };

bool sim_check_duration(const Sim *sim, double duration, Location where, Diag *diag) {
    const double span = is_set(duration) ? duration : 1; /* a guess, until the system decides */
    double effort = 0;
    for (size_t i = 0; i < sim->run_count; i++) {
        const Run *run = &sim->runs[i];
        if (run->model->class->next_sample) continue; /* its table has a limit of its own */
        /* Steps that are not known yet are taken to be long. */
        const bool known =
            is_set(run->dt) && (run->spec.integrator->rule != STEP_AUTO || sim->prepared);
        const double steps = span / (known ? run->dt : 0.1);
        effort += steps * (double)run->model->size;
        if (steps <= SIM_STEP_LIMIT) continue;
        const Origin *integrator = &run->spec.integrator->origin;
        if (known && origin_has(integrator, "dt") && (run->dt < 1e-6 || !where.source))
            where = origin_of(integrator, "dt");
        if (known)
            diag_error(diag, where, "%g s in steps of %g s is %.3g steps, beyond the limit of 1e9",
                       span, run->dt, steps);
        else
            diag_error(diag, where, "%g s needs more steps than the limit of 1e9", span);
        return diag_hint(diag, "use a larger \"dt\" or a shorter \"duration\"");
    }
    if (effort <= SIM_EFFORT_LIMIT) return true;
    diag_error(diag, where,
               "the steps times the size of the state, over all runs, come to %.3g, beyond the "
               "limit of %g",
               effort, SIM_EFFORT_LIMIT);
    return diag_hint(diag, "use fewer runs or links, a larger \"dt\" or a shorter \"duration\"");
}

/* Reports the progress of one run as a share of all. */
typedef struct RunProgress {
    const ProgressCallback *whole;
    size_t run, count;
} RunProgress;

static bool report_run(void *context, double share) {
    const RunProgress *progress = context;
    return report_progress(progress->whole,
                           ((double)progress->run + share) / (double)progress->count);
}

static bool find_steps(Sim *sim, const ProgressCallback *on_progress, Diag *diag) {
    double least = INFINITY, most = 0;
    for (size_t i = 0; i < sim->run_count; i++) {
        Run *run = &sim->runs[i];
        if (run->spec.integrator->rule != STEP_AUTO || is_played_back(run->model)) continue;
        RunProgress progress = {on_progress, i, sim->run_count};
        const double dt = step_by_doubling(run->model, run->spec.integrator,
                                           &(ProgressCallback){report_run, &progress}, diag);
        if (!is_set(dt) || !run_build_model(run, dt, run->model, &sim->arena, diag)) return false;
        if (!run_build_figure(sim, run)) return diag_no_memory(diag);
        least = fmin(least, dt), most = fmax(most, dt);
    }
    if (most == 0) return true;
    if (least == most)
        diag_note(diag, "step doubling chose dt = %g s", least);
    else
        diag_note(diag, "step doubling chose dt = %g to %g s, by run", least, most);
    return sim_build_engines(sim, diag);
}

/* Steps one run until it says when it ends, or fails. NaN if cancelled. */
static double find_end(Sim *sim, Run *run, const ProgressCallback *on_progress) {
    const Model *model = run->model;
    double t = 0;
    for (uint64_t step = 1; step <= SIM_STEP_LIMIT; step++) {
        const double end = model->class->end_time(model, t, run_state(sim, run, t, sim->spares[0]));
        if (is_set(end)) return end;
        if (step % STEPS_PER_REPORT == 0 && !report_progress(on_progress, 0)) return NAN;
        t = run->engine->class->next_step(run->engine, t, sim->scratches);
        run->engine->class->seek(run->engine, t, sim->scratches);
        if (run->failure.cause || t >= run->stop_time) break;
    }
    return t;
}

static bool find_duration(Sim *sim, double *duration, const ProgressCallback *on_progress) {
    double latest = NAN;
    bool cancelled = false;
    for (size_t i = 0; i < sim->run_count && !cancelled; i++) {
        Run *run = &sim->runs[i];
        if (!run->model->class->end_time) continue;
        const double end = find_end(sim, run, on_progress);
        cancelled = !is_set(end);
        latest = fmax(latest, end);
    }
    sim_rewind(sim);
    if (!cancelled) *duration = latest > 0 ? latest : DEFAULT_DURATION;
    return !cancelled;
}

bool sim_prepare(Sim *sim, double *duration, const ProgressCallback *on_progress, Diag *diag) {
    if (!sim->prepared && !find_steps(sim, on_progress, diag)) return false;
    sim->prepared = true;
    if (!is_set(*duration) && !find_duration(sim, duration, on_progress)) return false;
    return sim_check_duration(sim, *duration, NOWHERE, diag) &&
           sim_take_measures(sim, *duration, on_progress, diag);
}

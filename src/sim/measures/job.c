/* Shares a job's runs among threads, and measures those that cannot go in lanes. */
#include "sim/engines/doubling.h"
#include "sim/measures/task.h"

/* With fewer runs than this for each thread, a block of lanes would be mostly empty. */
enum { FEWEST_FOR_LANES = 8, NUMBERS_PER_REPORT = 1 << 16 };

bool worker_goes_on(MeasureWorker *worker) {
    MeasureJob *job = worker->job;
    const double share = (double)atomic_load(&job->finished) / (double)job->cells.count;
    if (!diag_ok(&worker->diag) || (worker->reports && !report_progress(job->on_progress, share)))
        atomic_store(&job->cancelled, true);
    return !atomic_load(&job->cancelled);
}

static bool keep_going(void *context, double share) {
    (void)share;
    return worker_goes_on(context);
}

static bool make_cell(MeasureWorker *worker, size_t cell, Arena *arena, Run *run, Diag *diag) {
    const MeasureJob *job = worker->job;
    const Run *first = job->sim->runs;
    *run = (Run){.spec = first->spec, .index = NO_INDEX, .stop_time = INFINITY};
    if (!job->cells.vary(job->cells.context, cell, arena, &run->spec, diag) ||
        !run_build_model(run, given_step(&run->spec), first->model, arena, diag))
        return false;
    run->spec.reference = NO_INDEX;
    if (run->spec.integrator->rule == STEP_AUTO && !is_played_back(run->model)) {
        const double dt = step_by_doubling(run->model, run->spec.integrator,
                                           &(ProgressCallback){keep_going, worker}, diag);
        if (!is_set(dt) || !run_build_model(run, dt, run->model, arena, diag)) return false;
    }
    const double span = job->cells.times[job->cells.time_count - 1];
    if (span / run->dt > SIM_STEP_LIMIT)
        return diag_error(diag, origin_of(&run->spec.integrator->origin, "dt"),
                          "%g s in steps of %g s is beyond the limit of 1e9 steps", span, run->dt);
    run->layout = same_signals(run->model, first->model)
                      ? first->layout
                      : signal_layout(&job->sim->table, run->model, arena);
    return run->layout || diag_no_memory(diag);
}

static void refuse_cell(MeasureWorker *worker, size_t cell, const Diag *why) {
    const CellJob *cells = &worker->job->cells;
    if (why->out_of_memory) diag_no_memory(&worker->diag);
    if (!worker->refused++) diag_merge(&worker->refusal, why);
    for (size_t place = cell; place < cells->time_count * cells->count; place += cells->count) {
        for (size_t i = 0; i < cells->probe_count; i++)
            cells->values[place * cells->probe_count + i] = NAN;
        if (cells->failed) cells->failed[place] = true;
    }
    atomic_fetch_add(&worker->job->finished, 1);
}

bool worker_take(MeasureWorker *worker, Arena *arena, Run *run, size_t *cell) {
    MeasureJob *job = worker->job;
    for (size_t next; !atomic_load(&job->cancelled) &&
                      (next = atomic_fetch_add(&job->taken, 1)) < job->cells.count;) {
        *cell = job->order ? job->order[next]->index : next;
        if (job->order) return *run = *job->order[next], true;
        Diag diag = {0}; /* its warnings are those of the scene, and have been given */
        arena_free(arena);
        const bool made = make_cell(worker, *cell, arena, run, &diag);
        if (!made) refuse_cell(worker, *cell, &diag);
        diag_free(&diag);
        if (made) return true;
        worker_goes_on(worker);
    }
    return false;
}

static bool any_failed(const Sim *sim) {
    for (size_t i = 0; i < sim->run_count; i++)
        if (sim->runs[i].failure.cause) return true;
    return false;
}

/* Once a lone run has stopped, nothing changes, and the rest of its time can be one step. */
static bool is_at_rest(const MeasureTask *task) {
    const Sim *sim = task->fork;
    return sim->run_count == 1 && sim->time >= sim->runs->stop_time && !task->job->reads_time;
}

static void step_alone(MeasureWorker *worker, MeasureTask *task) {
    Sim *sim = task->fork;
    const CellJob *cells = &task->job->cells;
    for (size_t work = 0;; work += sim->runs->model->size + 8) {
        if (work >= NUMBERS_PER_REPORT && (work = 0, !worker_goes_on(worker))) return;
        const double start = sim->time;
        if (is_at_rest(task)) {
            task_step(task, start, cells->times[cells->time_count - 1], NULL, 0);
            return;
        }
        sim_seek(sim, sim_next_step(sim));
        if (any_failed(sim)) break;
        if (task_step(task, start, sim->time, NULL, 0)) return;
    }
    task_fail(task);
}

void measure_alone(MeasureWorker *worker, const Run *run, size_t cell) {
    MeasureJob *job = worker->job;
    MeasureTask *task = &worker->single;
    Sim *sim = task->fork;
    fork_gather(sim, run, job->formulas, job->formula_count);
    task->cell = cell;
    task->reported = 0;
    task->twin = job->needs_twin && can_have_twin(run) ? sim->run_count++ : NO_INDEX;
    if (task->twin != NO_INDEX) sim->runs[task->twin] = sim->runs[0];
    if (sim_build_engines(sim, &worker->diag) && !task_start(task)) step_alone(worker, task);
    atomic_fetch_add(&job->finished, 1);
    worker_goes_on(worker);
}

static void work(void *context, size_t index, size_t thread) {
    MeasureWorker *worker = (MeasureWorker *)context + index;
    MeasureJob *job = worker->job;
    worker->reports = thread == 0;
    if (job->cells.count >= FEWEST_FOR_LANES * pool_size(job->sim->pool)) {
        measure_in_lanes(worker);
        return;
    }
    Arena arena = {0};
    Run run;
    for (size_t cell; worker_take(worker, &arena, &run, &cell);) measure_alone(worker, &run, cell);
    arena_free(&arena);
}

static void add_measure(MeasureJob *job, const Measure *measure) {
    for (size_t i = 0; i < job->measure_count; i++)
        if (job->measures[i] == measure) return;
    job->measures[job->measure_count++] = measure;
    if (measure->probe) job->formulas[job->formula_count++] = measure->probe;
    job->needs_twin |= !measure->probe;
}

static bool plan_job(MeasureJob *job, Arena *arena) {
    const CellJob *cells = &job->cells;
    job->formulas = ARENA_NEW(arena, const Probe *, cells->probe_count + job->sim->measure_count);
    if (!job->formulas) return false;
    job->steady = true;
    for (size_t p = 0; p < cells->probe_count; p++) {
        const Probe *probe = job->formulas[job->formula_count++] = cells->probes[p];
        for (size_t i = 0; i < probe->count; i++) {
            job->steady &= probe->inputs[i].kind != INPUT_SIGNAL;
            if (probe->inputs[i].kind == INPUT_MEASURE)
                add_measure(job, &job->sim->measures[probe->inputs[i].index]);
        }
    }
    for (size_t i = 0; i < job->formula_count; i++)
        job->reads_time |= probe_reads_signal(job->formulas[i], SIGNAL_T);
    return !cells->states || cell_states_prepare(cells->states, job);
}

static bool prepare_worker(MeasureWorker *worker, MeasureJob *job) {
    worker->job = job;
    Sim *fork = sim_fork(job->sim, fork_capacity(job->formulas, job->formula_count) + 1);
    return fork && task_allocate(&worker->single, job, fork, &worker->arena);
}

static void warn_of_refusals(const MeasureWorker *workers, size_t count, Diag *diag) {
    const Message *first = NULL;
    for (size_t i = 0; i < count; i++)
        for (size_t m = 0; !first && m < workers[i].refusal.count; m++)
            if (workers[i].refusal.messages[m].severity >= SEVERITY_ERROR)
                first = &workers[i].refusal.messages[m];
    if (!first) return;
    diag_warning(diag, NOWHERE, "some cells cannot be run, and count as failed; in one, %s",
                 first->cause);
    diag_hint(diag, "narrow the ranges of the heatmap");
}

bool measure_job_run(Sim *sim, const CellJob *cells, const Run *const *order,
                     const ProgressCallback *on_progress, Diag *diag) {
    if (!cells->count || !cells->time_count) return true;
    MeasureJob job = {.sim = sim, .cells = *cells, .order = order, .on_progress = on_progress};
    const size_t count = min_size(pool_size(sim->pool), cells->count);
    Arena arena = {0};
    MeasureWorker *workers = ARENA_NEW(&arena, MeasureWorker, count);
    bool ok = workers && plan_job(&job, &arena);
    for (size_t i = 0; ok && i < count; i++) ok = prepare_worker(&workers[i], &job);
    if (ok)
        pool_run(sim->pool, count, work, workers);
    else
        diag_no_memory(diag);
    ok = ok && !atomic_load(&job.cancelled);
    if (ok) warn_of_refusals(workers, count, diag);
    for (size_t i = 0; workers && i < count; i++) {
        ok = ok && diag_ok(&workers[i].diag);
        diag_merge(diag, &workers[i].diag);
        diag_free(&workers[i].diag);
        diag_free(&workers[i].refusal);
        sim_destroy(workers[i].single.fork);
        arena_free(&workers[i].arena);
    }
    arena_free(&arena);
    return ok;
}

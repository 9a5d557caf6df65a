#include "sim/measures/task.h"

#include "base/maths.h"

#include <string.h>

/* A twin's distance from its run, as a share of the size of the state: far above rounding, and
 * still small after it has grown for this many steps. */
#define TWIN_DISTANCE 1e-8
#define SMALLEST_STATE 1e-100
enum { TWIN_STEPS = 64 };

bool task_allocate(MeasureTask *task, const MeasureJob *job, Sim *fork, Arena *arena) {
    *task = (MeasureTask){.job = job,
                          .fork = fork,
                          .reducers = ARENA_NEW(arena, Reducer, job->measure_count),
                          .results = ARENA_NEW(arena, double, job->sim->measure_count)};
    return task->reducers && task->results;
}

bool can_have_twin(const Run *run) { return run->model->phase && is_set(run->dt); }

static double twin_distance(const MeasureTask *task, double t) {
    Sim *sim = task->fork;
    const Run *run = &sim->runs[task->run];
    return phase_distance(run->model, run_state(sim, run, t, sim->spares[0]),
                          run_state(sim, &sim->runs[task->twin], t, sim->spares[1]));
}

static double twin_growth(const MeasureTask *task, double t) {
    return task->twin_state.growth + maths_log(twin_distance(task, t) / task->twin_state.distance);
}

/* Moves the twin along the line to its run. At the start there is no such line, so it takes one
 * that no symmetry is likely to favour. */
static void place_twin(MeasureTask *task, double t) {
    Sim *sim = task->fork;
    Run *twin = &sim->runs[task->twin];
    const Model *model = twin->model;
    const double *y = run_state(sim, &sim->runs[task->run], t, sim->spares[0]);
    const double *other = run_state(sim, twin, t, sim->spares[1]);
    double *moved = sim->stencils, size = 0, length = 0;
    memcpy(moved, other, state_size(model) * sizeof *moved);
    for (size_t i = 0; i < model->phase; i++) {
        moved[i] = t > 0 ? other[i] - y[i] : 1 / sqrt((double)i + 2);
        size += y[i] * y[i], length += moved[i] * moved[i];
    }
    const double distance = TWIN_DISTANCE * (size > 0 ? fmax(sqrt(size), SMALLEST_STATE) : 1);
    if (!(length > 0)) return; /* they have become one, and the exponent is undefined */
    for (size_t i = 0; i < model->phase; i++) moved[i] = y[i] + distance / sqrt(length) * moved[i];
    task->twin_state.growth = t > 0 ? twin_growth(task, t) : 0;
    task->twin_state.distance = phase_distance(model, y, moved);
    twin->engine->class->set_state(twin, moved, sim->scratches);
    sim->tick++;
}

typedef struct TaskSampler {
    Sampler sampler;
    const MeasureTask *task;
    const Probe *probe; /* NULL for the growth of the twin's distance */
} TaskSampler;

static double sample(const Sampler *sampler, double t) {
    const TaskSampler *own = (const TaskSampler *)sampler;
    return own->probe ? probe_read(own->task->fork, own->probe, own->task->run, t)
                      : twin_growth(own->task, t);
}

static double sample_gap(const Sampler *sampler, double t) {
    const TaskSampler *own = (const TaskSampler *)sampler;
    return probe_read_gap(own->task->fork, own->probe, own->task->run, t);
}

/* If the state jumps at t, a time just before that; otherwise t. */
static double before_jump(const MeasureTask *task, double start, double t) {
    const Run *run = &task->fork->runs[task->run];
    const EngineClass *class = run->engine->class;
    if (!class->jumps || !class->jumps(run, t)) return t;
    const StepSpan step = class->span(run);
    return fmax(start,
                step.to - 4 * step_slack(step.to, is_set(run->dt) ? run->dt : t - step.from));
}

/* `value` is that at t, or NULL to have it read. */
static void feed(const MeasureTask *task, size_t index, Reducer *reducer, double start, double t,
                 const double *value) {
    const TaskSampler own = {{sample, sample_gap}, task, task->job->measures[index]->probe};
    const double before = before_jump(task, start, t);
    if (before < t) {
        reducer_feed(reducer, &own.sampler, start, before, sample(&own.sampler, before));
        start = t;
    }
    reducer_feed(reducer, &own.sampler, start, t, value ? *value : sample(&own.sampler, t));
}

static void write_values(MeasureTask *task, bool failed) {
    const CellJob *cells = &task->job->cells;
    const size_t place = task->reported * cells->count + task->cell;
    const double t = cells->times[task->reported++];
    bool undefined = false;
    task->fork->runs[task->run].measures = task->results;
    for (size_t i = 0; i < cells->probe_count; i++) {
        const double value = probe_read(task->fork, cells->probes[i], task->run, t);
        cells->values[place * cells->probe_count + i] = isfinite(value) ? value : NAN;
        undefined |= !isfinite(value);
    }
    if (cells->failed) cells->failed[place] = failed && undefined;
}

static double *result_of(const MeasureTask *task, size_t index) {
    return &task->results[task->job->measures[index] - task->job->sim->measures];
}

/* A report falls within a step, so it feeds that part of the step to copies of the reducers. */
static void report(MeasureTask *task, double start) {
    const double t = task->job->cells.times[task->reported];
    for (size_t i = 0; i < task->job->measure_count; i++) {
        Reducer copy = task->reducers[i];
        if (copy.stage != REDUCER_SETTLED) feed(task, i, &copy, start, t, NULL);
        *result_of(task, i) = reducer_result(&copy);
    }
    write_values(task, false);
}

static void report_rest(MeasureTask *task, bool failed) {
    for (size_t i = 0; i < task->job->measure_count; i++) {
        const Reducer *reducer = &task->reducers[i];
        *result_of(task, i) = reducer->stage == REDUCER_SETTLED ? reducer_result(reducer) : NAN;
    }
    while (task->reported < task->job->cells.time_count) write_values(task, failed);
}

void task_fail(MeasureTask *task) { report_rest(task, true); }

bool task_finish_early(MeasureTask *task) {
    if (!task->job->steady) return false;
    for (size_t i = 0; i < task->job->measure_count; i++)
        if (task->reducers[i].stage != REDUCER_SETTLED) return false;
    report_rest(task, false);
    return true;
}

static double twin_due(const MeasureTask *task) {
    return task->twin == NO_INDEX ? INFINITY
                                  : task->twin_state.due * task->fork->runs[task->run].dt;
}

bool task_step(MeasureTask *task, double start, double t, const double *values, size_t stride) {
    const CellJob *cells = &task->job->cells;
    const double end = t + step_slack(t, t - start);
    while (cells->times[task->reported] <= end) {
        report(task, start);
        if (task->reported == cells->time_count) return true;
    }
    for (size_t i = 0; i < task->job->measure_count; i++) {
        Reducer *reducer = &task->reducers[i];
        if (reducer_sleeps(reducer, t)) continue;
        const Probe *probe = task->job->measures[i]->probe;
        const double value = values && probe ? values[i * stride]
                             : probe         ? probe_read(task->fork, probe, task->run, t)
                                             : twin_growth(task, t);
        const bool quiet = t < reducer->until && value >= reducer->low && value <= reducer->high;
        if (!quiet || before_jump(task, start, t) < t) feed(task, i, reducer, start, t, &value);
    }
    if (twin_due(task) <= end) {
        place_twin(task, t);
        task->twin_state.due += TWIN_STEPS;
    }
    return task_finish_early(task);
}

bool task_start(MeasureTask *task) {
    Sim *sim = task->fork;
    const Run *run = &sim->runs[task->run];
    for (size_t i = 0; i < task->job->measure_count; i++) {
        const Measure *measure = task->job->measures[i];
        const bool possible =
            measure->probe ? probe_applies_to(measure->probe, run) : task->twin != NO_INDEX;
        const double from = measure->from ? probe_read(sim, measure->from, task->run, 0) : 0;
        const double to = measure->to ? probe_read(sim, measure->to, task->run, 0) : INFINITY;
        task->reducers[i] = reducer_create(measure->kind, possible ? from : NAN, to);
    }
    task->twin_state = (TwinState){.due = TWIN_STEPS};
    if (task->twin != NO_INDEX) place_twin(task, 0);
    return task_step(task, 0, 0, NULL, 0);
}

double task_due(const MeasureTask *task) {
    double due = task->job->cells.times[task->reported];
    if (twin_due(task) < due) due = twin_due(task);
    for (size_t i = 0; i < task->job->measure_count; i++)
        if (task->reducers[i].until < due) due = task->reducers[i].until;
    return due;
}

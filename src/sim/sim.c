/* The clock, and what can be seen at it. */
#include "sim/internal.h"

/* Below this effort, about 100 microseconds' worth, waking other threads costs more than it saves.
 */
#define EFFORT_FOR_THREADS 8000.0
#define EFFORT_PER_REPORT 1e6

enum { SHARES_PER_THREAD = 8 };

size_t sim_run_count(const Sim *sim) { return sim->run_count; }
const Model *sim_model(const Sim *sim, size_t run) { return sim->runs[run].model; }
const Figure *sim_figure(const Sim *sim, size_t run) { return sim->runs[run].figure; }
double sim_time(const Sim *sim) { return sim->time; }
double sim_step(const Sim *sim, size_t run) { return sim->runs[run].dt; }

void sim_rewind(Sim *sim) {
    sim->time = 0;
    sim->tick++;
    for (size_t i = 0; i < sim->run_count; i++) {
        sim->runs[i].failure.cause = NULL;
        sim->runs[i].stop_time = INFINITY;
    }
    for (size_t i = 0; i < sim->engine_count; i++)
        sim->engines[i]->class->rewind(sim->engines[i], sim->scratches);
}

void sim_copy_state(Sim *sim, StateCopy *copy) {
    COPY_VALUE(copy, sim->time);
    sim->tick++;
    for (size_t i = 0; i < sim->run_count; i++) {
        Run *run = &sim->runs[i];
        COPY_VALUE(copy, run->failure);
        COPY_VALUE(copy, run->stop_time);
        if (run->failure.cause) COPY_ITEMS(copy, run->frozen, state_size(run->model));
    }
    for (size_t i = 0; i < sim->engine_count; i++)
        sim->engines[i]->class->copy_state(sim->engines[i], copy);
}

static void seek_engines(Sim *sim, size_t first, size_t end, double *scratch) {
    for (size_t i = first; i < end; i++)
        sim->engines[i]->class->seek(sim->engines[i], sim->time, scratch);
}

static size_t share_count(const Sim *sim) {
    return min_size(sim->engine_count, SHARES_PER_THREAD * pool_size(sim->pool));
}

static void seek_share(void *context, size_t index, size_t worker) {
    Sim *sim = context;
    const size_t engines = sim->engine_count, shares = share_count(sim);
    seek_engines(sim, engines * index / shares, engines * (index + 1) / shares,
                 sim->scratches + worker * sim->sizes.scratch);
}

void sim_seek(Sim *sim, double t) {
    if (!(t > sim->time)) return;
    const bool worth_threads = (t - sim->time) * sim->effort > EFFORT_FOR_THREADS;
    sim->time = t;
    sim->tick++;
    if (worth_threads)
        pool_run(sim->pool, share_count(sim), seek_share, sim);
    else
        seek_engines(sim, 0, sim->engine_count, sim->scratches);
}

double sim_next_step(Sim *sim) {
    double earliest = INFINITY;
    for (size_t i = 0; i < sim->engine_count; i++) {
        Engine *engine = sim->engines[i];
        const double t = engine->class->next_step(engine, sim->time, sim->scratches);
        if (t < earliest) earliest = t;
    }
    return earliest;
}

static double shortest_step(const Sim *sim) {
    double shortest = INFINITY;
    for (size_t i = 0; i < sim->run_count; i++) {
        const Run *run = &sim->runs[i];
        if (run->failure.cause) continue;
        const bool fixed = is_set(run->dt) && !run->model->class->next_sample;
        const StepSpan step = fixed ? (StepSpan){0, run->dt} : run->engine->class->span(run);
        if (step.to - step.from < shortest) shortest = step.to - step.from;
    }
    return shortest;
}

double sim_next_tick(Sim *sim) {
    if (sim->engine_count == 1 || sim->in_step) return sim_next_step(sim);
    const double shortest = shortest_step(sim);
    /* The last end of a step within that time; with equal steps, the end that they share. */
    double latest = 0;
    const double limit = sim->time + shortest + step_slack(sim->time + shortest, shortest);
    for (size_t i = 0; i < sim->engine_count; i++) {
        const double t =
            sim->engines[i]->class->next_step(sim->engines[i], sim->time, sim->scratches);
        if (t <= limit && t > latest) latest = t;
    }
    return latest > 0 && isfinite(latest) ? latest : sim_next_step(sim);
}

bool sim_is_staggered(const Sim *sim) { return sim->fixed_steps && !sim->in_step; }

/* Adaptive steps are taken to stay as long as they now are. Infinite before the first of them. */
static double present_effort(const Sim *sim) {
    double effort = sim->effort;
    for (size_t i = 0; sim->adaptive && i < sim->run_count; i++) {
        const Run *run = &sim->runs[i];
        if (is_set(run->dt) || run->failure.cause) continue;
        const StepSpan step = run->engine->class->span(run);
        effort += (double)run->model->size / (step.to - step.from);
    }
    return effort;
}

bool sim_travel(Sim *sim, double t, double whole, const ProgressCallback *on_progress) {
    while (t > sim->time) {
        const double from = sim->time, effort = present_effort(sim);
        const double allowed = EFFORT_PER_REPORT - sim->unreported;
        if ((t - from) * effort < allowed) {
            sim->unreported += (t - from) * effort;
            sim_seek(sim, t);
            break;
        }
        sim->unreported = 0;
        sim_seek(sim, fmin(t, fmax(from + allowed / effort, sim_next_step(sim))));
        if (!report_progress(on_progress, fmin(sim->time / whole, 1))) return false;
    }
    return true;
}

const double *run_state(Sim *sim, const Run *run, double t, double *spare) {
    if (run->failure.cause) return run->frozen;
    return run->engine->class->state(run, t, sim->scratches, spare);
}

const double *run_record(Sim *sim, const Run *run, double t) {
    const EngineClass *class = run->engine->class;
    const bool usable = class->record && run->model->class->record_signals && !run->failure.cause;
    return usable ? class->record(run, t, sim->spares[0]) : NULL;
}

const double *sim_state(Sim *sim, size_t run) {
    return run_state(sim, &sim->runs[run], sim->time, sim->spares[0]);
}

static void find_pose(Sim *sim, const Run *run, double t, PoseDetail detail, Pose *pose) {
    const Model *model = run->model;
    const double *record = run_record(sim, run, t);
    pose->bent_link = NO_INDEX;
    if (record)
        model->class->record_pose(model, record, detail, pose);
    else if (model->class->pose)
        model->class->pose(model, sim->scratches, run_time(run, t),
                           run_state(sim, run, t, sim->spares[0]), detail, pose);
}

static const Pose *keep_pose(Sim *sim, size_t run, double t, PoseDetail detail, KeptPose *kept) {
    if (kept->tick != sim->tick || kept->run != run || kept->t != t || kept->detail != detail) {
        find_pose(sim, &sim->runs[run], t, detail, &kept->pose);
        pose_scene_points(sim, run, t, detail, &kept->pose);
        kept->tick = sim->tick, kept->run = run, kept->t = t, kept->detail = detail;
    }
    return &kept->pose;
}

const Pose *sim_pose(Sim *sim, size_t run, PoseDetail detail) {
    return keep_pose(sim, run, sim->time, detail, &sim->pose);
}

Vec2 sim_point_at(Sim *sim, size_t run, size_t point, double t) {
    return keep_pose(sim, run, t, POSE_POINTS, &sim->glimpse)->points[point];
}

StepSpan sim_step_span(const Sim *sim, size_t run) {
    const Run *own = &sim->runs[run];
    if (own->failure.cause) return (StepSpan){own->failure.t, sim->time};
    return own->engine->class->span(own);
}

bool sim_is_sample(const Sim *sim, size_t run) {
    const Model *model = sim->runs[run].model;
    const StepSpan step = sim_step_span(sim, run);
    const double slack =
        step_slack(step.to, step.to > step.from ? step.to - step.from : DEFAULT_DT);
    if (!model->class->next_sample) return fabs(step.to - sim->time) <= slack;
    return model->class->next_sample(model, sim->time - slack) <= sim->time + slack;
}

const RunFailure *sim_failure(const Sim *sim, size_t run) {
    return sim->runs[run].failure.cause ? &sim->runs[run].failure : NULL;
}

bool sim_drag(Sim *sim, size_t run, size_t point, Vec2 target, Buffer *settings) {
    const Model *model = sim->runs[run].model;
    return model->class->drag &&
           model->class->drag(model, sim->scratches, sim_state(sim, run), point, target, settings);
}

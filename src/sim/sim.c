/* The clock, and what can be seen at it. */
#include "sim/internal.h"

/* Below this effort, about 100 microseconds' worth, waking other threads costs more than it saves.
 */
#define EFFORT_FOR_THREADS 8000.0
#define EFFORT_PER_REPORT 1e6

enum { SHARES_PER_THREAD = 8 };

size_t sim_run_count(const Sim *sim) { return sim->run_count; }
const Model *sim_model(const Sim *sim, size_t run) { return sim->runs[run].model; }
double sim_time(const Sim *sim) { return sim->time; }
double sim_step(const Sim *sim, size_t run) { return sim->runs[run].dt; }

void sim_rewind(Sim *sim) {
    sim->time = 0;
    sim->tick++;
    for (size_t i = 0; i < sim->run_count; i++) sim->runs[i].failure.cause = NULL;
    for (size_t i = 0; i < sim->pack_count; i++) pack_rewind(sim->packs[i], sim->rooms);
    for (size_t i = 0; i < sim->solo_count; i++) solo_rewind(sim->solos[i], sim->rooms);
}

/* The engines are numbered with the packs first. */
static void seek_engines(Sim *sim, size_t first, size_t end, double *room) {
    for (size_t i = first; i < end; i++) {
        if (i < sim->pack_count)
            pack_seek(sim->packs[i], sim->time, room);
        else
            solo_seek(sim->solos[i - sim->pack_count], sim->time, room);
    }
}

static size_t share_count(const Sim *sim) {
    return min_size(sim->pack_count + sim->solo_count, SHARES_PER_THREAD * pool_size(sim->pool));
}

static void seek_share(void *context, size_t index, size_t worker) {
    Sim *sim = context;
    const size_t engines = sim->pack_count + sim->solo_count, shares = share_count(sim);
    seek_engines(sim, engines * index / shares, engines * (index + 1) / shares,
                 sim->rooms + worker * sim->room_size);
}

void sim_seek(Sim *sim, double t) {
    if (!(t > sim->time)) return;
    const bool worth_threads = (t - sim->time) * sim->effort > EFFORT_FOR_THREADS;
    sim->time = t;
    sim->tick++;
    if (worth_threads)
        pool_run(sim->pool, share_count(sim), seek_share, sim);
    else
        seek_engines(sim, 0, sim->pack_count + sim->solo_count, sim->rooms);
}

double sim_next_step(Sim *sim) {
    double earliest = INFINITY;
    for (size_t i = 0; i < sim->pack_count + sim->solo_count; i++) {
        const double t = i < sim->pack_count ? pack_next_step(sim->packs[i], sim->time)
                                             : solo_next_step(sim->solos[i - sim->pack_count],
                                                              sim->time, sim->rooms);
        if (t < earliest) earliest = t;
    }
    return earliest;
}

/* Adaptive steps are taken to stay as long as they now are. Infinite before the first of them. */
static double present_effort(const Sim *sim) {
    double effort = sim->effort;
    for (size_t i = 0; sim->adaptive && i < sim->run_count; i++) {
        const Run *run = &sim->runs[i];
        if (is_set(run->dt) || run->failure.cause) continue;
        const StepSpan step = solo_span(run->solo);
        effort += (double)run->model->size / (step.to - step.from);
    }
    return effort;
}

bool sim_travel(Sim *sim, double t, double whole, const Watch *watch) {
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
        if (!watch_report(watch, fmin(sim->time / whole, 1))) return false;
    }
    return true;
}

const double *run_state(Sim *sim, const Run *run, double t, double *spare) {
    if (run->failure.cause) return run->frozen;
    if (run->solo) return solo_state(run->solo, t, sim->rooms, spare);
    pack_state(run, t, spare);
    return spare;
}

const double *sim_state(Sim *sim, size_t run) {
    return run_state(sim, &sim->runs[run], sim->time, sim->spares[0]);
}

static void find_pose(Sim *sim, const Run *run, double t, PoseDetail detail, Pose *pose) {
    const Model *model = run->model;
    const bool failed = run->failure.cause;
    const double *knot = run->pack && !failed ? pack_knot(run, t, sim->spares[0]) : NULL;
    pose->bent_link = NO_INDEX;
    if (knot)
        model->class->knot_pose(model, knot, detail, pose);
    else
        model->class->pose(model, sim->rooms, failed ? run->failure.t : t,
                           run_state(sim, run, t, sim->spares[0]), detail, pose);
}

static const Pose *keep_pose(Sim *sim, size_t run, double t, PoseDetail detail, KeptPose *kept) {
    if (kept->tick != sim->tick || kept->run != run || kept->t != t || kept->detail != detail) {
        find_pose(sim, &sim->runs[run], t, detail, &kept->pose);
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
    return own->pack ? pack_span(own->pack) : solo_span(own->solo);
}

const RunFailure *sim_failure(const Sim *sim, size_t run) {
    return sim->runs[run].failure.cause ? &sim->runs[run].failure : NULL;
}

bool sim_drag(Sim *sim, size_t run, size_t point, Vec2 target, Buffer *settings) {
    const Model *model = sim->runs[run].model;
    return model->class->drag &&
           model->class->drag(model, sim->rooms, sim_state(sim, run), point, target, settings);
}

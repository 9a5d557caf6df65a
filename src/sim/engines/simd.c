#include "base/cpu.h"
#include "ode/hermite.h"
#include "sim/run.h"

enum { WIDEST = 8 };

struct SimdEngine {
    LaneWork work;
    size_t width;
    double end, slack; /* of the last step */
    uint64_t steps;
    const LaneKernel *kernel;
    size_t count, ok; /* runs, and those of them that have not failed */
    Run *runs[WIDEST];
};

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

int simd_compare(const Run *a, const Run *b) {
    const uintptr_t kernel_a = (uintptr_t)a->model->lanes.kernel;
    const uintptr_t kernel_b = (uintptr_t)b->model->lanes.kernel;
    if (kernel_a != kernel_b) return ORDER(kernel_a, kernel_b);
    if (a->model->size != b->model->size) return ORDER(a->model->size, b->model->size);
    if (a->dt != b->dt) return ORDER(a->dt, b->dt);
    return ORDER(a->spec.integrator->method, b->spec.integrator->method);
}

static double *aligned_lanes(Arena *arena, size_t count, size_t width) {
    double *block = ARENA_NEW(arena, double, (count + 1) * width);
    return block ? block + (-((uintptr_t)block / sizeof *block) & (width - 1)) : NULL;
}

static void scatter(const SimdEngine *simd, size_t lane, const double *values, size_t count,
                    double *to) {
    for (size_t i = 0; i < count; i++) to[i * simd->width + lane] = values[i];
}

static void gather(const SimdEngine *simd, size_t lane, const double *from, size_t count,
                   double *values) {
    for (size_t i = 0; i < count; i++) values[i] = from[i * simd->width + lane];
}

/* A lane without a run of its own repeats the first, and nothing watches it. */
static const Run *run_in(const SimdEngine *simd, size_t lane) {
    return simd->runs[lane < simd->count ? lane : 0];
}

static double *monitor(const SimdEngine *simd, size_t lane, size_t which) {
    return &simd->work.monitors[which * simd->width + lane];
}

SimdEngine *simd_create(Run *const *runs, size_t count, unsigned cpu, Arena *arena, size_t *taken) {
    const size_t widest = cpu & CPU_AVX512 ? 8 : cpu & CPU_AVX2 ? 4 : 2;
    size_t width = 1;
    while (width < count && width < widest) width *= 2;

    const Model *model = runs[0]->model;
    const LaneModel *lanes = &model->lanes;
    SimdEngine *simd = ARENA_NEW(arena, SimdEngine, 1);
    double *from =
        aligned_lanes(arena, 2 * lanes->record_size + MONITOR_COUNT + lanes->constant_count, width);
    if (!simd || !from) return NULL;
    double *to = from + lanes->record_size * width, *monitors = to + lanes->record_size * width;
    double *constants = monitors + MONITOR_COUNT * width;
    *simd = (SimdEngine){.work = {runs[0]->spec.integrator->method, runs[0]->dt, model->size,
                                  constants, from, to, monitors},
                         .width = width,
                         .kernel = lanes->kernel(width),
                         .count = *taken = min_size(count, width)};
    for (size_t lane = 0; lane < simd->count; lane++) {
        simd->runs[lane] = runs[lane];
        runs[lane]->simd = simd;
        runs[lane]->lane = lane;
    }
    for (size_t lane = 0; lane < width; lane++)
        scatter(simd, lane, run_in(simd, lane)->model->lanes.constants, lanes->constant_count,
                constants);
    return simd;
}

size_t simd_scratch(const SimdEngine *simd) {
    return simd->runs[0]->model->lanes.scratch * simd->width;
}

/* Puts a lane at its start, where it can be left to run with a limit of infinity. */
static void start_lane(SimdEngine *simd, size_t lane, double error_limit) {
    const Run *run = run_in(simd, lane);
    scatter(simd, lane, run->model->start, simd->work.size,
            simd->work.to + RECORD_STATE * simd->width);
    *monitor(simd, lane, MONITOR_START_ENERGY) = run->start_energy;
    *monitor(simd, lane, MONITOR_ERROR_LIMIT) = error_limit;
}

static void set_steps(SimdEngine *simd, uint64_t steps) {
    simd->steps = steps;
    simd->end = (double)(int64_t)steps * simd->work.dt;
    simd->slack = step_slack(simd->end, simd->work.dt);
}

void simd_rewind(SimdEngine *simd, double *scratch) {
    for (size_t lane = 0; lane < simd->width; lane++)
        start_lane(simd, lane, lane < simd->count ? simd->runs[lane]->error_limit : INFINITY);
    simd->kernel->complete(&simd->work, scratch);
    simd->ok = simd->count;
    set_steps(simd, 0);
}

static Balance balance_in(const SimdEngine *simd, size_t lane, const double *record) {
    return (Balance){record[RECORD_KINETIC * simd->width + lane] +
                         record[RECORD_POTENTIAL * simd->width + lane],
                     record[RECORD_WORK * simd->width + lane]};
}

/* Freezes each run that the last step took past its limit, and gives its lane harmless work. */
static void retire_lanes(SimdEngine *simd, double *scratch) {
    for (size_t lane = 0; lane < simd->width; lane++) {
        const Balance balance = balance_in(simd, lane, simd->work.to);
        const double error =
            fabs(balance.energy - *monitor(simd, lane, MONITOR_START_ENERGY) - balance.work);
        if (error <= *monitor(simd, lane, MONITOR_ERROR_LIMIT)) continue;
        start_lane(simd, lane, INFINITY);
        if (lane >= simd->count || simd->runs[lane]->failure.cause) continue;
        Run *run = simd->runs[lane];
        gather(simd, lane, simd->work.from + RECORD_STATE * simd->width, simd->work.size,
               run->frozen);
        run->failure =
            (RunFailure){simd_span(simd).from, isfinite(error) ? cause_runaway : cause_not_finite};
        run->doomed = true;
        simd->ok--;
    }
    simd->kernel->complete(&simd->work, scratch);
}

/* The fewest steps that reach t. */
static uint64_t steps_to_reach(const SimdEngine *simd, double t) {
    const double dt = simd->work.dt;
    if (t <= simd->end + dt) return simd->steps + 1;
    const uint64_t below = (uint64_t)fmin(t / dt, 0x1p62);
    const double end = (double)below * dt;
    return t <= end + step_slack(end, dt) ? below : below + 1;
}

void simd_seek(SimdEngine *simd, double t, double *scratch) {
    while (simd->ok && t > simd->end + simd->slack) {
        const uint64_t wanted = steps_to_reach(simd, t) - simd->steps;
        const uint64_t ok = simd->kernel->advance(&simd->work, scratch, wanted);
        set_steps(simd, simd->steps + ok + (ok < wanted));
        if (ok < wanted) retire_lanes(simd, scratch);
    }
}

static bool ends_at(const SimdEngine *simd, double t) { return t >= simd->end - simd->slack; }

double simd_next_step(const SimdEngine *simd, double t) {
    if (!simd->ok) return INFINITY;
    return ends_at(simd, t) ? (double)(int64_t)(simd->steps + 1) * simd->work.dt : simd->end;
}

StepSpan simd_span(const SimdEngine *simd) {
    return (StepSpan){simd->steps ? (double)(int64_t)(simd->steps - 1) * simd->work.dt : 0,
                      simd->end};
}

static double share_at(const SimdEngine *simd, double t) {
    return (t - simd_span(simd).from) / simd->work.dt;
}

const double *simd_record(const Run *run, double t, double *spare) {
    const SimdEngine *simd = run->simd;
    if (!ends_at(simd, t)) return NULL;
    if (simd->width == 1) return simd->work.to;
    gather(simd, run->lane, simd->work.to, run->model->lanes.record_size, spare);
    return spare;
}

void simd_state(const Run *run, double t, double *y) {
    const SimdEngine *simd = run->simd;
    const size_t width = simd->width, size = simd->work.size, slopes = size * width;
    if (ends_at(simd, t)) {
        gather(simd, run->lane, simd->work.to + RECORD_STATE * width, size, y);
        return;
    }
    const Hermite at = hermite_at(share_at(simd, t), simd->work.dt);
    const double *from = simd->work.from + RECORD_STATE * width + run->lane;
    const double *to = simd->work.to + RECORD_STATE * width + run->lane;
    for (size_t i = 0; i < size; i++, from += width, to += width)
        y[i] = hermite_value(at, from[0], from[slopes], to[0], to[slopes]);
}

Balance simd_balance(const Run *run, double t) {
    const SimdEngine *simd = run->simd;
    const Balance end = balance_in(simd, run->lane, simd->work.to);
    if (ends_at(simd, t)) return end;
    return balance_between(balance_in(simd, run->lane, simd->work.from), end, share_at(simd, t));
}

double simd_worst_error(const Run *run) {
    return *monitor(run->simd, run->lane, MONITOR_WORST_ERROR);
}

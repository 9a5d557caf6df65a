#include "sim/engines/simd.h"

#include "base/cpu.h"
#include "ode/explicit.h"
#include "ode/hermite.h"

/* Fewer runs than this are quicker one by one than in a block that is mostly empty. */
enum { FEWEST_IN_BLOCK = 4 };

typedef struct SimdEngine {
    Engine engine;
    SimdWork lanes;
    size_t width, record_size;
    double end, slack; /* of the last step */
    uint64_t steps;
    const LaneKernel *kernel;
    size_t count, ok; /* runs, and those of them that have not failed */
    Run **runs;
} SimdEngine;

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

int simd_compare(const Run *a, const Run *b) {
    const LaneModel *left = &a->model->lanes, *right = &b->model->lanes;
    if (left->class != right->class) return ORDER((uintptr_t)left->class, (uintptr_t)right->class);
    if (left->equations != right->equations)
        return ORDER((uintptr_t)left->equations, (uintptr_t)right->equations);
    if (a->model->size != b->model->size) return ORDER(a->model->size, b->model->size);
    if (a->dt != b->dt) return ORDER(a->dt, b->dt);
    return ORDER(a->spec.integrator->method, b->spec.integrator->method);
}

static void scatter(const SimdEngine *simd, size_t lane, const double *values, size_t count,
                    double *to) {
    for (size_t i = 0; i < count; i++) to[i * simd->width + lane] = values[i];
}

static void gather(const SimdEngine *simd, size_t lane, const double *from, size_t count,
                   double *values) {
    for (size_t i = 0; i < count; i++) values[i] = from[i * simd->width + lane];
}

/* A lane without a run of its own repeats the first, and has no limit. */
static const Run *run_in(const SimdEngine *simd, size_t lane) {
    return simd->runs[lane < simd->count ? lane : 0];
}

static double *monitor(const SimdEngine *simd, size_t lane, size_t which) {
    return &simd->lanes.work.monitors[which * simd->width + lane];
}

/* Puts a lane at its start, where it can be left to run with a limit of infinity. */
static void start_lane(SimdEngine *simd, size_t lane, double error_limit) {
    const Run *run = run_in(simd, lane);
    scatter(simd, lane, run->model->start, simd->lanes.work.size,
            simd->lanes.work.to + RECORD_STATE * simd->width);
    *monitor(simd, lane, MONITOR_START_ENERGY) = run->start_energy;
    *monitor(simd, lane, MONITOR_ERROR_LIMIT) = error_limit;
}

static void set_steps(SimdEngine *simd, uint64_t steps) {
    simd->steps = steps;
    simd->lanes.steps = (double)(int64_t)steps;
    simd->end = simd->lanes.steps * simd->lanes.work.dt;
    simd->slack = step_slack(simd->end, simd->lanes.work.dt);
}

static void simd_rewind(Engine *engine, double *scratch) {
    SimdEngine *simd = (SimdEngine *)engine;
    for (size_t lane = 0; lane < simd->width; lane++)
        start_lane(simd, lane, lane < simd->count ? simd->runs[lane]->error_limit : INFINITY);
    set_steps(simd, 0);
    simd->kernel->complete(&simd->lanes.work, scratch);
    simd->ok = simd->count;
}

static StepSpan simd_span(const Run *run) {
    const SimdWork *lanes = &((const SimdEngine *)run->engine)->lanes;
    const double steps = lanes->steps - lanes->late[run->lane];
    return (StepSpan){steps > 0 ? (steps - 1) * run->dt : 0, steps * run->dt};
}

static Balance balance_in(const SimdEngine *simd, size_t lane, const double *record) {
    return (Balance){record[RECORD_KINETIC * simd->width + lane] +
                         record[RECORD_POTENTIAL * simd->width + lane],
                     record[RECORD_WORK * simd->width + lane]};
}

/* Freezes each run that the last step took past its limit, and gives its lane harmless work. */
static void retire_lanes(SimdEngine *simd, double *scratch) {
    const LaneWork *work = &simd->lanes.work;
    const size_t state = RECORD_STATE * simd->width;
    for (size_t lane = 0; lane < simd->width; lane++) {
        double error;
        const char *cause = judge_step(run_in(simd, lane), work->to + state + lane, work->size,
                                       simd->width, balance_in(simd, lane, work->to), &error);
        if (!cause) continue;
        start_lane(simd, lane, INFINITY);
        if (lane >= simd->count || simd->runs[lane]->failure.cause) continue;
        Run *run = simd->runs[lane];
        gather(simd, lane, work->from + state, work->size, run->frozen);
        run->failure = (RunFailure){simd_span(run).from, cause, NULL};
        run->has_failed = true;
        simd->ok--;
    }
    simd->kernel->complete(&simd->lanes.work, scratch);
}

/* The fewest steps that reach t. */
static uint64_t steps_to_reach(const SimdEngine *simd, double t) {
    const double dt = simd->lanes.work.dt;
    if (t <= simd->end + dt) return simd->steps + 1;
    const uint64_t below = (uint64_t)fmin(t / dt, 0x1p62);
    const double end = (double)below * dt;
    return t <= end + step_slack(end, dt) ? below : below + 1;
}

static void simd_seek(Engine *engine, double t, double *scratch) {
    SimdEngine *simd = (SimdEngine *)engine;
    while (simd->ok && t > simd->end + simd->slack) {
        const uint64_t wanted = steps_to_reach(simd, t) - simd->steps;
        const uint64_t ok = simd->kernel->advance(&simd->lanes.work, scratch, wanted);
        set_steps(simd, simd->steps + ok + (ok < wanted));
        if (ok < wanted) retire_lanes(simd, scratch);
    }
}

static double simd_next_step(Engine *engine, double t, double *scratch) {
    const SimdEngine *simd = (const SimdEngine *)engine;
    (void)scratch;
    if (!simd->ok) return INFINITY;
    return t >= simd->end - simd->slack ? (simd->lanes.steps + 1) * simd->lanes.work.dt : simd->end;
}

static void simd_copy_state(Engine *engine, StateCopy *copy) {
    SimdEngine *simd = (SimdEngine *)engine;
    LaneWork *work = &simd->lanes.work;
    COPY_ITEMS(copy, work->from, simd->record_size * simd->width);
    COPY_ITEMS(copy, work->to, simd->record_size * simd->width);
    COPY_ITEMS(copy, monitor(simd, 0, MONITOR_ERROR_LIMIT), simd->width);
    COPY_VALUE(copy, simd->steps);
    COPY_VALUE(copy, simd->ok);
    set_steps(simd, simd->steps);
}

/* Where t lies in the run's last step; 1 if it counts as the end. */
static double share_at(const Run *run, double t) {
    const StepSpan step = simd_span(run);
    return t >= step.to - step_slack(step.to, run->dt) ? 1 : (t - step.from) / run->dt;
}

static const double *simd_record(const Run *run, double t, double *spare) {
    const SimdEngine *simd = (const SimdEngine *)run->engine;
    /* The single kernel does not fill the model's own part of a record. */
    if (share_at(run, t) != 1 || simd->kernel == &single_kernel) return NULL;
    if (simd->width == 1) return simd->lanes.work.to;
    gather(simd, run->lane, simd->lanes.work.to, simd->record_size, spare);
    return spare;
}

static const double *simd_state(const Run *run, double t, double *scratch, double *spare) {
    const SimdEngine *simd = (const SimdEngine *)run->engine;
    const LaneWork *work = &simd->lanes.work;
    const size_t width = simd->width, slopes = work->size * width;
    const double share = share_at(run, t);
    (void)scratch;
    if (share == 1) {
        gather(simd, run->lane, work->to + RECORD_STATE * width, work->size, spare);
        return spare;
    }
    const Hermite at = hermite_at(share, run->dt);
    const double *from = work->from + RECORD_STATE * width + run->lane;
    const double *to = work->to + RECORD_STATE * width + run->lane;
    for (size_t i = 0; i < work->size; i++, from += width, to += width)
        spare[i] = hermite_value(at, from[0], from[slopes], to[0], to[slopes]);
    return spare;
}

static Balance simd_balance(const Run *run, double t) {
    const SimdEngine *simd = (const SimdEngine *)run->engine;
    const Balance end = balance_in(simd, run->lane, simd->lanes.work.to);
    const double share = share_at(run, t);
    if (share == 1) return end;
    return balance_between(balance_in(simd, run->lane, simd->lanes.work.from), end, share);
}

static double simd_worst_error(const Run *run) {
    return *monitor((const SimdEngine *)run->engine, run->lane, MONITOR_WORST_ERROR);
}

static const EngineClass simd_class = {.rewind = simd_rewind,
                                       .seek = simd_seek,
                                       .next_step = simd_next_step,
                                       .copy_state = simd_copy_state,
                                       .span = simd_span,
                                       .state = simd_state,
                                       .record = simd_record,
                                       .balance = simd_balance,
                                       .worst_error = simd_worst_error};

static size_t widest_vector(unsigned cpu) { return cpu & CPU_AVX512 ? 8 : cpu & CPU_AVX2 ? 4 : 2; }

static const LaneKernel *block_kernel(unsigned cpu) {
#ifdef __x86_64__
    if (widest_vector(cpu) > 2) return widest_vector(cpu) == 8 ? &block_kernel_8 : &block_kernel_4;
#endif
    (void)cpu;
    return &block_kernel_2;
}

static size_t choose_width(const Model *model, size_t count, unsigned cpu) {
    if (!model->lanes.class->kernel) return count < FEWEST_IN_BLOCK ? 1 : LANE_BLOCK;
    size_t width = 1;
    while (width < count && width < widest_vector(cpu)) width *= 2;
    return width;
}

static double *aligned_rows(Arena *arena, size_t count, size_t width) {
    const size_t alignment = min_size(width, 8);
    double *block = ARENA_NEW(arena, double, count *width + alignment);
    return block ? block + (-((uintptr_t)block / sizeof *block) & (alignment - 1)) : NULL;
}

/* With no runs yet, for ones like `run`. */
static SimdEngine *create_empty(const Run *run, size_t width, unsigned cpu, Arena *arena) {
    const Model *model = run->model;
    const LaneModel *lanes = &model->lanes;
    const size_t record = record_size(model);
    SimdEngine *simd = ARENA_NEW(arena, SimdEngine, 1);
    Run **runs = ARENA_NEW(arena, Run *, width);
    double *from =
        aligned_rows(arena, 2 * record + MONITOR_COUNT + 2 + lanes->constant_count, width);
    if (!simd || !runs || !from) return NULL;
    double *to = from + record * width, *monitors = to + record * width;
    double *dts = monitors + MONITOR_COUNT * width, *late = dts + width, *constants = late + width;
    const size_t rows = max_size(lanes->scratch, model->scratch / width + 1) + BLOCK_SCRATCH +
                        EXPLICIT_SCRATCH * model->size;
    const double effort = (double)(model->size * (width == LANE_BLOCK ? 4 : 1)) / run->dt;
    *simd = (SimdEngine){.engine = {&simd_class, rows * width, effort},
                         .lanes = {.work = {run->spec.integrator->method, run->dt, model->size,
                                            constants, from, to, monitors},
                                   .block = {lanes->equations, model->size, cpu, constants, NULL},
                                   .class = lanes->class,
                                   .model = model,
                                   .has_energy = model->has_energy,
                                   .dts = dts,
                                   .late = late},
                         .width = width,
                         .record_size = record,
                         .kernel = width == LANE_BLOCK ? block_kernel(cpu)
                                   : lanes->class->kernel
                                       ? lanes->class->kernel(lanes->equations, width)
                                       : &single_kernel,
                         .runs = runs};
    return simd;
}

static void set_constants(SimdEngine *simd, size_t lane, const Run *run) {
    const LaneModel *lanes = &run->model->lanes;
    scatter(simd, lane, lanes->constants, lanes->constant_count, simd->lanes.late + simd->width);
    simd->lanes.dts[lane] = run->dt;
}

Engine *simd_create(Run *const *runs, size_t count, unsigned cpu, Arena *arena, size_t *taken) {
    SimdEngine *simd = create_empty(runs[0], choose_width(runs[0]->model, count, cpu), cpu, arena);
    if (!simd) return NULL;
    simd->count = *taken = min_size(count, simd->width);
    for (size_t lane = 0; lane < simd->count; lane++) {
        simd->runs[lane] = runs[lane];
        runs[lane]->engine = &simd->engine;
        runs[lane]->lane = lane;
    }
    for (size_t lane = 0; lane < simd->width; lane++) set_constants(simd, lane, run_in(simd, lane));
    return &simd->engine;
}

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
    Run **runs; /* for each lane; NULL where it is idle */
    size_t ok;  /* runs that have not failed */
    double *constants;
    size_t constant_count;
} SimdEngine;

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

int simd_compare_equations(const Run *a, const Run *b) {
    const LaneModel *left = &a->model->lanes, *right = &b->model->lanes;
    if (left->class != right->class) return ORDER((uintptr_t)left->class, (uintptr_t)right->class);
    if (left->equations != right->equations)
        return ORDER((uintptr_t)left->equations, (uintptr_t)right->equations);
    if (a->model->size != b->model->size) return ORDER(a->model->size, b->model->size);
    return ORDER(a->spec.integrator->method, b->spec.integrator->method);
}

int simd_compare(const Run *a, const Run *b) {
    const int order = simd_compare_equations(a, b);
    return order ? order : ORDER(a->dt, b->dt);
}

static void scatter(const SimdEngine *simd, size_t lane, const double *values, size_t count,
                    double *to) {
    for (size_t i = 0; i < count; i++) to[i * simd->width + lane] = values[i];
}

static void gather(const SimdEngine *simd, size_t lane, const double *from, size_t count,
                   double *values) {
    for (size_t i = 0; i < count; i++) values[i] = from[i * simd->width + lane];
}

static bool is_live(const SimdEngine *simd, size_t lane) {
    return simd->runs[lane] && !simd->runs[lane]->failure.cause;
}

static double *monitor(const SimdEngine *simd, size_t lane, size_t which) {
    return &simd->lanes.work.monitors[which * simd->width + lane];
}

static void put_state(SimdEngine *simd, size_t lane, const double *y) {
    scatter(simd, lane, y, simd->lanes.work.size, simd->lanes.work.to + RECORD_STATE * simd->width);
}

static void set_constants(SimdEngine *simd, size_t lane) {
    const Run *run = simd->runs[lane];
    scatter(simd, lane, run->model->lanes.constants, simd->constant_count, simd->constants);
    scatter(simd, lane, (double[]){run->dt, run->dt / 2, run->dt / 6}, DT_ROWS, simd->lanes.dts);
    *monitor(simd, lane, MONITOR_START_ENERGY) = run->start_energy;
    *monitor(simd, lane, MONITOR_ERROR_LIMIT) = run->error_limit;
}

static void copy_lane(const SimdEngine *simd, double *rows, size_t count, size_t from, size_t to) {
    for (size_t i = 0; i < count; i++) rows[i * simd->width + to] = rows[i * simd->width + from];
}

/* A lane with no run to step repeats one that has, so that it never trips a limit by itself. */
static void occupy_idle_lanes(SimdEngine *simd) {
    SimdWork *lanes = &simd->lanes;
    size_t live = 0;
    while (live < simd->width && !is_live(simd, live)) live++;
    for (size_t lane = 0; lane < simd->width && live < simd->width; lane++) {
        if (is_live(simd, lane)) continue;
        copy_lane(simd, lanes->work.to, simd->record_size, live, lane);
        copy_lane(simd, lanes->work.monitors, MONITOR_WORST_ERROR, live, lane);
        copy_lane(simd, simd->constants, simd->constant_count, live, lane);
        copy_lane(simd, lanes->dts, DT_ROWS, live, lane);
        lanes->late[lane] = lanes->late[live];
    }
}

void simd_load(Engine *engine, size_t lane, Run *run) {
    SimdEngine *simd = (SimdEngine *)engine;
    simd->runs[lane] = run;
    run->engine = engine, run->lane = lane;
    run->failure.cause = NULL;
    set_constants(simd, lane);
    put_state(simd, lane, run->model->start);
    simd->lanes.late[lane] = simd->lanes.steps;
    if (!simd->ok++) occupy_idle_lanes(simd);
}

void simd_unload(const Run *run) {
    SimdEngine *simd = (SimdEngine *)run->engine;
    simd->ok -= is_live(simd, run->lane);
    simd->runs[run->lane] = NULL;
}

double simd_save(const Run *run, double *y) {
    const SimdEngine *simd = (const SimdEngine *)run->engine;
    const SimdWork *lanes = &simd->lanes;
    gather(simd, run->lane, lanes->work.from + RECORD_STATE * simd->width, lanes->work.size, y);
    return lanes->steps - lanes->late[run->lane] - 1;
}

void simd_resume(const Run *run, const double *y, double steps) {
    SimdEngine *simd = (SimdEngine *)run->engine;
    put_state(simd, run->lane, y);
    simd->lanes.late[run->lane] -= steps;
}

void simd_complete(Engine *engine, double *scratch) {
    SimdEngine *simd = (SimdEngine *)engine;
    simd->kernel->complete(&simd->lanes.work, scratch);
}

static void set_steps(SimdEngine *simd, uint64_t steps) {
    simd->steps = steps;
    simd->lanes.steps = (double)(int64_t)steps;
    simd->end = simd->lanes.steps * simd->lanes.work.dt;
    simd->slack = step_slack(simd->end, simd->lanes.work.dt);
}

static void simd_rewind(Engine *engine, double *scratch) {
    SimdEngine *simd = (SimdEngine *)engine;
    set_steps(simd, 0);
    simd->ok = 0;
    for (size_t lane = 0; lane < simd->width && simd->runs[lane]; lane++)
        simd_load(engine, lane, simd->runs[lane]);
    simd_complete(engine, scratch);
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

/* Fails each run that the last step took past its limit, and marks its lane. */
static uint32_t fail_lanes(SimdEngine *simd) {
    const LaneWork *work = &simd->lanes.work;
    const size_t state = RECORD_STATE * simd->width;
    uint32_t failed = 0;
    for (size_t lane = 0; lane < simd->width; lane++) {
        if (!is_live(simd, lane)) continue;
        Run *run = simd->runs[lane];
        double error;
        const char *cause = judge_step(run, work->to + state + lane, work->size, simd->width,
                                       balance_in(simd, lane, work->to), &error);
        if (!cause) continue;
        if (run->frozen) gather(simd, lane, work->from + state, work->size, run->frozen);
        run->failure = (RunFailure){simd_span(run).from, cause, NULL};
        run->has_failed = true;
        simd->ok--;
        failed |= (uint32_t)1 << lane;
    }
    occupy_idle_lanes(simd);
    return failed;
}

uint64_t simd_step(Engine *engine, uint64_t count, double *scratch, uint32_t *failed) {
    SimdEngine *simd = (SimdEngine *)engine;
    const uint64_t ok = simd->kernel->advance(&simd->lanes.work, scratch, count);
    set_steps(simd, simd->steps + ok + (ok < count));
    *failed = ok < count ? fail_lanes(simd) : 0;
    return ok + (ok < count);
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
        uint32_t failed;
        simd_step(engine, steps_to_reach(simd, t) - simd->steps, scratch, &failed);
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
    COPY_VALUE(copy, simd->steps);
    COPY_VALUE(copy, simd->ok);
    set_steps(simd, simd->steps);
    for (size_t lane = 0; copy->restoring && lane < simd->width; lane++)
        if (is_live(simd, lane)) set_constants(simd, lane);
    if (copy->restoring) occupy_idle_lanes(simd);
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

static void simd_set_state(const Run *run, const double *y, double *scratch) {
    put_state((SimdEngine *)run->engine, run->lane, y);
    simd_complete(run->engine, scratch);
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
                                       .set_state = simd_set_state,
                                       .balance = simd_balance,
                                       .worst_error = simd_worst_error};

static size_t widest_vector(unsigned cpu) { return cpu & CPU_AVX512 ? 8 : cpu & CPU_AVX2 ? 4 : 2; }

static const BlockKernel *block_kernel(unsigned cpu) {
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
    double *from = aligned_rows(
        arena, 2 * record + MONITOR_COUNT + DT_ROWS + 1 + lanes->constant_count, width);
    if (!simd || !runs || !from) return NULL;
    double *to = from + record * width, *monitors = to + record * width;
    double *dts = monitors + MONITOR_COUNT * width, *late = dts + DT_ROWS * width,
           *constants = late + width;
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
                         .kernel = width == LANE_BLOCK ? &block_kernel(cpu)->kernel
                                   : lanes->class->kernel
                                       ? lanes->class->kernel(lanes->equations, width)
                                       : &single_kernel,
                         .runs = runs,
                         .constants = constants,
                         .constant_count = lanes->constant_count};
    return simd;
}

Engine *simd_create(Run *const *runs, size_t count, unsigned cpu, Arena *arena, size_t *taken) {
    SimdEngine *simd = create_empty(runs[0], choose_width(runs[0]->model, count, cpu), cpu, arena);
    if (!simd) return NULL;
    *taken = min_size(count, simd->width);
    for (size_t lane = 0; lane < *taken; lane++) simd_load(&simd->engine, lane, runs[lane]);
    return &simd->engine;
}

Engine *simd_create_block(const Run *like, unsigned cpu, Arena *arena) {
    SimdEngine *simd = create_empty(like, LANE_BLOCK, cpu, arena);
    return simd ? &simd->engine : NULL;
}

const double *simd_rows(const Engine *engine) {
    return ((const SimdEngine *)engine)->lanes.work.to;
}

void simd_signals(Engine *engine, double *scratch, double *times, double *out) {
    SimdEngine *simd = (SimdEngine *)engine;
    ((const BlockKernel *)simd->kernel)->signals(&simd->lanes, scratch, times, out);
}

uint32_t simd_outside(const Engine *engine, const double *values, const double *low,
                      const double *high) {
    return ((const BlockKernel *)((const SimdEngine *)engine)->kernel)->outside(values, low, high);
}

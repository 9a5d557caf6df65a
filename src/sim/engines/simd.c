#include "base/cpu.h"
#include "ode/hermite.h"
#include "sim/run.h"

enum { WIDEST = 8 };

struct Pack {
    LaneWork work;
    size_t width;
    double end, slack; /* of the last step */
    uint64_t steps;
    const LaneKernel *kernel;
    size_t count, sound; /* runs, and those of them that have not failed */
    Run *runs[WIDEST];
};

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

int pack_compare(const Run *a, const Run *b) {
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

static void scatter(const Pack *pack, size_t lane, const double *values, size_t count, double *to) {
    for (size_t i = 0; i < count; i++) to[i * pack->width + lane] = values[i];
}

static void gather(const Pack *pack, size_t lane, const double *from, size_t count,
                   double *values) {
    for (size_t i = 0; i < count; i++) values[i] = from[i * pack->width + lane];
}

/* A lane without a run of its own repeats the first, and nothing watches it. */
static const Run *run_in(const Pack *pack, size_t lane) {
    return pack->runs[lane < pack->count ? lane : 0];
}

static double *gauge(const Pack *pack, size_t lane, size_t which) {
    return &pack->work.gauges[which * pack->width + lane];
}

Pack *pack_create(Run *const *runs, size_t count, unsigned cpu, Arena *arena, size_t *taken) {
    const size_t widest = cpu & CPU_AVX512 ? 8 : cpu & CPU_AVX2 ? 4 : 2;
    size_t width = 1;
    while (width < count && width < widest) width *= 2;

    const Model *model = runs[0]->model;
    const LaneModel *lanes = &model->lanes;
    Pack *pack = ARENA_NEW(arena, Pack, 1);
    double *from =
        aligned_lanes(arena, 2 * lanes->knot_size + GAUGE_COUNT + lanes->constant_count, width);
    if (!pack || !from) return NULL;
    double *to = from + lanes->knot_size * width, *gauges = to + lanes->knot_size * width;
    double *constants = gauges + GAUGE_COUNT * width;
    *pack = (Pack){.work = {runs[0]->spec.integrator->method, runs[0]->dt, model->size, constants,
                            from, to, gauges},
                   .width = width,
                   .kernel = lanes->kernel(width),
                   .count = *taken = min_size(count, width)};
    for (size_t lane = 0; lane < pack->count; lane++) {
        pack->runs[lane] = runs[lane];
        runs[lane]->pack = pack;
        runs[lane]->lane = lane;
    }
    for (size_t lane = 0; lane < width; lane++)
        scatter(pack, lane, run_in(pack, lane)->model->lanes.constants, lanes->constant_count,
                constants);
    return pack;
}

size_t pack_room(const Pack *pack) { return pack->runs[0]->model->lanes.room * pack->width; }

/* Puts a lane at its start, where it can be left to run with a limit of infinity. */
static void start_lane(Pack *pack, size_t lane, double error_limit) {
    const Run *run = run_in(pack, lane);
    scatter(pack, lane, run->model->start, pack->work.size,
            pack->work.to + KNOT_STATE * pack->width);
    *gauge(pack, lane, GAUGE_START_ENERGY) = run->start_energy;
    *gauge(pack, lane, GAUGE_ERROR_LIMIT) = error_limit;
}

static void set_steps(Pack *pack, uint64_t steps) {
    pack->steps = steps;
    pack->end = (double)(int64_t)steps * pack->work.dt;
    pack->slack = step_slack(pack->end, pack->work.dt);
}

void pack_rewind(Pack *pack, double *room) {
    for (size_t lane = 0; lane < pack->width; lane++)
        start_lane(pack, lane, lane < pack->count ? pack->runs[lane]->error_limit : INFINITY);
    pack->kernel->complete(&pack->work, room);
    pack->sound = pack->count;
    set_steps(pack, 0);
}

static Balance balance_in(const Pack *pack, size_t lane, const double *knot) {
    return (Balance){knot[KNOT_KINETIC * pack->width + lane] +
                         knot[KNOT_POTENTIAL * pack->width + lane],
                     knot[KNOT_WORK * pack->width + lane]};
}

/* Freezes each run that the last step took past its limit, and gives its lane harmless work. */
static void retire_lanes(Pack *pack, double *room) {
    for (size_t lane = 0; lane < pack->width; lane++) {
        const Balance balance = balance_in(pack, lane, pack->work.to);
        const double error =
            fabs(balance.energy - *gauge(pack, lane, GAUGE_START_ENERGY) - balance.work);
        if (error <= *gauge(pack, lane, GAUGE_ERROR_LIMIT)) continue;
        start_lane(pack, lane, INFINITY);
        if (lane >= pack->count || pack->runs[lane]->failure.cause) continue;
        Run *run = pack->runs[lane];
        gather(pack, lane, pack->work.from + KNOT_STATE * pack->width, pack->work.size,
               run->frozen);
        run->failure =
            (RunFailure){pack_span(pack).from, isfinite(error) ? cause_runaway : cause_not_finite};
        run->doomed = true;
        pack->sound--;
    }
    pack->kernel->complete(&pack->work, room);
}

/* The fewest steps that reach t. */
static uint64_t steps_to_reach(const Pack *pack, double t) {
    const double dt = pack->work.dt;
    if (t <= pack->end + dt) return pack->steps + 1;
    const uint64_t below = (uint64_t)fmin(t / dt, 0x1p62);
    const double end = (double)below * dt;
    return t <= end + step_slack(end, dt) ? below : below + 1;
}

void pack_seek(Pack *pack, double t, double *room) {
    while (pack->sound && t > pack->end + pack->slack) {
        const uint64_t wanted = steps_to_reach(pack, t) - pack->steps;
        const uint64_t sound = pack->kernel->advance(&pack->work, room, wanted);
        set_steps(pack, pack->steps + sound + (sound < wanted));
        if (sound < wanted) retire_lanes(pack, room);
    }
}

static bool ends_at(const Pack *pack, double t) { return t >= pack->end - pack->slack; }

double pack_next_step(const Pack *pack, double t) {
    if (!pack->sound) return INFINITY;
    return ends_at(pack, t) ? (double)(int64_t)(pack->steps + 1) * pack->work.dt : pack->end;
}

StepSpan pack_span(const Pack *pack) {
    return (StepSpan){pack->steps ? (double)(int64_t)(pack->steps - 1) * pack->work.dt : 0,
                      pack->end};
}

static double share_at(const Pack *pack, double t) {
    return (t - pack_span(pack).from) / pack->work.dt;
}

const double *pack_knot(const Run *run, double t, double *spare) {
    const Pack *pack = run->pack;
    if (!ends_at(pack, t)) return NULL;
    if (pack->width == 1) return pack->work.to;
    gather(pack, run->lane, pack->work.to, run->model->lanes.knot_size, spare);
    return spare;
}

void pack_state(const Run *run, double t, double *y) {
    const Pack *pack = run->pack;
    const size_t width = pack->width, size = pack->work.size, slopes = size * width;
    if (ends_at(pack, t)) {
        gather(pack, run->lane, pack->work.to + KNOT_STATE * width, size, y);
        return;
    }
    const Hermite at = hermite_at(share_at(pack, t), pack->work.dt);
    const double *from = pack->work.from + KNOT_STATE * width + run->lane;
    const double *to = pack->work.to + KNOT_STATE * width + run->lane;
    for (size_t i = 0; i < size; i++, from += width, to += width)
        y[i] = hermite_value(at, from[0], from[slopes], to[0], to[slopes]);
}

Balance pack_balance(const Run *run, double t) {
    const Pack *pack = run->pack;
    const Balance end = balance_in(pack, run->lane, pack->work.to);
    if (ends_at(pack, t)) return end;
    return balance_between(balance_in(pack, run->lane, pack->work.from), end, share_at(pack, t));
}

double pack_worst_error(const Run *run) { return *gauge(run->pack, run->lane, GAUGE_WORST_ERROR); }

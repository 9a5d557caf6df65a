/* Measures runs in a block of lanes. Each lane has its own clock, and takes the next run as soon as
 * its last has nothing more to report.
 *
 * After each step, the measures' formulas are found for the whole block at once. Only a lane with
 * a value that its reducer cares about, or with something due, is then looked at by itself. */
#include "sim/engines/simd.h"
#include "sim/engines/stepper.h"
#include "sim/measures/task.h"

#include <string.h>

_Static_assert((int)FORMULA_BLOCK == (int)LANE_BLOCK, "formulas are run on a block's rows");

enum {
    LARGEST_STATE = 256, /* beyond this a block outgrows the cache */
    FEWEST_TO_KEEP = 4,  /* lanes in use, for a block not to be given up for other equations */
    STEPS_PER_REPORT = 2048
};

typedef double LaneRow[LANE_BLOCK];

typedef struct Stream {
    MeasureWorker *worker;
    const MeasureJob *job;
    Sim *fork; /* has a run for each lane */
    Engine *engine;
    Run pattern;    /* a run that is like all those in the block */
    size_t spacing; /* of the tasks' lanes: 2 where each has a twin in the next */
    MeasureTask tasks[LANE_BLOCK];
    Arena arenas[LANE_BLOCK];
    uint32_t busy, awake; /* lanes with a task, and those whose reducers want values */
    uint64_t steps, due[LANE_BLOCK], first_due;

    /* One block of memory. `values`, `low` and `high` have a row for each measure. */
    LaneRow *signals, *times, *inputs, *scratch, *values, *low, *high;
    bool has_signals; /* `signals` and `times` are those of the last step */

    bool waiting; /* `next` has been taken, but does not suit the block */
    Run next;
    size_t next_cell;
    Arena next_arena, pattern_arena;
} Stream;

static uint32_t bit(size_t lane) { return (uint32_t)1 << lane; }

static bool has_row(const Run *run, const ProbeInput *input) {
    if (input->kind != INPUT_SIGNAL) return true;
    unsigned order = input->order;
    const bool own = run_signal_place(run, input->index, &order) != NO_PLACE;
    return !order &&
           (own || (input->index < SIGNAL_SEPARATION && run_has_signal(run, input->index)));
}

static bool suits_lanes(const MeasureJob *job, const Run *run) {
    if (!can_use_lanes(run) || run->model->size > LARGEST_STATE) return false;
    for (size_t p = 0; p < job->formula_count; p++)
        for (size_t i = 0; i < job->formulas[p]->count; i++) {
            const ProbeInput *input = &job->formulas[p]->inputs[i];
            if (input->kind == INPUT_SIGNAL &&
                (input->run != NO_INDEX || compares_runs(input->index)))
                return false;
        }
    for (size_t m = 0; m < job->measure_count; m++) {
        const Probe *probe = job->measures[m]->probe;
        for (size_t i = 0; probe && i < probe->count; i++)
            if (!has_row(run, &probe->inputs[i])) return false;
    }
    return true;
}

static bool fits_block(const Stream *stream, const Run *run) {
    return stream->engine && !simd_compare_equations(&stream->pattern, run) &&
           same_signals(stream->pattern.model, run->model);
}

static bool allocate_rows(Stream *stream) {
    const MeasureJob *job = stream->job;
    size_t inputs = 0, scratch = 0;
    for (size_t m = 0; m < job->measure_count; m++) {
        const Probe *probe = job->measures[m]->probe;
        inputs += probe ? probe->count : 0;
        scratch = max_size(scratch, probe ? formula_scratch(probe->formula) : 0);
    }
    const size_t signals = stream->pattern.layout->value_count;
    mem_free(stream->signals);
    stream->signals =
        mem_aligned(signals + inputs + scratch + 3 * job->measure_count + 1, sizeof(LaneRow));
    if (!stream->signals) return false;
    stream->times = stream->signals + signals;
    stream->inputs = stream->times + 1;
    stream->scratch = stream->inputs + inputs;
    stream->values = stream->scratch + scratch;
    stream->low = stream->values + job->measure_count;
    stream->high = stream->low + job->measure_count;
    return true;
}

/* Makes an empty block for runs like the next, whose memory must then last as long as the block. */
static bool open_block(Stream *stream) {
    Sim *fork = stream->fork;
    arena_free(&stream->pattern_arena);
    stream->pattern = stream->next;
    stream->pattern_arena = stream->next_arena;
    stream->next_arena = (Arena){0};
    stream->steps = 0;
    arena_free(&fork->engine_arena);
    stream->engine = simd_create_block(&stream->pattern, fork->cpu, &fork->engine_arena);
    if (!stream->engine) return false;
    Workspace sizes = {.scratch = stream->engine->scratch};
    workspace_widen(&sizes, stream->pattern.model);
    return sim_reserve(fork, sizes) && allocate_rows(stream);
}

static void release(Stream *stream, size_t lane) {
    for (size_t i = 0; i < stream->spacing; i++) simd_unload(&stream->fork->runs[lane + i]);
    stream->busy &= ~bit(lane), stream->awake &= ~bit(lane);
    atomic_fetch_add(&stream->worker->job->finished, 1);
}

/* Notes what the lane's task is waiting for. */
static void watch(Stream *stream, size_t lane) {
    const MeasureTask *task = &stream->tasks[lane];
    const Run *run = &stream->fork->runs[lane];
    stream->awake &= ~bit(lane);
    for (size_t m = 0; m < stream->job->measure_count; m++) {
        const Reducer *reducer = &task->reducers[m];
        stream->low[m][lane] = reducer->low, stream->high[m][lane] = reducer->high;
        if (reducer->low != -INFINITY || reducer->high != INFINITY) stream->awake |= bit(lane);
    }
    /* Rounded down, since to look too soon does no harm. */
    const double ahead = (task_due(task) - run->engine->class->span(run).to) / run->dt;
    stream->due[lane] = stream->steps + (ahead > 1 ? (uint64_t)ahead : 1);
    if (stream->due[lane] < stream->first_due) stream->first_due = stream->due[lane];
}

static void set_constants(Stream *stream, size_t lane) {
    LaneRow *row = stream->inputs;
    for (size_t m = 0; m < stream->job->measure_count; m++) {
        const Probe *probe = stream->job->measures[m]->probe;
        for (size_t i = 0; probe && i < probe->count; i++, row++) {
            const ProbeInput *input = &probe->inputs[i];
            const Run *run = input->run == NO_INDEX ? &stream->fork->runs[lane]
                                                    : &stream->job->sim->runs[input->run];
            if (input->kind != INPUT_SIGNAL) (*row)[lane] = constant_input(run, input);
        }
    }
}

static void load(Stream *stream, size_t lane) {
    Sim *fork = stream->fork;
    MeasureTask *task = &stream->tasks[lane];
    const Arena free_arena = stream->arenas[lane];
    stream->arenas[lane] = stream->next_arena, stream->next_arena = free_arena;
    run_set_energy_scales(fork, &stream->next);
    for (size_t i = lane; i < lane + stream->spacing; i++) {
        fork->runs[i] = stream->next;
        fork->runs[i].frozen = NULL;
        fork->runs[i].stop_time = INFINITY;
        simd_load(stream->engine, i, &fork->runs[i]);
    }
    task->cell = stream->next_cell;
    task->reported = 0;
    stream->busy |= bit(lane);
    set_constants(stream, lane);
    const CellStates *states = stream->job->cells.states;
    const bool resumed = states && cell_states_restore(states, task);
    simd_complete(stream->engine, fork->scratches);
    fork->tick++;
    if (resumed ? task_finish_early(task) : task_start(task))
        release(stream, lane);
    else
        watch(stream, lane);
}

/* False if the next run must wait for the block to empty. */
static bool place_next(Stream *stream, size_t lane, bool *missed) {
    const bool suits = suits_lanes(stream->job, &stream->next);
    if (suits && !fits_block(stream, &stream->next) && stream->busy) {
        if (__builtin_popcount(stream->busy) < FEWEST_TO_KEEP) return false;
        *missed = true;
    }
    if (!suits || *missed)
        measure_alone(stream->worker, &stream->next, stream->next_cell);
    else if (fits_block(stream, &stream->next) || open_block(stream))
        load(stream, lane);
    else
        return diag_no_memory(&stream->worker->diag);
    return true;
}

/* After a run that does not fit the block, its lane stays empty until another comes free. So if the
 * runs have changed for good, the block soon empties and is made again for the new ones. */
static void fill(Stream *stream) {
    bool missed = false;
    for (size_t lane = 0, loads = 1; lane < LANE_BLOCK && !missed; lane += stream->spacing)
        while (!(stream->busy & bit(lane)) && !missed) {
            if (++loads % STEPS_PER_REPORT == 0 && !worker_goes_on(stream->worker)) return;
            stream->waiting = stream->waiting || worker_take(stream->worker, &stream->next_arena,
                                                             &stream->next, &stream->next_cell);
            if (!stream->waiting || !place_next(stream, lane, &missed)) return;
            stream->waiting = false;
        }
}

static const double *energy_row(const Stream *stream, size_t signal, double *row) {
    const LaneRow *record = (const LaneRow *)simd_rows(stream->engine);
    if (signal == SIGNAL_KINETIC) return record[RECORD_KINETIC];
    if (signal == SIGNAL_POTENTIAL) return record[RECORD_POTENTIAL];
    if (signal == SIGNAL_WORK) return record[RECORD_WORK];
    for (size_t lane = 0; lane < LANE_BLOCK; lane++) {
        const Balance balance = {record[RECORD_KINETIC][lane] + record[RECORD_POTENTIAL][lane],
                                 record[RECORD_WORK][lane]};
        row[lane] = signal == SIGNAL_DRIFT && stream->busy & bit(lane)
                        ? drift_of(&stream->fork->runs[lane], balance)
                        : balance.energy;
    }
    return row;
}

/* An input's values at the end of the last step: where they already lie, or else in `row`. */
static const double *input_row(Stream *stream, const ProbeInput *input, double *row) {
    if (input->kind != INPUT_SIGNAL) return row; /* see set_constants */
    unsigned order = input->order;
    const uint32_t place = run_signal_place(&stream->pattern, input->index, &order);
    if (place == NO_PLACE && input->index != SIGNAL_T) return energy_row(stream, input->index, row);
    if (place < stream->pattern.model->state_values)
        return simd_rows(stream->engine) + (size_t)(RECORD_STATE + place) * LANE_BLOCK;
    if (!stream->has_signals)
        simd_signals(stream->engine, stream->fork->scratches, *stream->times, *stream->signals);
    stream->has_signals = true;
    return place == NO_PLACE ? *stream->times : stream->signals[place];
}

/* The probe's inputs in consecutive rows. A lone one need not be copied for that. */
static const double *input_rows(Stream *stream, const Probe *probe, LaneRow *rows) {
    for (size_t i = 0; i < probe->count; i++) {
        const double *source = input_row(stream, &probe->inputs[i], rows[i]);
        if (probe->count == 1) return source;
        if (source != rows[i]) memcpy(rows[i], source, sizeof *rows);
    }
    return *rows;
}

/* Returns the lanes with a value outside its reducer's quiet range. */
static uint32_t find_values(Stream *stream) {
    uint32_t outside = 0;
    LaneRow *inputs = stream->inputs;
    stream->has_signals = false;
    for (size_t m = 0; m < stream->job->measure_count; m++) {
        const Probe *probe = stream->job->measures[m]->probe;
        if (!probe) continue;
        formula_block(probe->formula, stream->fork->cpu, input_rows(stream, probe, inputs),
                      *stream->scratch, stream->values[m]);
        outside |= simd_outside(stream->engine, stream->values[m], stream->low[m], stream->high[m]);
        inputs += probe->count;
    }
    return outside & stream->awake;
}

static uint32_t find_due(Stream *stream) {
    uint32_t due = 0;
    stream->first_due = UINT64_MAX;
    for (size_t lane = 0; lane < LANE_BLOCK; lane++) {
        if (!(stream->busy & bit(lane))) continue;
        if (stream->due[lane] <= stream->steps)
            due |= bit(lane);
        else if (stream->due[lane] < stream->first_due)
            stream->first_due = stream->due[lane];
    }
    return due;
}

/* True if the lane has come free. */
static bool visit(Stream *stream, size_t lane, bool has_values) {
    MeasureTask *task = &stream->tasks[lane];
    const Run *run = &stream->fork->runs[lane];
    const StepSpan step = run->engine->class->span(run);
    if (run->failure.cause || run[stream->spacing - 1].failure.cause) {
        task_fail(task);
    } else if (task_step(task, step.from, step.to, has_values ? &stream->values[0][lane] : NULL,
                         LANE_BLOCK)) {
        if (stream->job->cells.states) cell_states_save(stream->job->cells.states, task);
    } else {
        watch(stream, lane);
        return false;
    }
    release(stream, lane);
    return true;
}

/* Steps the block as far as it can go unwatched. True if a lane has come free. */
static bool advance(Stream *stream) {
    const bool watched = stream->awake != 0;
    const uint64_t ahead = watched ? 1 : stream->first_due - stream->steps;
    uint32_t lanes = 0;
    stream->steps += simd_step(stream->engine, ahead < STEPS_PER_REPORT ? ahead : STEPS_PER_REPORT,
                               stream->fork->scratches, &lanes);
    stream->fork->tick++;
    if (stream->spacing == 2) lanes |= lanes >> 1; /* a twin's failure is its run's */
    if (watched) lanes |= find_values(stream);
    if (stream->steps >= stream->first_due) lanes |= find_due(stream);
    bool freed = false;
    for (lanes &= stream->busy; lanes; lanes &= lanes - 1)
        freed |= visit(stream, (size_t)__builtin_ctz(lanes), watched);
    return freed;
}

static void flow(Stream *stream) {
    uint64_t reported = 0;
    for (fill(stream); stream->busy;) {
        if (advance(stream)) fill(stream);
        if (stream->steps - reported < STEPS_PER_REPORT) continue;
        reported = stream->steps;
        if (!worker_goes_on(stream->worker)) return;
    }
}

void measure_in_lanes(MeasureWorker *worker) {
    Stream *stream = NEW(Stream, 1);
    Sim *fork = sim_fork(worker->job->sim, LANE_BLOCK);
    bool ok = stream && fork;
    for (size_t lane = 0; ok && lane < LANE_BLOCK; lane++) {
        ok = task_allocate(&stream->tasks[lane], worker->job, fork, &fork->arena);
        stream->tasks[lane].run = lane;
        stream->tasks[lane].twin = worker->job->needs_twin ? lane + 1 : NO_INDEX;
    }
    if (ok) {
        stream->worker = worker, stream->job = worker->job, stream->fork = fork;
        stream->spacing = worker->job->needs_twin ? 2 : 1;
        stream->first_due = UINT64_MAX;
        fork->run_count = LANE_BLOCK;
        flow(stream);
        for (size_t lane = 0; lane < LANE_BLOCK; lane++) arena_free(&stream->arenas[lane]);
        arena_free(&stream->next_arena);
        arena_free(&stream->pattern_arena);
        mem_free(stream->signals);
    } else {
        diag_no_memory(&worker->diag);
    }
    worker_goes_on(worker);
    sim_destroy(fork);
    mem_free(stream);
}

/* The engine that steps one run, with any method and all of a model's hooks.
 *
 * A step keeps both of its ends as they were inside it: `end` is the state before any event, with
 * what was held during the step. The next step's `begin` is the same instant after the event, and
 * is what a reader gets at that very time. */
#include "ode/hermite.h"
#include "sim/engines/engine.h"
#include "sim/engines/stepper.h"

#include <string.h>

enum {
    RING = 3, /* the step at the clock, one taken ahead of it, and the beginning of the next */
    STEP_ARRAYS = 4,
    EVENT_LIMIT = 100000 /* in a row, without one whole step between them */
};

/* A guard's events are endless once the gap that they are heading for is this share of a step. */
#define VANISHING_GAP 1e-3

static const char cause_endless[] = "its events come ever faster, without end";

typedef struct Step {
    double from, to, h, slack;
    uint64_t number; /* whole steps before it */
    uint32_t events; /* that have cut the steps just before it */
    size_t active;
    double *begin, *begin_slope, *end, *end_slope;
    bool has_begin_slope, has_end_slope;
    Balance begin_balance, end_balance;
    bool taken;
    bool stopped;      /* an event has stopped the run, so nothing moves in this step */
    const char *fault; /* why it cannot be taken */
} Step;

/* When a guard last fired, and how long that was after the time before. */
typedef struct Firing {
    double t, gap;
} Firing;

typedef struct ScalarEngine {
    Engine engine;
    Run *run;
    double worst_error;
    double *numbers; /* the arrays of the steps */
    bool *fired;     /* for each guard, whether it ended the last step taken */
    Firing *firings;
    ModelFault *fault; /* the model's, if it has hooks that can fail */
    Step *now, *next, *later;
    Step ring[RING];
} ScalarEngine;

static void set_end(const Run *run, Step *step, double to) {
    step->to = to;
    step->slack = step_slack(to, is_set(run->dt) ? run->dt : to - step->from);
}

/* Given its first state and number, decides the length of the step after `last` and what is held.
 */
static void plan(const Run *run, const Step *last, Step *step, double *scratch) {
    const Model *model = run->model;
    const double t = step->from = last->to;
    step->has_begin_slope = step->has_end_slope = step->taken = false;
    if (is_set(run->dt)) {
        set_end(run, step, (double)(step->number + 1) * run->dt);
        step->h = t == (double)step->number * run->dt ? run->dt : step->to - t;
    } else {
        step->h =
            step->stopped ? DEFAULT_DT : model->class->next_step(model, scratch, t, step->begin);
        if (!(step->h > 2 * last->slack && isfinite(step->h))) {
            if (!step->fault) step->fault = "its steps have shrunk to nothing";
            step->h = fmax(last->h, 4 * last->slack);
        }
        if (step->number >= SIM_STEP_LIMIT) step->fault = "it has reached the limit of 1e9 steps";
        set_end(run, step, t + step->h);
    }
    if (model->class->before_step && !step->stopped)
        model->class->before_step(model, scratch, t, step->h, step->begin);
    step->active = step->stopped ? 0 : active_size(model, step->begin);
}

static void scalar_rewind(Engine *engine, double *scratch) {
    ScalarEngine *scalar = (ScalarEngine *)engine;
    const Model *model = scalar->run->model;
    Step *first = scalar->next;
    scalar->now->from = scalar->now->to = 0;
    scalar->now->h = is_set(scalar->run->dt) ? scalar->run->dt : DEFAULT_DT;
    scalar->now->slack = is_set(scalar->run->dt) ? step_slack(0, scalar->run->dt) : 0;
    for (size_t i = 0; i < model->guard_count; i++)
        scalar->fired[i] = false, scalar->firings[i] = (Firing){NAN, NAN};
    memcpy(first->begin, model->start, state_size(model) * sizeof(double));
    first->number = first->events = 0;
    first->stopped = false;
    first->fault = NULL;
    first->begin_balance = balance_at(model, scratch, 0, first->begin);
    plan(scalar->run, scalar->now, first, scratch);
}

static const double *begin_slope(const Model *model, Step *step, double *scratch) {
    if (!step->has_begin_slope)
        model->class->derivative(model, scratch, step->from, step->begin, step->begin_slope);
    step->has_begin_slope = true;
    return step->begin_slope;
}

/* Where nothing happens between two steps they share a slope, and reading costs no evaluation. */
static const double *end_slope(const ScalarEngine *scalar, double *scratch) {
    const Model *model = scalar->run->model;
    Step *step = scalar->now;
    if (step->has_end_slope) return step->end_slope;
    if (!memcmp(step->end, scalar->next->begin, state_size(model) * sizeof(double)))
        return begin_slope(model, scalar->next, scratch);
    model->class->derivative(model, scratch, step->to, step->end, step->end_slope);
    step->has_end_slope = true;
    return step->end_slope;
}

static const char *judge(ScalarEngine *scalar, Step *step, double t, double *scratch) {
    const Run *run = scalar->run;
    double error;
    step->end_balance = balance_at(run->model, scratch, t, step->end);
    const char *cause = judge_step(run, step->end, step->active, 1, step->end_balance, &error);
    if (!cause && error > scalar->worst_error) scalar->worst_error = error;
    return cause;
}

/* An event is kept far enough from the steps on either side for the clock to tell them apart. */
static bool end_early(const Run *run, const Step *last, Step *step, double h) {
    const double to = step->from + fmax(h, 2 * last->slack);
    if (to >= step->to - 2 * step->slack) return false;
    set_end(run, step, to);
    return true;
}

/* Notes the events at t. False if one guard's gaps are shrinking to nothing, as a ball's bounces
 * do.
 */
static bool note_firings(ScalarEngine *scalar, double t) {
    const Model *model = scalar->run->model;
    const double dt = is_set(scalar->run->dt) ? scalar->run->dt : DEFAULT_DT;
    for (size_t i = 0; model->guard_places && i < model->guard_count; i++) {
        if (!scalar->fired[i]) continue;
        const double earlier = scalar->firings[i].gap, gap = t - scalar->firings[i].t;
        scalar->firings[i] = (Firing){t, gap};
        if (!(earlier < dt && gap <= earlier && gap * gap <= VANISHING_GAP * dt * earlier))
            continue;
        fault_set(scalar->fault, model->guard_places[i],
                  "this event comes ever faster, without end");
        return fault_hint(scalar->fault, "end the run before then, or add an event that stops the "
                                         "motion or holds it still once it is slow");
    }
    return true;
}

static void apply_event(ScalarEngine *scalar, const Step *step, Step *after, double *scratch) {
    const Model *model = scalar->run->model;
    const EventResult result =
        note_firings(scalar, step->to)
            ? apply_events(model, scratch, step->to, scalar->fired, after->begin, scalar->fault)
            : EVENT_FAIL;
    if (result == EVENT_FAIL) after->fault = scalar->fault->cause;
    if (after->events > EVENT_LIMIT) after->fault = cause_endless;
    after->stopped = result == EVENT_STOP;
    if (after->stopped) scalar->run->stop_time = step->to;
    if (after->fault)
        memcpy(after->begin, step->end, state_size(model) * sizeof(double));
    else
        after->begin_balance = balance_at(model, scratch, step->to, after->begin);
}

/* Makes `after` begin where `step` ends. */
static void follow(const Run *run, const Step *step, bool cut, Step *after) {
    memcpy(after->begin, step->end, state_size(run->model) * sizeof(double));
    after->begin_balance = step->end_balance;
    after->number = step->number + (!cut || !is_set(run->dt));
    after->events = cut ? step->events + 1 : 0;
    after->stopped = step->stopped;
    after->fault = NULL;
}

static void move(ScalarEngine *scalar, Step *step, Step *after, double *scratch) {
    const Run *run = scalar->run;
    const Model *model = run->model;
    const Method method = run->spec.integrator->method;
    const double *slope = needs_slope(model, method) ? begin_slope(model, step, scratch) : NULL;
    const Stepper stepper = {model, method, scratch, step->from, step->begin, slope, step->active};
    double h = step->h;
    const bool whole = stepper_step(&stepper, &h, step->end, scalar->fault);
    if (!whole && !(h > 2 * scalar->now->slack)) {
        step->fault = model->class->step ? scalar->fault->cause : cause_no_convergence;
        return;
    }
    const bool event = stepper_cut(&stepper, &h, step->end, scalar->fired);
    const bool cut = (event || !whole) && end_early(run, scalar->now, step, h);
    if ((step->fault = judge(scalar, step, step->to, scratch))) {
        if (!whole) step->fault = scalar->fault->cause;
        return;
    }
    follow(run, step, cut, after);
    if (event)
        apply_event(scalar, step, after, scratch);
    else if (!whole)
        after->fault = scalar->fault->cause;
}

static void take_next(ScalarEngine *scalar, double *scratch) {
    const Run *run = scalar->run;
    Step *step = scalar->next, *after = scalar->later;
    if (step->taken || step->fault) return;
    step->taken = true;
    if (step->stopped) {
        memcpy(step->end, step->begin, state_size(run->model) * sizeof(double));
        step->end_balance = step->begin_balance;
        follow(run, step, false, after);
    } else {
        move(scalar, step, after, scratch);
    }
    if (!step->fault) plan(run, step, after, scratch);
}

static void fail(ScalarEngine *scalar, const Step *step) {
    Run *run = scalar->run;
    const bool from_model = scalar->fault && step->fault == scalar->fault->cause;
    memcpy(run->frozen, step->begin, state_size(run->model) * sizeof(double));
    run->failure = (RunFailure){step->from, step->fault, from_model ? scalar->fault : NULL};
    run->has_failed = true;
}

static void scalar_seek(Engine *engine, double t, double *scratch) {
    ScalarEngine *scalar = (ScalarEngine *)engine;
    while (!scalar->run->failure.cause && t > scalar->now->to + scalar->now->slack) {
        take_next(scalar, scratch);
        Step *const step = scalar->next;
        if (step->fault)
            fail(scalar, step);
        else
            scalar->next = scalar->later, scalar->later = scalar->now, scalar->now = step;
    }
}

static bool ends_at(const ScalarEngine *scalar, double t) {
    return t >= scalar->now->to - scalar->now->slack;
}

static double scalar_next_step(Engine *engine, double t, double *scratch) {
    ScalarEngine *scalar = (ScalarEngine *)engine;
    if (scalar->run->failure.cause) return INFINITY;
    if (!ends_at(scalar, t)) return scalar->now->to;
    if (scalar->fault) take_next(scalar, scratch); /* an event or a fault may shorten it */
    return scalar->next->to;
}

static void scalar_copy_state(Engine *engine, StateCopy *copy) {
    ScalarEngine *scalar = (ScalarEngine *)engine;
    const Model *model = scalar->run->model;
    COPY_ITEMS(copy, scalar->numbers, state_size(model) * RING * STEP_ARRAYS);
    COPY_ITEMS(copy, scalar->fired, model->guard_count);
    COPY_ITEMS(copy, scalar->firings, model->guard_count);
    if (scalar->fault) COPY_VALUE(copy, *scalar->fault);
    COPY_VALUE(copy, scalar->now);
    COPY_VALUE(copy, scalar->next);
    COPY_VALUE(copy, scalar->later);
    COPY_VALUE(copy, scalar->ring);
}

static StepSpan scalar_span(const Run *run) {
    const Step *now = ((const ScalarEngine *)run->engine)->now;
    return (StepSpan){now->from, now->to};
}

static double share_at(const Step *step, double t) {
    return (t - step->from) / (step->to - step->from);
}

static const double *scalar_state(const Run *run, double t, double *scratch, double *spare) {
    const ScalarEngine *scalar = (const ScalarEngine *)run->engine;
    const Model *model = run->model;
    Step *step = scalar->now;
    if (ends_at(scalar, t)) return scalar->next->begin;
    if (t <= step->from || !step->active) return step->begin;
    const double *first = begin_slope(model, step, scratch), *last = end_slope(scalar, scratch);
    const Hermite at = hermite_at(share_at(step, t), step->to - step->from);
    for (size_t i = 0; i < step->active; i++)
        spare[i] = hermite_value(at, step->begin[i], first[i], step->end[i], last[i]);
    memcpy(spare + step->active, step->begin + step->active,
           (state_size(model) - step->active) * sizeof(double));
    return spare;
}

static bool scalar_jumps(const Run *run, double t) {
    const ScalarEngine *scalar = (const ScalarEngine *)run->engine;
    const Step *step = scalar->now;
    return step->to > 0 && fabs(t - step->to) <= step->slack &&
           memcmp(step->end, scalar->next->begin, state_size(run->model) * sizeof(double)) != 0;
}

/* The step that begins there has not been taken: only scalar_next_step looks ahead. */
static void scalar_set_state(const Run *run, const double *y, double *scratch) {
    Step *next = ((ScalarEngine *)run->engine)->next;
    memcpy(next->begin, y, state_size(run->model) * sizeof *y);
    next->has_begin_slope = false;
    next->begin_balance = balance_at(run->model, scratch, next->from, y);
}

static Balance scalar_balance(const Run *run, double t) {
    const ScalarEngine *scalar = (const ScalarEngine *)run->engine;
    if (ends_at(scalar, t)) return scalar->next->begin_balance;
    return balance_between(scalar->now->begin_balance, scalar->now->end_balance,
                           share_at(scalar->now, t));
}

static double scalar_worst_error(const Run *run) {
    return ((const ScalarEngine *)run->engine)->worst_error;
}

static const EngineClass scalar_class = {.rewind = scalar_rewind,
                                         .seek = scalar_seek,
                                         .next_step = scalar_next_step,
                                         .copy_state = scalar_copy_state,
                                         .span = scalar_span,
                                         .state = scalar_state,
                                         .jumps = scalar_jumps,
                                         .set_state = scalar_set_state,
                                         .balance = scalar_balance,
                                         .worst_error = scalar_worst_error};

Engine *scalar_create(Run *run, Arena *arena) {
    const Model *model = run->model;
    const size_t size = state_size(model);
    const bool can_fail = model->guard_count || model->class->step;
    ScalarEngine *scalar = ARENA_NEW(arena, ScalarEngine, 1);
    if (!scalar) return NULL;
    const double effort = 4 * (double)model->size / (is_set(run->dt) ? run->dt : DEFAULT_DT);
    *scalar = (ScalarEngine){.engine = {&scalar_class, stepper_scratch(model), effort},
                             .run = run,
                             .numbers = ARENA_NEW(arena, double, size *RING *STEP_ARRAYS),
                             .fired = ARENA_NEW(arena, bool, model->guard_count),
                             .firings = ARENA_NEW(arena, Firing, model->guard_count),
                             .fault = can_fail ? ARENA_NEW(arena, ModelFault, 1) : NULL,
                             .now = &scalar->ring[0],
                             .next = &scalar->ring[1],
                             .later = &scalar->ring[2]};
    if (!scalar->numbers || !scalar->fired || !scalar->firings || (can_fail && !scalar->fault))
        return NULL;
    for (size_t i = 0; i < RING; i++) {
        double *block = scalar->numbers + i * STEP_ARRAYS * size;
        scalar->ring[i] = (Step){.begin = block,
                                 .begin_slope = block + size,
                                 .end = block + 2 * size,
                                 .end_slope = block + 3 * size};
    }
    return run->engine = &scalar->engine;
}

/* A run that steps by itself.
 *
 * A step keeps both of its ends as they were inside it: `end` is the state before any event, with
 * what was held during the step. The next step's `begin` is the same instant seen from the other
 * side, and is what a reader gets at that very time. */
#include "ode/hermite.h"
#include "sim/run.h"

#include <string.h>

enum {
    RING = 3, /* the step at the clock, one taken ahead of it, and the beginning of the next */
    EVENT_LIMIT = 100000 /* running, without one whole step between them */
};

typedef struct Step {
    double from, to, h, slack;
    uint64_t number; /* whole steps before it */
    uint32_t events; /* that have cut the steps just before it */
    size_t active;
    double *begin, *begin_slope, *end, *end_slope;
    bool has_begin_slope, has_end_slope;
    Balance begin_balance, end_balance;
    bool taken;
    const char *fault; /* why it cannot be taken */
} Step;

struct ScalarEngine {
    Run *run;
    Step *now, *next, *later;
    Step ring[RING];
};

ScalarEngine *scalar_create(Run *run, Arena *arena) {
    const size_t size = state_size(run->model);
    ScalarEngine *scalar = ARENA_NEW(arena, ScalarEngine, 1);
    double *block = ARENA_NEW(arena, double, 4 * size * RING);
    if (!scalar || !block) return NULL;
    for (size_t i = 0; i < RING; i++, block += 4 * size)
        scalar->ring[i] = (Step){.begin = block,
                                 .begin_slope = block + size,
                                 .end = block + 2 * size,
                                 .end_slope = block + 3 * size};
    scalar->run = run;
    scalar->now = &scalar->ring[0], scalar->next = &scalar->ring[1],
    scalar->later = &scalar->ring[2];
    return run->scalar = scalar;
}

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
        step->h = model->class->next_step(model, scratch, t, step->begin);
        if (!(step->h > 2 * last->slack && isfinite(step->h))) {
            if (!step->fault) step->fault = "its steps have shrunk to nothing";
            step->h = fmax(last->h, 4 * last->slack);
        }
        if (step->number >= SIM_STEP_LIMIT) step->fault = "it has reached the limit of 1e9 steps";
        set_end(run, step, t + step->h);
    }
    if (model->class->before_step)
        model->class->before_step(model, scratch, t, step->h, step->begin);
    step->active = active_size(model, step->begin);
}

void scalar_rewind(ScalarEngine *scalar, double *scratch) {
    const Model *model = scalar->run->model;
    Step *first = scalar->next;
    scalar->now->from = scalar->now->to = 0;
    scalar->now->h = is_set(scalar->run->dt) ? scalar->run->dt : DEFAULT_DT;
    scalar->now->slack = is_set(scalar->run->dt) ? step_slack(0, scalar->run->dt) : 0;
    memcpy(first->begin, model->start, state_size(model) * sizeof(double));
    first->number = first->events = 0;
    first->fault = NULL;
    first->begin_balance = balance_of(model->class->energy(model, scratch, first->begin));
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

static const char *judge(Run *run, Step *step, double *scratch) {
    double nothing = 0; /* unless a number is infinite or NaN */
    for (size_t i = 0; i < step->active; i++) nothing += step->end[i] * 0;
    if (nothing != 0) return cause_not_finite;
    const Balance balance = balance_of(run->model->class->energy(run->model, scratch, step->end));
    const double error = fabs(balance.energy - run->start_energy - balance.work);
    if (!isfinite(error)) return cause_not_finite;
    /* A motor may raise the energy, and so its fair error, without limit. */
    if (error > run->error_limit + (balance.work > 0 ? 100 * balance.work : 0))
        return cause_runaway;
    if (error > run->worst_error) run->worst_error = error;
    step->end_balance = balance;
    return NULL;
}

/* An event is kept far enough from the steps on either side for the clock to tell them apart. */
static bool end_at_event(const Run *run, const Step *last, Step *step, double h) {
    const double to = step->from + fmax(h, 2 * last->slack);
    if (to >= step->to - 2 * step->slack) return false;
    set_end(run, step, to);
    return true;
}

static void apply_event(const Model *model, const Step *step, Step *after, double *scratch) {
    after->fault = model->class->on_event(model, scratch, step->to, after->begin);
    if (after->events > EVENT_LIMIT) after->fault = "its events come ever faster, without end";
    if (after->fault)
        memcpy(after->begin, step->end, state_size(model) * sizeof(double));
    else
        after->begin_balance = balance_of(model->class->energy(model, scratch, after->begin));
}

static void take_next(ScalarEngine *scalar, double *scratch) {
    Run *run = scalar->run;
    const Model *model = run->model;
    Step *step = scalar->next, *after = scalar->later;
    if (step->taken || step->fault) return;
    step->taken = true;

    const Method method = run->spec.integrator->method;
    const double *slope = method_is_implicit(method) ? NULL : begin_slope(model, step, scratch);
    const Stepper stepper = {model, method, scratch, step->from, step->begin, slope, step->active};
    double h = step->h;
    if (!stepper_step(&stepper, h, step->end)) {
        step->fault = cause_no_convergence;
        return;
    }
    const bool event = stepper_cut(&stepper, &h, step->end);
    const bool cut = event && end_at_event(run, scalar->now, step, h);
    if ((step->fault = judge(run, step, scratch))) return;

    memcpy(after->begin, step->end, state_size(model) * sizeof(double));
    after->begin_balance = step->end_balance;
    after->number = step->number + (!cut || !is_set(run->dt));
    after->events = cut ? step->events + 1 : 0;
    after->fault = NULL;
    if (event) apply_event(model, step, after, scratch);
    plan(run, step, after, scratch);
}

void scalar_seek(ScalarEngine *scalar, double t, double *scratch) {
    Run *run = scalar->run;
    while (!run->failure.cause && t > scalar->now->to + scalar->now->slack) {
        take_next(scalar, scratch);
        Step *const step = scalar->next;
        if (step->fault) {
            memcpy(run->frozen, step->begin, state_size(run->model) * sizeof(double));
            run->failure = (RunFailure){step->from, step->fault};
            run->doomed = true;
        } else {
            scalar->next = scalar->later, scalar->later = scalar->now, scalar->now = step;
        }
    }
}

static bool ends_at(const ScalarEngine *scalar, double t) {
    return t >= scalar->now->to - scalar->now->slack;
}

double scalar_next_step(ScalarEngine *scalar, double t, double *scratch) {
    if (scalar->run->failure.cause) return INFINITY;
    if (!ends_at(scalar, t)) return scalar->now->to;
    if (scalar->run->model->class->guard) take_next(scalar, scratch); /* an event may shorten it */
    return scalar->next->to;
}

StepSpan scalar_span(const ScalarEngine *scalar) {
    return (StepSpan){scalar->now->from, scalar->now->to};
}

static double share_at(const Step *step, double t) {
    return (t - step->from) / (step->to - step->from);
}

const double *scalar_state(ScalarEngine *scalar, double t, double *scratch, double *spare) {
    const Model *model = scalar->run->model;
    Step *step = scalar->now;
    if (ends_at(scalar, t)) return scalar->next->begin;
    if (t <= step->from) return step->begin;
    const double *first = begin_slope(model, step, scratch), *last = end_slope(scalar, scratch);
    const Hermite at = hermite_at(share_at(step, t), step->to - step->from);
    for (size_t i = 0; i < step->active; i++)
        spare[i] = hermite_value(at, step->begin[i], first[i], step->end[i], last[i]);
    memcpy(spare + step->active, step->begin + step->active,
           (state_size(model) - step->active) * sizeof(double));
    return spare;
}

Balance scalar_balance(const ScalarEngine *scalar, double t) {
    if (ends_at(scalar, t)) return scalar->next->begin_balance;
    return balance_between(scalar->now->begin_balance, scalar->now->end_balance,
                           share_at(scalar->now, t));
}

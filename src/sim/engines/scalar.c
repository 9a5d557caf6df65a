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

struct Solo {
    Run *run;
    Step *now, *next, *later;
    Step ring[RING];
};

Solo *solo_create(Run *run, Arena *arena) {
    const size_t size = state_size(run->model);
    Solo *solo = ARENA_NEW(arena, Solo, 1);
    double *block = ARENA_NEW(arena, double, 4 * size * RING);
    if (!solo || !block) return NULL;
    for (size_t i = 0; i < RING; i++, block += 4 * size)
        solo->ring[i] = (Step){.begin = block,
                               .begin_slope = block + size,
                               .end = block + 2 * size,
                               .end_slope = block + 3 * size};
    solo->run = run;
    solo->now = &solo->ring[0], solo->next = &solo->ring[1], solo->later = &solo->ring[2];
    return run->solo = solo;
}

static void set_end(const Run *run, Step *step, double to) {
    step->to = to;
    step->slack = step_slack(to, is_set(run->dt) ? run->dt : to - step->from);
}

/* Given its first state and number, decides the length of the step after `last` and what is held.
 */
static void plan(const Run *run, const Step *last, Step *step, double *room) {
    const Model *model = run->model;
    const double t = step->from = last->to;
    step->has_begin_slope = step->has_end_slope = step->taken = false;
    if (is_set(run->dt)) {
        set_end(run, step, (double)(step->number + 1) * run->dt);
        step->h = t == (double)step->number * run->dt ? run->dt : step->to - t;
    } else {
        step->h = model->class->next_step(model, room, t, step->begin);
        if (!(step->h > 2 * last->slack && isfinite(step->h))) {
            if (!step->fault) step->fault = "its steps have shrunk to nothing";
            step->h = fmax(last->h, 4 * last->slack);
        }
        if (step->number >= SIM_STEP_LIMIT) step->fault = "it has reached the limit of 1e9 steps";
        set_end(run, step, t + step->h);
    }
    if (model->class->before_step) model->class->before_step(model, room, t, step->h, step->begin);
    step->active = active_size(model, step->begin);
}

void solo_rewind(Solo *solo, double *room) {
    const Model *model = solo->run->model;
    Step *first = solo->next;
    solo->now->from = solo->now->to = 0;
    solo->now->h = is_set(solo->run->dt) ? solo->run->dt : DEFAULT_DT;
    solo->now->slack = is_set(solo->run->dt) ? step_slack(0, solo->run->dt) : 0;
    memcpy(first->begin, model->start, state_size(model) * sizeof(double));
    first->number = first->events = 0;
    first->fault = NULL;
    first->begin_balance = balance_of(model->class->energy(model, room, first->begin));
    plan(solo->run, solo->now, first, room);
}

static const double *begin_slope(const Model *model, Step *step, double *room) {
    if (!step->has_begin_slope)
        model->class->derivative(model, room, step->from, step->begin, step->begin_slope);
    step->has_begin_slope = true;
    return step->begin_slope;
}

/* Where nothing happens between two steps they share a slope, and reading costs no evaluation. */
static const double *end_slope(const Solo *solo, double *room) {
    const Model *model = solo->run->model;
    Step *step = solo->now;
    if (step->has_end_slope) return step->end_slope;
    if (!memcmp(step->end, solo->next->begin, state_size(model) * sizeof(double)))
        return begin_slope(model, solo->next, room);
    model->class->derivative(model, room, step->to, step->end, step->end_slope);
    step->has_end_slope = true;
    return step->end_slope;
}

static const char *judge(Run *run, Step *step, double *room) {
    double nothing = 0; /* unless a number is infinite or NaN */
    for (size_t i = 0; i < step->active; i++) nothing += step->end[i] * 0;
    if (nothing != 0) return cause_not_finite;
    const Balance balance = balance_of(run->model->class->energy(run->model, room, step->end));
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

static void apply_event(const Model *model, const Step *step, Step *after, double *room) {
    after->fault = model->class->on_event(model, room, step->to, after->begin);
    if (after->events > EVENT_LIMIT) after->fault = "its events come ever faster, without end";
    if (after->fault)
        memcpy(after->begin, step->end, state_size(model) * sizeof(double));
    else
        after->begin_balance = balance_of(model->class->energy(model, room, after->begin));
}

static void take_next(Solo *solo, double *room) {
    Run *run = solo->run;
    const Model *model = run->model;
    Step *step = solo->next, *after = solo->later;
    if (step->taken || step->fault) return;
    step->taken = true;

    const Method method = run->spec.integrator->method;
    const double *slope = method_is_implicit(method) ? NULL : begin_slope(model, step, room);
    const Stepper stepper = {model, method, room, step->from, step->begin, slope, step->active};
    double h = step->h;
    if (!stepper_step(&stepper, h, step->end)) {
        step->fault = cause_no_convergence;
        return;
    }
    const bool event = stepper_cut(&stepper, &h, step->end);
    const bool cut = event && end_at_event(run, solo->now, step, h);
    if ((step->fault = judge(run, step, room))) return;

    memcpy(after->begin, step->end, state_size(model) * sizeof(double));
    after->begin_balance = step->end_balance;
    after->number = step->number + (!cut || !is_set(run->dt));
    after->events = cut ? step->events + 1 : 0;
    after->fault = NULL;
    if (event) apply_event(model, step, after, room);
    plan(run, step, after, room);
}

void solo_seek(Solo *solo, double t, double *room) {
    Run *run = solo->run;
    while (!run->failure.cause && t > solo->now->to + solo->now->slack) {
        take_next(solo, room);
        Step *const step = solo->next;
        if (step->fault) {
            memcpy(run->frozen, step->begin, state_size(run->model) * sizeof(double));
            run->failure = (RunFailure){step->from, step->fault};
            run->doomed = true;
        } else {
            solo->next = solo->later, solo->later = solo->now, solo->now = step;
        }
    }
}

static bool ends_at(const Solo *solo, double t) { return t >= solo->now->to - solo->now->slack; }

double solo_next_step(Solo *solo, double t, double *room) {
    if (solo->run->failure.cause) return INFINITY;
    if (!ends_at(solo, t)) return solo->now->to;
    if (solo->run->model->class->guard) take_next(solo, room); /* an event may shorten it */
    return solo->next->to;
}

StepSpan solo_span(const Solo *solo) { return (StepSpan){solo->now->from, solo->now->to}; }

static double share_at(const Step *step, double t) {
    return (t - step->from) / (step->to - step->from);
}

const double *solo_state(Solo *solo, double t, double *room, double *spare) {
    const Model *model = solo->run->model;
    Step *step = solo->now;
    if (ends_at(solo, t)) return solo->next->begin;
    if (t <= step->from) return step->begin;
    const double *first = begin_slope(model, step, room), *last = end_slope(solo, room);
    const Hermite at = hermite_at(share_at(step, t), step->to - step->from);
    for (size_t i = 0; i < step->active; i++)
        spare[i] = hermite_value(at, step->begin[i], first[i], step->end[i], last[i]);
    memcpy(spare + step->active, step->begin + step->active,
           (state_size(model) - step->active) * sizeof(double));
    return spare;
}

Balance solo_balance(const Solo *solo, double t) {
    if (ends_at(solo, t)) return solo->next->begin_balance;
    return balance_between(solo->now->begin_balance, solo->now->end_balance,
                           share_at(solo->now, t));
}

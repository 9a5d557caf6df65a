#include "sim/engines/stepper.h"

#include "ode/crossing.h"
#include "ode/explicit.h"
#include "ode/implicit.h"

#include <float.h>
#include <string.h>

/* A guard that starts at zero is looked at after a quarter of the step, then a sixteenth, and so
 * on. Much earlier than this, its sign would be that of rounding. */
enum { DIP_TRIALS = 12, GUARD_SCRATCH = 4 };

static size_t stage_scratch(const Model *model) {
    return model->scratch + max_size(EXPLICIT_SCRATCH, IMPLICIT_SCRATCH) * model->size +
           2 * state_size(model);
}

size_t stepper_scratch(const Model *model) {
    return stage_scratch(model) + GUARD_SCRATCH * model->guard_count +
           (model->guard_count ? state_size(model) : 0);
}

static void canonical_derivative(void *context, double t, const double *z, double *dzdt) {
    const ModelDerivative *call = context;
    call->model->class->canonical_derivative(call->model, call->scratch, t, z, dzdt);
}

static bool step_canonically(const Stepper *stepper, double h, double *out) {
    const Model *model = stepper->model;
    ModelDerivative context = {model, stepper->scratch};
    const size_t whole = state_size(model);
    double *z = stepper->scratch + model->scratch, *next = z + whole;
    memcpy(z, stepper->y, whole * sizeof *z);
    model->class->to_canonical(model, stepper->scratch, stepper->t, stepper->y, z);
    memcpy(next, z, whole * sizeof *z);
    const ImplicitSystem system = {canonical_derivative, &context, model->freedom, stepper->active};
    if (!implicit_step(stepper->method, &system, stepper->t, h, z, next + whole, next))
        return false;
    memcpy(out, next, stepper->active * sizeof *z);
    model->class->from_canonical(model, stepper->scratch, stepper->t + h, next, out);
    return true;
}

static bool step_implicitly(const Stepper *stepper, double h, double *out) {
    const Model *model = stepper->model;
    ModelDerivative context = {model, stepper->scratch};
    if (model->freedom) return step_canonically(stepper, h, out);
    const ImplicitSystem system = {model_derivative, &context, 0, stepper->active};
    return implicit_step(stepper->method, &system, stepper->t, h, stepper->y,
                         stepper->scratch + model->scratch, out);
}

bool stepper_step(const Stepper *stepper, double *h, double *out, ModelFault *fault) {
    const Model *model = stepper->model;
    const size_t active = stepper->active;
    ModelDerivative context = {model, stepper->scratch};
    memcpy(out + active, stepper->y + active, (state_size(model) - active) * sizeof *out);
    if (model->class->step) {
        if (!model->class->step(model, stepper->scratch, stepper->method, stepper->t, h, stepper->y,
                                out, fault))
            return false;
    } else if (!method_is_implicit(stepper->method)) {
        explicit_step(stepper->method, model_derivative, &context, active, stepper->t, *h,
                      stepper->y, stepper->slope, stepper->scratch + model->scratch, out);
    } else if (!step_implicitly(stepper, *h, out)) {
        *h = 0;
        return false;
    }
    if (model->class->after_step)
        model->class->after_step(model, stepper->scratch, stepper->t + *h, out);
    return true;
}

typedef struct EventSearch {
    const Stepper *stepper;
    /* For each guard: a time into the step when it is below zero (NaN if there is none, or once its
     * zero has been located), its value then, and its value at the step's present end. */
    double *low, *below, *above;
    double *values, *state, h; /* of the last trial step */
    size_t guard;
} EventSearch;

static void read_guards(const Stepper *stepper, double h, const double *y, double *out) {
    stepper->model->class->guards(stepper->model, stepper->scratch, stepper->t + h, y, out);
}

static void try_length(EventSearch *search, double h) {
    ModelFault unused; /* a longer step has already succeeded */
    search->h = h;
    stepper_step(search->stepper, &h, search->state, &unused);
    read_guards(search->stepper, h, search->state, search->values);
}

static double guard_after(void *context, double beyond_low) {
    EventSearch *search = context;
    try_length(search, search->low[search->guard] + beyond_low);
    return search->values[search->guard];
}

static void find_dip(EventSearch *search, size_t guard, double h) {
    for (int trial = 0; trial < DIP_TRIALS; trial++) {
        try_length(search, h /= 4);
        if (!(search->values[guard] < 0)) continue;
        search->low[guard] = h;
        search->below[guard] = search->values[guard];
        return;
    }
}

/* Shortens the step to the zero of one guard. */
static void cut_at(EventSearch *search, size_t guard, double *h, double *out) {
    const Model *model = search->stepper->model;
    const double low = search->low[guard];
    search->guard = guard;
    const double cut = low + find_crossing(guard_after, search, *h - low, search->below[guard],
                                           search->above[guard]);
    search->low[guard] = NAN;
    if (cut >= *h) return;
    if (search->h != cut) try_length(search, cut);
    *h = cut;
    memcpy(out, search->state, state_size(model) * sizeof *out);
    memcpy(search->above, search->values, model->guard_count * sizeof *out);
}

bool stepper_cut(const Stepper *stepper, double *h, double *out, bool *fired) {
    const size_t count = stepper->model->guard_count;
    if (!count) return false;
    double *const block = stepper->scratch + stage_scratch(stepper->model);
    EventSearch search = {
        stepper, block, block + count, block + 2 * count, block + 3 * count, block + 4 * count,
        NAN,     0};
    read_guards(stepper, *h, out, search.above);
    bool any = false;
    for (size_t i = 0; i < count; i++) any |= search.above[i] >= 0;
    if (!any) return memset(fired, 0, count * sizeof *fired), false;

    read_guards(stepper, 0, stepper->y, search.below);
    for (size_t i = 0; i < count; i++) {
        search.low[i] = search.below[i] < 0 ? 0 : NAN;
        const bool at_zero = search.below[i] >= 0 && (search.below[i] <= DBL_MIN || fired[i]);
        if (at_zero && search.above[i] > DBL_MIN) find_dip(&search, i, *h);
        fired[i] = is_set(search.low[i]); /* for now, that it can fire */
    }
    /* A cut may uncover a guard that rose and fell again within the longer step. */
    for (bool again = true; again;) {
        again = false;
        for (size_t i = 0; i < count; i++)
            if (search.low[i] < *h && search.above[i] >= 0)
                cut_at(&search, i, h, out), again = true;
    }
    any = false;
    for (size_t i = 0; i < count; i++) {
        fired[i] = fired[i] && search.above[i] >= 0 && !(search.low[i] >= *h);
        any |= fired[i];
    }
    return any;
}

EventResult apply_events(const Model *model, double *scratch, double t, const bool *fired,
                         double *y, ModelFault *fault) {
    EventResult all = EVENT_CONTINUE;
    for (size_t i = 0; i < model->guard_count && all != EVENT_FAIL; i++) {
        const EventResult result =
            fired[i] ? model->class->on_event(model, scratch, t, i, y, fault) : EVENT_CONTINUE;
        if (result != EVENT_CONTINUE) all = result;
    }
    return all;
}

typedef struct Inquiry {
    const Stepper *stepper;
    ModelFault *fault;
    bool explained;
} Inquiry;

static void checked_derivative(void *context, double t, const double *y, double *dydt) {
    Inquiry *inquiry = context;
    const Stepper *stepper = inquiry->stepper;
    const Model *model = stepper->model;
    bool moderate = true; /* a state that has blown up says nothing about the equations */
    for (size_t i = 0; i < stepper->active; i++) moderate &= fabs(y[i]) < NUMBER_LIMIT;
    if (moderate && !inquiry->explained)
        inquiry->explained =
            !model->class->is_defined(model, stepper->scratch, t, y, inquiry->fault);
    model->class->derivative(model, stepper->scratch, t, y, dydt);
}

bool stepper_explain(const Stepper *stepper, double h, double *spare, ModelFault *fault) {
    const Model *model = stepper->model;
    if (!model->class->is_defined) return false;
    Inquiry inquiry = {stepper, fault, false};
    double *slope = spare, *out = spare + state_size(model);
    memcpy(out, stepper->y, state_size(model) * sizeof *out);
    checked_derivative(&inquiry, stepper->t, stepper->y, slope);
    explicit_step(method_is_implicit(stepper->method) ? METHOD_RK4 : stepper->method,
                  checked_derivative, &inquiry, stepper->active, stepper->t, h, stepper->y, slope,
                  stepper->scratch + model->scratch, out);
    checked_derivative(&inquiry, stepper->t + h, out, slope);
    return inquiry.explained;
}

#include "sim/engines/stepper.h"

#include "ode/crossing.h"
#include "ode/explicit.h"
#include "ode/implicit.h"

#include <string.h>

size_t stepper_scratch(const Model *model) {
    return model->scratch + max_size(EXPLICIT_SCRATCH, IMPLICIT_SCRATCH) * model->size +
           2 * state_size(model);
}

static void derivative(void *context, double t, const double *y, double *dydt) {
    const Stepper *stepper = context;
    stepper->model->class->derivative(stepper->model, stepper->scratch, t, y, dydt);
}

static void canonical_derivative(void *context, double t, const double *z, double *dzdt) {
    const Stepper *stepper = context;
    stepper->model->class->canonical_derivative(stepper->model, stepper->scratch, t, z, dzdt);
}

static bool step_canonically(Stepper *stepper, double h, double *out) {
    const Model *model = stepper->model;
    const size_t whole = state_size(model);
    double *z = stepper->scratch + model->scratch, *next = z + whole;
    memcpy(z, stepper->y, whole * sizeof *z);
    model->class->to_canonical(model, stepper->scratch, stepper->y, z);
    memcpy(next, z, whole * sizeof *z);
    const CanonicalSystem system = {canonical_derivative, stepper, model->freedom, stepper->active};
    if (!implicit_step(stepper->method, &system, stepper->t, h, z, next + whole, next))
        return false;
    memcpy(out, next, stepper->active * sizeof *z);
    model->class->from_canonical(model, stepper->scratch, next, out);
    return true;
}

bool stepper_step(const Stepper *stepper, double h, double *out) {
    const Model *model = stepper->model;
    const size_t active = stepper->active;
    Stepper context = *stepper;
    memcpy(out + active, stepper->y + active, (state_size(model) - active) * sizeof *out);
    if (!method_is_implicit(stepper->method))
        explicit_step(stepper->method, derivative, &context, active, stepper->t, h, stepper->y,
                      stepper->slope, stepper->scratch + model->scratch, out);
    else if (!step_canonically(&context, h, out))
        return false;
    if (model->class->after_step)
        model->class->after_step(model, stepper->scratch, stepper->t + h, out);
    return true;
}

typedef struct EventSearch {
    const Stepper *stepper;
    double *out;
    double h; /* of the step that `out` holds */
} EventSearch;

static double guard_at(const Stepper *stepper, double h, const double *y) {
    return stepper->model->class->guard(stepper->model, stepper->scratch, stepper->t + h, y);
}

static double guard_after(void *context, double h) {
    EventSearch *search = context;
    search->h = h;
    stepper_step(search->stepper, h, search->out); /* a longer step has already converged */
    return guard_at(search->stepper, h, search->out);
}

bool stepper_cut(const Stepper *stepper, double *h, double *out) {
    if (!stepper->model->class->guard) return false;
    const double above = guard_at(stepper, *h, out);
    if (!(above >= 0)) return false;
    const double below = guard_at(stepper, 0, stepper->y);
    if (!(below < 0)) return false;
    EventSearch search = {stepper, out, *h};
    *h = find_crossing(guard_after, &search, *h, below, above);
    if (search.h != *h) stepper_step(stepper, *h, out);
    return true;
}

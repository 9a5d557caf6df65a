/* One step of one model by any method, with the hooks that belong inside a step. */
#pragma once

#include "model/model.h"

/* How many leading numbers can change in a step from y. */
static inline size_t active_size(const Model *model, const double *y) {
    return model->class->active_size ? model->class->active_size(model, y) : model->size;
}

/* Whether a step needs the derivative at its start to be given. */
static inline bool needs_slope(const Model *model, Method method) {
    return !model->class->step && !method_is_implicit(method);
}

/* The doubles of working memory that a step needs. The model's scratch comes first. */
size_t stepper_scratch(const Model *model);

/* A model's derivative, in the form that the methods of `ode` call. */
typedef struct ModelDerivative {
    const Model *model;
    double *scratch;
} ModelDerivative;

static inline void model_derivative(void *context, double t, const double *y, double *dydt) {
    const ModelDerivative *call = context;
    call->model->class->derivative(call->model, call->scratch, t, y, dydt);
}

/* Where a step starts. */
typedef struct Stepper {
    const Model *model;
    Method method;
    double *scratch;
    double t;
    const double *y, *slope;
    size_t active;
} Stepper;

/* Fills the whole of `out`. False if an implicit solve does not converge, when *h becomes 0; or if
 * the model's own step fails, when *h and `out` are as far as it got, and the fault says why. */
bool stepper_step(const Stepper *stepper, double *h, double *out, ModelFault *fault);

/* Given the result of a step of *h, whether an event falls within it. If so, *h and `out` become
 * those of the step that ends at the first event.
 *
 * `fired` has a flag for each guard. On entry it marks those that ended the step before, and on
 * return those that end this one. */
bool stepper_cut(const Stepper *stepper, double *h, double *out, bool *fired);

/* Runs the model's `on_event` for each guard that has fired. */
EventResult apply_events(const Model *model, double *scratch, double t, const bool *fired,
                         double *y, ModelFault *fault);

/* For a step of h that has failed: whether the model can say why. `spare` holds two states. */
bool stepper_explain(const Stepper *stepper, double h, double *spare, ModelFault *fault);

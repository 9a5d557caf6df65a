/* One step of one model by any method, with the hooks that belong inside a step. */
#pragma once

#include "model/model.h"

static inline size_t state_size(const Model *model) { return model->size + model->held; }

/* How many leading numbers can change in a step from y. */
static inline size_t active_size(const Model *model, const double *y) {
    return model->class->active_size ? model->class->active_size(model, y) : model->size;
}

/* The doubles of room that a step needs. The model's scratch comes first. */
size_t stepper_scratch(const Model *model);

/* Where a step starts. */
typedef struct Stepper {
    const Model *model;
    Method method;
    double *scratch;
    double t;
    const double *y, *slope; /* the implicit methods do not read the slope */
    size_t active;
} Stepper;

/* Fills the whole of `out`. False if an implicit solve does not converge. */
bool stepper_step(const Stepper *stepper, double h, double *out);

/* Given the result of a step of *h, whether an event falls within it. If so, *h and `out` become
 * those of the step that ends at the event. */
bool stepper_cut(const Stepper *stepper, double *h, double *out);

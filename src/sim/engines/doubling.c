#include "sim/engines/doubling.h"

#include "base/format.h"
#include "base/maths.h"
#include "sim/engines/stepper.h"

#include <float.h>
#include <string.h>

#define LONGEST_STEP 0.1 /* what a system at rest gets */

enum { TRIAL_LIMIT = 100000000, TRIALS_PER_REPORT = 256 };

typedef struct Doubling {
    const Model *model;
    double tolerance;
    double t, h;
    double *scratch, *y, *held, *slope, *whole, *half, *halves;
} Doubling;

static Stepper stepper_at(const Doubling *d, double t, const double *y) {
    d->model->class->derivative(d->model, d->scratch, t, y, d->slope);
    return (Stepper){d->model, METHOD_RK4, d->scratch, t, y, d->slope, active_size(d->model, y)};
}

/* The largest gap in any coordinate, beyond what rounding explains; infinite for NaN. */
static double disagreement(const Doubling *d) {
    double largest = 0;
    for (size_t i = 0; i < d->model->phase / 2; i++) {
        const double gap = fabs(d->whole[i] - d->halves[i]) - 2 * DBL_EPSILON * fabs(d->y[i]);
        largest = isfinite(gap) ? fmax(largest, gap) : INFINITY;
    }
    return largest;
}

typedef enum TrialStep { TRIAL_REFUSED, TRIAL_TAKEN, TRIAL_CUT, TRIAL_ENDED } TrialStep;

/* Tries a step of d->h, moves on if it is good enough, and sizes the next. */
static TrialStep try_step(Doubling *d) {
    const Model *model = d->model;
    const size_t bytes = state_size(model) * sizeof(double);
    double h = d->h;
    memcpy(d->held, d->y, bytes);
    if (model->class->before_step) model->class->before_step(model, d->scratch, d->t, h, d->held);

    const Stepper first = stepper_at(d, d->t, d->held);
    stepper_step(&first, h, d->whole);
    const bool event = stepper_cut(&first, &h, d->whole);
    stepper_step(&first, h / 2, d->half);
    const Stepper second = stepper_at(d, d->t + h / 2, d->half);
    stepper_step(&second, h / 2, d->halves);

    const double error = disagreement(d);
    const bool good = error <= d->tolerance;
    const double growth = clamp(0.9 * maths_pow(d->tolerance / error, 0.2), 0.1, 4);
    if (!good || !event) d->h = fmin(h * growth, LONGEST_STEP);
    if (!good) return TRIAL_REFUSED;
    d->t += h;
    memcpy(d->y, event ? d->whole : d->halves, bytes);
    if (!event) return TRIAL_TAKEN;
    return model->class->on_event(model, d->scratch, d->t, d->y) ? TRIAL_ENDED : TRIAL_CUT;
}

/* Through text, so that the step is the very double that a user would get by writing it out. */
static double round_down(double step) {
    char text[EXACT_SIZE];
    format_text(text, sizeof text, "%.14e", step);
    memset(text + 3, '0', 13);
    return parse_double(text, NULL);
}

static double smallest_step(Doubling *d, const IntegratorSpec *spec,
                            const ProgressCallback *on_progress, Diag *diag) {
    double smallest = LONGEST_STEP;
    for (int trial = 1; d->t < spec->window; trial++) {
        if (trial > TRIAL_LIMIT || d->h < 1e-12 * spec->window) {
            diag_error(diag, origin_of(&spec->origin, "dt"),
                       "\"dt: auto\" gave up at t = %g s, where a tolerance of %g needs steps "
                       "shorter than %.2g s",
                       d->t, spec->tolerance, d->h);
            diag_hint(diag, "raise \"tolerance\", shorten \"window\", or give a step");
            return NAN;
        }
        if (trial % TRIALS_PER_REPORT == 0 && !report_progress(on_progress, d->t / spec->window))
            return NAN;
        const double h = d->h;
        const TrialStep result = try_step(d);
        if (result == TRIAL_ENDED) break;
        if (result == TRIAL_TAKEN) smallest = fmin(smallest, h);
    }
    return round_down(smallest);
}

double step_by_doubling(const Model *model, const IntegratorSpec *spec,
                        const ProgressCallback *on_progress, Diag *diag) {
    const size_t size = state_size(model);
    double *y = NEW(double, 6 * size + stepper_scratch(model));
    if (!y) return diag_no_memory(diag), NAN;
    Doubling doubling = {.model = model,
                         .tolerance = spec->tolerance,
                         .h = LONGEST_STEP,
                         .y = y,
                         .held = y + size,
                         .slope = y + 2 * size,
                         .whole = y + 3 * size,
                         .half = y + 4 * size,
                         .halves = y + 5 * size,
                         .scratch = y + 6 * size};
    memcpy(y, model->start, size * sizeof *y);
    const double step = smallest_step(&doubling, spec, on_progress, diag);
    mem_free(y);
    return step;
}

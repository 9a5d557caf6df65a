#include "sim/engines/doubling.h"

#include "base/format.h"
#include "base/maths.h"
#include "sim/engines/stepper.h"

#include <float.h>
#include <string.h>

#define LONGEST_STEP 0.1 /* what a system at rest gets */

enum { TRIAL_LIMIT = 100000000, TRIALS_PER_REPORT = 256, ENDLESS_EVENTS = 100000 };

typedef struct Doubling {
    const Model *model;
    double tolerance;
    double t, h;
    double *scratch, *y, *held, *slope, *whole, *half, *halves;
    bool *fired, *firing; /* the guards that ended the last step, and the one being tried */
    ModelFault fault;
} Doubling;

static Stepper stepper_at(const Doubling *d, double t, const double *y) {
    if (needs_slope(d->model, METHOD_RK4))
        d->model->class->derivative(d->model, d->scratch, t, y, d->slope);
    return (Stepper){d->model, METHOD_RK4, d->scratch, t, y, d->slope, active_size(d->model, y)};
}

/* The largest gap in any coordinate, beyond what rounding explains; infinite for NaN. */
static double disagreement(const Doubling *d) {
    double largest = 0;
    for (size_t i = 0; i < d->model->coordinates; i++) {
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
    if (!stepper_step(&first, &h, d->whole, &d->fault)) return TRIAL_ENDED;
    memcpy(d->firing, d->fired, model->guard_count * sizeof *d->fired);
    const bool event = stepper_cut(&first, &h, d->whole, d->firing);
    if (!stepper_step(&first, &(double){h / 2}, d->half, &d->fault)) return TRIAL_ENDED;
    const Stepper second = stepper_at(d, d->t + h / 2, d->half);
    if (!stepper_step(&second, &(double){h / 2}, d->halves, &d->fault)) return TRIAL_ENDED;

    const double error = disagreement(d);
    const bool good = error <= d->tolerance;
    const double growth = clamp(0.9 * maths_pow(d->tolerance / error, 0.2), 0.1, 4);
    if (!good || !event) d->h = fmin(h * growth, LONGEST_STEP);
    if (!good) return TRIAL_REFUSED;
    d->t += h;
    memcpy(d->y, event ? d->whole : d->halves, bytes);
    memcpy(d->fired, d->firing, model->guard_count * sizeof *d->fired);
    if (!event) return TRIAL_TAKEN;
    const EventResult result = apply_events(model, d->scratch, d->t, d->fired, d->y, &d->fault);
    return result == EVENT_CONTINUE ? TRIAL_CUT : TRIAL_ENDED;
}

/* Through text, so that the step is the very double that a user would get by writing it out. */
static double round_down(double step) {
    char text[EXACT_SIZE];
    format_text(text, sizeof text, "%.14e", step);
    memset(text + 3, '0', 13);
    return parse_double(text, NULL);
}

static void give_up(Doubling *d, const IntegratorSpec *spec, Diag *diag) {
    const Stepper stepper = stepper_at(d, d->t, d->y);
    const bool explained = stepper_explain(&stepper, 100 * d->h, d->half, &d->fault);
    if (explained)
        diag_error(diag, d->fault.where, "\"dt: auto\" gave up at t = %g s: %s", d->t,
                   d->fault.cause);
    else
        diag_error(diag, origin_of(&spec->origin, "dt"),
                   "\"dt: auto\" gave up at t = %g s, where a tolerance of %g needs steps "
                   "shorter than %.2g s",
                   d->t, spec->tolerance, d->h);
    diag_hint(diag, "%sshorten \"window\", or give a step",
              explained ? "" : "raise \"tolerance\", ");
}

static double smallest_step(Doubling *d, const IntegratorSpec *spec,
                            const ProgressCallback *on_progress, Diag *diag) {
    double smallest = LONGEST_STEP;
    for (int trial = 1, events = 0; d->t < spec->window; trial++) {
        if (trial > TRIAL_LIMIT || d->h < 1e-12 * spec->window) {
            give_up(d, spec, diag);
            return NAN;
        }
        if (trial % TRIALS_PER_REPORT == 0 && !report_progress(on_progress, d->t / spec->window))
            return NAN;
        const double h = d->h;
        const TrialStep result = try_step(d);
        events = result == TRIAL_CUT ? events + 1 : result == TRIAL_TAKEN ? 0 : events;
        if (result == TRIAL_ENDED || events > ENDLESS_EVENTS) break;
        if (result == TRIAL_TAKEN) smallest = fmin(smallest, h);
    }
    return round_down(smallest);
}

double step_by_doubling(const Model *model, const IntegratorSpec *spec,
                        const ProgressCallback *on_progress, Diag *diag) {
    const size_t size = state_size(model);
    double *y = NEW(double, 6 * size + stepper_scratch(model));
    bool *fired = NEW(bool, 2 * model->guard_count);
    if (!y || !fired) return mem_free(y), mem_free(fired), diag_no_memory(diag), NAN;
    Doubling doubling = {.model = model,
                         .tolerance = spec->tolerance,
                         .h = LONGEST_STEP,
                         .y = y,
                         .held = y + size,
                         .slope = y + 2 * size,
                         .whole = y + 3 * size,
                         .half = y + 4 * size,
                         .halves = y + 5 * size,
                         .scratch = y + 6 * size,
                         .fired = fired,
                         .firing = fired + model->guard_count};
    memcpy(y, model->start, size * sizeof *y);
    const double step = smallest_step(&doubling, spec, on_progress, diag);
    mem_free(y);
    mem_free(fired);
    return step;
}

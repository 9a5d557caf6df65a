/* The rates of signals that a model does not supply, by differences along the motion.
 *
 * The motion is followed for two short steps each way from the instant, without its events, so the
 * rates are those of the equations at that state and do not jump with the interpolation. */
#include "ode/explicit.h"
#include "sim/engines/stepper.h"
#include "sim/internal.h"

#include <string.h>

/* Where the states of a stencil lie, in steps. Each of the first and the third leads to the next.
 */
static const double offsets[STENCIL] = {-1, -2, 1, 2};

/* The run's own step resolves its motion. A coarse one is cut down, but never so far that rounding
 * takes over. */
static double stencil_step(const Run *run) {
    const double dt = is_set(run->dt) ? run->dt : DEFAULT_DT;
    return fmin(dt, fmax(dt / 8, DEFAULT_DT));
}

static void follow(Sim *sim, const Run *run, double t, double h, double *states) {
    const Model *model = run->model;
    const size_t size = state_size(model), stride = sim->sizes.record;
    const double *centre = run_state(sim, run, t, sim->spares[0]);
    double *slope = sim->stencils + (size_t)2 * STENCIL * stride;
    for (size_t i = 0; i < STENCIL && !is_played_back(model); i++) {
        const double *from = i % 2 ? states + (i - 1) * stride : centre;
        const double step = offsets[i - i % 2] * h, start = i % 2 ? t + step : t;
        ModelDerivative context = {model, sim->scratches};
        memcpy(states + i * stride, from, size * sizeof *from);
        model_derivative(&context, start, from, slope);
        explicit_step(METHOD_RK4, model_derivative, &context, active_size(model, from), start, step,
                      from, slope, sim->scratches + model->scratch, states + i * stride);
    }
}

/* To fourth order in h. The values at the stencil are `stride` apart. */
static double difference(unsigned order, double h, double centre, const double *at, size_t stride) {
    const double back = at[0] - centre, far_back = at[stride] - centre;
    const double on = at[2 * stride] - centre, far_on = at[3 * stride] - centre;
    return order == 1 ? (8 * (on - back) - (far_on - far_back)) / (12 * h)
                      : (16 * (on + back) - (far_on + far_back)) / (12 * h * h);
}

static void sample(Sim *sim, const Run *run, double t, const double *y, double *out) {
    const Model *model = run->model;
    double *parts = out + run->layout->value_count;
    if (model->class->signals) model->class->signals(model, sim->scratches, t, y, out);
    const Energy energy =
        model->has_energy ? model->class->energy(model, sim->scratches, t, y) : (Energy){0};
    parts[0] = energy.kinetic, parts[1] = energy.potential, parts[2] = energy.work;
}

static void take_differences(Sim *sim, const Run *run, double t) {
    const size_t count = run->layout->value_count + ENERGY_PARTS;
    const double h = stencil_step(run);
    double *first = sim->rates[0].values, *second = sim->rates[1].values;
    follow(sim, run, t, h, sim->stencils);
    for (size_t i = 0; i < STENCIL; i++)
        sample(sim, run, t + offsets[i] * h, sim->stencils + i * sim->sizes.record,
               sim->samples + i * count);
    sample(sim, run, t, run_state(sim, run, t, sim->spares[0]), second);
    for (size_t i = 0; i < count; i++) {
        first[i] = difference(1, h, second[i], sim->samples + i, count);
        second[i] = difference(2, h, second[i], sim->samples + i, count);
    }
}

static bool holds_still(const Run *run, double t) {
    return run->failure.cause || t >= run->stop_time;
}

const double *run_rates(Sim *sim, size_t run, unsigned order, bool of_energy, double t) {
    const Run *own = &sim->runs[run];
    const Model *model = own->model;
    const bool exact = model->class->signal_rates && !of_energy;
    Reading *reading = &sim->rates[order - 1];
    if (reading->run == run && reading->tick == sim->tick && reading->t == t &&
        reading->exact == exact)
        return reading->values;
    *reading = (Reading){run, sim->tick, t, reading->values, .exact = exact};
    if (holds_still(own, t)) {
        memset(reading->values, 0, (own->layout->value_count + ENERGY_PARTS) * sizeof(double));
    } else if (exact) {
        model->class->signal_rates(model, sim->scratches, t, run_state(sim, own, t, sim->spares[0]),
                                   (int)order, reading->values);
    } else {
        take_differences(sim, own, t);
        for (size_t i = 0; i < COUNT_OF(sim->rates); i++)
            sim->rates[i] = (Reading){run, sim->tick, t, sim->rates[i].values, .exact = false};
    }
    return reading->values;
}

double separation_rate(Sim *sim, const Run *run, unsigned order, double t) {
    const Run *other = &sim->runs[run->spec.reference];
    const size_t stride = sim->sizes.record;
    const double h = stencil_step(run);
    double *own = sim->stencils, *others = own + STENCIL * stride, distances[STENCIL];
    follow(sim, run, t, holds_still(run, t) ? 0 : h, own);
    follow(sim, other, t, holds_still(other, t) ? 0 : h, others);
    for (size_t i = 0; i < STENCIL; i++)
        distances[i] = phase_distance(run->model, own + i * stride, others + i * stride);
    const double centre = phase_distance(run->model, run_state(sim, run, t, sim->spares[0]),
                                         run_state(sim, other, t, sim->spares[1]));
    return difference(order, h, centre, distances, 1);
}

/* The value of one signal of one run. */
#include "base/maths.h"
#include "sim/internal.h"

#include <string.h>

/* Two runs that started close have come far apart once their separation has grown this many times,
 * to this share of the size of the state. */
#define SATURATED_GROWTH 10.0
#define SATURATED_SHARE 0.1

bool run_has_signal(const Run *run, size_t signal) {
    if (signal == SIGNAL_T || run->layout->places[signal] != NO_PLACE) return true;
    if (signal >= COMMON_COUNT) return false;
    return signal < SIGNAL_SEPARATION ? run->model->has_energy : run->spec.reference != NO_INDEX;
}

uint32_t run_signal_place(const Run *run, size_t signal, unsigned *order) {
    const SignalLayout *layout = run->layout;
    uint32_t place = signal == SIGNAL_T ? NO_PLACE : layout->places[signal];
    for (; *order && place != NO_PLACE && layout->rates[place] != NO_PLACE; --*order)
        place = layout->rates[place];
    return place;
}

double phase_distance(const Model *model, const double *a, const double *b) {
    double sum = 0;
    for (size_t i = 0; i < model->phase; i++) {
        double gap = b ? a[i] - b[i] : a[i];
        if (model->is_angle && i < model->coordinates && model->is_angle[i]) gap = fold_angle(gap);
        sum += gap * gap;
    }
    return sqrt(sum);
}

/* Finds the model's values, at least as far as `place`. Returns how many that is. */
static size_t find_values(Sim *sim, const Run *run, size_t place, double t, double *values) {
    const Model *model = run->model;
    if (place < model->state_values) {
        memcpy(values, run_state(sim, run, t, sim->spares[0]),
               model->state_values * sizeof *values);
        return model->state_values;
    }
    const double *record = run_record(sim, run, t);
    if (record)
        model->class->record_signals(model, record, values);
    else
        model->class->signals(model, sim->scratches, run_time(run, t),
                              run_state(sim, run, t, sim->spares[0]), values);
    return SIZE_MAX;
}

static double own_value(Sim *sim, size_t run, size_t place, double t) {
    Reading *reading = &sim->readings[run % READING_COUNT];
    if (reading->run != run || reading->tick != sim->tick || reading->t != t ||
        place >= reading->known)
        *reading = (Reading){run, sim->tick, t, reading->values,
                             .known = find_values(sim, &sim->runs[run], place, t, reading->values)};
    return reading->values[place];
}

static Energy energy_at(Sim *sim, const Run *run, double t) {
    const double *record = run_record(sim, run, t);
    if (record)
        return (Energy){record[RECORD_KINETIC], record[RECORD_POTENTIAL], record[RECORD_WORK]};
    return run->model->class->energy(run->model, sim->scratches, run_time(run, t),
                                     run_state(sim, run, t, sim->spares[0]));
}

static double energy_signal(Sim *sim, const Run *run, size_t signal, double t) {
    if (signal == SIGNAL_KINETIC) return energy_at(sim, run, t).kinetic;
    if (signal == SIGNAL_POTENTIAL) return energy_at(sim, run, t).potential;
    const Balance balance = run->failure.cause ? balance_of(energy_at(sim, run, t))
                                               : run->engine->class->balance(run, t);
    return signal == SIGNAL_ENERGY ? balance.energy
           : signal == SIGNAL_WORK ? balance.work
                                   : drift_of(run, balance);
}

static double energy_rate(const Run *run, size_t signal, const double *rates) {
    const double *parts = rates + run->layout->value_count;
    switch (signal) {
    case SIGNAL_KINETIC: return parts[0];
    case SIGNAL_POTENTIAL: return parts[1];
    case SIGNAL_ENERGY: return parts[0] + parts[1];
    case SIGNAL_WORK: return parts[2];
    default: return (parts[0] + parts[1] - parts[2]) / run->drift_scale;
    }
}

static double separation(Sim *sim, const Run *run, unsigned order, double t) {
    const Run *other = &sim->runs[run->spec.reference];
    if (other->failure.cause) return NAN;
    if (order) return separation_rate(sim, run, order, t);
    return phase_distance(run->model, run_state(sim, run, t, sim->spares[0]),
                          run_state(sim, other, t, sim->spares[1]));
}

static void note_saturation(Sim *sim, Run *run, double distance, double t) {
    if (!(run->start_separation > 0 && distance >= SATURATED_GROWTH * run->start_separation) ||
        t >= run->saturation_time)
        return;
    const Model *model = run->model;
    const double size = fmax(phase_distance(model, model->start, NULL),
                             phase_distance(model, run_state(sim, run, t, sim->spares[0]), NULL));
    if (distance >= SATURATED_SHARE * size) run->saturation_time = t;
}

/* ln(d / its start) / t, for the separation d. */
static double lyapunov(Sim *sim, Run *run, unsigned order, double t) {
    const double distance = separation(sim, run, 0, t);
    double value = maths_log(distance / run->start_separation) / t;
    note_saturation(sim, run, distance, t);
    if (order) {
        const double growth = separation(sim, run, 1, t) / distance;
        value = (growth - value) / t;
        if (order == 2)
            value = (separation(sim, run, 2, t) / distance - growth * growth - 2 * value) / t;
    }
    return isfinite(value) ? value : NAN;
}

double run_signal(Sim *sim, size_t run, size_t signal, unsigned order, double t) {
    if (signal == SIGNAL_T) return order ? order == 1 : t;
    Run *own = &sim->runs[run];
    const uint32_t place = run_signal_place(own, signal, &order);
    if (place != NO_PLACE)
        return order ? run_rates(sim, run, order, false, t)[place] : own_value(sim, run, place, t);
    if (!run_has_signal(own, signal)) return NAN;
    if (signal == SIGNAL_SEPARATION) return separation(sim, own, order, t);
    if (signal == SIGNAL_LYAPUNOV) return lyapunov(sim, own, order, t);
    return order ? energy_rate(own, signal, run_rates(sim, run, order, true, t))
                 : energy_signal(sim, own, signal, t);
}

void sim_warn_of_saturation(Sim *sim, Diag *diag) {
    double first = INFINITY;
    for (size_t i = 0; i < sim->run_count; i++) first = fmin(first, sim->runs[i].saturation_time);
    if (isinf(first) || sim->whole->warned_of_saturation) return;
    sim->whole->warned_of_saturation = true;
    diag_warning(diag, NOWHERE,
                 "by t = %.3g s the separation has grown as large as the motion itself, so from "
                 "then on \"lyapunov\" is too small",
                 first);
    diag_hint(diag, "read it before then, or use \"measures: {lambda: lyapunov}\", which holds for "
                    "any duration");
}

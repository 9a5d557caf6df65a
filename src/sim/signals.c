/* The signals of a sim's runs: which there are, and their values at the clock. */
#include "base/maths.h"
#include "sim/internal.h"
#include "sim/probe.h"

#include <string.h>

static const SignalInfo common_signals[COMMON_COUNT] = {
    {SIGNAL("t", "Time", "t", DIM_TIME)},
    {SIGNAL("kinetic", "Kinetic energy", "K", DIM_ENERGY)},
    {SIGNAL("potential", "Potential energy", "U", DIM_ENERGY)},
    {SIGNAL("energy", "Energy", "E", DIM_ENERGY)},
    {SIGNAL("work", "Work", "W", DIM_ENERGY)},
    {SIGNAL("drift", "Energy drift", "\\Delta E/S", DIM_NONE)},
    {SIGNAL("separation", "Separation", "d", DIM_NONE)},
    {SIGNAL("lyapunov", "Lyapunov exponent", "\\lambda", DIM_RATE)},
};

/* A lone `x` and the family x1, x2 are different signals. */
static bool same_family(const SignalInfo *a, const SignalInfo *b) {
    return !a->count == !b->count && !strcmp(a->name, b->name);
}

static bool same_signals(const Model *a, const Model *b) {
    if (a->signal_count != b->signal_count) return false;
    for (size_t i = 0; i < a->signal_count; i++)
        if (a->signals[i].count != b->signals[i].count ||
            !same_family(&a->signals[i], &b->signals[i]))
            return false;
    return true;
}

/* `family_count` if it is not there. */
static size_t find_family(const Sim *sim, const SignalInfo *info) {
    size_t family = 0;
    while (family < sim->family_count && !same_family(&sim->families[family], info)) family++;
    return family;
}

static bool follows_its_like(const Sim *sim, size_t run) {
    return run && same_signals(sim->runs[run].model, sim->runs[run - 1].model);
}

static bool list_families(Sim *sim) {
    size_t most = COMMON_COUNT;
    for (size_t run = 0; run < sim->run_count; run++)
        if (!follows_its_like(sim, run)) most += sim->runs[run].model->signal_count;
    if (!(sim->families = ARENA_NEW(&sim->arena, SignalInfo, most))) return false;
    memcpy(sim->families, common_signals, sizeof common_signals);
    sim->family_count = COMMON_COUNT;
    for (size_t run = 0; run < sim->run_count; run++) {
        const Model *model = sim->runs[run].model;
        for (size_t i = 0; i < model->signal_count; i++) {
            const size_t family = find_family(sim, &model->signals[i]);
            if (family == sim->family_count) sim->families[sim->family_count++] = model->signals[i];
            sim->families[family].count =
                max_size(sim->families[family].count, model->signals[i].count);
        }
    }
    return true;
}

static bool place_signals(Sim *sim, size_t index) {
    Run *run = &sim->runs[index];
    if (follows_its_like(sim, index)) {
        run->layout = run[-1].layout;
        return true;
    }
    SignalLayout *layout = ARENA_NEW(&sim->arena, SignalLayout, sim->family_count);
    if (!layout) return false;
    for (size_t i = 0, place = 0; i < run->model->signal_count; i++) {
        const size_t family = find_family(sim, &run->model->signals[i]);
        layout[family] = (SignalLayout){place, max_size(run->model->signals[i].count, 1)};
        place += layout[family].count;
    }
    run->layout = layout;
    return true;
}

static bool any_run_has(const Sim *sim, Signal signal) {
    for (size_t run = 0; run < sim->run_count; run++)
        if (run_has_signal(&sim->runs[run], signal)) return true;
    return false;
}

static bool add_columns(Sim *sim, size_t first_family, size_t end) {
    for (size_t family = first_family; family < end; family++) {
        const SignalInfo *info = &sim->families[family];
        if (family < COMMON_COUNT && !any_run_has(sim, (Signal){family, 0})) continue;
        for (size_t i = 0; i < max_size(info->count, 1); i++) {
            const char *name =
                info->count ? arena_printf(&sim->arena, "%s%zu", info->name, i + 1) : info->name;
            if (!name) return false;
            sim->columns[sim->column_count++] = (SignalColumn){name, {family, i}};
        }
    }
    return true;
}

bool sim_list_signals(Sim *sim) {
    if (!list_families(sim)) return false;
    for (size_t run = 0; run < sim->run_count; run++) {
        if (!place_signals(sim, run)) return false;
    }
    size_t count = 0;
    for (size_t i = 0; i < sim->family_count; i++) count += max_size(sim->families[i].count, 1);
    sim->columns = ARENA_NEW(&sim->arena, SignalColumn, count);
    return sim->columns && add_columns(sim, 0, SIGNAL_SEPARATION) &&
           add_columns(sim, COMMON_COUNT, sim->family_count) &&
           add_columns(sim, SIGNAL_SEPARATION, COMMON_COUNT);
}

bool run_has_signal(const Run *run, Signal signal) {
    if (signal.index < run->layout[signal.family].count || signal.family == SIGNAL_T) return true;
    if (signal.family >= COMMON_COUNT) return false;
    return signal.family < SIGNAL_SEPARATION ? run->model->has_energy
                                             : run->spec.reference != NO_INDEX;
}

double phase_distance(const Model *model, const double *a, const double *b) {
    double sum = 0;
    for (size_t i = 0; i < model->phase; i++) {
        const double gap = model->is_angle && i < model->coordinates && model->is_angle[i]
                               ? fold_angle(a[i] - b[i])
                               : a[i] - b[i];
        sum += gap * gap;
    }
    return sqrt(sum);
}

static double separation(Sim *sim, const Run *run) {
    const Run *other = &sim->runs[run->spec.reference];
    if (other->failure.cause) return NAN;
    return phase_distance(run->model, run_state(sim, run, sim->time, sim->spares[0]),
                          run_state(sim, other, sim->time, sim->spares[1]));
}

static Energy energy_at_clock(Sim *sim, const Run *run) {
    const double *record = run_record(sim, run, sim->time);
    if (record)
        return (Energy){record[RECORD_KINETIC], record[RECORD_POTENTIAL], record[RECORD_WORK]};
    return run->model->class->energy(run->model, sim->scratches, fmin(sim->time, run->stop_time),
                                     run_state(sim, run, sim->time, sim->spares[0]));
}

static Balance balance_at_clock(const Sim *sim, const Run *run) {
    return run->engine->class->balance(run, sim->time);
}

static const double *own_signals(Sim *sim, size_t index) {
    Reading *reading = &sim->readings[index % READING_COUNT];
    if (reading->run == index && reading->tick == sim->tick) return reading->values;
    const Run *run = &sim->runs[index];
    const double *record = run_record(sim, run, sim->time);
    if (record)
        run->model->class->record_signals(run->model, record, reading->values);
    else
        run->model->class->signals(run->model, sim->scratches, fmin(sim->time, run->stop_time),
                                   run_state(sim, run, sim->time, sim->spares[0]), reading->values);
    reading->run = index;
    reading->tick = sim->tick;
    return reading->values;
}

static double drift(const Sim *sim, const Run *run) {
    const Balance balance = balance_at_clock(sim, run);
    return (balance.energy - run->start_energy - balance.work) / run->drift_scale;
}

static double lyapunov(Sim *sim, const Run *run) {
    const double rate = maths_log(separation(sim, run) / run->start_separation) / sim->time;
    return isfinite(rate) ? rate : NAN;
}

double run_signal(Sim *sim, size_t run, Signal signal) {
    const Run *own = &sim->runs[run];
    if (signal.family == SIGNAL_T) return sim->time;
    if (own->failure.cause || !run_has_signal(own, signal)) return NAN;
    const SignalLayout *layout = &own->layout[signal.family];
    if (layout->count) return own_signals(sim, run)[layout->place + signal.index];
    switch (signal.family) {
    case SIGNAL_KINETIC: return energy_at_clock(sim, own).kinetic;
    case SIGNAL_POTENTIAL: return energy_at_clock(sim, own).potential;
    case SIGNAL_ENERGY: return balance_at_clock(sim, own).energy;
    case SIGNAL_WORK: return balance_at_clock(sim, own).work;
    case SIGNAL_DRIFT: return drift(sim, own);
    case SIGNAL_SEPARATION: return separation(sim, own);
    default: return lyapunov(sim, own);
    }
}

size_t sim_column_count(const Sim *sim) { return sim->column_count; }
const char *sim_column_name(const Sim *sim, size_t column) { return sim->columns[column].name; }

void sim_read_row(Sim *sim, size_t run, double *row) {
    for (size_t i = 0; i < sim->column_count; i++)
        row[i] = run_signal(sim, run, sim->columns[i].signal);
}

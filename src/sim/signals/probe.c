/* Reading a probe. */
#include "sim/signals/inputs.h"

#include <string.h>

bool probe_applies_to(const Probe *probe, const Run *run) {
    for (size_t i = 0; i < probe->count; i++) {
        const ProbeInput *input = &probe->inputs[i];
        if (input->kind == INPUT_SIGNAL && input->run == NO_INDEX &&
            !run_has_signal(run, input->index))
            return false;
    }
    return true;
}

bool probe_applies(const Probe *probe, size_t run) {
    return probe_applies_to(probe, &probe->sim->runs[run]);
}

bool probe_reads_signal(const Probe *probe, size_t signal) {
    for (size_t i = 0; i < probe->count; i++)
        if (probe->inputs[i].kind == INPUT_SIGNAL && probe->inputs[i].index == signal) return true;
    return false;
}

size_t probe_named_run(const Probe *probe) {
    for (size_t i = 0; i < probe->count; i++)
        if (probe->inputs[i].run == NO_INDEX) return NO_INDEX;
    return probe->count ? probe->inputs[0].run : NO_INDEX;
}

double constant_input(const Run *run, const ProbeInput *input) {
    if (input->kind == INPUT_STEP) return run->dt;
    if (input->kind == INPUT_MEASURE) return run->measures ? run->measures[input->index] : NAN;
    /* Runs nearly always list their parameters in one order. */
    const Symbols *symbols = run->spec.symbols;
    if (symbols && input->index < symbols->count &&
        !strcmp(symbols->items[input->index].name.text, input->name))
        return symbols->items[input->index].value;
    return symbols_value(symbols, input->name);
}

typedef struct ProbeQuery {
    size_t run;
    double t, u;
    bool held;
} ProbeQuery;

static double read_input(Sim *sim, const ProbeInput *input, const ProbeQuery *query) {
    if (input->kind == INPUT_U) return query->u;
    if (input->kind != INPUT_SIGNAL)
        return constant_input(
            input->run == NO_INDEX ? &sim->runs[query->run] : &sim->whole->runs[input->run], input);
    const size_t run = input->run == NO_INDEX ? query->run : sim_place_of(sim, input->run);
    if (sim->runs[run].failure.cause && !query->held && input->index != SIGNAL_T) return NAN;
    return run_signal(sim, run, input->index, input->order, query->t);
}

static const double *read_inputs(Sim *sim, const Probe *probe, const ProbeQuery *query) {
    for (size_t i = 0; i < probe->count; i++)
        sim->inputs[i] = read_input(sim, &probe->inputs[i], query);
    return sim->inputs;
}

static double read_probe(Sim *sim, const Probe *probe, ProbeQuery query) {
    if (probe->bare) return read_input(sim, probe->inputs, &query);
    return formula_value(probe->formula, read_inputs(sim, probe, &query));
}

double probe_read_gap(Sim *sim, const Probe *probe, size_t run, double t) {
    return formula_gap(probe->formula, read_inputs(sim, probe, &(ProbeQuery){run, t, NAN, false}));
}

double probe_read(Sim *sim, const Probe *probe, size_t run, double t) {
    return read_probe(sim, probe, (ProbeQuery){run, t, NAN, false});
}

double probe_read_held(Sim *sim, const Probe *probe, size_t run, double t) {
    return read_probe(sim, probe, (ProbeQuery){run, t, NAN, true});
}

double probe_value(Sim *sim, const Probe *probe, size_t run) {
    return probe_read(sim, probe, run, sim->time);
}

double probe_value_at(Sim *sim, const Probe *probe, size_t run, double u) {
    return read_probe(sim, probe, (ProbeQuery){run, sim->time, u, false});
}

const FormulaInfo *probe_info(const Probe *probe) { return formula_info(probe->formula); }

const SignalInfo *probe_signal(const Probe *probe, size_t *number) {
    const TableSignal *signal =
        probe->bare ? &probe->sim->table.signals[probe->inputs->index] : NULL;
    if (number) *number = signal ? signal->number : 0;
    return signal ? signal->info : NULL;
}

const SignalInfo *probe_sole_signal(const Probe *probe) {
    const size_t slot = probe_info(probe)->sole_slot;
    if (slot == NO_INDEX || probe->inputs[slot].order) return NULL;
    return probe->sim->table.signals[probe->inputs[slot].index].info;
}

const MeasureSpec *probe_measure(const Probe *probe) {
    if (!probe_info(probe)->lone_name || probe->count != 1 || probe->inputs->kind != INPUT_MEASURE)
        return NULL;
    return probe->expanded ? NULL : probe->sim->measures[probe->inputs->index].spec;
}

/* Which of a state's first two numbers the probe is, given the signals of that state; or NO_INDEX.
 */
static size_t state_variable(const Run *run, const Probe *probe, const double *y,
                             const double *values) {
    if (!probe_info(probe)->lone_name || probe->expanded || probe->count != 1 ||
        probe->inputs->kind != INPUT_SIGNAL)
        return NO_INDEX;
    unsigned order = probe->inputs->order;
    const uint32_t place = run_signal_place(run, probe->inputs->index, &order);
    if (place == NO_PLACE || order) return NO_INDEX;
    return values[place] == y[0] ? 0 : values[place] == y[1] ? 1 : NO_INDEX;
}

bool sim_flow(Sim *sim, size_t run, const Probe *x, const Probe *y, Vec2 at, Vec2 *rate) {
    const Run *own = &sim->runs[run];
    const Model *model = own->model;
    if (model->phase != 2 || !model->class->signals) return false;
    double *state = sim->stencils, *slope = sim->spares[1];
    memcpy(state, sim_state(sim, run), state_size(model) * sizeof *state);
    /* No other signal will have either of these values by chance. */
    state[0] = 0.3718281828459045, state[1] = 0.6141592653589793;
    model->class->signals(model, sim->scratches, sim->time, state, sim->samples);
    const size_t across = state_variable(own, x, state, sim->samples);
    const size_t up = state_variable(own, y, state, sim->samples);
    if (across == NO_INDEX || up == NO_INDEX || across == up) return false;
    state[across] = at.x, state[up] = at.y;
    model->class->derivative(model, sim->scratches, sim->time, state, slope);
    *rate = (Vec2){slope[across], slope[up]};
    return true;
}

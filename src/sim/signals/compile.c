/* Gives the names in a formula their meaning among a sim's runs. */
#include "base/format.h"
#include "sim/signals/inputs.h"

#include <string.h>

enum { SIGNALS_LISTED = 40, NAME_SIZE = NAME_LIMIT + 8, SYMBOL_SIZE = 256 };

typedef struct ProbeBuilder {
    Sim *sim;
    ProbeScope scope;
    ProbeInput *inputs;
    size_t count, capacity;
    bool expanded;            /* it names a signal of the scene */
    char symbol[SYMBOL_SIZE]; /* the TeX of the last signal */
} ProbeBuilder;

/* The built-in systems' signals may be written in capitals. */
static size_t find_signal(const Sim *sim, const char *name) {
    size_t signal = signal_table_find(&sim->table, name);
    if (signal == NO_INDEX && sim->runs->model->built_in && strlen(name) < NAME_SIZE) {
        char lower[NAME_SIZE] = "";
        for (size_t i = 0; name[i]; i++)
            lower[i] = (char)(name[i] >= 'A' && name[i] <= 'Z' ? name[i] - 'A' + 'a' : name[i]);
        signal = signal_table_find(&sim->table, lower);
    }
    return signal >= COMMON_COUNT || any_run_has(sim, signal) ? signal : NO_INDEX;
}

static void hint_all_signals(const Sim *sim, Diag *diag) {
    const SignalTable *table = &sim->table;
    Buffer list = {0};
    size_t listed = 0;
    for (size_t i = 0; i < table->count && listed <= SIGNALS_LISTED; i++) {
        const TableSignal *signal = &table->signals[i];
        const bool inner =
            signal->number > 1 && i + 1 < table->count && signal[1].info == signal->info;
        if (inner || signal->info->minor || (i < COMMON_COUNT && !any_run_has(sim, i))) continue;
        if (listed++ == SIGNALS_LISTED)
            buffer_add(&list, " and more");
        else
            buffer_printf(&list, "%s%s",
                          !i                   ? ""
                          : signal->number > 2 ? " to "
                                               : ", ",
                          signal->name);
    }
    if (list.failed)
        diag_no_memory(diag);
    else
        diag_hint(diag, "the signals here are %s", buffer_text(&list));
    buffer_free(&list);
}

/* Whether the name is a family's, with no number or one out of range. */
static bool names_a_family(const Sim *sim, const char *name) {
    char first[NAME_SIZE];
    format_text(first, sizeof first, "%.*s1", (int)strcspn(name, "0123456789"), name);
    const size_t signal = signal_table_find(&sim->table, first);
    return signal != NO_INDEX && sim->table.signals[signal].number;
}

/* vx2 and ax2 are what people call the rates of x2. */
static bool hint_at_rate(const Sim *sim, const char *name, Diag *diag) {
    const size_t signal = *name == 'v' || *name == 'a' ? find_signal(sim, name + 1) : NO_INDEX;
    if (signal == NO_INDEX) return false;
    const Dimension dimension = sim->table.signals[signal].info->dimension;
    if (dimension != DIM_LENGTH && dimension != DIM_ANY) return false;
    diag_hint(diag, "the %s is %s%s", *name == 'v' ? "velocity" : "acceleration", name + 1,
              *name == 'v' ? "'" : "''");
    return true;
}

static void report_unknown(void *context, const NameUse *use, Suggestion *nearest, Diag *diag) {
    const Sim *sim = ((const ProbeBuilder *)context)->sim;
    const size_t common = signal_table_find(&sim->table, use->name);
    if (compares_runs(common)) {
        diag_error(diag, use->where, "\"%s\" needs two runs with the same state variables",
                   use->name);
        diag_hint(diag, "add a \"compare\" with a second run of the same kind of system%s",
                  common == SIGNAL_LYAPUNOV ? ", or use \"measures: {lambda: lyapunov}\"" : "");
        return;
    }
    if (common != NO_INDEX) {
        diag_error(diag, use->where, "this system has no energy, and so no \"%s\"", use->name);
        diag_hint(diag, "define it as a formula under \"signals\"");
        return;
    }
    diag_error(diag, use->where, "unknown signal \"%s\"", use->name);
    for (size_t i = 0; i < sim->table.count; i++)
        if (i >= COMMON_COUNT || any_run_has(sim, i))
            suggestion_offer_name(nearest, sim->table.signals[i].name);
    if (hint_at_rate(sim, use->name, diag)) return;
    if (!strcmp(use->name, "dt"))
        diag_hint(diag, "the time step is integrator.dt");
    else if (nearest->best && !names_a_family(sim, use->name))
        diag_hint(diag, "did you mean \"%s\"?", nearest->best);
    else
        hint_all_signals(sim, diag);
}

static bool check_signal(const Sim *sim, const NameUse *use, const ProbeInput *input, Diag *diag) {
    if (use->subscript && !run_has_signal(&sim->runs[input->run], input->index)) {
        diag_error(diag, use->where, "run %zu has no signal \"%s\"", use->subscript, use->name);
        if (compares_runs(input->index))
            return diag_hint(diag, "it belongs to a run that is measured from an earlier one of "
                                   "the same kind; name such a run, or leave the number out");
        return diag_hint(diag, "name a run that has it, or leave the number out");
    }
    for (size_t i = 0; input->order > RATE_ORDER_LIMIT && i < sim->run_count; i++) {
        unsigned order = input->order;
        run_signal_place(&sim->runs[i], input->index, &order);
        if (order <= RATE_ORDER_LIMIT || !run_has_signal(&sim->runs[i], input->index)) continue;
        diag_error(diag, use->where,
                   "this needs the rate of order %u of \"%s\", which is not known", input->order,
                   use->name);
        return diag_hint(diag, "take fewer rates: every signal has a first and a second");
    }
    return true;
}

static NameAnswer bind(ProbeBuilder *builder, ProbeInput input, NameBinding *out, Diag *diag) {
    out->steady = input.kind != INPUT_SIGNAL;
    for (out->slot = 0; out->slot < builder->count; out->slot++) {
        const ProbeInput *known = &builder->inputs[out->slot];
        if (known->kind == input.kind && known->index == input.index && known->run == input.run &&
            known->order == input.order && (!input.name || !strcmp(known->name, input.name)))
            return NAME_BOUND;
    }
    const char *name = input.name;
    if (name) input.name = arena_string(&builder->sim->arena, name, strlen(name));
    if ((name && !input.name) || !RESERVE(builder->inputs, builder->capacity, builder->count + 1))
        return diag_no_memory(diag), NAME_REFUSED;
    builder->inputs[builder->count++] = input;
    return NAME_BOUND;
}

/* A table may have a column x_dot and none for x. */
static size_t find_rate_column(const Sim *sim, const NameUse *use, unsigned *order) {
    for (unsigned dots = 1; dots <= 2 && dots <= use->order; dots++) {
        char name[NAME_SIZE];
        format_text(name, sizeof name, "%s%s", use->name, dots == 1 ? "_dot" : "_ddot");
        const size_t signal = signal_table_find(&sim->table, name);
        if (signal != NO_INDEX) return *order -= dots, signal;
    }
    return NO_INDEX;
}

static NameAnswer resolve_signal(ProbeBuilder *builder, const NameUse *use, ProbeInput input,
                                 NameBinding *out, Diag *diag) {
    const Sim *sim = builder->sim;
    input.order = use->order;
    if ((input.index = find_signal(sim, use->name)) != NO_INDEX) {
        const TableSignal *signal = &sim->table.signals[input.index];
        const SignalInfo *info = signal->info;
        out->units = info->dimension == DIM_ANY ? info->units : units_of(info->dimension);
        out->tex = info->symbol;
        if (signal->number) {
            format_text(builder->symbol, SYMBOL_SIZE, "%s_{%zu}", info->symbol, signal->number);
            out->tex = builder->symbol;
        }
    } else if ((input.index = find_rate_column(sim, use, &input.order)) == NO_INDEX) {
        return NAME_DEFAULT;
    }
    return check_signal(sim, use, &input, diag) ? bind(builder, input, out, diag) : NAME_REFUSED;
}

static NameAnswer resolve_measure(ProbeBuilder *builder, const NameUse *use, ProbeInput input,
                                  NameBinding *out, Diag *diag) {
    const Sim *sim = builder->sim;
    if (builder->scope == SCOPE_MEASURE) {
        diag_error(diag, use->where, "one measure cannot depend on another, \"%s\"", use->name);
        diag_hint(diag, "combine them where they are shown, or in a formula under \"signals\"");
        return NAME_REFUSED;
    }
    input.kind = INPUT_MEASURE;
    for (; input.index < sim->measure_count; input.index++) {
        if (strcmp(sim->measures[input.index].name, use->name) != 0) continue;
        out->units = sim->measures[input.index].units;
        return bind(builder, input, out, diag);
    }
    return NAME_DEFAULT;
}

static NameAnswer resolve(void *context, const NameUse *use, NameBinding *out, Diag *diag) {
    ProbeBuilder *builder = context;
    const Sim *sim = builder->sim;
    if (use->subscript > sim->run_count) {
        diag_error(diag, use->where, "there is no run %zu", use->subscript);
        diag_hint(diag, "runs count from 1, and this scene has %zu", sim->run_count);
        return NAME_REFUSED;
    }
    ProbeInput input = {.run = use->subscript ? use->subscript - 1 : NO_INDEX};
    if (!strcmp(use->name, "integrator.dt")) {
        out->units = units_of(DIM_TIME), out->tex = "h";
        input.kind = INPUT_STEP;
        return bind(builder, input, out, diag);
    }
    if (builder->scope == SCOPE_CURVE && !strcmp(use->name, "u")) {
        input.kind = INPUT_U;
        return bind(builder, input, out, diag);
    }
    if (!use->symbol) return resolve_signal(builder, use, input, out, diag);
    if (use->symbol->kind == SYMBOL_MEASURE) return resolve_measure(builder, use, input, out, diag);
    if (use->symbol->kind == SYMBOL_SIGNAL || use->symbol->kind == SYMBOL_POINT) {
        builder->expanded = true;
        return NAME_DEFAULT;
    }
    const Symbols *symbols = sim->runs->spec.symbols;
    const Symbol *parameter = symbols_find(symbols, use->name);
    input.kind = INPUT_CONSTANT;
    input.index = parameter ? (size_t)(parameter - symbols->items) : NO_INDEX;
    input.name = use->name;
    return bind(builder, input, out, diag);
}

static const Probe *keep(const ProbeBuilder *builder, const Formula *formula, Diag *diag) {
    Sim *sim = builder->sim;
    Probe *probe = ARENA_NEW(&sim->arena, Probe, 1);
    ProbeInput *inputs = ARENA_NEW(&sim->arena, ProbeInput, builder->count);
    if (!probe || !inputs || !RESERVE(sim->inputs, sim->input_capacity, builder->count + 1))
        return diag_no_memory(diag), NULL;
    for (size_t i = 0; i < builder->count; i++) inputs[i] = builder->inputs[i];
    const bool bare = formula_info(formula)->lone_name && !builder->expanded &&
                      builder->count == 1 && inputs->kind == INPUT_SIGNAL && !inputs->order;
    *probe = (Probe){sim, formula, inputs, builder->count, bare, builder->expanded};
    sim->reads_lyapunov |= probe_reads_signal(probe, SIGNAL_LYAPUNOV);
    return probe;
}

const Probe *probe_compile_in(Sim *sim, Text formula, ProbeScope scope, Diag *diag) {
    ProbeBuilder builder = {.sim = sim, .scope = scope};
    const NameResolver names = {.symbols = sim->runs->spec.symbols,
                                .resolve = resolve,
                                .report_unknown = report_unknown,
                                .context = &builder};
    const Formula *compiled = formula_parse(&sim->arena, formula, &names, diag);
    const Probe *probe = compiled ? keep(&builder, compiled, diag) : NULL;
    mem_free(builder.inputs);
    return probe;
}

const Probe *probe_compile(Sim *sim, Text formula, Diag *diag) {
    return probe_compile_in(sim, formula, SCOPE_ANY, diag);
}

const Probe *probe_compile_curve(Sim *sim, Text formula, Diag *diag) {
    return probe_compile_in(sim, formula, SCOPE_CURVE, diag);
}

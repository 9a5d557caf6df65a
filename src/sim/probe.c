#include "sim/probe.h"

#include "base/spelling.h"
#include "expr/formula.h"
#include "sim/internal.h"

#include <string.h>

typedef struct Variable {
    Signal signal;
    size_t run; /* NO_INDEX: whichever run is being read */
} Variable;

struct Probe {
    const Sim *sim;
    const Formula *formula;
    const Variable *variables;
    double *values;
    size_t count;
    bool bare; /* the formula is its one variable */
};

typedef struct Names {
    const Sim *sim;
    Variable *variables;
    size_t count, capacity;
} Names;

static void hint_all_signals(const Sim *sim, Diag *diag) {
    Buffer list = {0};
    for (size_t i = 0; i < sim->column_count; i++) {
        const SignalColumn *column = &sim->columns[i];
        const size_t index = column->signal.index;
        if (index && index + 1 < sim->families[column->signal.family].count) continue;
        buffer_printf(&list, "%s%s", !i ? "" : index > 1 ? " to " : ", ", column->name);
    }
    if (list.failed)
        diag_no_memory(diag);
    else
        diag_hint(diag, "the signals here are %s", buffer_text(&list));
    buffer_free(&list);
}

/* Whether the name is a family's, with no number or one out of range. */
static bool names_a_family(const Sim *sim, const char *name) {
    const size_t stem = strcspn(name, "0123456789");
    for (size_t i = 0; i < sim->family_count; i++)
        if (strlen(sim->families[i].name) == stem && !strncmp(sim->families[i].name, name, stem))
            return true;
    return false;
}

static void report_unknown(const Sim *sim, const char *name, Location where, Diag *diag) {
    if (!strcmp(name, sim->families[SIGNAL_SEPARATION].name) ||
        !strcmp(name, sim->families[SIGNAL_LYAPUNOV].name)) {
        diag_error(diag, where, "\"%s\" needs two runs with the same state variables", name);
        diag_hint(diag, "add a \"compare\" with a second run of the same kind of system");
        return;
    }
    diag_error(diag, where, "unknown signal \"%s\"", name);
    Suggestion suggestion = {.word = name};
    for (size_t i = 0; i < sim->column_count; i++)
        suggestion_offer(&suggestion, sim->columns[i].name);
    if (suggestion.best && !names_a_family(sim, name))
        diag_hint(diag, "did you mean \"%s\"?", suggestion.best);
    else
        hint_all_signals(sim, diag);
}

static bool check_subscript(const Sim *sim, const SignalColumn *column, size_t subscript,
                            Location where, Diag *diag) {
    if (subscript > sim->run_count) {
        diag_error(diag, where, "there is no run %zu", subscript);
        return diag_hint(diag, "runs count from 1, and this scene has %zu", sim->run_count);
    }
    if (!subscript || run_has_signal(&sim->runs[subscript - 1], column->signal)) return true;
    diag_error(diag, where, "run %zu has no signal \"%s\"", subscript, column->name);
    if (column->signal.family < COMMON_COUNT)
        return diag_hint(diag, "it belongs to a run that is measured from an earlier one of the "
                               "same kind; name such a run, or leave the number out");
    return diag_hint(diag, "name a run that has it, or leave the number out");
}

static size_t find_signal(void *context, const char *name, size_t subscript, Location where,
                          Diag *diag) {
    Names *names = context;
    const Sim *sim = names->sim;
    const SignalColumn *column = sim->columns, *end = column + sim->column_count;
    while (column < end && strcmp(column->name, name) != 0) column++;
    if (column == end) return report_unknown(sim, name, where, diag), NO_INDEX;
    if (!check_subscript(sim, column, subscript, where, diag)) return NO_INDEX;

    const Variable variable = {column->signal, subscript ? subscript - 1 : NO_INDEX};
    for (size_t i = 0; i < names->count; i++)
        if (!memcmp(&names->variables[i], &variable, sizeof variable)) return i;
    if (!RESERVE(names->variables, names->capacity, names->count + 1))
        return diag_no_memory(diag), NO_INDEX;
    names->variables[names->count] = variable;
    return names->count++;
}

static const Probe *keep(Sim *sim, const Formula *formula, const Names *names, Diag *diag) {
    Probe *probe = ARENA_NEW(&sim->arena, Probe, 1);
    Variable *variables = ARENA_NEW(&sim->arena, Variable, names->count);
    double *values = ARENA_NEW(&sim->arena, double, names->count);
    if (!probe || !variables || !values) return diag_no_memory(diag), NULL;
    for (size_t i = 0; i < names->count; i++) variables[i] = names->variables[i];
    *probe = (Probe){sim,    formula,      variables,
                     values, names->count, formula_bare_variable(formula) != NO_INDEX};
    return probe;
}

const Probe *probe_compile(Sim *sim, Text formula, Diag *diag) {
    Names names = {.sim = sim};
    const Formula *compiled =
        formula_compile(&sim->arena, formula, &(FormulaNames){find_signal, &names}, diag);
    const Probe *probe = compiled ? keep(sim, compiled, &names, diag) : NULL;
    mem_free(names.variables);
    return probe;
}

bool probe_applies(const Probe *probe, size_t run) {
    for (size_t i = 0; i < probe->count; i++)
        if (probe->variables[i].run == NO_INDEX &&
            !run_has_signal(&probe->sim->runs[run], probe->variables[i].signal))
            return false;
    return true;
}

size_t probe_named_run(const Probe *probe) {
    for (size_t i = 0; i < probe->count; i++)
        if (probe->variables[i].run == NO_INDEX) return NO_INDEX;
    return probe->count ? probe->variables[0].run : NO_INDEX;
}

static double read_variable(Sim *sim, const Variable *variable, size_t run) {
    return run_signal(sim, variable->run == NO_INDEX ? run : variable->run, variable->signal);
}

double probe_value(Sim *sim, const Probe *probe, size_t run) {
    if (probe->bare) return read_variable(sim, probe->variables, run);
    for (size_t i = 0; i < probe->count; i++)
        probe->values[i] = read_variable(sim, &probe->variables[i], run);
    return formula_value(probe->formula, probe->values);
}

const SignalInfo *probe_signal(const Probe *probe, size_t *number) {
    const SignalInfo *info =
        probe->bare ? &probe->sim->families[probe->variables[0].signal.family] : NULL;
    if (number) *number = info && info->count ? probe->variables[0].signal.index + 1 : 0;
    return info;
}

/* The steps from a system's keys to its program, and the layout of its state and signals. */
#include "systems/formula/derivation.h"

#include <string.h>

static void place(Derivation *d, Expr symbol, unsigned bank, size_t slot) {
    GraphVariable *variable = &d->graph->variables[d->graph->nodes[symbol].variable];
    variable->bank = bank;
    variable->slot = slot;
}

static size_t place_variables(Derivation *d, unsigned order, bool rates, size_t slot) {
    for (StateVariable *v = d->variables; v < d->variables + d->count; v++) {
        if (v->order != order) continue;
        *(rates ? &v->rate_slot : &v->slot) = slot;
        place(d, v->symbols[rates], BANK_STATE, slot++);
    }
    return slot;
}

static void lay_out_state(Derivation *d) {
    FormulaProgram *program = d->program;
    Model *model = &program->model;
    for (size_t i = 0; i < d->graph->variable_count; i++)
        if (d->graph->variables[i].steady) d->graph->variables[i].bank = BANK_CONSTANTS;
    place(d, d->time, BANK_TIME, 0);
    model->coordinates = place_variables(d, 1, false, place_variables(d, 2, false, 0));
    model->phase = place_variables(d, 2, true, model->coordinates);
    model->size = place_variables(d, 0, false, model->phase);
    model->has_energy = model->keeps_energy = d->kinetic != NO_EXPR;
    model->freedom = model->has_energy ? d->moving_count : 0;
    model->guard_count = d->spec->events.count;
    const bool works =
        model->has_energy && (model->guard_count || graph_number(d->graph, d->power) != 0 ||
                              graph_number(d->graph, d->work_offset) != 0);
    program->work_slot = works ? model->size++ : NO_INDEX;
}

/* What stands before the symbol in a plot's title. */
static const char *signal_noun(const StateVariable *v, unsigned order) {
    static const char *const ANGULAR[] = {"Angle ", "Angular velocity ", "Angular acceleration "};
    static const char *const LINEAR[] = {"Position ", "Velocity ", "Acceleration "};
    const Dimension dimension = units_dimension(v->units);
    return dimension == DIM_ANGLE ? ANGULAR[order] : dimension == DIM_LENGTH ? LINEAR[order] : "";
}

static bool describe_signals(Derivation *d, const StateVariable *v, SignalInfo *out) {
    static const char *const ENDINGS[] = {"", "_dot", "_ddot"};
    for (unsigned order = 0; order <= v->order && order < COUNT_OF(ENDINGS); order++) {
        Buffer tex = {0};
        name_write_tex(v->name, order, &tex);
        const Units units = units_rate(v->units, order);
        out[order] = (SignalInfo){
            SIGNAL(arena_printf(d->arena, "%s%s", v->name, ENDINGS[order]),
                   arena_printf(d->arena, "%s$%s$", signal_noun(v, order), buffer_text(&tex)),
                   tex.failed ? NULL : arena_string(d->arena, tex.data, tex.length),
                   units_dimension(units)),
            .units = units, .minor = order && order == v->order};
        buffer_free(&tex);
        if (!out[order].name || !out[order].title || !out[order].symbol) return false;
        if (order) out[order - 1].rate = out[order].name;
    }
    return true;
}

/* False if memory runs out. */
static bool describe_variables(Derivation *d) {
    FormulaProgram *program = d->program;
    Model *model = &program->model;
    SignalInfo *signals = ARENA_NEW(d->arena, SignalInfo, 3 * d->count);
    bool *is_angle = ARENA_NEW(d->arena, bool, model->size);
    size_t *start_slots = ARENA_NEW(d->arena, size_t, d->spec->start.count);
    program->names = ARENA_NEW(d->arena, const char *, model->size);
    if (!signals || !is_angle || !start_slots || !program->names) return false;
    for (const StateVariable *v = d->variables; v < d->variables + d->count; v++) {
        if (!describe_signals(d, v, signals + model->signal_count)) return false;
        model->signal_count += v->order + 1;
        is_angle[v->slot] = units_dimension(v->units) == DIM_ANGLE;
        start_slots[v->start] = v->slot;
        if (v->rate_start != NO_INDEX) start_slots[v->rate_start] = v->rate_slot;
        program->names[v->slot] = v->name;
        if (v->order == 2 &&
            !(program->names[v->rate_slot] = arena_printf(d->arena, "%s'", v->name)))
            return false;
    }
    model->signals = signals;
    model->is_angle = is_angle;
    program->start_slots = start_slots;
    return true;
}

/* Moves to the program's arena what outlives the derivation. False if memory runs out. */
static bool keep_lists(Derivation *d) {
    FormulaProgram *program = d->program;
    ProgramParameter *parameters = ARENA_NEW(d->arena, ProgramParameter, program->parameter_count);
    Location *guard_places = ARENA_NEW(d->arena, Location, d->spec->events.count);
    program->pivot_names = ARENA_NEW(d->arena, const char *, d->moving_count);
    program->equations = arena_string(d->arena, buffer_text(&d->equations), d->equations.length);
    if (!parameters || !guard_places || !program->pivot_names || !program->equations) return false;
    for (size_t i = 0; i < program->parameter_count; i++) parameters[i] = d->parameters[i];
    for (size_t i = 0; i < d->spec->events.count; i++)
        guard_places[i] = LIST_ITEM(d->spec->events, EventSpec, i)->when.where;
    for (size_t i = 0; i < d->moving_count; i++) program->pivot_names[i] = d->moving[i]->name;
    program->parameters = parameters;
    program->pivot_count = d->moving_count;
    program->model.guard_places = guard_places;
    return true;
}

static bool build(Derivation *d) {
    FormulaProgram *program = d->program;
    if (!read_variables(d) || !note_event_targets(d)) return false;
    if (!(program->pivot_places = ARENA_NEW(d->arena, Location, d->count)))
        return diag_no_memory(d->diag);
    const bool derived =
        d->spec->equations.count ? derive_from_equations(d) : derive_from_energies(d);
    if (!derived || graph_failed(d->graph) || !read_events(d) || graph_failed(d->graph))
        return false;
    lay_out_state(d);
    if (!describe_variables(d) || !keep_lists(d)) return diag_no_memory(d->diag);
    if (!compile_tapes(d)) return false;
    /* After the registers: the diagnosis's outputs and its blames, or a hook's copies of a state.
     */
    program->model.scratch = 2 * (program->register_count + program->diagnosis.output_count) +
                             2 * program->model.size + 2 * program->model.guard_count;
    return true;
}

const FormulaProgram *program_build(const FormulaSystemSpec *spec, const Symbols *symbols,
                                    Arena *arena, Diag *diag) {
    FormulaProgram *program = ARENA_NEW(arena, FormulaProgram, 1);
    Derivation *d = NEW(Derivation, 1);
    if (!program || !d) return mem_free(d), diag_no_memory(diag), NULL;
    *program = (FormulaProgram){.spec = spec, .symbols = symbols};
    d->spec = spec, d->symbols = symbols, d->arena = arena, d->diag = diag, d->program = program;
    d->graph = &d->scope.graph;
    d->graph->assume_smooth = true;
    const bool built = build(d);
    const bool ok = graph_check(d->graph, spec->origin.where, diag) && built;
    scope_free(&d->scope);
    arena_free(&d->temporary);
    buffer_free(&d->equations);
    mem_free(d->parameters);
    mem_free(d);
    return ok ? program : NULL;
}

/* The names in `start`, and what each name in a system's formulas means. */
#include "systems/formula/derivation.h"

#include "expr/quantity.h"

#include <string.h>

/* The signals that energies bring. Forces and events may use the first few. */
static const char *const ENERGY_NAMES[] = {"kinetic", "potential", "energy", "work", "drift"};
enum { USABLE_ENERGIES = 3 };

void *derivation_alloc(Derivation *d, size_t count, size_t size) {
    void *block = arena_alloc(&d->temporary, count, size);
    d->graph->out_of_memory |= !block;
    return block;
}

static StateVariable *find_variable(Derivation *d, const char *name) {
    for (size_t i = 0; i < d->count; i++)
        if (!strcmp(d->variables[i].name, name)) return &d->variables[i];
    return NULL;
}

static void offer_variables(const Derivation *d, Suggestion *nearest) {
    for (size_t i = 0; i < d->count; i++) suggestion_offer_name(nearest, d->variables[i].name);
}

StateVariable *variable_named(Derivation *d, Text key, unsigned *order) {
    char name[NAME_LIMIT + 1];
    *order = name_split(key.text, name);
    StateVariable *variable = find_variable(d, name);
    if (variable) return variable;
    Suggestion nearest = {.word = name};
    offer_variables(d, &nearest);
    diag_error(d->diag, key.where, "\"%s\" is not named in \"start\"", name);
    if (nearest.best)
        diag_hint(d->diag, "did you mean \"%s\"?", nearest.best);
    else
        diag_hint(d->diag, "add it there with its first value, as in %s: 0", name);
    return NULL;
}

static NameAnswer bind_parameter(Derivation *d, const NameUse *use, NameBinding *out, Diag *diag) {
    const size_t count = d->program->parameter_count;
    const char *name = arena_string(d->arena, use->name, strlen(use->name));
    if (!name || !RESERVE(d->parameters, d->parameter_capacity, count + 1))
        return diag_no_memory(diag), NAME_REFUSED;
    const bool path = use->symbol->kind == SYMBOL_PATH;
    d->parameters[count] = (ProgramParameter){
        name, path ? NO_INDEX : (size_t)(use->symbol - d->symbols->items), use->where};
    out->slot = d->program->parameter_count++;
    return NAME_BOUND;
}

/* Variables get their places in the state later, once their orders are known. */
static NameAnswer resolve(void *context, const NameUse *use, NameBinding *out, Diag *diag) {
    Derivation *d = context;
    if (use->subscript) {
        diag_error(diag, use->where, "the motion of one run cannot depend on another's");
        return diag_hint(diag, "leave out [%zu]", use->subscript), NAME_REFUSED;
    }
    if (use->symbol)
        return use->symbol->kind == SYMBOL_PARAMETER || use->symbol->kind == SYMBOL_PATH
                   ? bind_parameter(d, use, out, diag)
                   : NAME_DEFAULT;
    const StateVariable *variable = find_variable(d, use->name);
    if (variable && use->order > 2) {
        diag_error(diag, use->where, "this takes a third rate of \"%s\", and two is the most",
                   use->name);
        diag_hint(diag, "name a rate as a variable of its own, as in x'' = a and a' = ...");
        return NAME_REFUSED;
    }
    out->units = variable ? variable->units : units_of(DIM_TIME);
    if (variable || !strcmp(use->name, "t")) return NAME_BOUND;
    out->units = units_of(DIM_ENERGY);
    for (size_t i = 0; d->kinetic && !use->order && i < USABLE_ENERGIES; i++)
        if (!strcmp(use->name, ENERGY_NAMES[i])) return NAME_BOUND;
    return NAME_DEFAULT;
}

static void report_unknown(void *context, const NameUse *use, Suggestion *nearest, Diag *diag) {
    offer_variables(context, nearest);
    diag_error(diag, use->where, "\"%s\" is not a coordinate, a parameter or a signal", use->name);
    if (nearest->best)
        diag_hint(diag, "did you mean \"%s\"?", nearest->best);
    else if (*use->name == 'd' && (!use->name[1] || !strcmp(use->name, "dt") ||
                                   find_variable(context, use->name + 1 + (use->name[1] == '2'))))
        diag_hint(diag, "write rates as x' and x'', and the time step as integrator.dt");
    else if (use->order)
        diag_hint(diag, "name it in \"start\" with its first value, as in %s: 0", use->name);
    else
        diag_hint(diag, "define it under \"parameters\", or name it in \"start\" if it moves");
}

static bool read_start_units(Derivation *d, size_t item, Units *out) {
    const Text text = LIST_ITEM(d->spec->start, Varying, item)->text;
    Diag own = {0}; /* any warning was given when the scene was loaded */
    Quantity quantity = {0};
    const bool ok = !text.text || quantity_evaluate(text, DIM_ANY, d->symbols, &quantity, &own);
    if (!ok) diag_merge(d->diag, &own);
    diag_free(&own);
    *out = units_known(quantity.units) ? quantity.units : (Units){0};
    return ok;
}

static bool add_variable(Derivation *d, size_t item) {
    const Text name = d->spec->start.names[item];
    if (!name_check(name, "coordinate", d->diag) ||
        !symbols_check_unused(d->symbols, name.text, "a coordinate of the system", d->diag))
        return false;
    for (size_t i = 0; !d->spec->equations.count && i < COUNT_OF(ENERGY_NAMES); i++) {
        if (strcmp(name.text, ENERGY_NAMES[i]) != 0) continue;
        diag_error(d->diag, name.where, "\"%s\" is already a signal of the system", name.text);
        return diag_hint(d->diag, "choose another name for this coordinate");
    }
    if (d->count == VARIABLE_LIMIT) {
        diag_error(d->diag, name.where, "this passes the limit of %d coordinates", VARIABLE_LIMIT);
        return diag_hint(d->diag, "for a long chain or rope, use \"type: mechanism\"");
    }
    StateVariable *variable = &d->variables[d->count++];
    *variable = (StateVariable){name.text, name.where, item, .rate_start = NO_INDEX};
    return read_start_units(d, item, &variable->units);
}

static bool add_rate(Derivation *d, size_t item) {
    const Text key = d->spec->start.names[item];
    unsigned order;
    StateVariable *variable = variable_named(d, key, &order);
    Units units;
    if (!variable || !read_start_units(d, item, &units)) return false;
    if (order > 1 || variable->rate_start != NO_INDEX) {
        diag_error(d->diag, key.where, "%s",
                   order > 1 ? "a second rate follows from the equations, so it has no first value"
                             : "this rate is given twice");
        return diag_hint(d->diag, "give only %s and %s'", variable->name, variable->name);
    }
    variable->rate_start = item;
    if (units.certainty != UNITS_CERTAIN) return true;
    if (!units_known(variable->units)) variable->units = units_product(units, units_of(DIM_TIME));
    if (variable->units.certainty != UNITS_CERTAIN ||
        units_match(units, units_rate(variable->units, 1)))
        return true;
    diag_error(d->diag, LIST_ITEM(d->spec->start, Varying, item)->text.where,
               "this unit does not fit the rate of \"%s\"", variable->name);
    return diag_hint(d->diag, "use the unit of \"%s\" per second", variable->name);
}

bool read_variables(Derivation *d) {
    d->scope.names = (NameResolver){d->symbols, resolve, report_unknown, d, NULL};
    bool ok = true;
    for (int rates = 0; rates < 2 && ok; rates++) {
        for (size_t i = 0; i < d->spec->start.count; i++) {
            char stem[NAME_LIMIT + 1];
            if ((name_split(d->spec->start.names[i].text, stem) > 0) != rates) continue;
            ok &= rates ? add_rate(d, i) : add_variable(d, i);
        }
    }
    for (unsigned order = 0; order < 3 && ok; order++) {
        for (StateVariable *v = d->variables; v < d->variables + d->count && ok; v++) {
            const NameUse use = {.name = v->name, .order = order, .where = v->where};
            ok = (v->symbols[order] = scope_name(&d->scope, use, d->diag)) != NO_EXPR;
        }
    }
    return ok && (d->time = scope_name(&d->scope, (NameUse){.name = "t"}, d->diag)) != NO_EXPR;
}

bool depends_on(Derivation *d, Expr formula, Expr variable) {
    bool *needed = graph_reach(d->graph, &formula, 1);
    const bool found = needed && needed[variable];
    mem_free(needed);
    return found;
}

void substitute_known(Derivation *d, Expr *formulas, size_t count) {
    Graph *graph = d->graph;
    Expr *values = NEW(Expr, graph->variable_count);
    graph->out_of_memory |= !values;
    if (!values) return;
    const Expr zero = graph_constant(graph, 0);
    const Expr energies[] = {d->kinetic, d->potential, graph_add(graph, d->kinetic, d->potential)};
    for (size_t i = 0; i < COUNT_OF(energies); i++) {
        const Expr name = scope_variable(&d->scope, ENERGY_NAMES[i], 0);
        if (name && !symbols_find(d->symbols, ENERGY_NAMES[i]))
            values[graph->nodes[name].variable] = energies[i];
    }
    for (const StateVariable *v = d->variables; v < d->variables + d->count; v++) {
        for (unsigned order = 1; order < 3; order++) {
            const Expr value = !v->order ? zero : order == v->order ? v->highest : NO_EXPR;
            values[graph->nodes[v->symbols[order]].variable] = value;
        }
    }
    graph_substitute(graph, formulas, count, values);
    mem_free(values);
}

bool check_rates(Derivation *d, Expr formula, Location where) {
    bool *needed = graph_reach(d->graph, &formula, 1);
    const StateVariable *v = d->variables, *end = v + d->count;
    while (needed && v < end && !needed[v->symbols[2]]) v++;
    const bool ok = !needed || v == end;
    mem_free(needed);
    if (ok) return true;
    diag_error(d->diag, where, "this holds %s'', which has no value here", v->name);
    return diag_hint(d->diag, "use only the coordinates, their first rates and t; a signal that "
                              "holds a rate cannot take a prime here");
}

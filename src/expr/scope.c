#include "expr/scope.h"

#include "expr/token.h"

#include <math.h>

/* A name that has been resolved. */
struct ScopeEntry {
    const char *name, *tex; /* `tex` is of the name itself, whatever the order */
    size_t subscript;
    unsigned order;
    Operand value;
};

static bool find(void *context, const NameUse *use, size_t depth, Operand *out, Diag *diag);
static bool resolve(Scope *scope, NameUse use, size_t depth, ScopeEntry *out, Diag *diag);

void scope_free(Scope *scope) {
    graph_free(&scope->graph);
    mem_free(scope->entries);
    *scope = (Scope){0};
}

static const ScopeEntry *find_entry(const Scope *scope, const NameUse *use) {
    for (size_t i = 0; i < scope->entry_count; i++) {
        const ScopeEntry *entry = &scope->entries[i];
        if (entry->order == use->order && entry->subscript == use->subscript &&
            !strcmp(entry->name, use->name))
            return entry;
    }
    return NULL;
}

Expr scope_variable(const Scope *scope, const char *name, unsigned order) {
    const ScopeEntry *entry = find_entry(scope, &(NameUse){.name = name, .order = order});
    const Expr expr = entry ? entry->value.expr : NO_EXPR;
    return expr && scope->graph.nodes[expr].op == OP_VARIABLE ? expr : NO_EXPR;
}

static bool is_name(void *context, const char *name) {
    Scope *scope = context;
    if (symbols_find(scope->names.symbols, name)) return true;
    if (!scope->names.resolve) return false;
    Diag quiet = {0};
    NameBinding binding = {0};
    const NameAnswer answer =
        scope->names.resolve(scope->names.context, &(NameUse){.name = name}, &binding, &quiet);
    scope->graph.out_of_memory |= quiet.out_of_memory;
    diag_free(&quiet);
    return answer == NAME_BOUND;
}

static bool is_parameter(void *context, const char *name) {
    const Symbol *symbol = symbols_find(((const Scope *)context)->names.symbols, name);
    return symbol && symbol->kind == SYMBOL_PARAMETER;
}

static bool parse(Scope *scope, Text text, size_t depth, Parsed *out, Diag *diag) {
    const SymbolChain *chain = &scope->chain;
    const bool quantity = chain->count && chain->links[chain->count - 1]->kind == SYMBOL_PARAMETER;
    const ParseRules rules = {.find = find,
                              .is_name = quantity ? is_parameter : is_name,
                              .context = scope,
                              .quantity = quantity,
                              .graph = &scope->graph,
                              .written = scope->written,
                              .dimension = DIM_ANY,
                              .depth = depth};
    return parse_text(text, &rules, out, diag) && graph_check(&scope->graph, text.where, diag);
}

bool scope_parse(Scope *scope, Text text, Graph *written, Parsed *out, Diag *diag) {
    scope->written = written;
    const bool ok = parse(scope, text, 0, out, diag);
    scope->written = NULL;
    return ok && (!written || graph_check(written, text.where, diag));
}

/* The derivative with respect to time, through every name that is not steady. */
static Expr rate(Scope *scope, Expr expr, Location where, size_t depth, Diag *diag) {
    Graph *graph = &scope->graph;
    const size_t count = graph->variable_count;
    bool *needed = graph_reach(graph, &expr, 1), ok = true;
    Expr *seeds = NEW(Expr, count), result = NO_EXPR;
    graph->out_of_memory |= !seeds;
    for (size_t i = 0; needed && seeds && ok && i < count; i++) {
        const GraphVariable variable = graph->variables[i];
        if (!needed[variable.expr] || variable.steady) continue;
        const NameUse use = {variable.name, variable.subscript, variable.order + 1, NULL, where};
        ScopeEntry entry;
        ok = resolve(scope, use, depth, &entry, diag);
        if (ok) seeds[i] = operand_expr(graph, &entry.value);
    }
    if (needed && seeds && ok) graph_derive(graph, &expr, 1, seeds, &result, NULL);
    mem_free(needed);
    mem_free(seeds);
    return ok && graph_check(graph, where, diag) ? result : NO_EXPR;
}

Expr scope_formula(Scope *scope, Text text, Diag *diag) {
    Parsed parsed;
    if (!scope_parse(scope, text, NULL, &parsed, diag)) return NO_EXPR;
    scope->graph.where = text.where;
    const Expr expr = operand_expr(&scope->graph, &parsed.value);
    return graph_check(&scope->graph, text.where, diag) ? expr : NO_EXPR;
}

Expr scope_name(Scope *scope, NameUse use, Diag *diag) {
    ScopeEntry entry;
    return resolve(scope, use, 0, &entry, diag) ? entry.value.expr : NO_EXPR;
}

static bool expand(Scope *scope, const NameUse *use, size_t depth, Operand *out, Diag *diag) {
    if (!chain_enter(&scope->chain, use->symbol, use->where, depth, diag)) return false;
    const size_t subscript = scope->subscript;
    Graph *written = scope->written;
    scope->subscript = use->subscript;
    scope->written = NULL;
    Parsed parsed;
    const bool ok = parse(scope, use->symbol->text, depth, &parsed, diag);
    scope->subscript = subscript;
    scope->written = written;
    scope->chain.count--;
    if (!ok) return false;
    *out = parsed.value;
    if (out->units.certainty == UNITS_NUMBER) out->units = (Units){0};
    return true;
}

static bool report_unknown(Scope *scope, const NameUse *use, Diag *diag) {
    if (use->symbol && use->symbol->kind == SYMBOL_POINT) {
        diag_error(diag, use->where, "\"%s\" is a point, but a number is needed", use->name);
        return diag_hint(diag, "write %s.x or %s.y", use->name, use->name);
    }
    if (use->symbol) {
        diag_error(diag, use->where, "the measure \"%s\" is known only once the run has ended",
                   use->name);
        return diag_hint(diag, "use it in text, a plot or a heatmap");
    }
    Suggestion nearest = {.word = use->name};
    symbols_offer(scope->names.symbols, false, &nearest);
    if (scope->names.report_unknown) {
        scope->names.report_unknown(scope->names.context, use, &nearest, diag);
        return false;
    }
    diag_error(diag, use->where, "\"%s\" is not defined here", use->name);
    if (nearest.best) return diag_hint(diag, "did you mean \"%s\"?", nearest.best);
    return diag_hint(diag, "define it under \"parameters\" or \"signals\"");
}

/* The rate of a signal of the scene, of a constant, or of the time. */
static bool derive(Scope *scope, const NameUse *use, size_t depth, ScopeEntry *out, Diag *diag) {
    NameUse lower = *use;
    lower.order--;
    if (!resolve(scope, lower, depth, out, diag)) return false;
    Operand *value = &out->value;
    const Expr expr = value->expr;
    *value = (Operand){.units = units_rate(value->units, 1), .has_unit = value->has_unit};
    if (!strcmp(use->name, "t"))
        value->constant = use->order == 1;
    else if (expr)
        return (value->expr = rate(scope, expr, use->where, depth, diag)) != NO_EXPR;
    return true;
}

static bool bind_slot(Scope *scope, const NameUse *use, const NameBinding *binding,
                      ScopeEntry *out) {
    Graph *graph = &scope->graph;
    Buffer tex = {0};
    if (binding->tex) out->tex = arena_string(&graph->arena, binding->tex, strlen(binding->tex));
    name_write_tex(use->name, use->order, &tex);
    graph->out_of_memory |= tex.failed || (binding->tex && !out->tex);
    graph->where = use->where;
    out->value.units = units_rate(binding->units, use->order);
    out->value.has_unit = units_known(binding->units);
    out->value.expr = graph_variable(graph, (GraphVariable){.name = use->name,
                                                            .tex = buffer_text(&tex),
                                                            .subscript = use->subscript,
                                                            .slot = binding->slot,
                                                            .order = use->order,
                                                            .steady = binding->steady});
    buffer_free(&tex);
    return true;
}

static bool work_out(Scope *scope, const NameUse *use, size_t depth, ScopeEntry *out, Diag *diag) {
    const Symbol *symbol = use->symbol;
    const bool constant =
        symbol && (symbol->kind == SYMBOL_PARAMETER || symbol->kind == SYMBOL_PATH);
    const bool steady = constant || (symbol && symbol->kind == SYMBOL_MEASURE);
    if (use->order && (steady || !strcmp(use->name, "t")))
        return derive(scope, use, depth, out, diag);
    NameBinding binding = {.steady = steady};
    if (steady) binding.units = symbol_operand(symbol).units;
    const NameAnswer answer = scope->names.resolve
                                  ? scope->names.resolve(scope->names.context, use, &binding, diag)
                                  : NAME_DEFAULT;
    if (answer == NAME_REFUSED) return false;
    if (answer == NAME_BOUND) return bind_slot(scope, use, &binding, out);
    if (symbol && symbol->kind == SYMBOL_SIGNAL)
        return use->order ? derive(scope, use, depth, out, diag)
                          : expand(scope, use, depth, &out->value, diag);
    if (!constant) return report_unknown(scope, use, diag);
    out->value = symbol_operand(symbol);
    if (isnan(symbol->value))
        return diag_error(diag, use->where, "\"%s\" has no value here", use->name);
    if (answer != NAME_EXPAND || !symbol->names_others) return true;
    Operand expanded;
    if (!expand(scope, use, depth, &expanded, diag)) return false;
    out->value.expr = expanded.expr;
    return true;
}

static bool resolve(Scope *scope, NameUse use, size_t depth, ScopeEntry *out, Diag *diag) {
    const ScopeEntry *known = find_entry(scope, &use);
    if (known) return *out = *known, true;
    Symbol path;
    use.symbol = symbols_lookup(scope->names.symbols, use.name, &path);
    *out = (ScopeEntry){0};
    if (!work_out(scope, &use, depth, out, diag)) return false;
    out->name = arena_string(&scope->graph.arena, use.name, strlen(use.name));
    out->subscript = use.subscript;
    out->order = use.order;
    if (!out->name || !RESERVE(scope->entries, scope->entry_capacity, scope->entry_count + 1))
        return diag_no_memory(diag);
    scope->entries[scope->entry_count++] = *out;
    return graph_check(&scope->graph, use.where, diag);
}

/* The dots of a rate go over the symbol, and not over its index. */
static void write_rate_tex(const char *tex, unsigned order, Buffer *out) {
    const char *index = strstr(tex, "_{");
    const int length = (int)(index ? (size_t)(index - tex) : strlen(tex));
    if (order && order <= 2 && !strpbrk(tex, " +-^"))
        buffer_printf(out, "\\%s{%.*s}%s", order == 1 ? "dot" : "ddot", length, tex, tex + length);
    else
        buffer_printf(out, order ? "{%s}%.*s" : "%s%.*s", tex, (int)order, "''''''''");
}

static bool find(void *context, const NameUse *use, size_t depth, Operand *out, Diag *diag) {
    Scope *scope = context;
    NameUse own = *use;
    if (!own.subscript) own.subscript = scope->subscript;
    ScopeEntry entry;
    if (!resolve(scope, own, depth, &entry, diag)) return false;
    *out = entry.value;
    if (!scope->written) return true;
    Buffer tex = {0};
    buffer_add(&tex, "{");
    if (entry.tex)
        write_rate_tex(entry.tex, use->order, &tex);
    else
        name_write_tex(use->name, use->order, &tex);
    if (use->subscript) buffer_printf(&tex, "[%zu]", use->subscript);
    buffer_add(&tex, "}");
    scope->written->out_of_memory |= tex.failed;
    out->written = graph_variable(scope->written,
                                  (GraphVariable){.name = use->name, .tex = buffer_text(&tex)});
    buffer_free(&tex);
    return true;
}

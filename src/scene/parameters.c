#include "scene/parameters.h"

#include "schema/bind.h"
#include "schema/form.h"
#include "schema/lookup.h"
#include "schema/named.h"

#include <string.h>

static void define_all(Builder *builder, Symbols *symbols, SymbolKind kind, NamedList list,
                       const Node *written) {
    for (size_t i = 0; i < list.count; i++) {
        Symbol symbol = {.kind = kind, .name = list.names[i], .text = *LIST_ITEM(list, Text, i)};
        const Entry *first = node_entry_exact(written, symbol.name.text);
        if (first && node_is(first->value, NODE_SCALAR) && first->value->text != symbol.text.text)
            symbol.original = node_text(first->value);
        symbols_define(symbols, builder->arena, symbol, builder->diag);
    }
}

static bool has_memory(Builder *builder) {
    builder->exhausted |= builder->diag->out_of_memory;
    return !builder->exhausted;
}

bool parameters_read(Builder *builder, const Node *tree, const Node *written, Parameters *out) {
    *out = (Parameters){.node = node_get(tree, "parameters")};
    Binder binder = {.builder = builder};
    SceneSpec spec;
    bind_member(&binder, &scene_schema, "parameters", tree, &spec);
    bind_member(&binder, &scene_schema, "signals", tree, &spec);
    if (builder->exhausted) return false;
    define_all(builder, &out->symbols, SYMBOL_PARAMETER, spec.parameters,
               node_get(written, "parameters"));
    define_all(builder, &out->symbols, SYMBOL_SIGNAL, spec.signals, NULL);
    symbols_evaluate(&out->symbols, builder->diag);
    return has_memory(builder);
}

bool parameters_add_names(Builder *builder, Parameters *parameters, const SceneSpec *spec) {
    Symbols *symbols = &parameters->symbols;
    for (size_t i = 0; i < spec->points.count; i++) {
        const List at = LIST_ITEM(spec->points, PointSpec, i)->at;
        symbols_define_point(symbols, builder->arena, spec->points.names[i], at.items, at.count,
                             builder->diag);
    }
    for (size_t i = 0; i < spec->measures.count; i++)
        symbols_define(symbols, builder->arena,
                       (Symbol){.kind = SYMBOL_MEASURE, .name = spec->measures.names[i]},
                       builder->diag);
    return has_memory(builder);
}

bool path_is_to_parameters(const Path *path) { return same_key(path->steps[0].text, "parameters"); }

const Symbol *parameter_at(const Parameters *parameters, const Path *path) {
    const Symbol *symbol = path->count == 2 && path_is_to_parameters(path)
                               ? symbols_find(&parameters->symbols, path->steps[1].text)
                               : NULL;
    return symbol && symbol->kind == SYMBOL_PARAMETER ? symbol : NULL;
}

void parameters_mark(Parameters *parameters, const Path *path) {
    if (!path_is_to_parameters(path)) return;
    const Symbol *named = parameter_at(parameters, path);
    const bool all = !named && (path->count == 1 || strcmp(path->steps[1].text, "all") == 0);
    for (size_t i = 0; i < parameters->symbols.count; i++) {
        Symbol *symbol = &parameters->symbols.items[i];
        if (symbol->kind == SYMBOL_PARAMETER && (all || symbol == named)) symbol->varies = true;
    }
}

void parameters_pass_marks(Parameters *parameters, Diag *diag) {
    symbols_evaluate(&parameters->symbols, diag);
}

static bool continues_name(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
}

/* Errs towards yes: a unit or a word of a title that is spelt like the name counts too. */
static bool is_mentioned(const Node *node, const char *name) {
    if (node->kind == NODE_SCALAR) {
        const size_t length = strlen(name);
        for (const char *at = node->text; (at = strstr(at, name)); at++)
            if ((at == node->text || !continues_name(at[-1])) && !continues_name(at[length]))
                return true;
    }
    for (size_t i = 0; i < node->count; i++)
        if (is_mentioned(node->kind == NODE_LIST ? node->items[i] : node->entries[i].value, name))
            return true;
    return false;
}

void parameters_check_used(const Parameters *parameters, const Node *tree, const Node *written,
                           Diag *diag) {
    const Node *first = node_get(written, "parameters");
    for (size_t i = 0; i < parameters->symbols.count; i++) {
        const Symbol *symbol = &parameters->symbols.items[i];
        const char *name = symbol->name.text;
        if (symbol->kind != SYMBOL_PARAMETER) continue;
        const bool added = !node_entry_exact(first, name);
        const bool changed = added || symbol->original.text || symbol->varies;
        if (!changed || is_mentioned(tree, name)) continue;
        if (added) {
            refuse_name("parameters", first, symbol->name, diag);
        } else if (symbol->original.text ||
                   !symbols_varying(&parameters->symbols, symbol->text.text)) {
            diag_warning(diag, symbol->name.where,
                         "changing \"%s\" has no effect, since nothing names it", name);
            diag_hint(diag, "write its name in place of a number, as in {length: %s}", name);
        }
    }
}

static bool change_parameter(const Parameters *parameters, Symbols *own, Entry entry, Diag *diag) {
    const Symbol *found = symbols_find(own, entry.key->text);
    if (!found || found->kind != SYMBOL_PARAMETER)
        return !node_entry_exact(parameters->node, entry.key->text) &&
               refuse_name("parameters", parameters->node, node_text(entry.key), diag);
    Symbol *symbol = &own->items[found - own->items];
    const Node *value = entry.value;
    if (value->kind != NODE_SCALAR) {
        diag_error(diag, value->where, "\"%s\" takes a single value, not %s", entry.key->text,
                   node_kind_name(value));
        return diag_hint(diag, "write one value; to try several, use compare.sweep");
    }
    if (value->text == symbol->text.text) return true;
    if (!symbol->original.text) symbol->original = symbol->text;
    symbol->text = node_text(value);
    return !value->faulty && (value->text[0] || refuse_blank(entry.key->text, value, diag));
}

const Symbols *parameters_of_run(Builder *builder, Parameters *parameters, const Node *tree) {
    const Node *node = node_get(tree, "parameters");
    if (node == parameters->node) return &parameters->symbols;
    if (node == parameters->run_node) return parameters->run_symbols;
    if (!node_is(node, NODE_MAPPING) ||
        (parameters->node && node->count < parameters->node->count)) {
        diag_error(builder->diag, node ? node->where : NOWHERE,
                   "a run must keep every one of the scene's parameters");
        diag_hint(builder->diag, "change them one by one, as {parameters.l: 2}");
        return NULL;
    }
    const size_t count = parameters->symbols.count;
    Symbols *own = builder_alloc(builder, 1, sizeof *own);
    Symbol *items = builder_alloc(builder, count, sizeof *items);
    if (!own || !items) return NULL;
    for (size_t i = 0; i < count; i++) items[i] = parameters->symbols.items[i];
    *own = (Symbols){.items = items, .count = count, .capacity = count};
    bool clean = true;
    for (size_t i = 0; i < node->count; i++)
        clean &= change_parameter(parameters, own, node->entries[i], builder->diag);
    if (!clean || !symbols_evaluate(own, builder->diag)) return NULL;
    parameters->run_node = node;
    return parameters->run_symbols = own;
}

typedef struct RunSymbols {
    Symbols symbols;
    Variant system;
    const IntegratorSpec *integrator;
} RunSymbols;

static bool find_path(const void *context, const char *path, Symbol *out) {
    const RunSymbols *run = context;
    const bool system = strncmp(path, "system.", strlen("system.")) == 0;
    const BoundValue root = {schema_field(&scene_schema, system ? "system" : "integrator"),
                             system ? (const void *)&run->system : run->integrator};
    const char *dot = strchr(path, '.');
    return dot && bound_number(root, dot + 1,
                               &(Symbols){.items = run->symbols.items, .count = run->symbols.count},
                               &out->value, &out->dimension);
}

const Symbols *symbols_with_paths(Builder *builder, const Symbols *symbols, Variant system,
                                  const IntegratorSpec *integrator) {
    RunSymbols *run = builder_alloc(builder, 1, sizeof *run);
    if (!run) return NULL;
    *run = (RunSymbols){*symbols, system, integrator};
    run->symbols.find_path = find_path;
    run->symbols.path_context = run;
    return &run->symbols;
}

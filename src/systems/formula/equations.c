/* Differential equations as the user wrote them, solved for their highest rates. */
#include "systems/formula/derivation.h"

#include <string.h>

static const char PRIMES[] = "''";

/* The one = that is no part of a comparison, or NULL. */
static const char *find_equals(const char *text) {
    for (const char *c = strchr(text, '='); c; c = strchr(c + 1, '='))
        if (c[1] != '=' && (c == text || !strchr("<>=!", c[-1]))) return c;
    return NULL;
}

/* The left side less the right. */
static Expr read_equation(Derivation *d, Text text) {
    const char *equals = find_equals(text.text), *second = equals ? find_equals(equals + 1) : NULL;
    if (!equals || second) {
        diag_error(d->diag, text_location(text, second ? (size_t)(second - text.text) : 0),
                   "an equation needs exactly one '='");
        diag_hint(d->diag, "write it as in \"x'' = -x\", in double quotes if it holds a comma");
        return NO_EXPR;
    }
    const size_t length = (size_t)(equals - text.text);
    const Text left = {arena_string(&d->temporary, text.text, length), text.where};
    if (!left.text) return diag_no_memory(d->diag), NO_EXPR;
    const Expr a = scope_formula(&d->scope, left, d->diag);
    const Expr b =
        scope_formula(&d->scope, (Text){equals + 1, text_location(text, length + 1)}, d->diag);
    d->graph->where = text.where;
    return graph_subtract(d->graph, a, b);
}

static bool check_order(Derivation *d, const StateVariable *v) {
    if (v->rate_start != NO_INDEX && v->order < 2) {
        diag_error(d->diag, d->spec->start.names[v->rate_start].where,
                   "%s' has a first value, but there is no equation for %s''", v->name, v->name);
        if (!v->order) return diag_hint(d->diag, "add one, such as \"%s'' = 0\"", v->name);
        return diag_hint(d->diag,
                         "an equation of first order fixes the rate, so leave it out; or if "
                         "two primes were meant, put the equation in double quotes");
    }
    if (!v->order && !v->set_by_event) {
        diag_warning(d->diag, v->where, "\"%s\" has no equation and no event, so it never changes",
                     v->name);
        diag_hint(d->diag, "add an equation such as \"%s' = ...\", or move it to \"parameters\"",
                  v->name);
    }
    return true;
}

static bool find_orders(Derivation *d, const Expr *residuals, size_t count) {
    bool *needed = graph_reach(d->graph, residuals, count), ok = true;
    for (StateVariable *v = d->variables; needed && v < d->variables + d->count; v++) {
        v->order = needed[v->symbols[2]] ? 2 : needed[v->symbols[1]];
        if (v->order) d->moving[d->moving_count++] = v;
        ok &= check_order(d, v);
    }
    mem_free(needed);
    return ok;
}

typedef struct Matching {
    const Graph *graph;
    const Expr *slopes; /* for each moving variable, a row of each equation's coefficient */
    size_t equation_count;
    size_t variable_of[VARIABLE_LIMIT]; /* NO_INDEX for an equation that has none yet */
    bool tried[VARIABLE_LIMIT];
} Matching;

/* Gives the variable an equation that holds its highest rate, moving others along if need be. */
static bool match(Matching *m, size_t variable) {
    for (int taken = 0; taken < 2; taken++) {
        for (size_t k = 0; k < m->equation_count; k++) {
            if (m->tried[k] || (m->variable_of[k] != NO_INDEX) != taken ||
                graph_number(m->graph, m->slopes[variable * m->equation_count + k]) == 0)
                continue;
            m->tried[k] = true;
            if (taken && !match(m, m->variable_of[k])) continue;
            m->variable_of[k] = variable;
            return true;
        }
    }
    return false;
}

static bool match_all(Derivation *d, Matching *m) {
    bool ok = true;
    for (size_t k = 0; k < m->equation_count; k++) m->variable_of[k] = NO_INDEX;
    for (size_t i = 0; i < d->moving_count; i++) {
        const StateVariable *v = d->moving[i];
        memset(m->tried, 0, sizeof m->tried);
        if (match(m, i)) continue;
        diag_error(d->diag, v->where, "an equation is missing: %s%.*s is used, but none gives it",
                   v->name, (int)v->order, PRIMES);
        ok = diag_hint(d->diag, "add an equation for each variable whose rate is used");
    }
    for (size_t k = 0; k < m->equation_count; k++) {
        if (m->variable_of[k] != NO_INDEX) continue;
        diag_error(d->diag, LIST_ITEM(d->spec->equations, Text, k)->where,
                   "this equation gives no rate that the others do not");
        ok = diag_hint(d->diag, "write one equation for the highest rate of each variable; a "
                                "formula without a rate goes under \"signals\"");
    }
    return ok;
}

typedef struct Linearity {
    const StateVariable *holds; /* a variable whose highest rate is in this node, or NULL */
    const StateVariable *bends; /* one in whose highest rate it is not linear */
} Linearity;

static Linearity linearity_of(const ExprNode *node, const Linearity *known) {
    const Linearity a = known[node->operands[0]], b = known[node->operands[1]],
                    c = known[node->operands[2]];
    const Linearity all = {a.holds   ? a.holds
                           : b.holds ? b.holds
                                     : c.holds,
                           a.bends   ? a.bends
                           : b.bends ? b.bends
                                     : c.bends};
    const bool linear = node->op == OP_NEGATE || node->op == OP_ADD || node->op == OP_SUBTRACT ||
                        (node->op == OP_MULTIPLY && !(a.holds && b.holds)) ||
                        (node->op == OP_DIVIDE && !b.holds) || (node->op == OP_IF && !a.holds);
    return (Linearity){all.holds, all.bends || linear ? all.bends : all.holds};
}

static bool check_linear(Derivation *d, const Expr *residuals, size_t count) {
    Linearity *known = TEMPORARY(d, Linearity, d->graph->count);
    if (!known) return true;
    for (size_t i = 0; i < d->moving_count; i++)
        known[d->moving[i]->symbols[d->moving[i]->order]].holds = d->moving[i];
    for (size_t e = 1; e < d->graph->count; e++)
        if (!known[e].holds) known[e] = linearity_of(&d->graph->nodes[e], known);
    for (size_t k = 0; k < count; k++) {
        const StateVariable *v = known[residuals[k]].bends;
        if (!v) continue;
        diag_error(d->diag, LIST_ITEM(d->spec->equations, Text, k)->where,
                   "this equation is not linear in %s%.*s, the highest rate of \"%s\"", v->name,
                   (int)v->order, PRIMES, v->name);
        return diag_hint(d->diag,
                         "write out what that rate equals, or solve for it, as in "
                         "\"%s%.*s = ...\"",
                         v->name, (int)v->order, PRIMES);
    }
    return true;
}

static void solve(Derivation *d, const Matching *m, Expr *residuals) {
    Graph *graph = d->graph;
    const size_t n = d->moving_count;
    Expr *matrix = TEMPORARY(d, Expr, n * n), sides[VARIABLE_LIMIT];
    if (!matrix) return;
    for (size_t i = 0; i < n; i++) d->moving[i]->highest = graph_constant(graph, 0);
    substitute_known(d, residuals, n);
    for (size_t k = 0; k < n; k++) {
        const size_t row = m->variable_of[k];
        const Location where = LIST_ITEM(d->spec->equations, Text, k)->where;
        for (size_t j = 0; j < n; j++) matrix[row * n + j] = m->slopes[j * n + k];
        sides[row] = graph_negate(graph, residuals[k]);
        d->program->pivot_places[row] = where;
    }
    Expr readable[VARIABLE_LIMIT];
    memcpy(readable, sides, n * sizeof *sides);
    solve_symbolically(d, matrix, ELIMINATE_TO_READ, readable);
    solve_symbolically(d, matrix, ELIMINATE_GENERAL, sides);
    for (size_t i = 0; i < n; i++) {
        StateVariable *v = d->moving[i];
        v->highest = sides[i];
        write_equation(d, v, v->symbols[v->order], readable[i]);
    }
}

bool derive_from_equations(Derivation *d) {
    const size_t count = d->spec->equations.count;
    Expr residuals[VARIABLE_LIMIT];
    bool ok = true;
    for (size_t k = 0; k < count; k++)
        ok &= (residuals[k] = read_equation(d, *LIST_ITEM(d->spec->equations, Text, k))) != NO_EXPR;
    if (!ok || !find_orders(d, residuals, count) || !check_linear(d, residuals, count))
        return false;
    Expr *slopes = TEMPORARY(d, Expr, d->moving_count * count);
    for (size_t i = 0; slopes && i < d->moving_count; i++)
        graph_partials(d->graph, residuals, count, d->moving[i]->symbols[d->moving[i]->order],
                       slopes + i * count);
    if (!slopes || graph_failed(d->graph)) return true;
    Matching matching = {.graph = d->graph, .slopes = slopes, .equation_count = count};
    if (!match_all(d, &matching)) return false;
    solve(d, &matching, residuals);
    return true;
}

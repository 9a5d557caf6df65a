/* Events. A condition becomes a guard: a number that is below zero while the condition is false,
 * and that passes smoothly through zero as it turns true, so that the instant can be located. */
#include "systems/formula/derivation.h"

#include <float.h>

bool note_event_targets(Derivation *d) {
    bool ok = true;
    for (size_t k = 0; k < d->spec->events.count; k++) {
        const NamedList set = LIST_ITEM(d->spec->events, EventSpec, k)->set;
        for (size_t i = 0; i < set.count; i++) {
            unsigned order;
            StateVariable *variable = variable_named(d, set.names[i], &order);
            if (variable) variable->set_by_event = true;
            ok &= variable != NULL;
        }
    }
    return ok;
}

/* A node, taken as a condition. */
typedef struct Condition {
    Expr guard;
    bool flows;    /* its value changes smoothly between events */
    bool fleeting; /* it is an equality of numbers that flow */
} Condition;

static Expr choose(Graph *graph, Expr test, Expr yes, double no) {
    return graph_apply(graph, OP_IF, (Expr[]){test, yes, graph_constant(graph, no)});
}

static Expr guard_of(Graph *graph, Expr e, const Condition *known) {
    const ExprNode node = graph->nodes[e];
    const Expr a = node.operands[0], b = node.operands[1];
    if (node.op >= OP_LESS && node.op <= OP_GREATER_EQUAL) {
        const Expr gap =
            node.op <= OP_LESS_EQUAL ? graph_subtract(graph, b, a) : graph_subtract(graph, a, b);
        const bool strict = node.op == OP_LESS || node.op == OP_GREATER;
        return choose(graph, gap, gap, strict ? -DBL_MIN : DBL_MIN);
    }
    if (node.op == OP_NOT) return graph_negate(graph, known[a].guard);
    if (node.op == OP_AND || node.op == OP_OR)
        return graph_apply(graph, node.op == OP_AND ? OP_MIN : OP_MAX,
                           (Expr[]){known[a].guard, known[b].guard});
    return choose(graph, e, graph_constant(graph, 1), -1);
}

static bool is_logical(Op op) { return op == OP_NOT || op == OP_AND || op == OP_OR; }

static Condition read_condition(Derivation *d, Expr root) {
    Graph *graph = d->graph;
    Condition *known = NEW(Condition, root + 1);
    bool *tested = NEW(bool, root + 1);
    Condition result = {0};
    graph->out_of_memory |= !known || !tested;
    if (known && tested && root) {
        tested[root] = true;
        for (Expr e = root; e; e--)
            if (tested[e] && is_logical(graph->nodes[e].op))
                tested[graph->nodes[e].operands[0]] = tested[graph->nodes[e].operands[1]] = true;
        for (Expr e = 1; e <= root; e++) {
            const ExprNode node = graph->nodes[e];
            const Condition a = known[node.operands[0]], b = known[node.operands[1]];
            bool flows = e == d->time || a.flows || b.flows || known[node.operands[2]].flows;
            for (size_t i = 0; node.op == OP_VARIABLE && i < d->moving_count; i++)
                flows |= e == d->moving[i]->symbols[0] || e == d->moving[i]->symbols[1];
            known[e] = (Condition){tested[e] ? guard_of(graph, e, known) : NO_EXPR,
                                   flows && !op_is_stepped(node.op),
                                   node.op == OP_EQUAL ? flows : a.fleeting || b.fleeting};
        }
        result = known[root];
    }
    mem_free(known);
    mem_free(tested);
    return result;
}

static Expr read_formula(Derivation *d, Text text) {
    Expr formula = scope_formula(&d->scope, text, d->diag);
    if (formula) substitute_known(d, &formula, 1);
    return formula && check_rates(d, formula, text.where) ? formula : NO_EXPR;
}

static Expr read_guard(Derivation *d, Text when) {
    const Condition condition = read_condition(d, read_formula(d, when));
    if (!condition.flows && !condition.fleeting) return condition.guard;
    diag_error(d->diag, when.where, "%s",
               condition.flows ? "this is a number, but an event needs a condition"
                               : "an equality holds only for an instant, which steps would miss");
    diag_hint(d->diag, "compare with < or >, as in y < 0");
    return NO_EXPR;
}

static bool read_set(Derivation *d, Text key, Text value, Expr *values) {
    unsigned order;
    const StateVariable *variable = variable_named(d, key, &order);
    if (!variable) return false;
    if (order && order >= variable->order) {
        diag_error(d->diag, key.where, "%s follows from the equations, so an event cannot set it",
                   key.text);
        return diag_hint(d->diag,
                         "set a variable that has no equation, and use it in the equations");
    }
    Expr *place = &values[2 * (size_t)(variable - d->variables) + order];
    if (!*place) return (*place = read_formula(d, value)) != NO_EXPR;
    diag_error(d->diag, key.where, "this event sets %s twice", key.text);
    return diag_hint(d->diag, "keep one of them");
}

bool read_events(Derivation *d) {
    const size_t stride = 2 * d->count;
    bool ok = true;
    if (!(d->sets = TEMPORARY(d, Expr, d->spec->events.count * stride))) return false;
    for (size_t k = 0; k < d->spec->events.count; k++) {
        const EventSpec *event = LIST_ITEM(d->spec->events, EventSpec, k);
        ok &= (d->guards[k] = read_guard(d, event->when)) != NO_EXPR;
        for (size_t i = 0; i < event->set.count; i++)
            ok &= read_set(d, event->set.names[i], *LIST_ITEM(event->set, Text, i),
                           d->sets + k * stride);
    }
    return ok;
}

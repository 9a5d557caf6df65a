#include "expr/graph.h"

#include "base/hash.h"

#include <math.h>

void graph_free(Graph *graph) {
    mem_free(graph->nodes);
    mem_free(graph->table);
    mem_free(graph->variables);
    arena_free(&graph->arena);
    *graph = (Graph){0};
}

bool graph_check(const Graph *graph, Location where, Diag *diag) {
    if (graph->out_of_memory) return diag_no_memory(diag);
    if (!graph->too_large) return true;
    diag_error(diag, where, "worked out in full, this passes the limit of %d operations",
               GRAPH_LIMIT);
    return diag_hint(diag, "use fewer coordinates or rates, or simpler formulas");
}

static Expr no_memory(Graph *graph) {
    graph->out_of_memory = true;
    return NO_EXPR;
}

/* The constant's bits, the variable's index, or 0. */
static uint64_t payload(const ExprNode *node) {
    uint64_t bits = node->op == OP_VARIABLE ? node->variable : 0;
    if (node->op == OP_CONSTANT) memcpy(&bits, &node->constant, sizeof bits);
    return bits;
}

/* The place in the table that holds an equal node, or else the empty one that would. */
static Expr *find_place(const Graph *graph, const ExprNode *node) {
    const Expr *x = node->operands;
    const Hash hash = hash_number(hash_number((uint64_t)node->op << 32 | x[0], payload(node)),
                                  (uint64_t)x[1] << 32 | x[2]);
    for (size_t i = (size_t)hash;; i++) {
        Expr *place = &graph->table[i & (graph->table_size - 1)];
        const ExprNode *other = &graph->nodes[*place];
        if (!*place || (other->op == node->op && payload(other) == payload(node) &&
                        !memcmp(other->operands, x, sizeof node->operands)))
            return place;
    }
}

static bool make_room(Graph *graph) {
    if (!RESERVE(graph->nodes, graph->capacity, max_size(graph->count + 1, 32))) return false;
    if (!graph->count) graph->nodes[graph->count++] = (ExprNode){.constant = NAN}; /* NO_EXPR */
    if (2 * graph->count < graph->table_size) return true;
    const size_t size = max_size(4 * graph->table_size, 64);
    Expr *table = NEW(Expr, size);
    if (!table) return false;
    mem_free(graph->table);
    graph->table = table;
    graph->table_size = size;
    for (Expr i = 1; i < graph->count; i++) *find_place(graph, &graph->nodes[i]) = i;
    return true;
}

static Expr intern(Graph *graph, ExprNode node) {
    if (graph_failed(graph)) return NO_EXPR;
    if (!make_room(graph)) return no_memory(graph);
    Expr *place = find_place(graph, &node);
    if (*place) return *place;
    graph->too_large = graph->count > GRAPH_LIMIT;
    if (graph->too_large) return NO_EXPR;
    node.where = graph->where;
    graph->nodes[graph->count] = node;
    return *place = (Expr)graph->count++;
}

Expr graph_constant(Graph *graph, double value) {
    return intern(graph, (ExprNode){.op = OP_CONSTANT, .constant = value});
}

Expr graph_variable(Graph *graph, GraphVariable variable) {
    const char *tex = variable.tex ? variable.tex : "";
    variable.name = arena_string(&graph->arena, variable.name, strlen(variable.name));
    variable.tex = arena_string(&graph->arena, tex, strlen(tex));
    if (!variable.name || !variable.tex ||
        !RESERVE(graph->variables, graph->variable_capacity, graph->variable_count + 1))
        return no_memory(graph);
    variable.expr = intern(graph, (ExprNode){.op = OP_VARIABLE, .variable = graph->variable_count});
    if (variable.expr) graph->variables[graph->variable_count++] = variable;
    return variable.expr;
}

double graph_number(const Graph *graph, Expr expr) {
    return expr && graph->nodes[expr].op == OP_CONSTANT ? graph->nodes[expr].constant : NAN;
}

Expr graph_apply(Graph *graph, Op op, const Expr *operands) {
    ExprNode node = {.op = op};
    double x[3] = {0};
    bool constant = true;
    for (size_t i = 0; i < op_operands(op); i++) {
        if (!operands[i]) return NO_EXPR;
        node.operands[i] = operands[i];
        constant &= graph->nodes[operands[i]].op == OP_CONSTANT;
        x[i] = graph_number(graph, operands[i]);
    }
    return constant ? graph_constant(graph, op_apply(op, x)) : intern(graph, node);
}

/* Takes off a minus sign, and tells whether there was one. */
static bool strip_sign(Graph *graph, Expr *a) {
    const ExprNode node = graph->nodes[*a];
    if (node.op == OP_NEGATE) return *a = node.operands[0], true;
    if (graph_number(graph, *a) < 0) return *a = graph_constant(graph, -node.constant), true;
    return false;
}

Expr graph_negate(Graph *graph, Expr a) {
    if (!a || graph_number(graph, a) == 0 || strip_sign(graph, &a)) return a;
    return graph_apply(graph, OP_NEGATE, (Expr[3]){a});
}

static Expr with_sign(Graph *graph, bool negative, Expr a) {
    return negative ? graph_negate(graph, a) : a;
}

/* The operands go in one order, so that a*b and b*a are one node. */
static Expr commute(Graph *graph, Op op, Expr a, Expr b) {
    const bool swap = !isnan(graph_number(graph, b)) || (b < a && isnan(graph_number(graph, a)));
    return graph_apply(graph, op, (Expr[3]){swap ? b : a, swap ? a : b});
}

static Expr sum(Graph *graph, Expr a, Expr b, bool subtract) {
    if (!a || !b) return NO_EXPR;
    if (graph_number(graph, b) == 0) return a;
    if (graph_number(graph, a) == 0) return with_sign(graph, subtract, b);
    const bool minus_a = strip_sign(graph, &a), minus_b = strip_sign(graph, &b) != subtract;
    if (a == b) return graph_multiply(graph, graph_constant(graph, 2 - 2 * (minus_a + minus_b)), a);
    if (minus_a == minus_b) return with_sign(graph, minus_a, commute(graph, OP_ADD, a, b));
    return graph_apply(graph, OP_SUBTRACT, minus_a ? (Expr[3]){b, a} : (Expr[3]){a, b});
}

Expr graph_add(Graph *graph, Expr a, Expr b) { return sum(graph, a, b, false); }
Expr graph_subtract(Graph *graph, Expr a, Expr b) { return sum(graph, a, b, true); }

Expr graph_multiply(Graph *graph, Expr a, Expr b) {
    if (!a || !b) return NO_EXPR;
    const bool negative = strip_sign(graph, &a) != strip_sign(graph, &b);
    const double x = graph_number(graph, a), y = graph_number(graph, b);
    if (x == 0 || y == 0) return graph_constant(graph, 0);
    return with_sign(graph, negative, x == 1 ? b : y == 1 ? a : commute(graph, OP_MULTIPLY, a, b));
}

Expr graph_divide(Graph *graph, Expr a, Expr b) {
    if (!a || !b) return NO_EXPR;
    const bool negative = strip_sign(graph, &a) != strip_sign(graph, &b);
    const bool plain = graph_number(graph, a) == 0 || graph_number(graph, b) == 1;
    return with_sign(graph, negative, plain ? a : graph_apply(graph, OP_DIVIDE, (Expr[3]){a, b}));
}

Expr graph_simplify(Graph *graph, Op op, const Expr *operands) {
    const Expr *x = operands;
    switch (op) {
    case OP_NEGATE: return graph_negate(graph, x[0]);
    case OP_ADD: return graph_add(graph, x[0], x[1]);
    case OP_SUBTRACT: return graph_subtract(graph, x[0], x[1]);
    case OP_MULTIPLY: return graph_multiply(graph, x[0], x[1]);
    case OP_DIVIDE: return graph_divide(graph, x[0], x[1]);
    case OP_POWER:
        if (graph_number(graph, x[1]) == 0) return graph_constant(graph, 1);
        if (graph_number(graph, x[1]) == 1) return x[0];
        break;
    case OP_IF:
        if (x[1] == x[2]) return x[1];
        break;
    default: break;
    }
    return graph_apply(graph, op, x);
}

bool *graph_reach(Graph *graph, const Expr *roots, size_t count) {
    bool *needed = NEW(bool, graph->count + 1);
    if (!needed) return no_memory(graph), NULL;
    Expr last = NO_EXPR;
    for (size_t i = 0; i < count; i++) {
        needed[roots[i]] = true;
        if (roots[i] > last) last = roots[i];
    }
    for (Expr e = last; e; e--)
        for (size_t i = 0; needed[e] && i < op_operands(graph->nodes[e].op); i++)
            needed[graph->nodes[e].operands[i]] = true;
    needed[NO_EXPR] = false;
    return needed;
}

void graph_rewrite(Graph *graph, Expr *roots, size_t count, Rewrite *rule, void *context) {
    const size_t size = graph->count;
    bool *needed = graph_reach(graph, roots, count);
    Expr *image = NEW(Expr, size + 1);
    if (!image) no_memory(graph);
    for (Expr e = 1; needed && image && e < size; e++) {
        if (!needed[e]) continue;
        const Expr *x = graph->nodes[e].operands;
        graph->where = graph->nodes[e].where;
        image[e] = rule(context, graph, e, (Expr[3]){image[x[0]], image[x[1]], image[x[2]]});
    }
    for (size_t i = 0; i < count; i++) roots[i] = image ? image[roots[i]] : NO_EXPR;
    mem_free(needed);
    mem_free(image);
}

static Expr substitute(void *context, Graph *graph, Expr expr, const Expr *operands) {
    const Expr *values = *(const Expr **)context;
    const ExprNode *node = &graph->nodes[expr];
    if (node->op == OP_VARIABLE && values[node->variable]) return values[node->variable];
    return op_operands(node->op) ? graph_simplify(graph, node->op, operands) : expr;
}

void graph_substitute(Graph *graph, Expr *roots, size_t count, const Expr *values) {
    graph_rewrite(graph, roots, count, substitute, (void *)&values);
}

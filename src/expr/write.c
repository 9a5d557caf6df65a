/* A formula as plain text or as TeX. */
#include "expr/graph.h"

#include "expr/token.h"

#include <string.h>

typedef struct FormulaWriter {
    const Graph *graph;
    bool tex;
    size_t limit, depth;
    Buffer *out;
} FormulaWriter;

typedef struct Infix {
    const char *plain, *tex;
} Infix;

static const Infix INFIXES[] = {
    [OP_ADD] = {" + ", " + "},
    [OP_SUBTRACT] = {" - ", " - "},
    [OP_MULTIPLY] = {"*", "\\,"},
    [OP_DIVIDE] = {"/", "/"},
    [OP_LESS] = {" < ", " < "},
    [OP_LESS_EQUAL] = {" <= ", " \\le "},
    [OP_GREATER] = {" > ", " > "},
    [OP_GREATER_EQUAL] = {" >= ", " \\ge "},
    [OP_EQUAL] = {" == ", " = "},
    [OP_UNEQUAL] = {" != ", " \\ne "},
    [OP_AND] = {" and ", "\\;\\text{and}\\;"},
    [OP_OR] = {" or ", "\\;\\text{or}\\;"},
};

enum { WRITE_DEPTH_LIMIT = 1024 }; /* a formula of the greatest length nests less deeply */

static bool write_expr(FormulaWriter *w, Expr expr, Precedence lowest);

static bool add(FormulaWriter *w, const char *plain, const char *tex) {
    buffer_add(w->out, w->tex ? tex : plain);
    return w->out->length <= w->limit;
}

/* Whether it would read as part of a number or a sum if it followed a factor directly. */
static bool starts_with_number(const Graph *graph, Expr expr) {
    const ExprNode *node = &graph->nodes[expr];
    while (node->op == OP_POWER) node = &graph->nodes[node->operands[0]];
    return node->op == OP_CONSTANT ||
           (node->op == OP_VARIABLE && is_digit(*graph->variables[node->variable].name));
}

static bool write_variable(FormulaWriter *w, const GraphVariable *variable) {
    add(w, variable->name, variable->tex);
    for (unsigned i = 0; i < variable->order; i++) add(w, "'", "");
    if (variable->subscript && !w->tex) buffer_printf(w->out, "[%zu]", variable->subscript);
    return add(w, "", "");
}

static bool write_arguments(FormulaWriter *w, const ExprNode *node) {
    const ExprNode *first = &w->graph->nodes[node->operands[0]];
    const bool nested = op_takes_more(node->op) && first->op == node->op;
    if (++w->depth > WRITE_DEPTH_LIMIT) return false;
    bool ok = nested ? write_arguments(w, first) : write_expr(w, node->operands[0], BINDS_OR);
    for (size_t i = 1; ok && i < op_operands(node->op); i++)
        ok = add(w, ", ", ", ") && write_expr(w, node->operands[i], BINDS_OR);
    w->depth--;
    return ok;
}

static bool write_call(FormulaWriter *w, const ExprNode *node) {
    if (w->tex && node->op == OP_ABS)
        return add(w, "", "\\lvert ") && write_arguments(w, node) && add(w, "", "\\rvert ");
    if (w->tex && node->op == OP_SQRT)
        return add(w, "", "\\sqrt{") && write_arguments(w, node) && add(w, "", "}");
    const Function *function = op_functions;
    while (function->op != node->op) function++;
    return add(w, "", "\\operatorname{") && add(w, function->name, function->name) &&
           add(w, "(", "}(") && write_arguments(w, node) && add(w, ")", ")");
}

static bool write_infix(FormulaWriter *w, const ExprNode *node, Precedence binds) {
    const Expr *x = node->operands;
    const Op left = w->graph->nodes[x[0]].op;
    const bool dot =
        node->op == OP_MULTIPLY && (left == OP_DIVIDE || starts_with_number(w->graph, x[1]));
    const Precedence first = left == OP_NEGATE && binds == BINDS_PRODUCT ? BINDS_SUM
                             : binds == BINDS_COMPARISON                 ? BINDS_SUM
                                                                         : binds;
    const bool regroups = !w->tex && node->op == OP_ADD && w->graph->nodes[x[1]].op == OP_ADD;
    return write_expr(w, x[0], first) &&
           add(w, INFIXES[node->op].plain, dot ? " \\cdot " : INFIXES[node->op].tex) &&
           write_expr(w, x[1], regroups ? binds : binds + 1);
}

static bool write_node(FormulaWriter *w, const ExprNode *node, Precedence binds) {
    const Expr *x = node->operands;
    switch (node->op) {
    case OP_CONSTANT:
        buffer_printf(w->out, w->tex ? "\\text{%.6g}" : "%.6g", node->constant);
        break;
    case OP_VARIABLE: return write_variable(w, &w->graph->variables[node->variable]);
    case OP_NEGATE: return add(w, "-", "-") && write_expr(w, x[0], BINDS_PRODUCT);
    case OP_NOT: return add(w, "not ", "\\text{not}\\;") && write_expr(w, x[0], BINDS_NOT);
    case OP_POWER:
        return add(w, "", "{") && write_expr(w, x[0], BINDS_POWER + 1) && add(w, "^", "}^{") &&
               write_expr(w, x[1], w->tex ? BINDS_OR : BINDS_POWER) && add(w, "", "}");
    default: return binds == BINDS_NOTHING ? write_call(w, node) : write_infix(w, node, binds);
    }
    return add(w, "", "");
}

static bool write_expr(FormulaWriter *w, Expr expr, Precedence lowest) {
    const ExprNode *node = &w->graph->nodes[expr];
    const bool negative = node->op == OP_NEGATE || graph_number(w->graph, expr) < 0;
    const Precedence binds = negative             ? BINDS_SUM
                             : node->op == OP_NOT ? BINDS_NOT
                                                  : op_precedence(node->op);
    const bool bracket = binds != BINDS_NOTHING && binds < lowest;
    const bool ok = ++w->depth <= WRITE_DEPTH_LIMIT && (!bracket || add(w, "(", "(")) &&
                    write_node(w, node, binds) && (!bracket || add(w, ")", ")"));
    w->depth--;
    return ok;
}

bool graph_write(const Graph *graph, Expr expr, Notation notation, size_t limit, Buffer *out) {
    FormulaWriter w = {graph, notation == NOTATION_TEX, limit, 0, out};
    return expr && write_expr(&w, expr, BINDS_OR);
}

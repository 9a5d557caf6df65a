/* Symbolic derivatives. The second has rules of its own, which take fewer operations than the first
 * applied twice. The motion of a bead on a wire depends on their order of operations. */
#include "expr/graph.h"

#include "base/geometry.h"

typedef struct ExprJet {
    Expr value, first, second; /* `second` is NO_EXPR where it is not wanted */
} ExprJet;

#define NUMBER(x) graph_constant(g, x)
#define NEG(a) graph_negate(g, a)
#define ADD(a, b) graph_add(g, a, b)
#define SUB(a, b) graph_subtract(g, a, b)
#define MUL(a, b) graph_multiply(g, a, b)
#define DIV(a, b) graph_divide(g, a, b)
#define CALL(op, ...) graph_simplify(g, op, (Expr[3]){__VA_ARGS__})
/* Builds nothing unless the jet `a` has a second derivative. */
#define SECOND(a, expr) ((a).second ? (expr) : NO_EXPR)

/* `value`, which does not change; it has the orders that `like` has. */
static ExprJet flat(Graph *g, Expr value, ExprJet like) {
    return (ExprJet){value, NUMBER(0), SECOND(like, NUMBER(0))};
}

static bool is_flat(const Graph *g, ExprJet a) {
    return graph_number(g, a.first) == 0 && (!a.second || graph_number(g, a.second) == 0);
}

/* A zero `a` wins over an infinite `b`, so that u^n has derivatives at 0 when n is 1. */
static Expr times(Graph *g, Expr a, Expr b) {
    const bool tested = isnan(graph_number(g, a)) && !g->assume_smooth;
    return tested ? CALL(OP_IF, a, MUL(a, b), NUMBER(0)) : MUL(a, b);
}

/* f(a), given f and its two derivatives there. */
static ExprJet chain(Graph *g, ExprJet a, Expr f, Expr slope, Expr bend) {
    return (ExprJet){f, MUL(slope, a.first),
                     SECOND(a, ADD(MUL(MUL(bend, a.first), a.first), MUL(slope, a.second)))};
}

#define CHAIN(a, f, slope, bend) chain(g, a, f, slope, SECOND(a, bend))

/* `value`, changing as a + k b does. */
static ExprJet combine(Graph *g, Expr value, ExprJet a, Expr k, ExprJet b) {
    const Expr first = ADD(a.first, MUL(k, b.first));
    return (ExprJet){value, first, SECOND(a, ADD(a.second, MUL(k, b.second)))};
}

static ExprJet product(Graph *g, ExprJet a, ExprJet b) {
    const Expr first = ADD(MUL(a.first, b.value), MUL(a.value, b.first));
    const Expr cross = SECOND(a, MUL(MUL(NUMBER(2), a.first), b.first));
    return (ExprJet){MUL(a.value, b.value), first,
                     SECOND(a, ADD(ADD(MUL(a.second, b.value), cross), MUL(a.value, b.second)))};
}

static ExprJet quotient(Graph *g, ExprJet a, ExprJet b, Expr f) {
    const Expr first = DIV(SUB(a.first, MUL(f, b.first)), b.value);
    const Expr cross = SECOND(a, MUL(MUL(NUMBER(2), first), b.first));
    return (ExprJet){f, first,
                     SECOND(a, DIV(SUB(SUB(a.second, cross), MUL(f, b.second)), b.value))};
}

static ExprJet logarithm(Graph *g, ExprJet a, Expr f, double scale) {
    return CHAIN(a, f, DIV(NUMBER(scale), a.value), DIV(NUMBER(-scale), MUL(a.value, a.value)));
}

static ExprJet power(Graph *g, ExprJet a, ExprJet b, Expr f) {
    const Expr x = a.value, n = b.value, less = SUB(n, NUMBER(1));
    if (!is_flat(g, b))
        return chain(g, product(g, b, logarithm(g, a, CALL(OP_LOG, x), 1)), f, f, f);
    return CHAIN(a, f, times(g, n, CALL(OP_POWER, x, less)),
                 times(g, MUL(n, less), CALL(OP_POWER, x, SUB(n, NUMBER(2)))));
}

/* A root `f` of `a`. Where `a` rests at zero, as a speed does, so does the root. */
static ExprJet root(Graph *g, ExprJet a, Expr f, Expr cube) {
    const ExprJet jet = CHAIN(a, f, DIV(NUMBER(0.5), f), DIV(NUMBER(-0.25), cube));
    if (g->assume_smooth) return jet;
    const Expr moves = a.second ? CALL(OP_OR, a.first, a.second) : a.first;
    return (ExprJet){f, CALL(OP_IF, moves, jet.first, NUMBER(0)),
                     SECOND(a, CALL(OP_IF, moves, jet.second, NUMBER(0)))};
}

static ExprJet angle(Graph *g, ExprJet y, ExprJet x, Expr f) {
    const Expr square = ADD(MUL(x.value, x.value), MUL(y.value, y.value));
    const Expr first = DIV(SUB(MUL(x.value, y.first), MUL(y.value, x.first)), square);
    if (!y.second) return (ExprJet){f, first, NO_EXPR};
    const Expr cross = SUB(MUL(x.value, y.second), MUL(y.value, x.second));
    const Expr dot = ADD(MUL(x.value, x.first), MUL(y.value, y.first));
    return (ExprJet){f, first, DIV(SUB(cross, MUL(MUL(NUMBER(2), first), dot)), square)};
}

static ExprJet choose(Graph *g, Expr f, Expr condition, ExprJet a, ExprJet b) {
    return (ExprJet){f, CALL(OP_IF, condition, a.first, b.first),
                     SECOND(a, CALL(OP_IF, condition, a.second, b.second))};
}

static ExprJet derive_unary(Graph *g, Op op, ExprJet a, Expr f) {
    const Expr x = a.value, zero = NUMBER(0), one = NUMBER(1);
    switch (op) {
    case OP_NEGATE: return chain(g, a, f, NUMBER(-1), zero);
    case OP_ABS: return chain(g, a, f, CALL(OP_IF, CALL(OP_LESS, x, zero), NUMBER(-1), one), zero);
    case OP_FOLD: return chain(g, a, f, one, zero);
    case OP_DEGREES: return chain(g, a, f, NUMBER(180 / PI), zero);
    case OP_RADIANS: return chain(g, a, f, NUMBER(PI / 180), zero);
    case OP_SQRT: return root(g, a, f, SECOND(a, MUL(f, x)));
    case OP_EXP: return chain(g, a, f, f, f);
    case OP_LOG: return logarithm(g, a, f, 1);
    case OP_LOG10: return logarithm(g, a, f, M_LOG10E);
    case OP_SIN: return CHAIN(a, f, CALL(OP_COS, x), NEG(f));
    case OP_COS: return CHAIN(a, f, NEG(CALL(OP_SIN, x)), NEG(f));
    case OP_TAN: {
        const Expr slope = ADD(one, MUL(f, f));
        return CHAIN(a, f, slope, MUL(MUL(NUMBER(2), f), slope));
    }
    case OP_ASIN:
    case OP_ACOS: {
        const Expr slope = DIV(NUMBER(op == OP_ASIN ? 1 : -1), CALL(OP_SQRT, SUB(one, MUL(x, x))));
        return CHAIN(a, f, slope, MUL(MUL(MUL(x, slope), slope), slope));
    }
    case OP_ATAN: return angle(g, a, flat(g, one, a), f);
    case OP_SINH: return chain(g, a, f, CALL(OP_COSH, x), f);
    case OP_COSH: return chain(g, a, f, CALL(OP_SINH, x), f);
    case OP_TANH: {
        const Expr slope = SUB(one, MUL(f, f));
        return CHAIN(a, f, slope, MUL(MUL(NUMBER(-2), f), slope));
    }
    default: return flat(g, f, a);
    }
}

static ExprJet derive(Graph *g, Op op, const ExprJet *x, Expr f) {
    bool steady = true;
    for (size_t i = 0; i < op_operands(op); i++) steady &= is_flat(g, x[i]);
    if (steady) return flat(g, f, x[0]);
    switch (op) {
    case OP_ADD: return combine(g, f, x[0], NUMBER(1), x[1]);
    case OP_SUBTRACT: return combine(g, f, x[0], NUMBER(-1), x[1]);
    case OP_MULTIPLY: {
        const ExprJet jet = product(g, x[0], x[1]);
        return (ExprJet){f, jet.first, jet.second};
    }
    case OP_DIVIDE: return quotient(g, x[0], x[1], f);
    case OP_POWER: return power(g, x[0], x[1], f);
    case OP_MOD: return combine(g, f, x[0], NEG(CALL(OP_FLOOR, DIV(x[0].value, x[1].value))), x[1]);
    case OP_MIN:
    case OP_MAX: return choose(g, f, CALL(OP_EQUAL, f, x[0].value), x[0], x[1]);
    case OP_HYPOT: {
        const ExprJet first = product(g, x[0], x[0]), second = product(g, x[1], x[1]);
        return root(g, combine(g, f, first, NUMBER(1), second), f, SECOND(x[0], MUL(MUL(f, f), f)));
    }
    case OP_ATAN2: return angle(g, x[0], x[1], f);
    case OP_IF: return choose(g, f, x[0].value, x[1], x[2]);
    case OP_CLAMP: {
        const ExprJet limit = choose(g, f, CALL(OP_EQUAL, f, x[1].value), x[1], x[2]);
        return choose(g, f, CALL(OP_EQUAL, f, x[0].value), x[0], limit);
    }
    default: return derive_unary(g, op, x[0], f);
    }
}

void graph_derive(Graph *g, const Expr *roots, size_t count, const Expr *seeds, Expr *firsts,
                  Expr *seconds) {
    const Expr zero = NUMBER(0);
    const size_t size = g->count;
    bool *needed = graph_reach(g, roots, count);
    ExprJet *jets = NEW(ExprJet, size + 1);
    g->out_of_memory |= !jets;
    for (Expr e = 1; needed && jets && e < size; e++) {
        if (!needed[e]) continue;
        const ExprNode node = g->nodes[e];
        const Expr *x = node.operands;
        g->where = node.where;
        jets[e] = (ExprJet){e, zero, seconds ? zero : NO_EXPR};
        if (node.op == OP_VARIABLE && seeds[node.variable]) jets[e].first = seeds[node.variable];
        if (op_operands(node.op))
            jets[e] = derive(g, node.op, (ExprJet[]){jets[x[0]], jets[x[1]], jets[x[2]]}, e);
    }
    for (size_t i = 0; i < count; i++) {
        const ExprJet jet = jets ? jets[roots[i]] : (ExprJet){0};
        firsts[i] = jet.first;
        if (seconds) seconds[i] = jet.second;
    }
    mem_free(needed);
    mem_free(jets);
}

void graph_partials(Graph *g, const Expr *roots, size_t count, Expr variable, Expr *out) {
    Expr *seeds = NEW(Expr, g->variable_count);
    g->out_of_memory |= !seeds;
    if (seeds && variable) {
        const size_t index = g->nodes[variable].variable;
        seeds[index] = NUMBER(1);
        graph_derive(g, roots, count, seeds, out, NULL);
    } else {
        for (size_t i = 0; i < count; i++) out[i] = NO_EXPR;
    }
    mem_free(seeds);
}

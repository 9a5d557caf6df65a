/* Simplifies by way of polynomials, whose variables are the nodes that are not arithmetic. The
 * result does not depend on the machine, so neither does a motion that is computed from it. */
#include "expr/polynomial.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { TERM_BUDGET = 300000, LARGEST_EXPANDED_POWER = 4, ANGLE_PARTS = 64 };

/* What is left of like terms, as a share of the largest, when they cancel but for rounding. */
#define CANCELLED 1e-14

typedef struct Collector {
    Graph *graph;
    Arena arena;
    size_t size, budget; /* of the graph at the outset; of terms yet to be made */
    bool *steady;
    bool *opens; /* whether a sum with this node in it is multiplied out */
    Polynomial *sums;
    bool given_up;
} Collector;

static Polynomial allot(Collector *c, size_t count) {
    c->given_up |= count > c->budget;
    Monomial *terms = c->given_up ? NULL : ARENA_NEW(&c->arena, Monomial, count);
    if (!terms) {
        c->graph->out_of_memory |= !c->given_up;
        c->given_up = true;
        return (Polynomial){0};
    }
    c->budget -= count;
    return (Polynomial){terms, count};
}

/* A total order, so that like terms are added in the same order by any qsort. */
static int compare_fully(const void *a, const void *b) {
    const double x = ((const Monomial *)a)->coefficient, y = ((const Monomial *)b)->coefficient;
    const int order = monomial_compare(a, b);
    return order ? order : (x > y) - (x < y);
}

static Polynomial tidy(Collector *c, Polynomial sum) {
    for (size_t i = 0; i < sum.count; i++) c->given_up |= !isfinite(sum.terms[i].coefficient);
    if (c->given_up || !sum.count) return (Polynomial){0};
    qsort(sum.terms, sum.count, sizeof *sum.terms, compare_fully);
    size_t count = 0;
    for (size_t first = 0, i = 0; i < sum.count; first = i) {
        double total = 0, largest = 0;
        for (; i < sum.count && !monomial_compare(&sum.terms[i], &sum.terms[first]); i++) {
            total += sum.terms[i].coefficient;
            largest = fmax(largest, fabs(sum.terms[i].coefficient));
        }
        if (fabs(total) <= CANCELLED * largest) continue;
        sum.terms[count] = sum.terms[first];
        sum.terms[count++].coefficient = total;
    }
    return (Polynomial){sum.terms, count};
}

static Polynomial single(Collector *c, double coefficient, Expr base) {
    const Polynomial sum = allot(c, 1);
    if (sum.count) sum.terms[0] = (Monomial){coefficient, base != NO_EXPR, {{base, 1}}};
    return tidy(c, sum);
}

static Polynomial add(Collector *c, Polynomial a, double sign, Polynomial b) {
    const Polynomial sum = allot(c, a.count + b.count);
    for (size_t i = 0; i < sum.count; i++) {
        sum.terms[i] = i < a.count ? a.terms[i] : b.terms[i - a.count];
        if (i >= a.count) sum.terms[i].coefficient *= sign;
    }
    return tidy(c, sum);
}

/* With a `sign` of -1 it divides by b, which is then a single term. */
static Polynomial multiply(Collector *c, Polynomial a, int32_t sign, Polynomial b) {
    const Polynomial sum = allot(c, a.count * b.count);
    for (size_t i = 0; i < sum.count; i++) {
        const Monomial *other = &b.terms[i % b.count];
        Monomial *term = &sum.terms[i];
        *term = a.terms[i / b.count];
        term->coefficient = sign > 0 ? term->coefficient * other->coefficient
                                     : term->coefficient / other->coefficient;
        for (const Factor *f = other->factors; f < other->factors + other->count; f++)
            c->given_up |= !monomial_multiply(term, f->base, sign * f->power);
    }
    return tidy(c, sum);
}

/* As one term, which a sum is by being left whole. */
static Polynomial as_one_term(Collector *c, Expr e) {
    return c->sums[e].count == 1 ? c->sums[e] : single(c, 1, e);
}

static Polynomial power(Collector *c, Expr base, int32_t n) {
    const Polynomial factor =
        n < 0 || n > LARGEST_EXPANDED_POWER ? as_one_term(c, base) : c->sums[base];
    Polynomial result = single(c, 1, NO_EXPR);
    for (int32_t i = 0; i < abs(n); i++) result = multiply(c, result, n < 0 ? -1 : 1, factor);
    return result;
}

/* The power, if it is small and whole; otherwise 0. */
static int32_t whole_power(const Graph *graph, const ExprNode *node) {
    const double n = node->op == OP_POWER ? graph_number(graph, node->operands[1]) : NAN;
    return n == floor(n) && fabs(n) <= 8 ? (int32_t)n : 0;
}

static bool is_arithmetic(const Graph *graph, const ExprNode *node) {
    return node->op == OP_NEGATE || (node->op >= OP_ADD && node->op <= OP_DIVIDE) ||
           whole_power(graph, node);
}

static bool is_whole(const Collector *c, Expr e) {
    const ExprNode *node = &c->graph->nodes[e];
    return !is_arithmetic(c->graph, node) || (op_precedence(node->op) == BINDS_SUM && !c->opens[e]);
}

static void classify(Collector *c, Expr e) {
    const ExprNode *node = &c->graph->nodes[e];
    const GraphVariable *variable =
        node->op == OP_VARIABLE ? &c->graph->variables[node->variable] : NULL;
    c->steady[e] = !variable || variable->steady;
    for (size_t i = 0; i < op_operands(node->op); i++) c->steady[e] &= c->steady[node->operands[i]];
    c->opens[e] = variable ? variable->order > 0
                           : (node->op == OP_SIN || node->op == OP_COS) && !c->steady[e];
    if (is_arithmetic(c->graph, node))
        c->opens[e] = c->opens[node->operands[0]] || c->opens[node->operands[1]];
}

static Polynomial expand(Collector *c, Expr e) {
    const ExprNode *node = &c->graph->nodes[e];
    const Polynomial a = c->sums[node->operands[0]], b = c->sums[node->operands[1]];
    if (node->op == OP_CONSTANT) return single(c, node->constant, NO_EXPR);
    if (is_whole(c, e)) return single(c, 1, e);
    switch (node->op) {
    case OP_NEGATE: return add(c, (Polynomial){0}, -1, a);
    case OP_ADD: return add(c, a, 1, b);
    case OP_SUBTRACT: return add(c, a, -1, b);
    case OP_MULTIPLY: return multiply(c, a, 1, b);
    case OP_DIVIDE: return multiply(c, a, -1, as_one_term(c, node->operands[1]));
    default: return power(c, node->operands[0], whole_power(c->graph, node));
    }
}

typedef struct AngleParts {
    Factor parts[ANGLE_PARTS]; /* each with how many times it is added */
    size_t count;
} AngleParts;

static void add_parts(const Graph *graph, Expr angle, int32_t sign, size_t depth, AngleParts *out) {
    const ExprNode *node = &graph->nodes[angle];
    if (op_precedence(node->op) == BINDS_SUM && depth + out->count < ANGLE_PARTS / 2 &&
        op_precedence(graph->nodes[node->operands[1]].op) != BINDS_SUM) {
        add_parts(graph, node->operands[0], sign, depth + 1, out);
        angle = node->operands[1];
        if (node->op == OP_SUBTRACT) sign = -sign;
    }
    size_t i = 0;
    while (i < out->count && out->parts[i].base != angle) i++;
    if (i == out->count) out->parts[out->count++] = (Factor){angle, 0};
    out->parts[i].power += sign;
}

/* a + sign b, so that (p + q) - p is q. */
static Expr combine_angles(Graph *graph, Expr a, int32_t sign, Expr b) {
    AngleParts sum = {.count = 0};
    add_parts(graph, a, 1, 0, &sum);
    add_parts(graph, b, sign, 0, &sum);
    Expr angle = graph_constant(graph, 0);
    for (const Factor *f = sum.parts; f < sum.parts + sum.count; f++)
        angle = graph_add(graph, angle,
                          graph_multiply(graph, graph_constant(graph, f->power), f->base));
    return angle && graph->nodes[angle].op == OP_NEGATE ? graph->nodes[angle].operands[0] : angle;
}

/* Joins A sin a sin b, from two of the term's factors, with any term ±A cos a cos b. The joined
 * term goes in `out`, and the two get a coefficient of 0. */
static bool join_waves(Graph *graph, Polynomial sum, Monomial *term, size_t i, size_t j,
                       Monomial *out) {
    const Factor first = term->factors[i], second = term->factors[j];
    if (graph->nodes[first.base].op != OP_SIN || graph->nodes[second.base].op != OP_SIN ||
        first.power < 1 + (i == j) || second.power < 1)
        return false;
    const Expr a = graph->nodes[first.base].operands[0], b = graph->nodes[second.base].operands[0];
    Monomial rest = *term;
    monomial_multiply(&rest, first.base, -1);
    monomial_multiply(&rest, second.base, -1);
    Monomial wanted = rest;
    if (!monomial_multiply(&wanted, graph_apply(graph, OP_COS, &a), 1) ||
        !monomial_multiply(&wanted, graph_apply(graph, OP_COS, &b), 1))
        return false;
    Monomial *partner = bsearch(&wanted, sum.terms, sum.count, sizeof wanted, monomial_compare);
    if (!partner) return false;
    const double x = term->coefficient, y = partner->coefficient;
    if (fabs(fabs(x) - fabs(y)) > CANCELLED * fabs(x) || (i == j && (x < 0) != (y < 0)))
        return false;
    if (i != j) {
        const Expr angle = combine_angles(graph, a, (x < 0) == (y < 0) ? -1 : 1, b);
        if (!monomial_multiply(&rest, graph_apply(graph, OP_COS, &angle), 1)) return false;
    }
    *out = rest;
    out->coefficient = y;
    term->coefficient = partner->coefficient = 0;
    return true;
}

/* Squares go first, lest a product of unlike sines should take a part of one. */
static Polynomial join_all_waves(Collector *c, Polynomial sum) {
    for (bool squares = true; sum.count && !c->given_up;) {
        Polynomial joined = allot(c, sum.count / 2);
        size_t count = 0;
        for (Monomial *term = sum.terms; count < joined.count && term < sum.terms + sum.count;
             term++)
            for (size_t i = 0; i < term->count; i++)
                for (size_t j = i + !squares; j < (squares ? i + 1 : term->count); j++)
                    count += term->coefficient != 0 &&
                             join_waves(c->graph, sum, term, i, j, &joined.terms[count]);
        if (!count && !squares) break;
        squares = count > 0;
        if (count) sum = add(c, sum, 1, (Polynomial){joined.terms, count});
    }
    return sum;
}

/* The operations that do not come out the same at every instant. */
static size_t count_changing(Graph *graph, const Expr *roots, size_t count) {
    bool *needed = graph_reach(graph, roots, count);
    size_t total = 0;
    for (Expr e = 1; needed && e < graph->count;
         e++) { /* each flag becomes "needed and changing" */
        const ExprNode *node = &graph->nodes[e];
        const Expr *x = node->operands;
        needed[e] &= node->op == OP_VARIABLE ? !graph->variables[node->variable].steady
                                             : needed[x[0]] || needed[x[1]] || needed[x[2]];
        total += needed[e] && node->op != OP_NEGATE;
    }
    mem_free(needed);
    return total;
}

static void collect(Collector *c, const Expr *roots, size_t count, SumForm form, bool *wanted,
                    Expr *out) {
    for (Expr e = 1; e < c->size; e++) classify(c, e);
    for (size_t i = 0; i < count; i++) wanted[roots[i]] = true;
    for (Expr e = (Expr)c->size - 1; e; e--)
        for (size_t i = 0; wanted[e] && i < 2 && !is_whole(c, e); i++)
            wanted[c->graph->nodes[e].operands[i]] = true;
    for (Expr e = 1; e < c->size && !c->given_up; e++)
        if (wanted[e]) c->sums[e] = expand(c, e);
    for (size_t i = 0; i < count && !c->given_up; i++) {
        c->graph->where = c->graph->nodes[roots[i]].where;
        const Polynomial sum = join_all_waves(c, add(c, c->sums[roots[i]], 1, (Polynomial){0}));
        if (roots[i]) out[i] = polynomial_build(c->graph, sum, c->steady, c->size, form);
    }
}

void graph_collect(Graph *graph, Expr *roots, size_t count, SumForm form) {
    if (graph_failed(graph) || !graph->count) return;
    Collector c = {.graph = graph, .size = graph->count, .budget = TERM_BUDGET};
    c.steady = ARENA_NEW(&c.arena, bool, c.size);
    c.opens = ARENA_NEW(&c.arena, bool, c.size);
    c.sums = ARENA_NEW(&c.arena, Polynomial, c.size);
    bool *wanted = ARENA_NEW(&c.arena, bool, c.size);
    Expr *results = ARENA_NEW(&c.arena, Expr, count);
    if (c.steady && c.opens && c.sums && wanted && results) {
        collect(&c, roots, count, form, wanted, results);
        if (!c.given_up && (form == SUM_TO_READ || count_changing(graph, results, count) <=
                                                       count_changing(graph, roots, count)))
            memcpy(roots, results, count * sizeof *roots);
    } else {
        graph->out_of_memory = true;
    }
    arena_free(&c.arena);
}

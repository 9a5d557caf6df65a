#include "expr/polynomial.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { NESTING_LIMIT = 32 };

int monomial_compare(const void *a, const void *b) {
    const Monomial *x = a, *y = b;
    for (size_t i = 0; i < x->count && i < y->count; i++) {
        const Factor p = x->factors[i], q = y->factors[i];
        if (p.base != q.base) return p.base < q.base ? -1 : 1;
        if (p.power != q.power) return p.power > q.power ? -1 : 1;
    }
    return (x->count < y->count) - (x->count > y->count);
}

bool monomial_multiply(Monomial *term, Expr base, int32_t power) {
    size_t i = 0;
    while (i < term->count && term->factors[i].base < base) i++;
    Factor *place = &term->factors[i];
    if (i < term->count && place->base == base) {
        place->power += power;
        if (place->power) return abs(place->power) <= SMALL_POWER;
        memmove(place, place + 1, (--term->count - i) * sizeof *place);
        return true;
    }
    if (term->count == MONOMIAL_FACTORS) return false;
    memmove(place + 1, place, (term->count++ - i) * sizeof *place);
    *place = (Factor){base, power};
    return true;
}

typedef struct Arranger {
    Graph *graph;
    const bool *steady;
    size_t steady_count;
    bool to_read;
} Arranger;

static bool is_steady(const Arranger *a, Expr base) {
    return base < a->steady_count && a->steady[base];
}

/* The factors that are steady, with the coefficient; or the others. */
static Monomial part_of(const Arranger *a, const Monomial *term, bool steady) {
    Monomial part = {.coefficient = steady ? term->coefficient : 1};
    for (size_t i = 0; i < term->count; i++)
        if (is_steady(a, term->factors[i].base) == steady)
            part.factors[part.count++] = term->factors[i];
    return part;
}

static Expr raised(Graph *graph, Expr base, int32_t power) {
    return graph_simplify(graph, OP_POWER, (Expr[]){base, graph_constant(graph, power)});
}

/* To be read, factors stay in the order given. */
static Expr times(const Arranger *a, Expr left, Expr right) {
    Graph *graph = a->graph;
    if (!a->to_read || !left || !right || fabs(graph_number(graph, left)) == 1 ||
        !isnan(graph_number(graph, right)))
        return graph_multiply(graph, left, right);
    const ExprNode first = graph->nodes[left], second = graph->nodes[right];
    if (first.op == OP_NEGATE) return graph_negate(graph, times(a, first.operands[0], right));
    if (second.op == OP_NEGATE) return graph_negate(graph, times(a, left, second.operands[0]));
    if (graph_number(graph, left) < 0)
        return graph_negate(graph, times(a, graph_negate(graph, left), right));
    return graph_apply(graph, OP_MULTIPLY, (Expr[]){left, right});
}

/* Names come first, in the order of the alphabet, then their rates, then all else. */
static bool reads_before(const Graph *graph, Expr a, Expr b) {
    const ExprNode *x = &graph->nodes[a], *y = &graph->nodes[b];
    if (x->op != OP_VARIABLE || y->op != OP_VARIABLE) return x->op == OP_VARIABLE;
    const GraphVariable *p = &graph->variables[x->variable], *q = &graph->variables[y->variable];
    return p->order || q->order ? p->order < q->order : strcmp(p->name, q->name) < 0;
}

/* `start` times the factors. */
static Expr product(const Arranger *a, Expr start, const Monomial *term) {
    Graph *graph = a->graph;
    Factor factors[MONOMIAL_FACTORS];
    for (size_t i = 0; i < term->count; i++) {
        size_t k = i;
        for (; a->to_read && k && reads_before(graph, term->factors[i].base, factors[k - 1].base);
             k--)
            factors[k] = factors[k - 1];
        factors[k] = term->factors[i];
    }
    const Expr one = graph_constant(graph, 1);
    Expr above = a->to_read ? start : one, below = one;
    for (const Factor *f = factors; f < factors + term->count; f++) {
        graph->where = graph->nodes[f->base].where;
        if (f->power > 0)
            above = times(a, above, raised(graph, f->base, f->power));
        else if (a->to_read)
            below = times(a, below, raised(graph, f->base, -f->power));
        else /* one reciprocal serves every power */
            above = times(a, above, raised(graph, graph_divide(graph, one, f->base), -f->power));
    }
    return a->to_read ? graph_divide(graph, above, below) : graph_multiply(graph, start, above);
}

static int32_t power_in(const Monomial *term, Expr base) {
    for (size_t i = 0; i < term->count; i++)
        if (term->factors[i].base == base) return term->factors[i].power;
    return 0;
}

/* Takes out of the terms what they all have, and returns it. */
static Monomial take_common(Monomial *terms, size_t count) {
    Monomial common = {.coefficient = terms[0].coefficient};
    for (size_t i = 0; i < count; i++)
        if (fabs(terms[i].coefficient) != fabs(terms[0].coefficient)) common.coefficient = 1;
    for (size_t k = 0; k < terms[0].count; k++) {
        Factor factor = terms[0].factors[k];
        for (size_t i = 1; i < count && factor.power; i++) {
            const int32_t power = power_in(&terms[i], factor.base);
            if (power * factor.power <= 0 || abs(power) < abs(factor.power))
                factor.power = power * factor.power > 0 ? power : 0;
        }
        if (factor.power) common.factors[common.count++] = factor;
    }
    for (size_t i = 0; i < count; i++) {
        terms[i].coefficient /= common.coefficient;
        for (size_t k = 0; k < common.count; k++)
            monomial_multiply(&terms[i], common.factors[k].base, -common.factors[k].power);
    }
    return common;
}

/* To be read, terms stay in the order given. */
static Expr plus(const Arranger *a, Expr left, Expr right) {
    Graph *graph = a->graph;
    if (!a->to_read || !left || !right || graph_number(graph, left) == 0)
        return graph_add(graph, left, right);
    const bool minus = graph->nodes[right].op == OP_NEGATE || graph_number(graph, right) < 0;
    return graph_apply(graph, minus ? OP_SUBTRACT : OP_ADD,
                       (Expr[]){left, minus ? graph_negate(graph, right) : right});
}

/* The sum of steady terms, as what they share times a bracket: l^2*(m1 + m2). */
static Expr coefficient(const Arranger *a, Monomial *terms, size_t count) {
    Graph *graph = a->graph;
    const Monomial common = take_common(terms, count);
    Expr sum = graph_constant(graph, 0);
    for (size_t i = 0; i < count; i++)
        sum = plus(a, sum, product(a, graph_constant(graph, terms[i].coefficient), &terms[i]));
    return times(a, product(a, graph_constant(graph, common.coefficient), &common), sum);
}

/* The terms that differ only in their steady factors, as one. */
typedef struct TermGroup {
    Monomial changing;
    Expr coefficient;
} TermGroup;

/* The changing factor that the most groups share, to the power of 1 or -1; none if no two do. */
static Factor most_shared(const TermGroup *groups, size_t count) {
    Factor best = {0};
    size_t most = 1;
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < groups[i].changing.count; k++) {
            const Factor factor = groups[i].changing.factors[k];
            size_t sharing = 0;
            for (size_t j = i; j < count; j++)
                sharing += power_in(&groups[j].changing, factor.base) * factor.power > 0;
            if (sharing > most)
                most = sharing, best = (Factor){factor.base, factor.power > 0 ? 1 : -1};
        }
    }
    return best;
}

/* Horner's rule, in whichever factor is the most shared. */
static Expr nest(const Arranger *a, TermGroup *groups, size_t count, size_t depth) {
    enum { SEARCH_LIMIT = 200 }; /* the search takes the square of this */
    Expr sum = graph_constant(a->graph, 0);
    while (!a->to_read && depth < NESTING_LIMIT) {
        const Factor shared = most_shared(groups, min_size(count, SEARCH_LIMIT));
        if (!shared.base) break;
        size_t inner = 0;
        for (size_t i = 0; i < count; i++) {
            if (power_in(&groups[i].changing, shared.base) * shared.power <= 0) continue;
            TermGroup group = groups[i];
            monomial_multiply(&group.changing, shared.base, -shared.power);
            groups[i] = groups[inner];
            groups[inner++] = group;
        }
        const Expr bracket = nest(a, groups, inner, depth + 1);
        sum = plus(a, sum, product(a, bracket, &(Monomial){1, 1, {shared}}));
        groups += inner, count -= inner;
    }
    for (size_t i = 0; i < count; i++)
        sum = plus(a, sum, product(a, groups[i].coefficient, &groups[i].changing));
    return sum;
}

typedef struct SplitTerm {
    Monomial changing, steady;
} SplitTerm;

static int compare_split(const void *a, const void *b) {
    const SplitTerm *x = a, *y = b;
    const int order = monomial_compare(&x->changing, &y->changing);
    return order ? order : monomial_compare(&x->steady, &y->steady);
}

Expr polynomial_build(Graph *graph, Polynomial sum, const bool *steady, size_t steady_count,
                      SumForm form) {
    const Arranger a = {graph, steady, steady_count, form == SUM_TO_READ};
    SplitTerm *split = NEW(SplitTerm, sum.count);
    TermGroup *groups = NEW(TermGroup, sum.count);
    Expr result = NO_EXPR;
    graph->out_of_memory |= !split || !groups;
    if (split && groups) {
        for (size_t i = 0; i < sum.count; i++)
            split[i] =
                (SplitTerm){part_of(&a, &sum.terms[i], false), part_of(&a, &sum.terms[i], true)};
        qsort(split, sum.count, sizeof *split, compare_split);
        size_t count = 0;
        for (size_t first = 0, i = 0; i < sum.count; first = i) {
            for (; i < sum.count && !monomial_compare(&split[i].changing, &split[first].changing);
                 i++)
                sum.terms[i] = split[i].steady;
            groups[count++] =
                (TermGroup){split[first].changing, coefficient(&a, sum.terms + first, i - first)};
        }
        result = nest(&a, groups, count, 0);
    }
    mem_free(split);
    mem_free(groups);
    return result;
}

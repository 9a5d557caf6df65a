/* Linear equations among formulas, and their text. */
#include "systems/formula/derivation.h"

#include <string.h>

enum { LONGEST_EQUATION = 600 /* bytes */ };

/* As a share of an entry below it. A pivot that is no smaller costs at most three digits. */
#define SMALL_PIVOT 1e-3

static void swap_if(Graph *graph, Expr test, Expr *a, Expr *b) {
    const Expr first = *a, second = *b;
    const bool always = graph_number(graph, test) == 1;
    *a = always ? second : graph_simplify(graph, OP_IF, (Expr[]){test, second, first});
    *b = always ? first : graph_simplify(graph, OP_IF, (Expr[]){test, first, second});
}

/* Exchanges row k of the n by n matrix with each row below that would give a far larger pivot. */
static void exchange_rows(Graph *graph, Elimination way, size_t n, size_t k, Expr *a,
                          Expr *values) {
    for (size_t i = k + 1; i < n; i++) {
        if (graph_number(graph, a[i * n + k]) == 0) continue;
        const Expr pivot = graph_apply(graph, OP_ABS, (Expr[3]){a[k * n + k]});
        const Expr below = graph_apply(graph, OP_ABS, (Expr[3]){a[i * n + k]});
        const Expr least = graph_multiply(graph, graph_constant(graph, SMALL_PIVOT), below);
        const Expr test = graph_number(graph, pivot) == 0
                              ? graph_constant(graph, 1)
                              : graph_apply(graph, OP_LESS, (Expr[3]){pivot, least});
        const double known = graph_number(graph, test);
        if (known == 0 || (isnan(known) && way == ELIMINATE_TO_READ)) continue;
        for (size_t j = k; j < n; j++) swap_if(graph, test, &a[k * n + j], &a[i * n + j]);
        swap_if(graph, test, &values[k], &values[i]);
    }
}

void solve_symbolically(Derivation *d, const Expr *matrix, Elimination way, Expr *values) {
    Graph *graph = d->graph;
    const bool symmetric = way == ELIMINATE_SYMMETRIC;
    const size_t n = d->moving_count;
    Expr *a = TEMPORARY(d, Expr, n * n), inverses[VARIABLE_LIMIT];
    if (!a) return;
    memcpy(a, matrix, n * n * sizeof *a);
    for (size_t k = 0; k < n; k++) {
        if (!symmetric) exchange_rows(graph, way, n, k, a, values);
        const Expr entry = matrix[k * n + k], pivot = d->pivots[k] = a[k * n + k];
        /* Where another row has given the pivot, the entry may be zero with no harm done. */
        d->diagonal[k] = symmetric || entry == pivot
                             ? entry
                             : graph_apply(graph, OP_HYPOT, (Expr[3]){entry, pivot});
        inverses[k] = graph_divide(graph, graph_constant(graph, 1), pivot);
        for (size_t i = k + 1; i < n; i++) {
            const Expr below = symmetric ? a[k * n + i] : a[i * n + k];
            const Expr factor = graph_multiply(graph, below, inverses[k]);
            if (graph_number(graph, factor) == 0) continue;
            for (size_t j = symmetric ? i : k + 1; j < n; j++)
                a[i * n + j] = graph_subtract(graph, a[i * n + j],
                                              graph_multiply(graph, factor, a[k * n + j]));
            values[i] = graph_subtract(graph, values[i], graph_multiply(graph, factor, values[k]));
        }
    }
    for (size_t k = n; k-- > 0;) {
        for (size_t j = k + 1; j < n; j++)
            values[k] =
                graph_subtract(graph, values[k], graph_multiply(graph, a[k * n + j], values[j]));
        values[k] = graph_multiply(graph, values[k], inverses[k]);
    }
}

void write_equation(Derivation *d, const StateVariable *variable, Expr left, Expr right) {
    Expr sides[] = {left, right};
    Buffer line = {0};
    if (!d->spec->equations.count) graph_collect(d->graph, sides, 2, SUM_TO_READ);
    bool whole = graph_write(d->graph, sides[0], NOTATION_PLAIN, LONGEST_EQUATION, &line);
    buffer_add(&line, " = ");
    whole = whole && graph_write(d->graph, sides[1], NOTATION_PLAIN, LONGEST_EQUATION, &line);
    if (whole)
        buffer_printf(&d->equations, "  %s\n", buffer_text(&line));
    else
        buffer_printf(&d->equations, "  (that of %s is longer than %d characters)\n",
                      variable->name, LONGEST_EQUATION);
    d->graph->out_of_memory |= line.failed || d->equations.failed;
    buffer_free(&line);
}

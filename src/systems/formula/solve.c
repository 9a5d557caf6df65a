/* Linear equations among formulas, and their text. */
#include "systems/formula/derivation.h"

#include <string.h>

enum { LONGEST_EQUATION = 600 /* bytes */ };

void solve_symbolically(Derivation *d, const Expr *matrix, bool symmetric, Expr *values) {
    Graph *graph = d->graph;
    const size_t n = d->moving_count;
    Expr *a = TEMPORARY(d, Expr, n * n), inverses[VARIABLE_LIMIT];
    if (!a) return;
    memcpy(a, matrix, n * n * sizeof *a);
    for (size_t k = 0; k < n; k++) {
        d->diagonal[k] = matrix[k * n + k];
        d->pivots[k] = a[k * n + k];
        inverses[k] = graph_divide(graph, graph_constant(graph, 1), d->pivots[k]);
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

/* Sums of products of a graph's nodes, for graph_collect. Private to expr. */
#pragma once

#include "expr/graph.h"

enum { MONOMIAL_FACTORS = 12 };

typedef struct Factor {
    Expr base;
    int32_t power;
} Factor;

typedef struct Monomial {
    double coefficient;
    size_t count;
    Factor factors[MONOMIAL_FACTORS]; /* in the order of their bases */
} Monomial;

typedef struct Polynomial {
    Monomial *terms; /* in the order of monomial_compare, and no two alike */
    size_t count;
} Polynomial;

/* By their factors alone; for qsort. */
int monomial_compare(const void *a, const void *b);
/* False if there is no room for another factor. */
bool monomial_multiply(Monomial *term, Expr base, int32_t power);

/* The polynomial as a node, which spoils its terms. `steady` tells of each base below
 * `steady_count` whether it is constant in time; such factors are gathered together. */
Expr polynomial_build(Graph *graph, Polynomial sum, const bool *steady, size_t steady_count,
                      SumForm form);

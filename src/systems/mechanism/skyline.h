/* A sparse symmetric matrix and its L D L^T factors. Each row is stored from its first nonzero
 * entry to the diagonal, and the factors fill only that envelope. There is no pivoting, so the cost
 * of a long, thin structure is proportional to its length. */
#pragma once

#include "base/common.h"

typedef struct Skyline {
    size_t size;
    size_t *first;    /* each row's first stored column */
    size_t *diagonal; /* where each row's last entry lies in `entries` */
    double *entries;
    /* For each row: the sign that its pivot should have, and the least size that counts. */
    double *limits;
    double *inverses; /* of the pivots; 0 for a row that was dropped */
} Skyline;

typedef struct PivotReport {
    size_t dropped;        /* negative pivots that fell short of their limit */
    double least_negative; /* in size; 0 if one was dropped, infinite if there is none */
    double least_positive;
    size_t least_positive_row;
} PivotReport;

/* Fills `diagonal` from `first`, and returns the number of entries. */
size_t skyline_lay_out(Skyline *matrix);

/* A row, to be indexed by column, from its first to the diagonal. Every earlier row holds an entry,
 * so the pointer never precedes `entries`. */
static inline double *skyline_row(const Skyline *matrix, size_t row) {
    return matrix->entries + (matrix->diagonal[row] - row);
}

/* Factors in place. A negative pivot that falls short is dropped: its unknown is 0 and its equation
 * is ignored. A positive one that falls short gets `fallback` as its inverse. */
PivotReport skyline_factor(Skyline *matrix, double fallback);

/* Replaces the right-hand side with the solution. */
void skyline_solve(const Skyline *matrix, double *x);

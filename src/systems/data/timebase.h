/* The times of a table's rows, and the smooth curve through a column's samples.
 *
 * Between two rows the curve is the cubic with their values and slopes. The slope at a row is that
 * of the polynomial through it and two rows on each side, or as many as come before a gap. */
#pragma once

#include "base/memory.h"
#include "schema/samples.h"

typedef struct Timebase {
    const double *times; /* never falling */
    const bool *breaks;  /* for each row: no curve joins it to the next */
    size_t count;
} Timebase;

/* Reports times that are missing or go backwards. */
bool timebase_create(const Samples *table, const SampleColumn *clock, Arena *arena, Timebase *out,
                     Diag *diag);

/* The time of the first row later than t, or infinity. */
double timebase_next(const Timebase *base, double t);

enum { STENCIL_ROWS = 6 };

/* How to get a value or a rate at one time from the rows around it. */
typedef struct Stencil {
    const Timebase *base;
    double t;
    int order;  /* of the derivative: 0, 1 or 2 */
    size_t row; /* the last at or before t; NO_INDEX if there is none */
    bool at_row;
    /* The weights last used, which the next column shares unless its gaps differ. */
    size_t from, first, count;
    double weights[STENCIL_ROWS];
} Stencil;

Stencil stencil_at(const Timebase *base, double t, int order);
/* NaN in a gap, and before the first row or after the last. */
double stencil_apply(Stencil *stencil, const double *values);

/* A table of numbers that a scene names, once it has been read. */
#pragma once

#include "base/diag.h"
#include "base/spelling.h"
#include "expr/units.h"

enum { SAMPLE_LIMIT = 50000000 }; /* rows times columns */

typedef struct SampleColumn {
    Text heading;         /* as written, less its unit; empty if it has none */
    const char *name;     /* the heading as a name for formulas; no two columns share one */
    Units units;          /* unknown unless the heading gives a unit */
    Text foreign_unit;    /* set if the heading gives one that is not known */
    const double *values; /* in SI, one for each row; NaN in a gap */
} SampleColumn;

/* It has at least one row and one column. Columns without a number are left out. */
typedef struct Samples {
    const Source *source;
    const SampleColumn *columns;
    size_t column_count, row_count;
    const uint32_t *lines; /* of each row in the source */
} Samples;

/* Whether a column of this name is the clock: t or time, in any letter case. */
static inline bool is_clock_name(const char *name) {
    return same_word(name, "t") || same_word(name, "time");
}

/* Formulas over named variables, with exact derivatives and the same bits on every CPU. */
#pragma once

#include "base/diag.h"
#include "base/memory.h"

enum { FORMULA_LENGTH_LIMIT = 2000 /* bytes */, FORMULA_DEPTH_LIMIT = 64 };

typedef struct Formula Formula; /* constant once compiled, and safe to share between threads */

typedef struct FormulaNames {
    /* Gives the place in `values` of `name`, or of `name[subscript]` (0 when none is written).
     * For a name it lacks it reports the error, with a suggestion, and returns NO_INDEX. */
    size_t (*find)(void *context, const char *name, size_t subscript, Location where, Diag *diag);
    void *context;
} FormulaNames;

/* NULL on failure. `names` may be NULL, for arithmetic alone. */
const Formula *formula_compile(Arena *arena, Text text, const FormulaNames *names, Diag *diag);

/* NaN where it is undefined. */
double formula_value(const Formula *formula, const double *values);

/* A value with its first and second derivatives. */
typedef struct Jet {
    double value, first, second;
} Jet;

/* By the variable at that place. At a kink or a jump it takes the branch that gives the value. */
Jet formula_jet(const Formula *formula, const double *values, size_t variable);

/* The variable's place, if the formula is one name and nothing else; otherwise NO_INDEX. */
size_t formula_bare_variable(const Formula *formula);

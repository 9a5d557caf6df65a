/* Formulas over named variables, with exact derivatives and the same bits on every CPU. */
#pragma once

#include "expr/names.h"

enum {
    FORMULA_LENGTH_LIMIT = 2000, /* bytes */
    FORMULA_DEPTH_LIMIT = 64,
    FORMULA_REGISTER_LIMIT = 2048, /* values held at once while it is worked out */
    RATE_LIMIT = 4                 /* primes on a name */
};

typedef struct Formula Formula; /* constant once compiled, and safe to share between threads */

/* NULL on failure. `names` may be NULL, for arithmetic alone. */
const Formula *formula_parse(Arena *arena, Text text, const NameResolver *names, Diag *diag);

/* `values` holds each bound name at its slot. NaN where the formula is undefined. */
double formula_value(const Formula *formula, const double *values);
/* For a formula that is one inequality, its left side less its right. NaN for any other. */
double formula_gap(const Formula *formula, const double *values);

/* A value with its first and second derivatives. */
typedef struct Jet {
    double value, first, second;
} Jet;

/* By the name that NameResolver.differentiate_by gave. At a kink or a jump it takes the branch that
 * gives the value. */
Jet formula_derivatives(const Formula *formula, const double *values);

typedef struct FormulaInfo {
    const char *tex; /* as written, with signals unexpanded; maths without the dollars */
    Units units;
    size_t name_count; /* the names written in it, repeats included */
    bool lone_name;    /* it is one name and nothing else */
    bool steady;       /* every name that it reaches is constant in time */
    size_t sole_slot;  /* if it reads one slot that is not steady, and no other such; or NO_INDEX */
    bool jumps;        /* it folds or wraps, so neighbouring values may lie a period apart */
} FormulaInfo;

const FormulaInfo *formula_info(const Formula *formula);

/* The formula on a block of runs at once, with the bits of formula_value. Each value is
 * FORMULA_BLOCK doubles, one for each run, and every array is aligned to 64 bytes. `scratch` holds
 * formula_scratch values. `cpu` holds CpuFlags. */
enum { FORMULA_BLOCK = 32 };
size_t formula_scratch(const Formula *formula);
void formula_block(const Formula *formula, unsigned cpu, const double *values, double *scratch,
                   double *out);

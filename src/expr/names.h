/* How the names in a formula get their meaning. */
#pragma once

#include "base/spelling.h"
#include "expr/symbols.h"

/* A name as a formula uses it: theta1'[2] has an order of 1 and a subscript of 2. */
typedef struct NameUse {
    const char *name;     /* without primes, _dot or _ddot; lasts only for the call */
    size_t subscript;     /* the number of a run, or 0; names in an expanded signal inherit it */
    unsigned order;       /* of the derivative with respect to time */
    const Symbol *symbol; /* the scene's definition, or NULL; lasts only for the call */
    Location where;
} NameUse;

/* A name whose value the caller supplies. It arrives filled in from the symbol, if there is one. */
typedef struct NameBinding {
    size_t slot;     /* its place in the array of values */
    Units units;     /* of the name itself, whatever the order */
    const char *tex; /* likewise; NULL to have it made from the name. It is copied. */
    bool steady;     /* constant in time, so its rates are 0 and are never asked for */
} NameBinding;

typedef enum NameAnswer {
    /* A parameter or a path is then its value and a signal its formula; any other is an error. */
    NAME_DEFAULT,
    NAME_BOUND,  /* the binding is filled */
    NAME_EXPAND, /* as NAME_DEFAULT, but a parameter is its formula, whose names are asked in turn
                  */
    NAME_REFUSED /* the error is reported */
} NameAnswer;

typedef struct NameResolver { /* every member is optional */
    const Symbols *symbols;
    /* Asked first, for every name, and also for a unit that might be one. The rate of a signal of
     * the scene comes by the chain rule, so this is asked for the rates of the names within it; the
     * rate of t is 1. */
    NameAnswer (*resolve)(void *context, const NameUse *use, NameBinding *out, Diag *diag);
    /* Reports an unknown name, in place of the usual message. `nearest` has been offered the
     * scene's names. */
    void (*report_unknown)(void *context, const NameUse *use, Suggestion *nearest, Diag *diag);
    void *context;
    /* The name by which formula_derivatives differentiates, the others being held: "t" or "u". */
    const char *differentiate_by;
} NameResolver;

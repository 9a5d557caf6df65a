/* The names that a scene defines: parameters, signals, points and measures. */
#pragma once

#include "base/diag.h"
#include "base/memory.h"
#include "expr/units.h"

enum { SYMBOL_LIMIT = 1000, NAME_LIMIT = 63 /* bytes */ };

typedef enum SymbolKind {
    SYMBOL_PARAMETER, /* a constant; `text` is a quantity, which may name other parameters */
    SYMBOL_SIGNAL,    /* `text` is a formula over time; a point's bob.x and bob.y are signals too */
    SYMBOL_POINT,     /* only holds the name */
    SYMBOL_MEASURE,   /* one number for each run, which whoever evaluates a formula supplies */
    SYMBOL_PATH       /* the number at a path of the scene, such as integrator.dt */
} SymbolKind;

typedef struct Symbol {
    Text name;
    Text text;
    /* Of a parameter that was overridden: its text in the scene, whose kind of unit it keeps. */
    Text original;
    SymbolKind kind;
    /* Of a parameter: it differs between runs. symbols_evaluate passes this on to those that name
     * it. */
    bool varies;

    /* Of a parameter, once evaluated, and of a path. The value is NaN if its text is at fault. */
    bool names_others; /* its text names another parameter */
    Units units;
    Dimension dimension; /* DIM_ANY if it has no unit, or one that no Dimension has */
    double value;
} Symbol;

/* Zeroed is empty. It points to the texts that it is given. Once evaluated it is constant, and
 * safe to share between threads. */
typedef struct Symbols {
    Symbol *items; /* in the order of their definition */
    size_t count, capacity;
    /* Optional. Fills `value` and `dimension` for a name that starts with "system." or
     * "integrator."; false if no number is there. */
    bool (*find_path)(const void *context, const char *path, Symbol *out);
    const void *path_context;
} Symbols;

/* Each is false, with the cause and a fix, if the name is malformed, reserved or taken. */
bool symbols_define(Symbols *symbols, Arena *arena, Symbol symbol, Diag *diag);
/* Defines the point, and the signals NAME.x, NAME.y and, with three coordinates, NAME.z. */
bool symbols_define_point(Symbols *symbols, Arena *arena, Text name, const Text *coordinates,
                          size_t count, Diag *diag);
/* Finds every parameter's value and units, in any order. Reports undefined names and cycles. */
bool symbols_evaluate(Symbols *symbols, Diag *diag);

/* NULL if it is not defined. `symbols` may be NULL. */
const Symbol *symbols_find(const Symbols *symbols, const char *name);
/* The value of a parameter or a path; NaN if there is none of that name. */
double symbols_value(const Symbols *symbols, const char *name);
/* A parameter that `varies` and that a formula or quantity names, itself or through signals; or
 * NULL. */
const Symbol *symbols_varying(const Symbols *symbols, const char *text);

/* Whether a user may give this name to a `what` ("coordinate"); if not, reports why. */
bool name_check(Text name, const char *what, Diag *diag);
/* False, with an error at the definition, if the scene defines `name`, which is already `what`
 * ("a signal of the pendulum"). */
bool symbols_check_unused(const Symbols *symbols, const char *name, const char *what, Diag *diag);

/* Puts the name without its primes, _dot or _ddot in `stem`, and returns the order of that rate. */
unsigned name_split(const char *text, char stem[NAME_LIMIT + 1]);

/* Adds a name as maths, without dollars: theta0 gives \theta_{0}, and with an `order` of 1
 * \dot{\theta}_{0}. */
void name_write_tex(const char *name, unsigned order, Buffer *out);

/* A system's formulas on their way to being a program. */
#pragma once

#include "expr/scope.h"
#include "systems/formula/program.h"

/* A name in `start`. */
typedef struct StateVariable {
    const char *name;
    Location where;
    size_t start, rate_start; /* items of `start`; the second may be NO_INDEX */
    Units units;
    Expr symbols[3]; /* the variable and its two rates */
    bool set_by_event;

    unsigned order; /* of its equation; 0 if only events change it */
    Expr highest;   /* what its rate of that order comes to */
    size_t slot, rate_slot;
} StateVariable;

typedef struct Derivation {
    const FormulaSystemSpec *spec;
    const Symbols *symbols;
    Arena *arena, temporary; /* of the program, and of this alone */
    Diag *diag;
    Scope scope;
    Graph *graph;
    FormulaProgram *program;

    StateVariable variables[VARIABLE_LIMIT];
    size_t count;
    Expr time;
    ProgramParameter *parameters;
    size_t parameter_capacity;

    /* The variables that have equations, and for each its pivot and its entry on the diagonal. */
    StateVariable *moving[VARIABLE_LIMIT];
    size_t moving_count;
    Expr pivots[VARIABLE_LIMIT], diagonal[VARIABLE_LIMIT];
    Buffer equations;

    /* Of a Lagrangian. The work is the integral of `power`, plus `work_offset`. */
    Expr kinetic, potential, power, work_offset;

    Expr momenta[VARIABLE_LIMIT], momentum_rates[VARIABLE_LIMIT], corrections[VARIABLE_LIMIT];

    Expr guards[FORMULA_EVENT_LIMIT];
    Expr *sets; /* for each event and variable, its new value and its new rate, or NO_EXPR */
} Derivation;

/* Zeroed, and freed with the derivation. On failure it is NULL, and the graph has failed. */
void *derivation_alloc(Derivation *d, size_t count, size_t size);
#define TEMPORARY(d, Type, count) ((Type *)derivation_alloc(d, count, sizeof(Type)))

/* variables.c */

bool read_variables(Derivation *d);
/* The variable that a key such as `x'` names, with the number of primes; or NULL, with an error. */
StateVariable *variable_named(Derivation *d, Text key, unsigned *order);
/* Whether the formula holds that variable. */
bool depends_on(Derivation *d, Expr formula, Expr variable);
/* Puts in what the equations give for the highest rates, 0 for the rates of constant variables, and
 * the energies for their names. */
void substitute_known(Derivation *d, Expr *formulas, size_t count);
/* False, with an error at `where`, if the formula holds a rate that has no value. */
bool check_rates(Derivation *d, Expr formula, Location where);

/* lagrange.c and equations.c: each sets the variables' orders and highest rates. */

bool derive_from_energies(Derivation *d);
bool derive_from_equations(Derivation *d);

/* solve.c */

typedef enum Elimination {
    ELIMINATE_SYMMETRIC, /* for a mass matrix, whose rows need no exchanging */
    ELIMINATE_GENERAL,   /* exchanges rows wherever the state makes a pivot small */
    ELIMINATE_TO_READ    /* exchanges them only where a pivot is always small */
} Elimination;

/* Solves matrix x = values for the moving variables, leaving x in `values`, and notes the pivots.
 */
void solve_symbolically(Derivation *d, const Expr *matrix, Elimination way, Expr *values);
/* Adds the line "left = right" to the equations, or a remark if it is too long to read. */
void write_equation(Derivation *d, const StateVariable *variable, Expr left, Expr right);

/* events.c */

/* Notes which variables the events set, which must be known before the equations are. */
bool note_event_targets(Derivation *d);
bool read_events(Derivation *d);

/* compile.c: needs the state laid out. */

bool compile_tapes(Derivation *d);

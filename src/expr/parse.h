/* The parser that quantities and formulas share. */
#pragma once

#include "expr/graph.h"
#include "expr/names.h"
#include "expr/written_unit.h"

/* A part of a formula, or the whole, once read. */
typedef struct Operand {
    Expr expr;       /* NO_EXPR for a constant, which needs no graph */
    double constant; /* in SI */
    Units units;
    Expr written;  /* in ParseRules.written */
    bool named;    /* a name went into it */
    bool has_unit; /* a unit did, written here or in a parameter */
    bool radians;  /* pi did, or a function that gives an angle */
    bool jumps;    /* fold or the like did */
} Operand;

typedef struct ParseRules {
    /* Gives what a name stands for, or reports why not. `depth` is the nesting so far. */
    bool (*find)(void *context, const NameUse *use, size_t depth, Operand *out, Diag *diag);
    bool (*is_name)(void *context, const char *name);
    void *context;
    bool quantity;       /* it is a number of the scene, where a unit wins over a name */
    Graph *graph;        /* may be NULL if every name is a constant */
    Graph *written;      /* if not NULL, gets the formula as written, with nothing worked out */
    Dimension dimension; /* that a quantity should have, for messages */
    size_t depth;        /* the nesting of the formulas whose names led to this one */
} ParseRules;

typedef struct Parsed {
    Operand value;
    size_t name_count;
    /* Where the whole is a number and one unit: that unit, its place, and the number before it.
     * Otherwise the unit's length is 0. */
    WrittenUnit unit;
    size_t unit_offset;
    double number;
} Parsed;

/* Reads the whole text. A constant result is finite. */
bool parse_text(Text text, const ParseRules *rules, Parsed *out, Diag *diag);

/* The operand's node, which a constant gets only now. */
Expr operand_expr(Graph *graph, const Operand *operand);

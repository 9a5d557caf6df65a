/* The operations of a formula. */
#pragma once

#include "expr/units.h"

typedef enum Op {
    OP_CONSTANT,
    OP_VARIABLE,

    OP_NEGATE, /* the first with one operand */
    OP_NOT,
    OP_ABS,
    OP_SIGN,
    OP_FLOOR,
    OP_CEIL,
    OP_ROUND,
    OP_FOLD,
    OP_DEGREES,
    OP_RADIANS,
    OP_SQRT,
    OP_EXP,
    OP_LOG,
    OP_LOG10,
    OP_SIN,
    OP_COS,
    OP_TAN,
    OP_ASIN,
    OP_ACOS,
    OP_ATAN,
    OP_SINH,
    OP_COSH,
    OP_TANH,

    OP_ADD, /* the first with two */
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_POWER,
    OP_MOD,
    OP_MIN,
    OP_MAX,
    OP_HYPOT,
    OP_ATAN2,
    OP_LESS,
    OP_LESS_EQUAL,
    OP_GREATER,
    OP_GREATER_EQUAL,
    OP_EQUAL,
    OP_UNEQUAL,
    OP_AND,
    OP_OR,

    OP_IF, /* the first with three */
    OP_CLAMP
} Op;

static inline size_t op_operands(Op op) {
    return op >= OP_IF ? 3 : op >= OP_ADD ? 2 : op >= OP_NEGATE ? 1 : 0;
}

/* min, max and hypot take any number of values, two at a time. */
static inline bool op_takes_more(Op op) { return op == OP_MIN || op == OP_MAX || op == OP_HYPOT; }

/* Whether its result is 1, 0 or undefined. */
static inline bool op_is_test(Op op) { return op == OP_NOT || (op >= OP_LESS && op <= OP_OR); }

/* Whether its result changes only by jumps. */
static inline bool op_is_stepped(Op op) {
    return op_is_test(op) || (op >= OP_SIGN && op <= OP_ROUND);
}

typedef enum Precedence {
    BINDS_NOTHING,
    BINDS_OR,
    BINDS_AND,
    BINDS_NOT,
    BINDS_COMPARISON,
    BINDS_SUM,
    BINDS_PRODUCT,
    BINDS_SIGN,
    BINDS_POWER
} Precedence;

/* BINDS_NOTHING unless it is written between its operands. */
Precedence op_precedence(Op op);

/* `x` holds as many operands as `op` takes, which is one or more. */
double op_apply(Op op, const double *x);

/* Whole powers up to this are found by multiplication. */
enum { SMALL_POWER = 32 };

/* The units of the result. `constants` holds each operand's value, or NaN where it has none. */
Units op_units(Op op, const Units *x, const double *constants);

/* Why the finite operands `x` give no finite result: "divides by zero". */
const char *op_fault(Op op, const double *x);

typedef struct Function {
    const char *name;
    Op op;
} Function;

/* Where two names share an operation, the usual one comes first. */
extern const Function op_functions[];
extern const size_t op_function_count;
/* In any letter case; NULL if there is none. */
const Function *function_find(const char *name);

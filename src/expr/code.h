/* A compiled formula: steps for a stack machine. Private to expr. */
#pragma once

#include "expr/formula.h"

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

/* `x` holds as many operands as `op` takes, which is one or more. */
double op_apply(Op op, const double *x);

typedef struct Instruction {
    Op op;
    union {
        double constant;
        size_t variable;
    };
} Instruction;

enum { STACK_LIMIT = 2 * FORMULA_DEPTH_LIMIT };

struct Formula {
    size_t room; /* the stack's greatest height */
    size_t count;
    Instruction code[];
};

/* The arithmetic that opens a quantity. */
typedef struct Arithmetic {
    double value;  /* finite */
    size_t length; /* bytes read, spaces after it included */
    bool has_pi;
} Arithmetic;

/* Stops where a unit could begin. */
bool arithmetic_read(Text text, Arithmetic *out, Diag *diag);

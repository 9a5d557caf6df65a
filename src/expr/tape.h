/* A graph's expressions as straight-line code. It runs on one set of inputs or on a block of them,
 * and gives the same bits either way and on every CPU. */
#pragma once

#include "expr/graph.h"

enum { TAPE_BLOCK = 32 };

/* A step's code is an Op, or one of these. A product is rounded before it is added. */
typedef enum TapeCode {
    TAPE_PRODUCT_PLUS = OP_CLAMP + 1, /* a*b + c */
    TAPE_PRODUCT_MINUS,               /* a*b - c */
    TAPE_MINUS_PRODUCT,               /* c - a*b */
    TAPE_PRODUCT_TIMES,               /* a*b * c */
    TAPE_PRODUCTS_PLUS,               /* a*b + c*d */
    TAPE_PRODUCTS_MINUS,              /* a*b - c*d */
    TAPE_PRODUCTS_TIMES,              /* a*b * (c*d) */
    TAPE_NEGATED_PRODUCT,             /* -(a*b) */
    TAPE_FINITE,                      /* a, or NaN if that is infinite */
    TAPE_SINCOS,                      /* the sine of a, and into b its cosine */
    TAPE_QUICK_SINCOS                 /* the same, by base/lanes.h */
} TapeCode;

/* The arrays that a tape works on. A variable is at its `slot` in the inputs of its `bank`. */
enum { TAPE_REGISTERS, TAPE_OUTPUTS, TAPE_INPUTS, TAPE_ARRAYS = TAPE_INPUTS + 4 };

typedef struct TapePlace {
    uint32_t array : 8, index : 24;
} TapePlace;

typedef struct TapeStep {
    uint32_t code; /* OP_VARIABLE copies a */
    TapePlace out, a, b, c, d;
    double constant; /* of OP_CONSTANT */
} TapeStep;

typedef struct Tape {
    const TapeStep *steps;
    size_t count, register_count, output_count;
    const Location *places; /* of each step's text, if they were asked for */
} Tape;

typedef struct TapeSpec {
    const Expr *outputs; /* NO_EXPR leaves that output as it is */
    size_t output_count;
    /* Sines several times faster in a block, whose last bit may differ from op_apply's. */
    bool quick_sines;
    bool only_finite; /* an infinite output becomes NaN */
    bool keep_places; /* for tape_find_fault */
} TapeSpec;

/* The tape lives in the arena, and does not need the graph. On failure, graph_check tells why. */
bool tape_compile(Graph *graph, TapeSpec spec, Arena *arena, Tape *out);

/* No input that is read may be an output that is written. */
typedef struct TapeArrays {
    double *registers, *outputs;
    const double *inputs[TAPE_ARRAYS - TAPE_INPUTS];
} TapeArrays;

/* The arrays in the order of TapePlace.array. No step writes to an input. */
#define TAPE_LIST(a)                                                                               \
    {                                                                                              \
        (a)->registers, (a)->outputs, (double *)(a)->inputs[0], (double *)(a)->inputs[1],          \
            (double *)(a)->inputs[2], (double *)(a)->inputs[3]                                     \
    }

void tape_run_listed(const Tape *tape, double *const *list);
void tape_run_block_listed(const Tape *tape, unsigned cpu, double *const *list);

/* These two are inline so that the list is written once, and not copied at each call. */
static inline void tape_run(const Tape *tape, const TapeArrays *arrays) {
    double *const list[TAPE_ARRAYS] = TAPE_LIST(arrays);
    tape_run_listed(tape, list);
}

/* Each number is a row of TAPE_BLOCK doubles, aligned to 64 bytes. `cpu` holds CpuFlags. */
static inline void tape_run_block(const Tape *tape, unsigned cpu, const TapeArrays *arrays) {
    double *const list[TAPE_ARRAYS] = TAPE_LIST(arrays);
    tape_run_block_listed(tape, cpu, list);
}

/* An operation that gave no finite result from finite operands. */
typedef struct TapeFault {
    Location where;
    Op op;
    double operands[3];
} TapeFault;

/* Runs the tape. If some output is not finite, returns true with the operation that is to blame.
 * The tape keeps its places, and `scratch` holds a double for each register and output. */
bool tape_find_fault(const Tape *tape, const TapeArrays *arrays, double *scratch, TapeFault *out);

/* A graph's expressions as straight-line code over an array of registers. It runs on one set of
 * inputs or on a block of them, and gives the same bits at every width and on every CPU. */
#pragma once

#include "expr/graph.h"

enum { TAPE_NARROW = 8, TAPE_WIDE = 32 }; /* the widths other than 1 */

/* A step's code is an Op, or one of these. A product is rounded before it is added. */
typedef enum TapeCode {
    TAPE_PRODUCT_PLUS = OP_CLAMP + 1, /* a*b + c */
    TAPE_PRODUCT_MINUS,               /* a*b - c */
    TAPE_MINUS_PRODUCT,               /* c - a*b */
    TAPE_SINCOS,                      /* the sine of a, and into b its cosine */
    TAPE_QUICK_SINCOS                 /* the same, by base/lanes.h */
} TapeCode;

typedef struct TapeStep {
    uint32_t code, out, a, b, c; /* of OP_CONSTANT, `a` is an index into Tape.constants */
} TapeStep;

typedef struct Tape {
    const TapeStep *steps;
    size_t setup_count, count; /* the first steps need only constants and steady inputs */
    const double *constants;
    const uint32_t *outputs; /* the register that holds each */
    size_t size;             /* in registers; the inputs come first, and no step changes them */
} Tape;

typedef struct TapeSpec {
    const Expr *inputs; /* variables, among them all that the outputs need; NO_EXPR leaves a gap */
    size_t input_count;
    const Expr *outputs;
    size_t output_count;
    /* Sines several times faster in a block, whose last bit may differ from op_apply's. */
    bool quick_sines;
} TapeSpec;

/* The tape lives in the arena, and does not need the graph. On failure, graph_check tells why. */
bool tape_compile(Graph *graph, TapeSpec spec, Arena *arena, Tape *out);

/* A register is `width` doubles, one for each set of inputs. Above a width of 1 the array is
 * aligned to 64 bytes. `cpu` holds CpuFlags. Run tape_setup once the steady inputs are in place,
 * and then tape_run each time that the others have changed. */
void tape_setup(const Tape *tape, size_t width, unsigned cpu, double *registers);
void tape_run(const Tape *tape, size_t width, unsigned cpu, double *registers);
/* Both, one after the other. */
void tape_run_whole(const Tape *tape, size_t width, unsigned cpu, double *registers);

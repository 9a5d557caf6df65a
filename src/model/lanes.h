/* Stepping many runs of one system at once, each in a SIMD lane of its own.
 *
 * A model may offer this if it has no held numbers, no guards and no hook around a step. It is used
 * with the explicit methods. Every function here must give the same bits as the model's ordinary
 * ones, so that a run's motion does not depend on the runs beside it.
 *
 * Arrays hold one row for each number and one column for each lane: number i of lane l is at
 * [i * width + l]. Rows are aligned to their size, or to 64 bytes. */
#pragma once

#include "ode/method.h"

enum { LANE_BLOCK = 32 }; /* the width of a block */

/* A record is all that is known at the end of a step: these three numbers, then the state, then its
 * derivative, then `record_extra` numbers of the model's own. */
enum { RECORD_KINETIC, RECORD_POTENTIAL, RECORD_WORK, RECORD_STATE };

typedef struct LaneBlock {
    const void *equations;   /* the LaneModel's */
    size_t size;             /* of a state */
    unsigned cpu;            /* the CpuFlags that may be used */
    const double *constants; /* each lane's own */
    double *scratch;         /* holds nothing between calls */
} LaneBlock;

/* What a fused kernel checks after each step. The error is |energy - its start - work|. */
enum { MONITOR_START_ENERGY, MONITOR_ERROR_LIMIT, MONITOR_WORST_ERROR, MONITOR_COUNT };

typedef struct LaneWork {
    Method method;
    double dt;
    size_t size; /* of a state */
    const double *constants;
    double *from, *to; /* the records at the ends of the last step; each step swaps them */
    double *monitors;
} LaneWork;

/* Whole steps, with the method and the equations compiled together. */
typedef struct LaneKernel {
    /* Fills the rest of the record `to` from its state. */
    void (*complete)(LaneWork *work, double *scratch);
    /* Takes `count` steps, or stops after one whose error passes the limit in any lane. Returns how
     * many steps kept within the limits. */
    uint64_t (*advance)(LaneWork *work, double *scratch, uint64_t count);
} LaneKernel;

/* Each function works on one block. `t` is a row, since each lane has its own time. */
typedef struct LaneClass {
    void (*derivative)(const LaneBlock *block, const double *t, const double *y, double *dydt);
    /* Fills the rest of a record from its state; the energies only if the model has them. */
    void (*complete)(const LaneBlock *block, const double *t, double *record);
    /* A row for each value of the model's signals, from a complete record. */
    void (*signals)(const LaneBlock *block, const double *t, const double *record, double *out);
    /* Optional: a fused kernel for a width of 1, 2, 4 (AVX2) or 8 (AVX-512). */
    const LaneKernel *(*kernel)(const void *equations, size_t width);
    /* Optional: one step of RK4 from a complete record to the next, with the method compiled in.
     * `lengths` has three rows: each lane's step, a half of it and a sixth. False, with nothing
     * done, if it has no such step for these equations. */
    bool (*rk4_step)(const LaneBlock *block, const double *lengths, const double *from, double *to);
} LaneClass;

/* Runs share a block if they agree in `class`, in `equations` and in the size of their state. They
 * then differ only in their constants and their start. */
typedef struct LaneModel {
    const LaneClass *class; /* NULL: the model has no lanes */
    const void *equations;
    const double *constants; /* of this run alone: its parameters */
    size_t constant_count;
    size_t record_extra, scratch; /* in rows */
} LaneModel;

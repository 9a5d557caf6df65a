/* Stepping several runs of one system at once, one to each SIMD lane. A system may offer this for
 * the explicit methods if its derivative does not depend on time and it needs no hook around a
 * step. It is also the quickest way to step one run.
 *
 * In every array here each number is `width` doubles, one for each run, and aligned to that size.
 */
#pragma once

#include "ode/method.h"

/* A knot is all that is known at the end of a step: these, then the state, then its derivative,
 * then whatever else the system found on the way and can use again for a pose. */
enum { RECORD_KINETIC, RECORD_POTENTIAL, RECORD_WORK, RECORD_STATE };

/* What is watched at each step. The error is |energy - its start - work|. */
enum { MONITOR_START_ENERGY, MONITOR_ERROR_LIMIT, MONITOR_WORST_ERROR, MONITOR_COUNT };

typedef struct LaneWork {
    Method method;
    double dt;
    size_t size; /* of a state */
    const double *constants;
    double *from, *to; /* the knots at the ends of the last step; each step swaps them */
    double *monitors;
} LaneWork;

typedef struct LaneKernel {
    /* Fills the rest of the knot `to` from its state. */
    void (*complete)(LaneWork *work, double *scratch);
    /* Takes `count` steps, or stops after one whose error passes the limit in any lane. Returns how
     * many steps kept within the limits. */
    uint64_t (*advance)(LaneWork *work, double *scratch, uint64_t count);
} LaneKernel;

/* Runs can share a kernel if they agree in `kernel` and in the size of their state. */
typedef struct LaneModel {
    /* NULL: it has no lanes. The width is 1 or 2, or 4 with AVX2, or 8 with AVX-512. */
    const LaneKernel *(*kernel)(size_t width);
    const double *constants; /* of this run alone */
    size_t constant_count;
    size_t record_size, scratch; /* in numbers */
} LaneModel;

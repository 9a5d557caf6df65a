/* A reducer turns the values of one formula, fed to it step by step, into a measure. */
#pragma once

#include "model/definitions.h"

/* Reads the formula at any time within the step being fed. */
typedef struct Sampler {
    double (*at)(const struct Sampler *sampler, double t);
    double (*gap)(const struct Sampler *sampler, double t); /* see formula_gap */
} Sampler;

typedef enum ReducerStage { REDUCER_WAITING, REDUCER_ACTIVE, REDUCER_SETTLED } ReducerStage;

typedef struct Swings {
    double least, most;       /* of the values so far */
    double level, range;      /* what a swing crosses, and the range from which that was chosen */
    double first[2], last[3]; /* times of crossings; the latest is last[2] */
    uint32_t count;
    int16_t awaited, latest; /* directions of crossings: 1 up, -1 down, 0 none */
} Swings;

/* A plain value, which may be copied. */
typedef struct Reducer {
    MeasureKind kind;
    ReducerStage stage;
    double from, to;
    double t, value; /* the last that it took in */
    /* Before the time `until`, a value from `low` to `high` tells it nothing, and need not be fed.
     */
    double low, high, until;
    union {
        struct {
            double best, worst, slope; /* all negated for a minimum */
        } peak;
        struct {
            double sum, span;
        } integral;
        double found; /* the time of `first`, the count, or the value that `lyapunov` began with */
        Swings swings;
    };
} Reducer;

/* With a window that is empty or undefined, the measure is undefined. */
Reducer reducer_create(MeasureKind kind, double from, double to);
/* Takes in a step from `start` to t, at which the formula has `value`. The first step is from 0 to
 * 0, and so is one of no length wherever the value jumps. */
void reducer_feed(Reducer *reducer, const Sampler *sampler, double start, double t, double value);
/* Over what has been fed so far; NaN if undefined. */
double reducer_result(const Reducer *reducer);

/* Whether it wants no value at all at t. */
static inline bool reducer_sleeps(const Reducer *reducer, double t) {
    return t < reducer->until && reducer->low == -INFINITY && reducer->high == INFINITY;
}

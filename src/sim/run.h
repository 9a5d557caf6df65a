/* A run, and the two engines that can move one: a pack, which steps several runs in SIMD lanes, and
 * a solo, which honours every hook and method. */
#pragma once

#include "sim/engines/stepper.h"
#include "sim/sim.h"

#include <float.h>

typedef struct SimdEngine SimdEngine;
typedef struct ScalarEngine ScalarEngine;

typedef struct Run {
    const Model *model;
    SimdEngine *simd; /* it has one engine or the other */
    ScalarEngine *scalar;
    size_t lane;
    RunFailure failure; /* without a cause until the clock has passed it */
    SimRun spec;
    double dt;      /* NaN for adaptive steps */
    double *frozen; /* its state once it has failed */
    bool doomed;    /* it has failed, perhaps before a rewind */
    /* Joules. An error is |energy - its start - work|. */
    double start_energy, drift_scale, typical_energy, error_limit, worst_error;
    const size_t *signal_places; /* for each of the sim's families, where its first value lies */
    const size_t *signal_counts; /* and how many values it has; 0 if it lacks the family */
    double start_separation;
} Run;

/* Total energy and work, which between steps are interpolated linearly. */
typedef struct Balance {
    double energy, work;
} Balance;

static inline Balance balance_of(Energy energy) {
    return (Balance){energy.kinetic + energy.potential, energy.work};
}

static inline Balance balance_between(Balance from, Balance to, double share) {
    return (Balance){from.energy + share * (to.energy - from.energy),
                     from.work + share * (to.work - from.work)};
}

/* A time this near the end of a step of length h, at t, is that step. */
static inline double step_slack(double t, double h) { return 1e-9 * h + 2 * DBL_EPSILON * t; }

/* Why a run can fail, apart from the reasons that models give. A smaller step may cure these. */
extern const char cause_not_finite[], cause_runaway[], cause_no_convergence[];

/* Runs that this finds equal can share a pack. */
int simd_compare(const Run *a, const Run *b);
/* Takes as many of the `count` runs as suit the CPU, and says how many in `taken`. */
SimdEngine *simd_create(Run *const *runs, size_t count, unsigned cpu, Arena *arena, size_t *taken);
/* Doubles of room, aligned to 64 bytes, that the functions below need. */
size_t simd_scratch(const SimdEngine *simd);
void simd_rewind(SimdEngine *simd, double *scratch);
void simd_seek(SimdEngine *simd, double t, double *scratch);
double simd_next_step(const SimdEngine *simd, double t);
StepSpan simd_span(const SimdEngine *simd);
/* The run's knot if a step ends at t, or NULL. It may be copied to `spare`. */
const double *simd_record(const Run *run, double t, double *spare);
void simd_state(const Run *run, double t, double *y);
Balance simd_balance(const Run *run, double t);
double simd_worst_error(const Run *run);

/* A solo needs stepper_scratch. */
ScalarEngine *scalar_create(Run *run, Arena *arena);
void scalar_rewind(ScalarEngine *scalar, double *scratch);
void scalar_seek(ScalarEngine *scalar, double t, double *scratch);
double scalar_next_step(ScalarEngine *scalar, double t, double *scratch);
StepSpan scalar_span(const ScalarEngine *scalar);
/* The state at t, which may be built in `spare`. */
const double *scalar_state(ScalarEngine *scalar, double t, double *scratch, double *spare);
Balance scalar_balance(const ScalarEngine *scalar, double t);

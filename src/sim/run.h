/* A run, and the two engines that can move one: a pack, which steps several runs in SIMD lanes, and
 * a solo, which honours every hook and method. */
#pragma once

#include "sim/engines/stepper.h"
#include "sim/sim.h"

#include <float.h>

typedef struct Pack Pack;
typedef struct Solo Solo;

typedef struct Run {
    const Model *model;
    Pack *pack; /* it has one engine or the other */
    Solo *solo;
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
int pack_compare(const Run *a, const Run *b);
/* Takes as many of the `count` runs as suit the CPU, and says how many in `taken`. */
Pack *pack_create(Run *const *runs, size_t count, unsigned cpu, Arena *arena, size_t *taken);
/* Doubles of room, aligned to 64 bytes, that the functions below need. */
size_t pack_room(const Pack *pack);
void pack_rewind(Pack *pack, double *room);
void pack_seek(Pack *pack, double t, double *room);
double pack_next_step(const Pack *pack, double t);
StepSpan pack_span(const Pack *pack);
/* The run's knot if a step ends at t, or NULL. It may be copied to `spare`. */
const double *pack_knot(const Run *run, double t, double *spare);
void pack_state(const Run *run, double t, double *y);
Balance pack_balance(const Run *run, double t);
double pack_worst_error(const Run *run);

/* A solo needs stepper_room. */
Solo *solo_create(Run *run, Arena *arena);
void solo_rewind(Solo *solo, double *room);
void solo_seek(Solo *solo, double t, double *room);
double solo_next_step(Solo *solo, double t, double *room);
StepSpan solo_span(const Solo *solo);
/* The state at t, which may be built in `spare`. */
const double *solo_state(Solo *solo, double t, double *room, double *spare);
Balance solo_balance(const Solo *solo, double t);

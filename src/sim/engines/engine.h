/* An engine moves one or more runs through time, and keeps each one's last step for reading.
 *
 * There are three. The scalar engine steps one run, and honours every method and hook. The SIMD
 * engine steps runs of the same equations in lanes. The playback engine has nothing to step. */
#pragma once

#include "sim/signals/table.h"
#include "sim/sim.h"

#include <float.h>

typedef struct EngineClass EngineClass;

/* The first member of each engine's own struct. */
typedef struct Engine {
    const EngineClass *class;
    size_t scratch; /* doubles, aligned to 64 bytes, that its functions need */
    double effort;  /* numbers stepped for each simulated second, roughly */
} Engine;

typedef struct Run {
    const Model *model;
    size_t index; /* in the whole sim; NO_INDEX for a cell of a heatmap */
    Engine *engine;
    size_t lane;
    RunFailure failure; /* without a cause until the clock has passed it */
    double stop_time;   /* of the event that stopped it; otherwise infinite */
    SimRun spec;
    double dt;       /* NaN for adaptive steps */
    double *frozen;  /* its state once it has failed */
    bool has_failed; /* perhaps before a rewind */
    /* Joules. An error is |energy - its start - work|. */
    double start_energy, drift_scale, error_limit;
    double typical_energy; /* 0 if it starts with none, and its model names none */
    const SignalLayout *layout;
    const Figure *figure;
    const double *measures; /* NULL until they are taken */
    double start_separation;
    double saturation_time; /* the first at which `lyapunov` was read too late; or infinite */
} Run;

/* Total energy and work, which between steps are interpolated linearly. */
typedef struct Balance {
    double energy, work;
} Balance;

/* A function that takes a run and a time needs a run that has not failed, and a time within its
 * last step. `spare` has space for a state or a record, and what is returned may be built there. */
struct EngineClass {
    void (*rewind)(Engine *engine, double *scratch);
    /* Steps until t is reached or passed. */
    void (*seek)(Engine *engine, double t, double *scratch);
    /* The first time after t at which a step ends; infinite if all of its runs have failed. */
    double (*next_step)(Engine *engine, double t, double *scratch);
    void (*copy_state)(Engine *engine, StateCopy *copy);

    StepSpan (*span)(const Run *run);
    const double *(*state)(const Run *run, double t, double *scratch, double *spare);
    /* Optional: the run's record, if a step ends at t; otherwise NULL. */
    const double *(*record)(const Run *run, double t, double *spare);
    /* Optional: whether an event or a held value changes the state at t. */
    bool (*jumps)(const Run *run, double t);
    /* Replaces the state at the end of the last step. Not for playback. */
    void (*set_state)(const Run *run, const double *y, double *scratch);
    /* These two are called only for a model that has energy. */
    Balance (*balance)(const Run *run, double t);
    double (*worst_error)(const Run *run); /* since the engine was made */
};

/* Each returns NULL if memory is short, and sets the `engine` of the runs that it takes. */
Engine *scalar_create(Run *run, Arena *arena);
Engine *playback_create(Run *run, Arena *arena);

static inline Balance balance_of(Energy energy) {
    return (Balance){energy.kinetic + energy.potential, energy.work};
}

static inline Balance balance_at(const Model *model, double *scratch, double t, const double *y) {
    return model->has_energy ? balance_of(model->class->energy(model, scratch, t, y))
                             : (Balance){0, 0};
}

static inline double drift_of(const Run *run, Balance balance) {
    return (balance.energy - run->start_energy - balance.work) / run->drift_scale;
}

static inline Balance balance_between(Balance from, Balance to, double share) {
    return (Balance){from.energy + share * (to.energy - from.energy),
                     from.work + share * (to.work - from.work)};
}

/* A time this near the end of a step of length h, at t, counts as that end. */
static inline double step_slack(double t, double h) { return 1e-9 * h + 2 * DBL_EPSILON * t; }

/* Why a run can fail, apart from the reasons that models give. A smaller step may cure these. */
extern const char cause_not_finite[], cause_runaway[], cause_too_large[], cause_no_convergence[];

/* A motor may raise the energy, and so its fair error, without limit. */
#define ERROR_PER_WORK 100.0

/* Why a step that ended in `count` numbers, `stride` apart, has failed; NULL if it has not.
 *
 * With energy, `error` gets the error in it. Without, it gets the size of the largest number. */
static inline const char *judge_step(const Run *run, const double *y, size_t count, size_t stride,
                                     Balance balance, double *error) {
    double nothing = 0; /* unless a number is infinite or NaN */
    for (size_t i = 0; i < count; i++) nothing += y[i * stride] * 0;
    *error = fabs(balance.energy - run->start_energy - balance.work);
    for (size_t i = 0; !run->model->has_energy && i < count; i++)
        if (fabs(y[i * stride]) > *error) *error = fabs(y[i * stride]);
    if (nothing != 0 || !isfinite(*error)) return cause_not_finite;
    if (*error <= run->error_limit + (balance.work > 0 ? ERROR_PER_WORK * balance.work : 0))
        return NULL;
    return run->model->has_energy ? cause_runaway : cause_too_large;
}

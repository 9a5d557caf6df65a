/* What a probe is made of. */
#pragma once

#include "sim/internal.h"

typedef enum InputKind {
    INPUT_SIGNAL,   /* `index` is in the sim's table */
    INPUT_CONSTANT, /* a parameter, whose `index` is among the symbols; or a path */
    INPUT_STEP,     /* integrator.dt, as it was settled */
    INPUT_MEASURE,
    INPUT_U
} InputKind;

/* One of the values that a probe's formula is given. */
typedef struct ProbeInput {
    InputKind kind;
    unsigned order; /* of a signal's rate */
    size_t index;
    size_t run;       /* of the whole sim; NO_INDEX for whichever run is being read */
    const char *name; /* of a constant */
} ProbeInput;

struct Probe {
    const Sim *sim;
    const Formula *formula; /* NULL for a usual column that is a model's signal */
    const ProbeInput *inputs;
    size_t count;
    bool bare;     /* the formula is a signal of the model, and nothing else */
    bool expanded; /* it names a signal of the scene */
};

struct Measure {
    const char *name;
    const MeasureSpec *spec;
    MeasureKind kind;
    const Probe *probe, *from, *to; /* each is NULL if it has none */
    Units units;
};

typedef enum ProbeScope {
    SCOPE_ANY,
    SCOPE_CURVE,  /* knows `u` too */
    SCOPE_MEASURE /* knows no measures */
} ProbeScope;

const Probe *probe_compile_in(Sim *sim, Text formula, ProbeScope scope, Diag *diag);
/* The highest order of rate that is found by differences. */
enum { RATE_ORDER_LIMIT = 2 };

/* Of an input that does not vary in time. */
double constant_input(const Run *run, const ProbeInput *input);
/* At a time within the last step of each run that it names. */
double probe_read(Sim *sim, const Probe *probe, size_t run, double t);
/* The same, but a run that has failed gives its last good values. */
double probe_read_held(Sim *sim, const Probe *probe, size_t run, double t);
/* As probe_read, but gives formula_gap. */
double probe_read_gap(Sim *sim, const Probe *probe, size_t run, double t);
bool probe_applies_to(const Probe *probe, const Run *run);
bool probe_reads_signal(const Probe *probe, size_t signal);

/* Signals, and formulas over them, read at a sim's clock. */
#pragma once

#include "expr/formula.h"
#include "sim/sim.h"

/* A formula of the models' signals and their rates, and of the scene's parameters, paths, signals,
 * points and measures. It lives as long as its sim. */
typedef struct Probe Probe;

/* NULL, with a suggestion in diag, if it has a name that no run knows. */
const Probe *probe_compile(Sim *sim, Text formula, Diag *diag);
/* The same, for a formula that may also name `u`, which counts as constant in time. */
const Probe *probe_compile_curve(Sim *sim, Text formula, Diag *diag);

/* Whether the run has every signal that the formula names without a subscript. */
bool probe_applies(const Probe *probe, size_t run);
/* Where every name has a subscript, as in energy[2], the first one's run; otherwise NO_INDEX. */
size_t probe_named_run(const Probe *probe);
/* NaN where it is undefined. */
double probe_value(Sim *sim, const Probe *probe, size_t run);
double probe_value_at(Sim *sim, const Probe *probe, size_t run, double u);

/* Its TeX, its units, and whether it is constant in time. */
const FormulaInfo *probe_info(const Probe *probe);
/* The model's signal, if the formula is that one name and nothing else, or NULL. `number` gets its
 * place in its family (2 for theta2), or 0. */
const SignalInfo *probe_signal(const Probe *probe, size_t *number);
/* The model's signal, if no other that varies occurs in the formula, as in abs(drift); or NULL. */
const SignalInfo *probe_sole_signal(const Probe *probe);
/* The measure, if the formula is that one name and nothing else; or NULL. */
const MeasureSpec *probe_measure(const Probe *probe);

/* Where x and y are the run's only two state variables: their rates, were the state `at`. */
bool sim_flow(Sim *sim, size_t run, const Probe *x, const Probe *y, Vec2 at, Vec2 *rate);

/* Once, if `lyapunov` has been read at a time when the two runs had already come far apart. */
void sim_warn_of_saturation(Sim *sim, Diag *diag);

/* The scene's measures. Their values are settled by sim_prepare, and NaN where undefined. */
size_t sim_measure_count(const Sim *sim);
const char *sim_measure_name(const Sim *sim, size_t measure);
double sim_measure(const Sim *sim, size_t run, size_t measure);

/* Probes under their names, as the columns of a table. They live as long as the sim. */
typedef struct ProbeList {
    const char **names;
    const Probe **probes;
    size_t count;
} ProbeList;

/* The usual ones: the union of the runs' signals, then the scene's points and signals. */
ProbeList sim_columns(const Sim *sim);
ProbeList sim_measure_columns(const Sim *sim);

size_t sim_column_count(const Sim *sim);
const char *sim_column_name(const Sim *sim, size_t column);

/* A sim with a clock of its own, whose run 0 is that run of a prepared sim. It steps no other run
 * unless these probes need it, and reads only them. Destroy it first. NULL on failure. */
Sim *sim_isolate(Sim *sim, size_t run, const Probe *const *probes, size_t count, Diag *diag);

/* Signals, and formulas over them, read at a sim's clock. */
#pragma once

#include "sim/sim.h"

typedef struct Probe Probe; /* lives as long as its sim */

/* NULL, with a suggestion in diag, if it names a signal that no run has. */
const Probe *probe_compile(Sim *sim, Text formula, Diag *diag);

/* Whether the run has every signal that the formula names without a subscript. */
bool probe_applies(const Probe *probe, size_t run);
/* Where every name has a subscript, as in energy[2], the first one's run; otherwise NO_INDEX. */
size_t probe_named_run(const Probe *probe);
/* NaN where it is undefined. */
double probe_value(Sim *sim, const Probe *probe, size_t run);

/* The signal, if the formula is one name and nothing else, or NULL. `number` gets its place in
 * its family (2 for theta2), or 0. */
const SignalInfo *probe_signal(const Probe *probe, size_t *number);

/* The union of the runs' signals, in the order of the CSV's columns. */
size_t sim_column_count(const Sim *sim);
const char *sim_column_name(const Sim *sim, size_t column);
/* Fills a value for each column; NaN where the run lacks the signal. */
void sim_read_row(Sim *sim, size_t run, double *row);

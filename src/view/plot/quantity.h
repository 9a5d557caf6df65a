/* A formula that an axis or a colour bar shows, with its symbol and units. */
#pragma once

#include "sim/probe.h"
#include "text/text.h"

typedef struct PlotQuantity {
    const Probe *probe;
    const SignalInfo *signal; /* if it is one name, of one of the system's signals */
    const char *symbol;       /* ready for text_set */
    const char *subject;      /* the title of a formula's one signal, as in abs(drift), or NULL */
    Units units;
    Dimension dimension; /* of those units; DIM_ANY if that cannot be told */
    bool lone_name;      /* the formula is one name and nothing else */
    bool steady;         /* it is one number for each run */
    bool jumps;          /* it folds its result, as atan2 does */
    bool degrees, folds; /* how the plot shows it */
} PlotQuantity;

/* False, with the reason in diag, on a fault. Its texts live in the arena. */
bool quantity_compile(Sim *sim, Typesetter *typesetter, Arena *arena, Text formula,
                      PlotQuantity *out, Diag *diag);

/* Adds " (m/s)", or nothing if there is no unit or it is in doubt, as for 9.81*y. */
void quantity_add_unit(Units units, bool degrees, Buffer *out);

/* A signal is a named number that changes with time: an angle, a tension, a column of a table. */
#pragma once

#include "expr/units.h"

/* One signal, or with `count` a family of them: theta1, theta2 and so on. */
typedef struct SignalInfo {
    const char *name;   /* in the user's letter case, and with any dots: "theta", "A.x" */
    const char *title;  /* "Angle" */
    const char *symbol; /* TeX, without the dollars or the number: "\\theta" */
    Dimension dimension;
    Units units;  /* read only if the dimension is DIM_ANY; zeroed is unknown */
    bool minor;   /* left out of a CSV unless it is asked for by name */
    size_t count; /* 0 for a single signal */
    /* The signal or family that is this one's rate, if the model has it: "omega". It is then what
     * `theta1'` reads. Without this, a signal named NAME_dot serves. */
    const char *rate;
} SignalInfo;

/* Starts an initialiser: {SIGNAL("x", "Position", "x", DIM_LENGTH), .rate = "vx"} */
#define SIGNAL(its_name, its_title, its_symbol, its_dimension)                                     \
    .name = (its_name), .title = (its_title), .symbol = (its_symbol), .dimension = (its_dimension)

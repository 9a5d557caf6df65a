/* The pass before the first frame, which finds every scale that is `auto`. */
#pragma once

#include "view/light/lamps.h"
#include "view/overlay/readouts.h"
#include "view/stage/marks.h"

typedef struct Watchers {
    const Marks *marks;
    const Lamps *lamps;
    const Readouts *readouts;
    Plots *plots; /* may be NULL */
} Watchers;

/* Seconds between looks at an ensemble. */
#define ENSEMBLE_STRIDE (1.0 / 120)

/* Fills the cast's scales and its flags of soundness, and leaves the clock at the duration. */
bool survey_run(Cast *cast, Watchers watchers, const Watch *watch, Diag *diag);

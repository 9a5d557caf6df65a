/* The pass before the first frame, which finds every scale that is `auto`. */
#pragma once

#include "view/light/lamps.h"
#include "view/overlay/readouts.h"
#include "view/stage/marks.h"

typedef struct Observers {
    const Marks *marks;
    const Lamps *lamps;
    const Readouts *readouts;
    Plots *plots; /* may be NULL */
} Observers;

/* Seconds between looks at an ensemble. */
#define ENSEMBLE_STRIDE (1.0 / 120)

/* Fills the context's scales, notes which runs blow up, and leaves the clock at the duration. */
bool survey_run(ViewContext *ctx, Observers observers, const ProgressCallback *on_progress,
                Diag *diag);

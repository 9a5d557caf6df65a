/* Progress and cancellation. Throughout `job`, false with nothing new in diag means cancelled. */
#pragma once

#include "base/common.h"

/* `stage` is a static word or two, and `share` runs from 0 to 1 within it. `report` returns false
 * to cancel. A NULL Progress is valid everywhere. */
typedef struct Progress {
    bool (*report)(void *context, const char *stage, double share);
    void *context;
} Progress;

/* Part of a stage. */
typedef struct Leg {
    const Progress *progress;
    const char *stage;
    double from, to;
} Leg;

static inline Leg leg_whole(const Progress *progress, const char *stage) {
    return (Leg){progress, stage, 0, 1};
}

/* `from` and `to` are shares of the leg. */
static inline Leg leg_part(Leg leg, double from, double to) {
    const double length = leg.to - leg.from;
    return (Leg){leg.progress, leg.stage, leg.from + from * length, leg.from + to * length};
}

bool leg_report(const Leg *leg, double share);
/* For the layers below. The leg outlives it. */
Watch leg_watch(Leg *leg);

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
typedef struct ProgressRange {
    const Progress *progress;
    const char *stage;
    double from, to;
} ProgressRange;

static inline ProgressRange progress_whole(const Progress *progress, const char *stage) {
    return (ProgressRange){progress, stage, 0, 1};
}

/* `from` and `to` are shares of the range. */
static inline ProgressRange progress_part(ProgressRange range, double from, double to) {
    const double length = range.to - range.from;
    return (ProgressRange){range.progress, range.stage, range.from + from * length,
                           range.from + to * length};
}

bool progress_range_report(const ProgressRange *range, double share);
/* For the layers below. The range outlives it. */
ProgressCallback progress_range_callback(ProgressRange *range);

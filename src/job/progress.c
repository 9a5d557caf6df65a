#include "job/progress.h"

#include "base/geometry.h"

bool progress_range_report(const ProgressRange *range, double share) {
    const Progress *progress = range->progress;
    if (!progress || !progress->report) return true;
    const double reached = range->from + clamp(share, 0, 1) * (range->to - range->from);
    return progress->report(progress->context, range->stage, reached);
}

static bool report_to_range(void *range, double share) {
    return progress_range_report(range, share);
}

ProgressCallback progress_range_callback(ProgressRange *range) {
    return (ProgressCallback){report_to_range, range};
}

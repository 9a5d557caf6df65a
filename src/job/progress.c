#include "job/progress.h"

#include "base/geometry.h"

bool leg_report(const Leg *leg, double share) {
    const Progress *progress = leg->progress;
    if (!progress || !progress->report) return true;
    const double reached = leg->from + clamp(share, 0, 1) * (leg->to - leg->from);
    return progress->report(progress->context, leg->stage, reached);
}

static bool report_to_leg(void *leg, double share) { return leg_report(leg, share); }

Watch leg_watch(Leg *leg) { return (Watch){report_to_leg, leg}; }

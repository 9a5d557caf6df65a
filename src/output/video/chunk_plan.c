#include "output/video/chunk_plan.h"

#include "output/video/encoders.h"

/* An encoder's own threads waste about this share of their time, so they pay only when one core
 * would otherwise stand idle for longer. */
static const double THREAD_WASTE = 0.15;

int64_t chunk_plan_chapter_after(ChunkPlan *plan, const OutputOptions *options, int64_t frame) {
    for (; plan->next_chapter < options->cue_count; plan->next_chapter++) {
        const int64_t start =
            llround(options->cues[plan->next_chapter].from * rate_value(options->fps));
        if (start > frame) return start;
    }
    return INT64_MAX;
}

void chunk_plan_next(ChunkPlan *plan, const OutputOptions *options, int64_t first) {
    /* A chunk that a hold cut short is taken to have kept no core busy. */
    if (first < plan->end) plan->loads[0] = plan->loads[1] = 0;
    const int64_t chapter = chunk_plan_chapter_after(plan, options, first);
    const int64_t stretch = FFMAX(FFMIN(chapter, options->frames) - first, 1);
    const int64_t longest = key_frame_interval(options->fps),
                  count = (stretch + longest - 1) / longest;
    plan->first = first;
    plan->end = first + (stretch + count - 1) / count;

    double *idler = &plan->loads[plan->loads[1] < plan->loads[0]];
    const double length = (double)(plan->end - first);
    const double even_end =
        (plan->loads[0] + plan->loads[1] + (double)(options->frames - first)) / 2;
    plan->threaded = *idler + length > even_end + THREAD_WASTE * length / 2;
    if (plan->threaded) {
        plan->loads[0] += length / 2;
        plan->loads[1] += length / 2;
    } else {
        *idler += length;
    }
}

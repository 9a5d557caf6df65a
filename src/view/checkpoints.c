#include "view/checkpoints.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* A caller that seeks gets one a second, but at least this few and at most this many. */
enum { FEWEST_TIMES = 64, MOST_TIMES = 4096 };

static int compare_times(const void *first, const void *second) {
    const double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

/* Motion blur makes a frame show some time before its own. */
static double earliest_shown(const SegmentSpec *segment, const VideoSpec *video) {
    const double frame = segment->speed * video->fps.seconds / video->fps.frames;
    return segment->from - 1.01 * video->blur * frame;
}

static bool plan_jumps(Checkpoints *checkpoints, const SceneSpec *spec, double duration) {
    checkpoints->times = NEW(double, spec->timeline.count);
    if (!checkpoints->times) return false;
    double clock = 0, furthest = 0;
    for (size_t i = 0; i < spec->timeline.count; i++) {
        const SegmentSpec *segment = LIST_ITEM(spec->timeline, SegmentSpec, i);
        if (is_set(segment->from)) {
            const double t = earliest_shown(segment, &spec->video);
            if (segment->from != clock && segment->from <= furthest && t > 0)
                checkpoints->times[checkpoints->time_count++] = t;
            clock = segment->from;
        }
        if (!segment_stands_still(segment))
            clock = is_set(segment->until) ? segment->until : duration;
        furthest = fmax(furthest, clock);
    }
    qsort(checkpoints->times, checkpoints->time_count, sizeof(double), compare_times);
    return true;
}

bool checkpoints_plan(Checkpoints *checkpoints, const SceneSpec *spec, double duration) {
    if (checkpoints->planned) return true;
    checkpoints->spacing = clamp(1, duration / MOST_TIMES, duration / FEWEST_TIMES);
    checkpoints->planned = plan_jumps(checkpoints, spec, duration);
    return checkpoints->planned;
}

/* How many of the timeline's planned times come before t. */
static size_t count_before(const Checkpoints *checkpoints, double t) {
    size_t low = 0, high = checkpoints->time_count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (checkpoints->times[middle] < t)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static double first_from(const Checkpoints *checkpoints, double t) {
    if (checkpoints->seeking) return fmax(ceil(t / checkpoints->spacing), 1) * checkpoints->spacing;
    const size_t index = count_before(checkpoints, t);
    return index < checkpoints->time_count ? checkpoints->times[index] : INFINITY;
}

static double last_before(const Checkpoints *checkpoints, double t) {
    if (checkpoints->seeking) return (ceil(t / checkpoints->spacing) - 1) * checkpoints->spacing;
    const size_t index = count_before(checkpoints, t);
    return index ? checkpoints->times[index - 1] : 0;
}

double checkpoints_due(const Checkpoints *checkpoints, double from, double to) {
    if (checkpoints->too_large || first_from(checkpoints, from) >= to) return INFINITY;
    const double due = fmin(first_from(checkpoints, (from + to) / 2), last_before(checkpoints, to));
    return due >= from && due < to ? due : INFINITY;
}

static size_t count_until(const Checkpoints *checkpoints, double t) {
    size_t count = checkpoints->count;
    while (count && checkpoints->items[count - 1].t > t) count--;
    return count;
}

Checkpoint *checkpoints_find(const Checkpoints *checkpoints, double t) {
    const size_t count = count_until(checkpoints, t);
    return count ? &checkpoints->items[count - 1] : NULL;
}

/* The one whose loss lengthens a replay least, for its distance from `now`. So they thin out with
 * that distance. The one at `now` is never chosen. */
static size_t least_useful(const Checkpoints *checkpoints, double now) {
    size_t chosen = 0;
    double least = INFINITY;
    for (size_t i = 0; i < checkpoints->count; i++) {
        const double t = checkpoints->items[i].t;
        const double worth = (t - (i ? checkpoints->items[i - 1].t : 0)) / fabs(t - now);
        if (worth >= least) continue;
        least = worth;
        chosen = i;
    }
    return chosen;
}

static size_t total_size(const Checkpoints *checkpoints) {
    size_t size = 0;
    for (size_t i = 0; i < checkpoints->count; i++) size += checkpoints->items[i].bytes.length;
    return size;
}

bool checkpoints_add(Checkpoints *checkpoints, double t, Buffer bytes) {
    if (!RESERVE(checkpoints->items, checkpoints->capacity, checkpoints->count + 1)) {
        buffer_free(&bytes);
        return false;
    }
    Checkpoint *items = checkpoints->items;
    const size_t at = count_until(checkpoints, t);
    memmove(items + at + 1, items + at, (checkpoints->count++ - at) * sizeof *items);
    items[at] = (Checkpoint){t, bytes};
    while (checkpoints->count > 1 && total_size(checkpoints) > (size_t)CHECKPOINT_MEGABYTES << 20) {
        const size_t i = least_useful(checkpoints, t);
        buffer_free(&items[i].bytes);
        memmove(items + i, items + i + 1, (--checkpoints->count - i) * sizeof *items);
    }
    return true;
}

void checkpoints_clear(Checkpoints *checkpoints) {
    while (checkpoints->count) buffer_free(&checkpoints->items[--checkpoints->count].bytes);
    checkpoints->too_large = false;
}

void checkpoints_free(Checkpoints *checkpoints) {
    checkpoints_clear(checkpoints);
    mem_free(checkpoints->items);
    mem_free(checkpoints->times);
    *checkpoints = (Checkpoints){0};
}

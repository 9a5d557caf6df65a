#include "view/timeline.h"

#include "view/lettering.h"

static const double CARD_SECONDS = 3, EASE_SECONDS = 0.3;
static const double SLACK = 1e-9; /* seconds by which rounding may miss a boundary */
static const double FRAME_LIMIT = 1e8;

/* The speed glides between a neighbour's and the segment's own, within the segment. */
typedef struct Ease {
    double seconds, speed;
} Ease;

typedef struct Segment {
    double start, seconds; /* of the clip */
    double from, until;    /* simulated */
    double speed;          /* as written; 0 while standing still */
    double cruise;         /* between the eases, so that span and length both hold */
    Ease in, out;
    double seen; /* the latest time shown before it */
} Segment;

struct Timeline {
    Rate rate;
    double blur;
    bool written; /* otherwise one segment plays the whole duration */
    Segment *segments;
    size_t count;
    int64_t frames;
    Cue *chapters;
    size_t chapter_count;
};

static double frame_time(Rate rate, int64_t frame) {
    return (double)frame * rate.seconds / rate.frames;
}

static int64_t first_frame_at(Rate rate, double seconds) {
    return (int64_t)ceil((seconds - SLACK) * rate.frames / rate.seconds);
}

/* The segment that follows `last`. */
static Segment place_segment(const SegmentSpec *spec, const Segment *last, double duration) {
    Segment segment = {.start = last->start + last->seconds, .seen = fmax(last->seen, last->until)};
    segment.from = is_set(spec->from) ? spec->from : last->until;
    if (segment_stands_still(spec)) {
        segment.until = segment.from;
        segment.seconds = spec->hold_kind == HOLD_AUDIO ? fmax(spec->audio.seconds, 0)
                          : is_set(spec->hold)          ? spec->hold
                                                        : CARD_SECONDS;
    } else {
        segment.until = is_set(spec->until) ? spec->until : duration;
        segment.speed = segment.cruise = spec->speed;
        segment.seconds = (segment.until - segment.from) / spec->speed;
    }
    return segment;
}

static bool check_segment(const SegmentSpec *spec, const Segment *segment, double duration,
                          Diag *diag) {
    const double latest = fmax(segment->from, segment->until);
    if (latest > duration + SLACK) {
        diag_error(diag, origin_of(&spec->origin, latest == spec->until ? "until" : "from"),
                   "the timeline goes to %g s, but the duration is %g s", latest, duration);
        return diag_hint(diag, "leave \"duration\" out, or make it at least %g s", latest);
    }
    if (segment->speed > 0 && segment->until <= segment->from) {
        diag_error(diag, origin_of(&spec->origin, "until"),
                   "this segment starts at %g s, so it cannot play until %g s", segment->from,
                   segment->until);
        return diag_hint(
            diag,
            "\"until\" is a simulated time, not a length; to go back, add an earlier \"from\"");
    }
    return true;
}

bool timeline_check(const SceneSpec *spec, double duration, Diag *diag) {
    Segment last = {0};
    bool ok = true;
    for (size_t i = 0; i < spec->timeline.count; i++) {
        const SegmentSpec *item = LIST_ITEM(spec->timeline, SegmentSpec, i);
        last = place_segment(item, &last, duration);
        ok &= check_segment(item, &last, duration, diag);
    }
    const double seconds = spec->timeline.count ? last.start + last.seconds : duration;
    const double frames = seconds * spec->video.fps.frames / spec->video.fps.seconds;
    if (ok && frames > FRAME_LIMIT) {
        diag_error(diag, origin_of(&spec->origin, spec->timeline.count ? "timeline" : "duration"),
                   "the clip would have %.3g frames; the limit is %.0f", frames, FRAME_LIMIT);
        return diag_hint(diag, "shorten it, lower video.fps, or play it faster in a timeline");
    }
    return ok;
}

/* Of two segments that play on from each other, the one farther from real time does the easing,
 * so that real time stays exact. */
static Ease ease_toward(const Segment *segment, const Segment *neighbour, bool joined,
                        bool on_tie) {
    if (!joined || segment->speed == 0 || neighbour->speed == 0 ||
        neighbour->speed == segment->speed)
        return (Ease){0};
    const double own = fmax(segment->speed, 1 / segment->speed);
    const double other = fmax(neighbour->speed, 1 / neighbour->speed);
    if (own < other || (own == other && !on_tie)) return (Ease){0};
    const double affordable = (segment->until - segment->from) / (2 * neighbour->speed);
    return (Ease){fmin(EASE_SECONDS, fmin(segment->seconds / 2, affordable)), neighbour->speed};
}

static void ease_segments(Segment *segments, size_t count) {
    for (size_t i = 0; i < count; i++) {
        Segment *s = &segments[i];
        if (i) s->in = ease_toward(s, s - 1, s[-1].until == s->from, true);
        if (i + 1 < count) s->out = ease_toward(s, s + 1, s[1].from == s->until, false);
        if (s->in.seconds == 0 && s->out.seconds == 0) continue;
        const double borrowed = (s->in.speed * s->in.seconds + s->out.speed * s->out.seconds) / 2;
        s->cruise =
            (s->until - s->from - borrowed) / (s->seconds - (s->in.seconds + s->out.seconds) / 2);
    }
}

/* The simulated time that an ease adds to cruising, over its `seconds` nearest the cruise. */
static double ease_gain(Ease ease, double cruise, double seconds) {
    if (seconds <= 0 || ease.seconds == 0) return 0;
    const double x = seconds / ease.seconds;
    return (ease.speed - cruise) * ease.seconds * x * x * x *
           (1 - x / 2); /* smoothstep's integral */
}

static double segment_time(const Segment *s, double seconds) {
    seconds = clamp(seconds, 0, s->seconds);
    const double in = ease_gain(s->in, s->cruise, s->in.seconds) -
                      ease_gain(s->in, s->cruise, s->in.seconds - seconds);
    const double out = ease_gain(s->out, s->cruise, seconds - (s->seconds - s->out.seconds));
    return clamp(s->from + s->cruise * seconds + in + out, s->from, s->until);
}

/* The frame after a segment's last. */
static int64_t end_frame(const Timeline *timeline, const Segment *segment) {
    const int64_t end = first_frame_at(timeline->rate, segment->start + segment->seconds);
    return end < timeline->frames ? end : timeline->frames;
}

static void warn_of_unseen(const Timeline *timeline, List specs, Diag *diag) {
    for (size_t i = 0; i < specs.count; i++) {
        const Segment *segment = &timeline->segments[i];
        const SegmentSpec *spec = LIST_ITEM(specs, SegmentSpec, i);
        if (first_frame_at(timeline->rate, segment->start) < end_frame(timeline, segment)) continue;
        if (!spec->name.text && !spec->title.text && !spec->caption.text) continue;
        diag_warning(diag, spec->origin.where,
                     "this segment lasts %.3g s of the clip, and no frame falls within it",
                     segment->seconds);
        diag_hint(diag, "make it last at least a frame, %.3g s, or its %s may be lost",
                  frame_time(timeline->rate, 1), spec->name.text ? "chapter" : "text");
    }
}

/* Only the first is reported, since one short duration loses all that follow it. */
static void warn_of_missed_captions(const Timeline *timeline, List captions, Diag *diag) {
    for (size_t i = 0; i < captions.count; i++) {
        const CaptionSpec *caption = LIST_ITEM(captions, CaptionSpec, i);
        const Segment *segment = timeline->segments, *end = segment + timeline->count;
        while (segment < end &&
               (caption->from > segment->until + SLACK || caption->to <= segment->from))
            segment++;
        if (segment < end) continue;
        diag_warning(diag, origin_of(&caption->origin, "from"),
                     "the clip never shows the time of this caption");
        diag_hint(
            diag,
            "\"from\" and \"to\" are simulated times; a segment's own \"caption\" needs neither");
        return;
    }
}

static bool name_chapters(Timeline *timeline, const SceneSpec *spec, Arena *arena) {
    const List specs = spec->timeline;
    timeline->chapters = ARENA_NEW(arena, Cue, specs.count);
    if (!timeline->chapters) return false;
    const double end = frame_time(timeline->rate, timeline->frames);
    Cue *last = NULL;
    for (size_t i = 0; i < specs.count; i++) {
        const char *name = LIST_ITEM(specs, SegmentSpec, i)->name.text;
        const double start =
            frame_time(timeline->rate, first_frame_at(timeline->rate, timeline->segments[i].start));
        if (!name || start >= end) continue;
        Buffer plain = {0};
        scene_plain_text(spec, name, &plain);
        name = plain.failed ? NULL : arena_string(arena, buffer_text(&plain), plain.length);
        buffer_free(&plain);
        if (!name) return false;
        if (last) last->to = start;
        if (!last || last->from < start) last = &timeline->chapters[timeline->chapter_count++];
        *last = (Cue){start, end, name};
    }
    return true;
}

const Timeline *timeline_create(const SceneSpec *spec, double duration, Arena *arena, Diag *diag) {
    if (!timeline_check(spec, duration, diag)) return NULL;
    const size_t count = max_size(spec->timeline.count, 1);
    Timeline *timeline = ARENA_NEW(arena, Timeline, 1);
    Segment *segments = ARENA_NEW(arena, Segment, count);
    if (!timeline || !segments) {
        diag_no_memory(diag);
        return NULL;
    }
    const SegmentSpec whole = {.from = NAN, .until = NAN, .hold = NAN, .speed = 1};
    const SegmentSpec *items = spec->timeline.count ? spec->timeline.items : &whole;
    Segment last = {0};
    for (size_t i = 0; i < count; i++)
        last = segments[i] = place_segment(&items[i], &last, duration);
    ease_segments(segments, count);

    const Rate rate = spec->video.fps;
    const double frames = (last.start + last.seconds) * rate.frames / rate.seconds;
    *timeline = (Timeline){.rate = rate,
                           .blur = spec->video.blur,
                           .written = spec->timeline.count > 0,
                           .segments = segments,
                           .count = count,
                           .frames = (int64_t)fmax(1, round(frames))};
    warn_of_unseen(timeline, spec->timeline, diag);
    warn_of_missed_captions(timeline, spec->captions, diag);
    if (name_chapters(timeline, spec, arena)) return timeline;
    diag_no_memory(diag);
    return NULL;
}

double timeline_clip_time(const Timeline *timeline, int64_t frame) {
    return frame_time(timeline->rate, frame);
}

int64_t timeline_frame_count(const Timeline *timeline) { return timeline->frames; }

size_t timeline_segment_count(const Timeline *timeline) {
    return timeline->written ? timeline->count : 0;
}

Cue timeline_segment(const Timeline *timeline, size_t index) {
    const Segment *segment = &timeline->segments[index];
    return (Cue){segment->start, segment->start + segment->seconds, NULL};
}

/* Never quite 0, so that the first and last frames of something do show it. */
static double fade(double seconds) { return clamp(seconds / FADE_SECONDS, 0.05, 1); }

Moment timeline_moment(const Timeline *timeline, int64_t frame) {
    const double clip = frame_time(timeline->rate, frame);
    size_t index = 0;
    while (index + 1 < timeline->count && timeline->segments[index + 1].start <= clip + SLACK)
        index++;
    const Segment *segment = &timeline->segments[index];
    const double seconds = clip - segment->start;
    const double t = segment_time(segment, seconds);
    const double opened =
        segment_time(segment, seconds - timeline->blur * frame_time(timeline->rate, 1));
    /* The first frame is what a slide shows before it plays, and the last what it shows after. */
    const double in = index ? fade(seconds) : 1;
    const double out = index + 1 < timeline->count ? fade(segment->seconds - seconds) : 1;
    return (Moment){.t = t,
                    .shutter = t - opened,
                    .speed = segment->speed,
                    .replay = segment->speed > 0 && t < segment->seen - SLACK,
                    .segment = timeline->written ? index : NO_INDEX,
                    .from = segment->from,
                    .until = segment->until,
                    .opacity = fmin(in, out),
                    .closing = out < in,
                    .elapsed = seconds,
                    .length = frame_time(timeline->rate, end_frame(timeline, segment) - 1) -
                              segment->start};
}

double moment_share(const Moment *moment, double seconds) {
    const double span = fmin(seconds, moment->length);
    return span > SLACK ? clamp(moment->elapsed / span, 0, 1) : 1;
}

Moment still_moment(const SceneSpec *spec, double t) {
    (void)spec;
    return (Moment){.t = t, .segment = NO_INDEX, .from = t, .until = t, .opacity = 1};
}

double moment_opacity(const Moment *moment, double from, double to) {
    if (moment->t + SLACK < from || moment->t + SLACK >= to) return 0;
    if (moment->speed == 0) return 1;
    const double in = from > moment->from ? fade((moment->t - from) / moment->speed) : 1;
    const double out = to <= moment->until ? fade((to - moment->t) / moment->speed) : 1;
    return fmin(in, out);
}

int64_t timeline_find(const Timeline *timeline, int64_t start, double t) {
    for (size_t i = 0; i < timeline->count; i++) { /* time never falls within a segment */
        const Segment *segment = &timeline->segments[i];
        const int64_t end = end_frame(timeline, segment);
        int64_t high = end;
        while (start < high) {
            const int64_t middle = start + (high - start) / 2;
            if (timeline_moment(timeline, middle).t + SLACK >= t)
                high = middle;
            else
                start = middle + 1;
        }
        if (start < end) return start;
    }
    return timeline->frames;
}

const Cue *timeline_chapters(const Timeline *timeline, size_t *count) {
    *count = timeline->chapter_count;
    return timeline->chapters;
}

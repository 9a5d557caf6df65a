#include "job/span.h"

static const double SLACK = 1e-9; /* seconds by which rounding may miss a frame */

static double exact_frame(const Movie *movie, double seconds) {
    return seconds * movie->video->fps.frames / movie->video->fps.seconds;
}

/* NaN while it is unknown. */
static double end_time(const Movie *movie, bool playing) {
    if (!playing) return movie->parts[0].duration;
    return movie->schedule.frames ? movie_seconds(movie, movie->schedule.frames) : NAN;
}

static bool is_late(const Movie *movie, Seconds time, bool playing) {
    return time.given && time.value > end_time(movie, playing) + (playing ? SLACK : 0);
}

static void refuse_late(const Movie *movie, Seconds time, const char *name, bool playing,
                        Diag *diag) {
    if (!is_late(movie, time, playing)) return;
    diag_error(diag, time.where, "\"%s\" is %g s, but the %s ends at %g s", name, time.value,
               playing ? "clip" : "simulation", end_time(movie, playing));
    if (playing)
        diag_hint(diag, "give an earlier time with --%s; \"marey check\" lists the clip's times",
                  name);
    else
        diag_hint(diag, "give an earlier time with --%s, or a longer duration", name);
}

static void check_times(const Movie *movie, const Excerpt *excerpt, Diag *diag) {
    const bool playing = movie->film;
    refuse_late(movie, excerpt->from, "from", playing, diag);
    refuse_late(movie, excerpt->at, "at", playing, diag);
    refuse_late(movie, excerpt->clip_at, "clip-at", true, diag);
    if (excerpt->remembered || !is_late(movie, excerpt->to, playing)) return;
    diag_warning(diag, excerpt->to.where, "\"to\" is %g s, but the %s ends at %g s",
                 excerpt->to.value, playing ? "film" : "simulation", end_time(movie, playing));
    if (!playing) diag_hint(diag, "give a longer duration to see more");
}

StillTime span_of_still(const Movie *movie, const Excerpt *excerpt, Diag *diag) {
    check_times(movie, excerpt, diag);
    const Seconds asked = excerpt->clip_at.given ? excerpt->clip_at
                          : excerpt->at.given    ? excerpt->at
                                                 : excerpt->to;
    if (!movie->film && !excerpt->clip_at.given) {
        const double duration = movie->parts[0].duration;
        return (StillTime){.t = excerpt->at.given ? asked.value
                                : asked.given     ? fmin(asked.value, duration)
                                                  : duration};
    }
    const double last = (double)movie->schedule.frames - 1;
    const double frame = asked.given ? floor(exact_frame(movie, asked.value + SLACK)) : last;
    return (StillTime){.of_clip = true, .frame = (int64_t)fmax(0, fmin(frame, last))};
}

/* The first frame from `start` on that has reached the time; the count of frames if none has. */
static int64_t find_frame(const Movie *movie, int64_t start, double time) {
    if (!movie->film) return timeline_find(movie->parts[0].timeline, start, time);
    return (int64_t)fmax(
        0, fmin(ceil(exact_frame(movie, time - SLACK)), (double)movie->schedule.frames));
}

FrameRange span_of_chapter(const Movie *movie, size_t chapter) {
    const Cue *cue = &movie->schedule.chapters[chapter];
    return (FrameRange){movie_frame_near(movie, cue->from), movie_frame_near(movie, cue->to)};
}

FrameRange span_of_video(const Movie *movie, const Excerpt *excerpt, Diag *diag) {
    if (!movie->schedule.frames) return (FrameRange){0, 1};
    FrameRange range = {0, movie->schedule.frames};
    if (excerpt->from.given) range.first = find_frame(movie, 0, excerpt->from.value);
    if (excerpt->to.given) range.end = find_frame(movie, range.first, excerpt->to.value);
    if (excerpt->chapter && excerpt->chapter <= movie->schedule.chapter_count)
        range = frames_overlap(range, span_of_chapter(movie, excerpt->chapter - 1));
    if (excerpt->chapter > movie->schedule.chapter_count)
        diag_warning(
            diag, NOWHERE,
            "the recipe is of chapter %zu, which the clip no longer has, so all of it is rendered",
            excerpt->chapter);
    if (range.first < range.end) return range;
    const bool reported =
        is_late(movie, excerpt->from, movie->film) ||
        (excerpt->from.given && excerpt->to.given && excerpt->to.value < excerpt->from.value);
    if (!reported) {
        diag_error(diag, excerpt->from.given ? excerpt->from.where : excerpt->to.where,
                   "no frame of the clip lies between \"from\" and \"to\"");
        diag_hint(diag, "frames are %g s apart; widen the range, or write a PNG of one instant",
                  movie_seconds(movie, 1));
    }
    return (FrameRange){0, 1};
}

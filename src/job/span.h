/* Which frames, and which instant, a request asks for. In a scene, --from, --to and --at are
 * simulated times. A film has no one simulation, so there they are playing times. */
#pragma once

#include "job/movie.h"

/* Frames `first` up to, but not including, `end`. */
typedef struct FrameRange {
    int64_t first, end;
} FrameRange;

static inline FrameRange frames_overlap(FrameRange a, FrameRange b) {
    return (FrameRange){a.first > b.first ? a.first : b.first, a.end < b.end ? a.end : b.end};
}

/* What stills show. */
typedef struct StillTime {
    bool of_clip; /* a frame of the clip, timeline and all; otherwise a simulated instant */
    int64_t frame;
    double t;
} StillTime;

/* Also reports any time that lies past the end. */
StillTime span_of_still(const Movie *movie, const Excerpt *excerpt, Diag *diag);
/* Just the first frame if the movie has no schedule yet, or after an error. */
FrameRange span_of_video(const Movie *movie, const Excerpt *excerpt, Diag *diag);
/* `chapter` counts from 0. */
FrameRange span_of_chapter(const Movie *movie, size_t chapter);

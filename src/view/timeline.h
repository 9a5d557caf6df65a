/* Which instant each frame of a clip shows. */
#pragma once

#include "base/cue.h"
#include "base/memory.h"
#include "scene/keys/keys.h"

typedef struct Moment {
    double t;           /* simulated time */
    double shutter;     /* simulated time before t that motion blur takes in */
    double speed;       /* the segment's; 0 while it stands still */
    bool replay;        /* t has been shown before */
    size_t segment;     /* in the scene's timeline, or NO_INDEX */
    double from, until; /* the simulated time that the segment spans */
    double opacity;     /* of the segment's card or caption, as it fades in and out */
    bool closing;       /* it is fading out, toward the next segment */
    double elapsed;     /* seconds of the clip since the segment began */
    double length;      /* seconds of the clip from the segment's start to its last frame */
} Moment;

#define FADE_SECONDS 0.3   /* of a caption or a card */
#define REVEAL_SECONDS 0.5 /* of what a segment shows or hides */
#define CAMERA_SECONDS 1.5 /* of a move to a segment's camera */

/* Rises from 0 to 1 over the first `seconds` of the segment, or over all of a shorter one. */
double moment_share(const Moment *moment, double seconds);

/* Rises from 0 to 1 as x does, and starts and ends at rest. */
static inline double smooth_step(double x) {
    x = clamp(x, 0, 1);
    return x * x * (3 - 2 * x);
}

typedef struct Timeline Timeline;

/* Reports what can be told of a timeline without simulating. `duration` may be unset. */
bool timeline_check(const SceneSpec *spec, double duration, Diag *diag);
/* Lives in the arena. NULL on failure. */
const Timeline *timeline_create(const SceneSpec *spec, double duration, Arena *arena, Diag *diag);

/* Seconds into the clip. */
double timeline_clip_time(const Timeline *timeline, int64_t frame);
int64_t timeline_frame_count(const Timeline *timeline);
/* 0 for a scene without a timeline. */
size_t timeline_segment_count(const Timeline *timeline);
/* Where a segment begins and ends, in exact seconds of the clip. It has no text. */
Cue timeline_segment(const Timeline *timeline, size_t index);
Moment timeline_moment(const Timeline *timeline, int64_t frame);
/* What a still shows: the timeline is ignored, and the timed caption is not. */
Moment still_moment(const SceneSpec *spec, double t);

/* Of something shown while from <= t < to, fading at whichever ends the segment plays through.
 * `to` may be unset. Above 0 throughout. */
double moment_opacity(const Moment *moment, double from, double to);

/* The first frame from `start` on whose t is at least `t`; the frame count if there is none. */
int64_t timeline_find(const Timeline *timeline, int64_t start, double t);

/* One for each named segment, in seconds of the clip that fall on frames. */
const Cue *timeline_chapters(const Timeline *timeline, size_t *count);

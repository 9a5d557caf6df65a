/* A request worked out against a movie: every file to write, and what goes into it. */
#pragma once

#include "job/frame.h"
#include "job/span.h"

typedef struct Target {
    const char *path;
    const OutputFormat *format;
    OutputOptions options;
    Framing framing;   /* of a picture or a video */
    Moment moment;     /* that a picture shows */
    FrameRange frames; /* of a video, its subtitles or a handout */
    size_t chapter;    /* from 1, if it shows one named segment of several */
    bool handout;      /* it has a page for each chapter */
    Sink *sink;        /* once it has been opened */
} Target;

typedef struct Plan {   /* zeroed is empty */
    const Movie *movie; /* while it has no schedule, the plan is only a check */
    const Request *request;
    const Scene *scene; /* NULL for a film */
    double duration;    /* of that scene */
    StillTime still_time;
    Target *targets;
    size_t count, capacity;
    Arena arena;
} Plan;

/* Set the first two members, then call this. It reports every fault, and touches no file. Free the
 * plan whatever it returns. */
bool plan_make(Plan *plan, Diag *diag);
/* Discards the files that were not committed. */
void plan_free(Plan *plan);

/* For a clip of one frame, as the scene's keys describe it. */
OutputOptions video_options(const VideoSpec *video);
/* Gives the target those parts of the cues that fall within its frames, timed from its first. */
bool plan_give_cues(Plan *plan, Target *target, const Cue *cues, size_t count, Diag *diag);

bool target_open(Target *target, Pool *pool, Diag *diag);

/* Targets that one pass serves. */
typedef struct Targets {
    Target **items;
    size_t count;
} Targets;

bool targets_open(Targets targets, Pool *pool, Diag *diag);
bool targets_finish(Targets targets, Diag *diag);

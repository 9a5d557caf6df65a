/* An encoder and its muxer, working in a thread of their own behind a short queue of frames. */
#pragma once

#include "output/video/encoders.h"

typedef struct MovieSpec {
    const char *container; /* libavformat's name */
    Coding coding;
    enum AVPixelFormat pixels;
    AVRational time_base;
} MovieSpec;

/* A frame of the queue. It keeps its pixels from one use to the next, so only tiles that changed
 * since `version` need be written. */
typedef struct Slot {
    AVFrame *frame;
    uint64_t version; /* the caller's; 0 at first */
} Slot;

typedef struct Movie Movie;

/* Writes to the sink's file, with the sink's options. NULL on failure. */
Movie *movie_open(const Sink *sink, const MovieSpec *spec, Diag *diag);
void movie_destroy(Movie *movie);

/* Whether the frame at `time`, if it repeats the last, may be left out. It will be in the file all
 * the same. */
bool movie_can_skip(const Movie *movie, int64_t time);

/* Waits for a free slot, for the frame at `time` in the time base. NULL on failure. */
Slot *movie_take(Movie *movie, int64_t time, bool key, Diag *diag);
/* Queues the slot last taken. */
void movie_send(Movie *movie);
/* `end` is when the last frame stops showing. */
bool movie_finish(Movie *movie, int64_t end, Diag *diag);

/* What the handles of the public interface hold. */
#pragma once

#include "job/movie_frame.h"
#include "marey/marey.h"
#include "sim/probe.h"

typedef struct KnownProbe {
    Source source; /* the formula */
    const Probe *probe;
    const struct KnownProbe *next;
} KnownProbe;

struct MareyScene {
    Input *input;
    Diag lasting; /* what loading found, which every check must tell again */
    size_t threads;
    MareyProgress *report;
    void *report_context;

    /* Made when first needed, each from the one before, and dropped when that changes. */
    Pool *pool;
    Movie *movie;
    const Scene *scene; /* the movie's, as is the clip; both NULL for a film */
    Clip *clip;
    Frame *frame;
    MovieFrame *movie_frame;
    Framing movie_framing;
    const KnownProbe *probes; /* in the clip's arena */

    /* Of the latest call. */
    Progress progress;
    bool cancelled;
    Diag diag;
    Buffer *texts; /* one for each message; NULL if memory ran short */
    size_t text_count;
};

/* Every call that returns a status lies between these two. */
void call_begin(MareyScene *scene);
MareyStatus call_end(MareyScene *scene);

/* Checks the scene or the film and makes its movie, unless that has been done. */
bool movie_ready(MareyScene *scene);
/* The same, but refuses a film. */
bool scene_ready(MareyScene *scene);
/* Whether a caller's buffer can hold a frame of this size. */
bool check_pixels(Size size, const unsigned char *pixels, size_t stride, Diag *diag);
/* After work on the clip has failed or been cancelled, which leaves it unfit for more. */
void scene_drop_clip(MareyScene *scene);

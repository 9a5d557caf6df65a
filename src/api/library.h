/* What the handles of the public interface hold. */
#pragma once

#include "job/frame.h"
#include "job/input.h"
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
    Scene *scene;
    Pool *pool;
    Clip *clip;
    Frame *frame;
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

/* Checks the scene and makes its clip, unless that has been done. */
bool scene_ready(MareyScene *scene);
/* After work on the clip has failed or been cancelled, which leaves it unfit for more. */
void scene_drop_clip(MareyScene *scene);

/* A scene made ready to show: its sim, view and timeline, and all that is `auto`.
 *
 * Creating it checks the scene without simulating. The later stages each run once, and call those
 * before them. Clips that share scales are each surveyed, then have the others' Scales merged into
 * view_scales, and only then are arranged. After a failure or a cancellation, only destroy it. */
#pragma once

#include "job/progress.h"
#include "view/view.h"

/* What decides a frame's layout and its light; pixels do not. */
typedef struct Arrangement {
    Size shape;        /* only the ratio matters */
    bool still;        /* it leaves no room for what only the timeline shows */
    size_t sheet;      /* instants on a contact sheet, or 0 */
    double sheet_end;  /* the last of them */
    double bleed;      /* design pixels on every side that will be trimmed off */
    bool has_margin;   /* otherwise the usual margins apply */
    double margin;     /* design pixels kept clear inside the trim */
    double luminosity; /* stands for every `luminosity: auto`; 0 to meter the light */
} Arrangement;

/* The luminosity of each group of exposures; 0 where nothing is lit. */
typedef struct Metering {
    Arrangement arrangement;
    double *luminosities;
    size_t count;
} Metering;

typedef struct Clip {
    const Scene *scene;
    Pool *pool;
    unsigned cpu;
    Sim *sim;
    Typesetter *typesetter;
    View *view;
    double duration;          /* may be unset until clip_prepare */
    const Timeline *timeline; /* NULL until clip_prepare */
    double drift;             /* the largest |drift|, once reviewed */

    Arena arena;
    bool surveyed, reviewed;
    Metering meterings[2]; /* the latest first; a render needs a video's and a still's */
    /* Counts the times that the sim or the view was taken. While it stays the same, whoever took
     * them last finds them as they were left. */
    uint64_t turn;
} Clip;

/* Reports every fault that shows without simulating. The arguments outlive it. NULL on failure. */
Clip *clip_create(const Scene *scene, Pool *pool, Diag *diag);
void clip_destroy(Clip *clip);

/* Settles the step, the duration and the timeline. */
bool clip_prepare(Clip *clip, const Progress *progress, Diag *diag);
/* Takes the clock on to the end, and warns of what the motion came to. False if every run failed.
 */
bool clip_review(Clip *clip, const Progress *progress, Diag *diag);
/* Simulates the whole duration for its scales, and reviews it. */
bool clip_survey(Clip *clip, const Progress *progress, Diag *diag);
/* After clip_arrange: the least luminosity that was metered for it, or 0 if none was. */
double clip_luminosity(const Clip *clip);
/* The luminosity that burns neither picture; 0 stands for none. */
static inline double shared_luminosity(double a, double b) {
    return a > 0 && (b <= 0 || a < b) ? a : b;
}

/* The sim, for reading signals at times of the caller's choosing. */
Sim *clip_take_sim(Clip *clip);
/* The view, for laying it out or moving its clock. */
View *clip_take_view(Clip *clip);
/* Moves a sim's clock to t, backward too, in strides between which it can be cancelled. */
bool seek_in_strides(Sim *sim, double t, double duration, const ProgressRange *range);

static inline SimRun sim_run_of(const RunSpec *run) {
    return (SimRun){.system = run->system,
                    .integrator = run->integrator,
                    .reference = run->reference,
                    .symbols = run->symbols,
                    .definitions = run->definitions};
}

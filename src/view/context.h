/* What every part of the view works from: the scene, its sim, and the runs that are shown. */
#pragma once

#include "view/overlay/live_text.h"
#include "view/stage/points.h"
#include "view/survey/scales.h"
#include "view/visibility.h"

enum {
    FAN_RUNS = 12,      /* more runs than this on one stage are drawn as a fan */
    ENSEMBLE_RUNS = 64, /* more runs than this are watched in strides, not at every step */
    CELL_LIMIT = 144,   /* of a grid */
};

/* A run that is drawn. */
typedef struct ShownRun {
    size_t run;
    double heaviest;    /* kg */
    double link_length; /* m, the mean; infinite without links */
} ShownRun;

typedef struct ViewContext {
    const Scene *scene;
    const SceneSpec *spec;
    Sim *sim;
    Typesetter *typesetter;
    const Visibility *visibility; /* NULL shows everything */
    Theme theme;
    Arena arena;  /* for all that lasts as long as the view */
    Buffer words; /* working room for text */

    ShownRun *shown_runs;
    size_t shown_count;
    Colour *colours; /* for each run */
    bool *ok;        /* for each run: false once the survey has seen it blow up */
    bool mapped;     /* the runs take their colours from a map */
    bool grid;
    bool shows_linkage, shows_text;
    bool follows;
    Selector followed;

    /* From the survey. */
    double duration;
    bool same_guides; /* every shown run has the first one's */
    Scales scales;
    StageScales
        *own_scales; /* for each shown run, in a grid with separate scales; otherwise NULL */
} ViewContext;

bool view_context_init(ViewContext *ctx, const Scene *scene, Sim *sim, Typesetter *typesetter,
                       Diag *diag);
void view_context_free(ViewContext *ctx);
/* Measures the shown runs, with the sim prepared and at its start. */
void measure_shown_runs(ViewContext *ctx);

/* Parses a point's name, and reports it if no shown run has it. */
bool select_point(const ViewContext *ctx, Text name, bool allow_all, Selector *out, Diag *diag);

static inline const Figure *shown_figure(const ViewContext *ctx, const ShownRun *shown) {
    return &sim_model(ctx->sim, shown->run)->figure;
}

static inline bool compile_text(ViewContext *ctx, LiveText *live, Text text, Diag *diag) {
    return live_text_compile(live, text, ctx->sim, ctx->typesetter, &ctx->arena, diag);
}

/* Sets text and draws it, with `at` on its baseline. */
const TextBlock *write_text(const ViewContext *ctx, DrawList *list, const char *text,
                            TextStyle style, Vec2 at, Colour colour);

/* The time after the clock at which whatever watches the runs should next look. */
double next_sample_time(const ViewContext *ctx, bool every_step, double stride, double last);
/* How many ticks are worth one report of progress. */
size_t samples_per_report(const ViewContext *ctx);

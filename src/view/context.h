/* What every part of the view works from: the scene, its sim, and the runs that are shown. */
#pragma once

#include "view/overlay/live_text.h"
#include "view/runs.h"
#include "view/stage/points.h"
#include "view/stage/shapes.h"
#include "view/survey/results.h"
#include "view/visibility.h"

enum { CELL_LIMIT = 144 }; /* of a grid */

/* A label or the like. The stage's texts are listed, so that a contact sheet can record them. */
typedef struct StageText {
    LiveText live;
    size_t run; /* that it reads on a stage which all the runs share */
} StageText;

typedef struct ViewContext {
    const Scene *scene;
    const SceneSpec *spec;
    Sim *sim;
    Typesetter *typesetter;
    const Visibility *visibility; /* NULL shows everything */
    Theme theme;
    Arena arena;  /* for all that lasts as long as the view */
    Buffer words; /* working memory for text */

    SceneRuns runs;
    bool shows_linkage, shows_text;
    bool follows;
    Selector followed;
    StageShapes shapes;
    StageText *texts;
    size_t text_count, text_capacity;

    /* From the survey. */
    RunFigures figures;
    SurveyResults survey;
} ViewContext;

bool view_context_init(ViewContext *ctx, const Scene *scene, Sim *sim, Typesetter *typesetter,
                       Diag *diag);
void view_context_free(ViewContext *ctx);

/* Parses a point's name, and reports it if no shown run has it. */
bool select_point(const ViewContext *ctx, Text name, bool allow_all, Selector *out, Diag *diag);

/* The first of these runs that has the point, or NULL. */
const ShownRun *run_with_point(const ViewContext *ctx, const ShownRun *runs, size_t count,
                               Selector point);

/* The run and the point that a camera follows: the first of these runs that has it, or else the
 * first run's tip. NULL if there is neither. */
const ShownRun *follow_point(const ViewContext *ctx, const ShownRun *runs, size_t count,
                             Selector selector, size_t *point);

/* Without the scene's shapes, as sim_pose fills it. */
static inline const Figure *shown_figure(const ViewContext *ctx, const ShownRun *shown) {
    return sim_figure(ctx->sim, shown->run);
}

/* Compiles a text for the stage, and returns its place in `texts`; NO_INDEX if memory is short. */
size_t stage_text_add(ViewContext *ctx, Text text, size_t run, Diag *diag);

/* Sets text and draws it, with `at` on its baseline. */
const TextBlock *write_text(const ViewContext *ctx, DrawList *list, const char *text,
                            TextStyle style, Vec2 at, Colour colour);

/* The time after the clock at which whatever watches the runs should next look. */
double next_sample_time(const ViewContext *ctx, bool every_step, double stride, double last);
/* How many ticks are worth one report of progress. */
size_t samples_per_report(const ViewContext *ctx);

/* A view's life, and the frame as a whole. */
#include "view/stage/logos.h"
#include "view/state.h"
#include "view/survey/survey.h"

static void check_inset(View *view, Diag *diag) {
    const ViewContext *ctx = &view->ctx;
    const SceneSpec *spec = ctx->spec;
    if (spec->inset_switch == SWITCH_OFF) return;
    select_point(ctx, spec->inset.point, false, &view->magnified, diag);
    if (ctx->runs.grid)
        diag_warning(diag, spec->inset.origin.where, "\"inset\" has no effect in a grid");
}

static bool uses_label(const View *view) {
    const Titles *titles = &view->titles;
    bool used = titles->main.title.longest_label || titles->main.subtitle.longest_label;
    for (size_t i = 0; titles->cards && i < view->ctx.spec->timeline.count; i++)
        used |= titles->cards[i].title.longest_label || titles->cards[i].subtitle.longest_label;
    for (size_t i = 0; i < view->captions.count; i++)
        used |= view->captions.items[i].text.longest_label != NULL;
    for (size_t i = 0; i < view->board.count; i++)
        used |= view->board.lines[i].text.longest_label != NULL;
    for (size_t i = 0; i < view->ctx.text_count; i++)
        used |= view->ctx.texts[i].live.longest_label != NULL;
    return used;
}

/* A split run or a table's row says which it is, unless the scene does that itself. */
static void init_label(View *view, Diag *diag) {
    const ViewContext *ctx = &view->ctx;
    const Text label = {ctx->scene->label, origin_of(&ctx->spec->origin, "label")};
    text_check(ctx->typesetter, label, diag);
    if (label.text && *label.text && !style_hides(&ctx->spec->style, HIDE_LABEL) &&
        !uses_label(view))
        view->titles.label_text = label.text;
}

/* Goes on after a fault, so that one run reports them all. */
static void init_parts(View *view, Diag *diag) {
    ViewContext *ctx = &view->ctx;
    visibility_init(&view->visibility, ctx->spec, &view->moment, &ctx->arena, diag);
    ctx->visibility = &view->visibility;
    titles_init(&view->titles, ctx, diag);
    readouts_init(&view->readouts, ctx, diag);
    captions_init(&view->captions, ctx, diag);
    board_init(&view->board, ctx, diag);
    shots_init(&view->shots, ctx, diag);
    marks_init(&view->marks, ctx, diag);
    lamps_init(&view->lamps, ctx, diag);
    history_check(ctx, diag);
    legend_check(ctx, diag);
    check_inset(view, diag);
    init_label(view, diag);
    if (heatmap_is_given(&ctx->spec->heatmap)) view->heatmap = heatmap_create(ctx, diag);
    if (ctx->spec->plots.count)
        view->plots = plots_create(ctx->scene, ctx->sim, &ctx->theme, ctx->runs.colours,
                                   ctx->typesetter, diag);
    if (view->plots) plots_set_visibility(view->plots, &view->visibility);
    if (style_hides(&ctx->spec->style, HIDE_PLOTS)) {
        plots_destroy(view->plots);
        view->plots = NULL;
    }
    if (ctx->words.failed) diag_no_memory(diag);
}

View *view_create(const Scene *scene, Sim *sim, Typesetter *typesetter, Diag *diag) {
    const size_t faults = diag->errors + diag->failures;
    View *view = NEW(View, 1);
    if (!view)
        diag_no_memory(diag);
    else if (view_context_init(&view->ctx, scene, sim, typesetter, diag))
        init_parts(view, diag);
    if (diag->errors + diag->failures == faults) return view;
    view_destroy(view);
    return NULL;
}

void view_destroy(View *view) {
    if (!view) return;
    plots_destroy(view->plots);
    checkpoints_free(&view->checkpoints);
    lamps_free(&view->lamps);
    if (view->heatmap) heatmap_destroy(view->heatmap);
    grid_free(&view->grid);
    legend_free(&view->legend);
    history_free(&view->history);
    view_context_free(&view->ctx);
    mem_free(view->cells);
    mem_free(view->pen.points);
    mem_free(view);
}

bool view_survey(View *view, double duration, const ProgressCallback *on_progress, Diag *diag) {
    view->ctx.survey.duration = duration;
    view->clock = CLOCK_LOST;
    return survey_run(&view->ctx, view_observers(view), on_progress, diag) &&
           (!view->heatmap || heatmap_survey(view->heatmap, duration, on_progress, diag));
}

Scales *view_scales(View *view) { return &view->ctx.survey.scales; }

struct Heatmap *view_heatmap(View *view) {
    return view->heatmap;
}

Colour view_background(const View *view) { return view->ctx.theme.background; }

size_t view_exposure_count(const View *view) { return view->lamps.layer_count; }

const ExposureSetup *view_exposure(const View *view, size_t exposure) {
    return &view->lamps.layers[exposure].spec;
}

size_t view_exposure_group(const View *view, size_t exposure) {
    const ExposureLayer *layer = &view->lamps.layers[exposure];
    return layer->metered ? layer->group : NO_INDEX;
}

void view_set_luminosity(View *view, size_t group, double luminosity) {
    for (size_t i = 0; i < view->lamps.layer_count; i++)
        if (view->lamps.layers[i].group == group) view->lamps.layers[i].luminosity = luminosity;
}

static void draw_picture(View *view, DrawList *list) {
    ViewContext *ctx = &view->ctx;
    for (size_t i = 0; i < view->cell_count; i++) stage_draw(view, i, list);
    if (view->heatmap) heatmap_draw(view->heatmap, list);
    grid_draw(&view->grid, ctx, list);
    const bool moved = view->cell_count && shots_active(view, 0);
    legend_draw(&view->legend, ctx,
                moved ? stage_cell(view, 0).transform.scale / view->cells->transform.scale : 1,
                list);
    if (ctx->shows_text) titles_draw(&view->titles, ctx, list);
    if (view->sheet) return;
    if (view->plots) plots_draw(view->plots, list);
    if (ctx->shows_text) board_draw(&view->board, ctx, list);
    if (ctx->shows_text) readouts_draw(&view->readouts, ctx, &view->moment, list);
}

void view_draw(View *view, DrawList *list) {
    ViewContext *ctx = &view->ctx;
    if (titles_card_cover(&view->titles, &view->moment) < 1) draw_picture(view, list);
    titles_draw_card(&view->titles, ctx, &view->moment, view->frame, list);
    if (ctx->shows_text && !view->sheet) captions_draw(&view->captions, ctx, &view->moment, list);
    logos_draw(ctx, view_page_box(view), list);
    list->failed |= ctx->words.failed;
}

bool view_cues(View *view, const Timeline *timeline, Arena *arena, const Cue **cues, size_t *count,
               const ProgressCallback *on_progress, Diag *diag) {
    view->clock = CLOCK_LOST;
    return captions_to_cues(&view->captions, &view->ctx, timeline, arena, cues, count, on_progress,
                            diag);
}

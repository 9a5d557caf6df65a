#include "view/context.h"

#include "view/stage/review.h"

static void colour_runs(ViewContext *ctx) {
    const Scene *scene = ctx->scene;
    ctx->runs.mapped = scene->run_count > ctx->theme.series_count;
    for (size_t run = 0; run < scene->run_count; run++) {
        Colour colour = scene->runs[run].colour;
        if (!colour_is_set(colour))
            colour = ctx->runs.mapped ? theme_map_item(&ctx->theme, ctx->spec->compare.map, run,
                                                       scene->run_count)
                                      : theme_series(&ctx->theme, run);
        ctx->runs.colours[run] = colour;
    }
}

static bool check_grid(const ViewContext *ctx, Diag *diag) {
    if (!ctx->runs.grid || ctx->runs.shown_count <= CELL_LIMIT) return true;
    diag_error(diag, origin_of(&ctx->spec->compare.origin, "layout"),
               "a grid of %zu runs is beyond the limit of %d", ctx->runs.shown_count, CELL_LIMIT);
    return diag_hint(diag,
                     "use the overlay layout, or make a clip of each run with marey batch --split");
}

bool view_context_init(ViewContext *ctx, const Scene *scene, Sim *sim, Typesetter *typesetter,
                       Diag *diag) {
    const SceneSpec *spec = &scene->spec;
    *ctx = (ViewContext){.scene = scene,
                         .spec = spec,
                         .sim = sim,
                         .typesetter = typesetter,
                         .theme = theme_from_style(&spec->style),
                         .shows_linkage = !style_hides(&spec->style, HIDE_LINKAGE),
                         .shows_text = !style_hides(&spec->style, HIDE_TEXT),
                         .follows = spec->camera.follow.text != NULL};
    ctx->runs.shown = ARENA_NEW(&ctx->arena, ShownRun, scene->run_count);
    ctx->runs.colours = ARENA_NEW(&ctx->arena, Colour, scene->run_count);
    ctx->runs.ok = ARENA_NEW(&ctx->arena, bool, scene->run_count);
    if (!ctx->runs.shown || !ctx->runs.colours || !ctx->runs.ok) return diag_no_memory(diag);
    for (size_t run = 0; run < scene->run_count; run++)
        if (scene->runs[run].show) ctx->runs.shown[ctx->runs.shown_count++].run = run;
    colour_runs(ctx);
    scales_clear(&ctx->survey.scales);

    ctx->runs.grid = ctx->runs.shown_count > 1 && spec->compare.layout == LAYOUT_GRID;
    ctx->runs.fan = !ctx->runs.grid &&
                    ctx->runs.shown_count > (fan_is_chosen(&spec->compare.fan) ? 1 : FAN_RUNS);
    if (!check_grid(ctx, diag)) return false;
    if (ctx->runs.grid && spec->compare.scales == SCALES_SEPARATE) {
        ctx->survey.own_scales = ARENA_NEW(&ctx->arena, StageScales, ctx->runs.shown_count);
        if (!ctx->survey.own_scales) return diag_no_memory(diag);
    }
    if (ctx->follows) select_point(ctx, spec->camera.follow, false, &ctx->followed, diag);
    shapes_init(ctx, diag);
    review_keys(ctx, diag);
    return true;
}

void view_context_free(ViewContext *ctx) {
    arena_free(&ctx->figures.arena);
    mem_free(ctx->texts);
    arena_free(&ctx->arena);
    buffer_free(&ctx->words);
}

const ShownRun *run_with_point(const ViewContext *ctx, const ShownRun *runs, size_t count,
                               Selector point) {
    for (size_t i = 0; i < count; i++)
        if (selector_next(point, shown_figure(ctx, &runs[i]), 0) != NO_INDEX) return &runs[i];
    return NULL;
}

const ShownRun *follow_point(const ViewContext *ctx, const ShownRun *runs, size_t count,
                             Selector selector, size_t *point) {
    const ShownRun *shown = run_with_point(ctx, runs, count, selector);
    *point = shown ? selector_next(selector, shown_figure(ctx, shown), 0)
                   : selector_next((Selector){.kind = SELECT_TIP}, shown_figure(ctx, runs), 0);
    return shown ? shown : *point != NO_INDEX ? runs : NULL;
}

bool select_point(const ViewContext *ctx, Text name, bool allow_all, Selector *out, Diag *diag) {
    *out = selector_parse(name.text);
    if (out->kind == SELECT_ALL && !allow_all) {
        diag_error(diag, name.where, "this takes one point, not all of them");
        return diag_hint(diag, "write tip, or a point's name or number");
    }
    if (run_with_point(ctx, ctx->runs.shown, ctx->runs.shown_count, *out)) return true;
    return !ctx->runs.shown_count ||
           selector_reject(name, shown_figure(ctx, ctx->runs.shown), diag);
}

size_t stage_text_add(ViewContext *ctx, Text text, size_t run, Diag *diag) {
    if (!RESERVE(ctx->texts, ctx->text_capacity, ctx->text_count + 1)) {
        diag_no_memory(diag);
        return NO_INDEX;
    }
    ctx->texts[ctx->text_count] = (StageText){.run = run};
    live_text_init(&ctx->texts[ctx->text_count].live, ctx, text, diag);
    return ctx->text_count++;
}

const TextBlock *write_text(const ViewContext *ctx, DrawList *list, const char *text,
                            TextStyle style, Vec2 at, Colour colour) {
    const TextBlock *block = text_set(ctx->typesetter, text, style);
    text_draw(ctx->typesetter, list, block, at, colour);
    return block;
}

double next_sample_time(const ViewContext *ctx, bool every_step, double stride, double last) {
    if (every_step) return sim_next_step(ctx->sim);
    stride = clamp(stride, ctx->survey.duration * 1e-6, ctx->survey.duration * 1e-2);
    return (round(last / stride) + 1) * stride;
}

size_t samples_per_report(const ViewContext *ctx) {
    const size_t work = ctx->scene->run_count * sim_figure(ctx->sim, 0)->point_count;
    return max_size(8192 / max_size(work, 1), 1);
}

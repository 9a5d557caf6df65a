/* Draws one cell: guides, exposure, trails, ghosts, linkage, marks, then text. */
#include "view/state.h"

#include "base/format.h"

static Vec2 selected_point(const ViewContext *ctx, const ShownRun *shown, Selector selector,
                           const Pose *pose) {
    const Figure *figure = shown_figure(ctx, shown);
    const size_t point = selector_next(selector, figure, 0);
    return pose->points[point == NO_INDEX ? figure->tip : point];
}

static const Pose *cell_pose(View *view, size_t index, const ShownRun *shown, PoseDetail detail) {
    if (view->sheet) return pose_history_pose(&view->history.sheet, &view->ctx, index, shown);
    return sim_pose(view->ctx.sim, shown->run, detail);
}

/* Turns the camera to the point that it follows, if any, in a pose of the cell's first shown run.
 */
static void track(const View *view, Cell *cell, const Pose *pose) {
    const ViewContext *ctx = &view->ctx;
    const bool inset = cell->kind == CELL_INSET;
    if (inset ? !is_set(ctx->spec->inset.centre.x) : ctx->follows)
        cell_centre_on(cell, selected_point(ctx, cell->shown_runs,
                                            inset ? view->magnified : ctx->followed, pose));
}

Cell stage_cell(View *view, size_t index) {
    Cell cell = view->cells[index];
    track(view, &cell, cell_pose(view, index, cell.shown_runs, POSE_POINTS));
    return cell;
}

/* The first run is drawn last, on top. */
static void draw_recorded(View *view, const Cell *cell, const PoseHistory *recorded, size_t index,
                          double opacity, DrawList *list) {
    for (const ShownRun *shown = cell->shown_runs + cell->shown_count; shown-- != cell->shown_runs;)
        draw_linkage(&view->ctx, cell, shown, pose_history_pose(recorded, &view->ctx, index, shown),
                     opacity, &view->pen, list);
}

static void draw_strobe(View *view, const Cell *cell, DrawList *list) {
    const PoseHistory *strobe = &view->history.strobe;
    for (size_t i = 0; i < strobe->taken && pose_history_time(strobe, i) <= cell->instant; i++)
        draw_recorded(view, cell, strobe, i, view->ctx.spec->strobe.opacity, list);
}

static void draw_blurred(View *view, Cell cell, DrawList *list) {
    const PoseHistory *blur = &view->history.blur;
    for (size_t i = 0; i < blur->count; i++) {
        track(view, &cell, pose_history_pose(blur, &view->ctx, i, cell.shown_runs));
        draw_phase(list);
        draw_recorded(view, &cell, blur, i, 1, list);
    }
    draw_phases_end(list);
}

static const RunFailure *failure_in(const View *view, const Cell *cell, const ShownRun *shown) {
    const RunFailure *failure =
        view->ctx.ok[shown->run] ? NULL : sim_failure(view->ctx.sim, shown->run);
    return failure && failure->t <= cell->instant ? failure : NULL;
}

static void draw_shown_runs(View *view, size_t index, const Cell *cell, DrawList *list) {
    if (view->history.blur.interval > 0) {
        draw_blurred(view, *cell, list);
        return;
    }
    /* In a fan, the end of the colour map that stands out most goes on top. */
    const bool last_on_top = cell->shown_count > FAN_RUNS && !view->ctx.theme.light;
    for (size_t i = 0; i < cell->shown_count; i++) {
        const ShownRun *shown = &cell->shown_runs[last_on_top ? i : cell->shown_count - 1 - i];
        const double opacity = failure_in(view, cell, shown) ? 0.45 : 1;
        draw_linkage(&view->ctx, cell, shown, cell_pose(view, index, shown, linkage_detail(cell)),
                     opacity, &view->pen, list);
    }
}

static void tag_failures(View *view, const Cell *cell, Tags *tags) {
    ViewContext *ctx = &view->ctx;
    const Vec2 corner = {cell->area.x0, cell->area.y0};
    const double size = 0.87 * ctx->theme.sizes.label;
    size_t failures = 0;
    for (size_t i = 0; i < cell->shown_count; i++) {
        const ShownRun *shown = &cell->shown_runs[i];
        const RunFailure *failure = failure_in(view, cell, shown);
        failures += failure != NULL;
        if (!failure || cell->shown_count > FAN_RUNS) continue;
        buffer_clear(&ctx->words);
        if (cell->shown_count > 1)
            buffer_printf(&ctx->words, "%s: ", ctx->scene->runs[shown->run].label);
        buffer_printf(&ctx->words, "blew up at %.2f s", failure->t);
        tags_add(tags, ctx, buffer_text(&ctx->words), size, corner, (Vec2){1, 1}, 0,
                 ctx->colours[shown->run]);
    }
    if (!failures || cell->shown_count <= FAN_RUNS) return;
    char text[64];
    format_text(text, sizeof text, "%zu of %zu runs blew up", failures, cell->shown_count);
    tags_add(tags, ctx, text, size, corner, (Vec2){1, 1}, 0, ctx->theme.secondary);
}

static void annotate(View *view, size_t index, const Cell *cell, DrawList *list) {
    ViewContext *ctx = &view->ctx;
    Tags tags;
    tags.area = cell->area;
    tags.count = 0;
    tag_failures(view, cell, &tags);
    for (size_t i = 0; i < cell->shown_count && cell->shown_count <= FAN_RUNS && ctx->shows_linkage;
         i++) {
        const ShownRun *shown = &cell->shown_runs[i];
        if (failure_in(view, cell, shown)) continue;
        marks_draw(&view->marks, ctx, cell, shown,
                   cell_pose(view, index, shown, marks_detail(&view->marks, ctx)), &tags, list);
    }
    if (cell->kind == CELL_STAGE) marks_add_labels(&view->marks, ctx, cell, &view->moment, &tags);
    tags_draw(&tags, ctx, list);
}

static void draw_outline(DrawList *list, Box b, Colour colour) {
    const Vec2 path[] = {{b.x0, b.y0}, {b.x1, b.y0}, {b.x1, b.y1}, {b.x0, b.y1}, {b.x0, b.y0}};
    draw_polyline(list, path, COUNT_OF(path), (Stroke){.width = 2, .colour = colour});
}

/* Its frame, zoom and scale bar, and on the stage the square that it shows. */
static void dress_inset(View *view, const Cell *inset, DrawList *list) {
    ViewContext *ctx = &view->ctx;
    const Box area = inset->area;
    const Colour colour = ctx->theme.secondary;
    const double zoom = ctx->spec->inset.zoom, scale = inset->transform.scale;
    const Vec2 offset = vec_scale(vec_sub(box_centre(area), inset->transform.origin), 1 / zoom);
    const Cell stage = stage_cell(view, 0);
    const double half = fmax(
        box_width(area) / zoom / 2,
        point_radius(ctx, &stage, stage.shown_runs, shown_figure(ctx, stage.shown_runs)->tip) + 8);
    draw_outline(list, area, colour_mix(ctx->theme.background, colour, 0.6));
    draw_clip(list, stage.area);
    draw_outline(list,
                 box_grow(box_include(BOX_EMPTY, vec_add(stage.transform.origin, offset)), half),
                 colour);
    draw_unclip(list);
    if (!ctx->shows_text) return;
    buffer_clear(&ctx->words);
    buffer_add(&ctx->words, "×");
    write_quantity(&ctx->words, zoom, "");
    write_text(ctx, list, buffer_text(&ctx->words), (TextStyle){.size = 24},
               (Vec2){area.x0, area.y0 - 12}, colour);
    const double metres = round_down(0.4 * box_width(area) / scale);
    buffer_clear(&ctx->words);
    write_length(&ctx->words, metres);
    draw_scale_bar(list, (Vec2){area.x0, area.y1 + 22}, metres * scale, colour);
    write_text(ctx, list, buffer_text(&ctx->words), (TextStyle){.size = 24},
               (Vec2){area.x0 + metres * scale + 12, area.y1 + 30}, colour);
}

const char *cell_label(ViewContext *ctx, const Cell *cell, size_t run) {
    buffer_clear(&ctx->words);
    bool in_maths = false;
    for (const char *c = ctx->scene->runs[run].label; *c; c++) {
        in_maths ^= *c == '$';
        const bool part_ends = cell->label_in_parts && !in_maths && c[0] == ',' && c[1] == ' ';
        buffer_append(&ctx->words, part_ends ? "\n" : c, 1);
        c += part_ends;
    }
    return buffer_text(&ctx->words);
}

static void draw_cell_label(View *view, const Cell *cell, DrawList *list) {
    ViewContext *ctx = &view->ctx;
    const TextStyle style = cell->label;
    if (cell->kind == CELL_INSTANT) {
        buffer_clear(&ctx->words);
        buffer_add(&ctx->words, "$t$ = ");
        write_quantity(&ctx->words, cell->instant, "s");
        write_text(ctx, list, buffer_text(&ctx->words), style, cell->label_at,
                   ctx->theme.secondary);
    } else if (ctx->grid) {
        const size_t run = cell->shown_runs->run;
        write_text(ctx, list, cell_label(ctx, cell, run), style, cell->label_at,
                   ctx->mapped ? ctx->theme.text : ctx->colours[run]);
    }
}

void stage_draw(View *view, size_t index, DrawList *list) {
    ViewContext *ctx = &view->ctx;
    const Cell cell = stage_cell(view, index);
    draw_clip(list, cell.area);
    /* Guides lie under the light, or a wire would hide all that its bead gives off. */
    if (ctx->shows_linkage) draw_guides(ctx, &cell, &view->pen, list);
    lamps_draw(&view->lamps, ctx, index, fmin(view->moment.t, cell.instant), list);
    history_draw_trails(&view->history, ctx, &cell, list);
    draw_strobe(view, &cell, list);
    if (ctx->shows_linkage) draw_shown_runs(view, index, &cell, list);
    if (cell.kind != CELL_INSET) annotate(view, index, &cell, list);
    draw_unclip(list);
    if (cell.kind == CELL_INSET)
        dress_inset(view, &cell, list);
    else if (ctx->shows_text)
        draw_cell_label(view, &cell, list);
}

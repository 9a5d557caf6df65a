/* Draws one cell: scenery, exposure, trails, ghosts, linkage, marks, then text. */
#include "view/state.h"

#include "base/format.h"
#include "view/stage/labels.h"

static const Pose *cell_pose(View *view, size_t index, const ShownRun *shown, PoseDetail detail) {
    if (view->sheet) return pose_history_pose(&view->history.sheet, &view->ctx, index, shown);
    return shown_pose(&view->ctx, shown, detail);
}

static RunPicture picture_of(View *view, const Cell *cell, const ShownRun *shown, const Pose *pose,
                             DrawList *list) {
    return (RunPicture){&view->ctx, cell, shown, pose, &view->pen, list};
}

/* The run whose point the cell's camera follows, or NULL if it stands still. */
static const ShownRun *followed_run(const View *view, const Cell *cell, size_t *point) {
    const ViewContext *ctx = &view->ctx;
    const bool inset = cell->kind == CELL_INSET;
    if (inset ? is_set(ctx->spec->inset.centre.x) : !ctx->follows) return NULL;
    return follow_point(ctx, cell->shown_runs, cell->shown_count,
                        inset ? view->magnified : ctx->followed, point);
}

Cell stage_cell(View *view, size_t index) {
    Cell cell = view->cells[index];
    size_t point = 0;
    const ShownRun *followed = followed_run(view, &cell, &point);
    if (followed)
        cell_centre_on(&cell, cell_pose(view, index, followed, POSE_POINTS)->points[point]);
    shots_aim(view, index, &cell);
    return cell;
}

static void draw_recorded(View *view, const Cell *cell, const PoseHistory *recorded, size_t index,
                          double opacity, DrawList *list) {
    for (size_t i = 0; i < cell->shown_count; i++) {
        const ShownRun *shown = run_in_order(&view->ctx, cell, i);
        const RunPicture picture = picture_of(
            view, cell, shown, pose_history_pose(recorded, &view->ctx, index, shown), list);
        draw_linkage(&picture, opacity);
    }
}

static void draw_strobe(View *view, const Cell *cell, DrawList *list) {
    const PoseHistory *strobe = &view->history.strobe;
    for (size_t i = 0; i < strobe->taken && pose_history_time(strobe, i) <= cell->instant; i++)
        draw_recorded(view, cell, strobe, i, view->ctx.spec->strobe.opacity, list);
}

static void draw_blurred(View *view, size_t index, Cell cell, DrawList *list) {
    const PoseHistory *blur = &view->history.blur;
    size_t point = 0;
    const ShownRun *followed = shots_active(view, index) ? NULL : followed_run(view, &cell, &point);
    for (size_t i = 0; i < blur->count; i++) {
        if (followed)
            cell_centre_on(&cell, pose_history_pose(blur, &view->ctx, i, followed)->points[point]);
        draw_phase(list);
        draw_recorded(view, &cell, blur, i, 1, list);
    }
    draw_phases_end(list);
}

static void draw_all_scenery(View *view, size_t index, const Cell *cell, DrawList *list) {
    for (size_t i = view->ctx.figures.same_scenery ? 1 : cell->shown_count; i-- > 0;) {
        const ShownRun *shown = &cell->shown_runs[i];
        const RunPicture picture = picture_of(
            view, cell, shown, cell_pose(view, index, shown, linkage_detail(cell)), list);
        draw_scenery(&picture);
    }
}

static void draw_light(View *view, size_t index, const Cell *cell, DrawList *list) {
    double opacity = 1;
    const size_t lit = shots_exposure(view, index, &opacity);
    if (lit == NO_INDEX) return;
    const double outer = draw_set_opacity(list, list->opacity * opacity);
    lamps_draw(&view->lamps, lit, fmin(view->moment.t, cell->instant), list);
    draw_set_opacity(list, outer);
}

static void draw_trails(View *view, size_t index, const Cell *cell, DrawList *list) {
    const Trails *trails = &view->history.trails;
    const double now = view->sheet ? cell->instant : sim_time(view->ctx.sim);
    const Trail *trail = trails->items;
    for (size_t i = 0; i < cell->shown_count && trails->count;
         i++) { /* both are in the runs' order */
        const ShownRun *shown = &cell->shown_runs[i];
        const Pose *pose = view->sheet ? cell_pose(view, index, shown, POSE_POINTS)
                                       : sim_pose(view->ctx.sim, shown->run, POSE_POINTS);
        const RunPicture picture = picture_of(view, cell, shown, pose, list);
        for (; trail < trails->items + trails->count && trail->run <= shown->run; trail++)
            if (trail->run == shown->run) trail_draw(trails, trail, &picture, now);
    }
}

static const RunFailure *failure_in(const View *view, const Cell *cell, const ShownRun *shown) {
    const RunFailure *failure =
        view->ctx.runs.ok[shown->run] ? NULL : sim_failure(view->ctx.sim, shown->run);
    return failure && failure->t <= cell->instant ? failure : NULL;
}

static void draw_shown_runs(View *view, size_t index, const Cell *cell, DrawList *list) {
    const bool blurred = view->history.blur.interval > 0;
    if (blurred) draw_blurred(view, index, *cell, list);
    const bool spread = !blurred && fan_is_spread(&view->ctx, cell, list);
    for (size_t i = 0, bundle_end = 0; i < cell->shown_count && !blurred; i++) {
        if (!spread && i == bundle_end) {
            const FanBundle bundle = fan_bundle(&view->ctx, cell, i, list);
            i = bundle.first_seen, bundle_end = bundle.end;
        }
        const ShownRun *shown = run_in_order(&view->ctx, cell, i);
        const RunPicture picture = picture_of(
            view, cell, shown, cell_pose(view, index, shown, linkage_detail(cell)), list);
        (spread ? draw_spread_linkage : draw_linkage)(&picture,
                                                      failure_in(view, cell, shown) ? 0.45 : 1);
    }
    if (!cell_is_fan(&view->ctx, cell)) return;
    const RunPicture first = picture_of(
        view, cell, cell->shown_runs, cell_pose(view, index, cell->shown_runs, POSE_POINTS), list);
    draw_pivots(&first);
}

static void tag_failures(View *view, const Cell *cell, Tags *tags) {
    ViewContext *ctx = &view->ctx;
    const TagPlace corner = {{cell->area.x0, cell->area.y0}, {1, 1}, 0, TAG_NEEDED};
    const double size = 0.87 * ctx->theme.sizes.label;
    size_t failures = 0;
    for (size_t i = 0; i < cell->shown_count; i++) {
        const ShownRun *shown = &cell->shown_runs[i];
        const RunFailure *failure = failure_in(view, cell, shown);
        failures += failure != NULL;
        if (!failure || cell_is_fan(ctx, cell)) continue;
        buffer_clear(&ctx->words);
        if (cell->shown_count > 1)
            buffer_printf(&ctx->words, "%s: ", ctx->scene->runs[shown->run].label);
        buffer_printf(&ctx->words, "blew up at %.2f s", failure->t);
        tags_add(tags, ctx, buffer_text(&ctx->words), size, corner, ctx->runs.colours[shown->run]);
    }
    if (!failures || !cell_is_fan(ctx, cell)) return;
    char text[64];
    format_text(text, sizeof text, "%zu of %zu runs blew up", failures, cell->shown_count);
    tags_add(tags, ctx, text, size, corner, ctx->theme.secondary);
}

static void annotate(View *view, size_t index, const Cell *cell, DrawList *list) {
    ViewContext *ctx = &view->ctx;
    Tags tags; /* too large to clear */
    tags.area = cell->area;
    tags.count = tags.avoided = 0;
    Marking marking = {&view->marks, ctx, picture_of(view, cell, cell->shown_runs, NULL, list),
                       &tags,
                       view->sheet ? view->history.sheet_texts + index * ctx->text_count : NULL};
    const Moment instant = {.t = cell->instant};
    const Moment *moment = view->sheet ? &instant : &view->moment;
    for (size_t i = 0; i < view->marks.label_count; i++) /* these stay put, so they come first */
        if (label_is_fixed(&view->marks.labels[i]))
            label_add(&marking, &view->marks.labels[i], moment);
    tag_failures(view, cell, &tags);
    const bool fan = cell_is_fan(ctx, cell);
    for (size_t i = 0; i < (fan ? 1 : cell->shown_count) && ctx->shows_linkage; i++) {
        const ShownRun *shown = marking.picture.shown = &cell->shown_runs[i];
        marking.picture.pose = cell_pose(view, index, shown, marks_detail(&view->marks, ctx));
        if (!fan) labels_avoid_points(&marking);
        labels_add_shapes(&marking);
        if (!fan && !failure_in(view, cell, shown)) marks_draw(&marking);
    }
    for (size_t i = 0; i < view->marks.label_count; i++) {
        const Label *label = &view->marks.labels[i];
        const ShownRun *shown =
            label_is_fixed(label)
                ? NULL
                : run_with_point(ctx, cell->shown_runs, cell->shown_count, label->point);
        if (!shown) continue;
        marking.picture =
            picture_of(view, cell, shown, cell_pose(view, index, shown, POSE_POINTS), list);
        label_add(&marking, label, moment);
    }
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
    const Cell stage = stage_cell(view, 0);
    const double scale = inset->transform.scale, zoom = scale / stage.transform.scale;
    const Vec2 offset = vec_scale(vec_sub(box_centre(area), inset->transform.origin), 1 / zoom);
    const double half =
        fmax(box_width(area) / zoom / 2, ctx->theme.sizes.bob / 2 * stage.detail + 8);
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

void stage_draw(View *view, size_t index, DrawList *list) {
    ViewContext *ctx = &view->ctx;
    const Cell cell = stage_cell(view, index);
    draw_clip(list, cell.area);
    /* Scenery lies under the light, or a wire would hide all that its bead gives off. */
    if (ctx->shows_linkage) draw_all_scenery(view, index, &cell, list);
    draw_light(view, index, &cell, list);
    draw_trails(view, index, &cell, list);
    draw_strobe(view, &cell, list);
    if (ctx->shows_linkage) draw_shown_runs(view, index, &cell, list);
    if (cell.kind != CELL_INSET) annotate(view, index, &cell, list);
    draw_unclip(list);
    if (cell.kind == CELL_INSET) dress_inset(view, &cell, list);
}

/* Draws one cell: guides, exposure, trails, ghosts, linkage, marks, then text. */
#include "view/state.h"

#include "base/format.h"

static Vec2 selected_point(const Cast *cast, const Actor *actor, Selector selector,
                           const Pose *pose) {
    const Figure *figure = actor_figure(cast, actor);
    const size_t point = selector_next(selector, figure, 0);
    return pose->points[point == NO_INDEX ? figure->tip : point];
}

static const Pose *cell_pose(View *view, size_t index, const Actor *actor, PoseDetail detail) {
    if (view->sheet) return reel_pose(&view->history.sheet, &view->cast, index, actor);
    return sim_pose(view->cast.sim, actor->run, detail);
}

/* Turns the camera to the point that it follows, if any, in a pose of the cell's first actor. */
static void track(const View *view, Cell *cell, const Pose *pose) {
    const Cast *cast = &view->cast;
    const bool inset = cell->kind == CELL_INSET;
    if (inset ? !is_set(cast->spec->inset.centre.x) : cast->follows)
        cell_centre_on(cell, selected_point(cast, cell->actors,
                                            inset ? view->magnified : cast->followed, pose));
}

Cell stage_cell(View *view, size_t index) {
    Cell cell = view->cells[index];
    track(view, &cell, cell_pose(view, index, cell.actors, POSE_POINTS));
    return cell;
}

/* The first run is drawn last, on top. */
static void draw_reel(View *view, const Cell *cell, const Reel *reel, size_t index, double opacity,
                      DrawList *list) {
    for (const Actor *actor = cell->actors + cell->actor_count; actor-- != cell->actors;)
        draw_linkage(&view->cast, cell, actor, reel_pose(reel, &view->cast, index, actor), opacity,
                     &view->pen, list);
}

static void draw_strobe(View *view, const Cell *cell, DrawList *list) {
    const Reel *strobe = &view->history.strobe;
    for (size_t i = 0; i < strobe->taken && reel_time(strobe, i) <= cell->instant; i++)
        draw_reel(view, cell, strobe, i, view->cast.spec->strobe.opacity, list);
}

static void draw_blurred(View *view, Cell cell, DrawList *list) {
    const Reel *blur = &view->history.blur;
    for (size_t i = 0; i < blur->count; i++) {
        track(view, &cell, reel_pose(blur, &view->cast, i, cell.actors));
        draw_phase(list);
        draw_reel(view, &cell, blur, i, 1, list);
    }
    draw_phases_end(list);
}

static const RunFailure *failure_in(const View *view, const Cell *cell, const Actor *actor) {
    const RunFailure *failure =
        view->cast.sound[actor->run] ? NULL : sim_failure(view->cast.sim, actor->run);
    return failure && failure->t <= cell->instant ? failure : NULL;
}

static void draw_actors(View *view, size_t index, const Cell *cell, DrawList *list) {
    if (view->history.blur.interval > 0) {
        draw_blurred(view, *cell, list);
        return;
    }
    /* In a fan, the end of the colour map that stands out most goes on top. */
    const bool last_on_top = cell->actor_count > CROWD && !view->cast.theme.light;
    for (size_t i = 0; i < cell->actor_count; i++) {
        const Actor *actor = &cell->actors[last_on_top ? i : cell->actor_count - 1 - i];
        const double opacity = failure_in(view, cell, actor) ? 0.45 : 1;
        draw_linkage(&view->cast, cell, actor, cell_pose(view, index, actor, linkage_detail(cell)),
                     opacity, &view->pen, list);
    }
}

static void tag_failures(View *view, const Cell *cell, Tags *tags) {
    Cast *cast = &view->cast;
    const Vec2 corner = {cell->area.x0, cell->area.y0};
    const double size = 0.87 * cast->theme.sizes.label;
    size_t failures = 0;
    for (size_t i = 0; i < cell->actor_count; i++) {
        const Actor *actor = &cell->actors[i];
        const RunFailure *failure = failure_in(view, cell, actor);
        failures += failure != NULL;
        if (!failure || cell->actor_count > CROWD) continue;
        buffer_clear(&cast->words);
        if (cell->actor_count > 1)
            buffer_printf(&cast->words, "%s: ", cast->scene->runs[actor->run].label);
        buffer_printf(&cast->words, "blew up at %.2f s", failure->t);
        tags_add(tags, cast, buffer_text(&cast->words), size, corner, (Vec2){1, 1}, 0,
                 cast->colours[actor->run]);
    }
    if (!failures || cell->actor_count <= CROWD) return;
    char text[64];
    format_text(text, sizeof text, "%zu of %zu runs blew up", failures, cell->actor_count);
    tags_add(tags, cast, text, size, corner, (Vec2){1, 1}, 0, cast->theme.secondary);
}

static void annotate(View *view, size_t index, const Cell *cell, DrawList *list) {
    Cast *cast = &view->cast;
    Tags tags;
    tags.area = cell->area;
    tags.count = 0;
    tag_failures(view, cell, &tags);
    for (size_t i = 0; i < cell->actor_count && cell->actor_count <= CROWD && cast->shows_linkage;
         i++) {
        const Actor *actor = &cell->actors[i];
        if (failure_in(view, cell, actor)) continue;
        marks_draw(&view->marks, cast, cell, actor,
                   cell_pose(view, index, actor, marks_detail(&view->marks, cast)), &tags, list);
    }
    if (cell->kind == CELL_STAGE) marks_add_labels(&view->marks, cast, cell, &view->moment, &tags);
    tags_draw(&tags, cast, list);
}

static void draw_outline(DrawList *list, Box b, Colour colour) {
    const Vec2 path[] = {{b.x0, b.y0}, {b.x1, b.y0}, {b.x1, b.y1}, {b.x0, b.y1}, {b.x0, b.y0}};
    draw_polyline(list, path, COUNT_OF(path), (Stroke){.width = 2, .colour = colour});
}

/* Its frame, zoom and scale bar, and on the stage the square that it shows. */
static void dress_inset(View *view, const Cell *inset, DrawList *list) {
    Cast *cast = &view->cast;
    const Box area = inset->area;
    const Colour colour = cast->theme.secondary;
    const double zoom = cast->spec->inset.zoom, scale = inset->transform.scale;
    const Vec2 offset = vec_scale(vec_sub(box_centre(area), inset->transform.origin), 1 / zoom);
    const Cell stage = stage_cell(view, 0);
    const double half =
        fmax(box_width(area) / zoom / 2,
             point_radius(cast, &stage, stage.actors, actor_figure(cast, stage.actors)->tip) + 8);
    draw_outline(list, area, colour_mix(cast->theme.background, colour, 0.6));
    draw_clip(list, stage.area);
    draw_outline(list,
                 box_grow(box_include(BOX_EMPTY, vec_add(stage.transform.origin, offset)), half),
                 colour);
    draw_unclip(list);
    if (!cast->shows_text) return;
    buffer_clear(&cast->words);
    buffer_add(&cast->words, "×");
    write_quantity(&cast->words, zoom, "");
    cast_write(cast, list, buffer_text(&cast->words), (TextStyle){.size = 24},
               (Vec2){area.x0, area.y0 - 12}, colour);
    const double metres = round_down(0.4 * box_width(area) / scale);
    buffer_clear(&cast->words);
    write_length(&cast->words, metres);
    draw_scale_bar(list, (Vec2){area.x0, area.y1 + 22}, metres * scale, colour);
    cast_write(cast, list, buffer_text(&cast->words), (TextStyle){.size = 24},
               (Vec2){area.x0 + metres * scale + 12, area.y1 + 30}, colour);
}

const char *cell_label(Cast *cast, const Cell *cell, size_t run) {
    buffer_clear(&cast->words);
    bool in_maths = false;
    for (const char *c = cast->scene->runs[run].label; *c; c++) {
        in_maths ^= *c == '$';
        const bool part_ends = cell->label_in_parts && !in_maths && c[0] == ',' && c[1] == ' ';
        buffer_append(&cast->words, part_ends ? "\n" : c, 1);
        c += part_ends;
    }
    return buffer_text(&cast->words);
}

static void draw_cell_label(View *view, const Cell *cell, DrawList *list) {
    Cast *cast = &view->cast;
    const TextStyle style = cell->label;
    if (cell->kind == CELL_INSTANT) {
        buffer_clear(&cast->words);
        buffer_add(&cast->words, "$t$ = ");
        write_quantity(&cast->words, cell->instant, "s");
        cast_write(cast, list, buffer_text(&cast->words), style, cell->label_at,
                   cast->theme.secondary);
    } else if (cast->grid) {
        const size_t run = cell->actors->run;
        cast_write(cast, list, cell_label(cast, cell, run), style, cell->label_at,
                   cast->mapped ? cast->theme.text : cast->colours[run]);
    }
}

void stage_draw(View *view, size_t index, DrawList *list) {
    Cast *cast = &view->cast;
    const Cell cell = stage_cell(view, index);
    draw_clip(list, cell.area);
    /* Guides lie under the light, or a wire would hide all that its bead gives off. */
    if (cast->shows_linkage) draw_guides(cast, &cell, &view->pen, list);
    lamps_draw(&view->lamps, cast, index, fmin(view->moment.t, cell.instant), list);
    history_draw_trails(&view->history, cast, &cell, list);
    draw_strobe(view, &cell, list);
    if (cast->shows_linkage) draw_actors(view, index, &cell, list);
    if (cell.kind != CELL_INSET) annotate(view, index, &cell, list);
    draw_unclip(list);
    if (cell.kind == CELL_INSET)
        dress_inset(view, &cell, list);
    else if (cast->shows_text)
        draw_cell_label(view, &cell, list);
}

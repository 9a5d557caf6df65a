#include "view/stage/review.h"

#include "view/stage/labels.h"
#include "view/state.h"

/* How far a whole trail's tracer may stray, on paper and on a screen. */
static const double PAPER_MILLIMETRES = 0.025, SCREEN_PIXELS = 0.1, MOST_ZOOM = 20;

static void warn_unused(bool asked, const Origin *origin, const char *key, const char *when,
                        Diag *diag) {
    if (asked) diag_warning(diag, origin_of(origin, key), "\"%s\" has no effect %s", key, when);
}

static void warn_of_marks(const SceneSpec *spec, const char *when, Diag *diag) {
    warn_unused(spec->arrows.count, &spec->origin, "arrows", when, diag);
    warn_unused(spec->angles, &spec->origin, "angles", when, diag);
}

static void warn_of_force_colours(const SceneSpec *spec, const char *when, Diag *diag) {
    const ForcesSpec *forces = &spec->forces;
    const ColoursSpec *colours = &spec->style.colours;
    warn_unused(is_set(forces->tension), &forces->origin, "tension", when, diag);
    warn_unused(is_set(forces->compression), &forces->origin, "compression", when, diag);
    warn_unused(!forces->key, &forces->origin, "key", when, diag);
    warn_unused(!forces->reactions, &forces->origin, "reactions", when, diag);
    if (spec->exposure.colour_by.signal.text) return; /* its map may use them */
    warn_unused(colour_is_set(colours->tension), &colours->origin, "tension", when, diag);
    warn_unused(colour_is_set(colours->zero), &colours->origin, "zero", when, diag);
    warn_unused(colour_is_set(colours->compression), &colours->origin, "compression", when, diag);
}

static bool is_spatial(const ViewContext *ctx) {
    for (size_t i = 0; i < ctx->spec->points.count; i++)
        if (LIST_ITEM(ctx->spec->points, PointSpec, i)->at.count == 3) return true;
    return ctx->shapes.spatial;
}

static void review_runs(const ViewContext *ctx, Diag *diag) {
    const SceneSpec *spec = ctx->spec;
    const CompareSpec *compare = &spec->compare;
    if (ctx->runs.fan)
        warn_of_marks(spec, "in a fan: more than 12 runs on one stage, or \"compare.fan\"", diag);
    warn_unused(fan_is_chosen(&compare->fan) && ctx->scene->compared && !ctx->runs.fan,
                &compare->origin, "fan", "unless several runs share a stage", diag);
    if (ctx->runs.shown_count < 2) return;
    warn_unused(ctx->runs.fan && ctx->runs.mapped && spec->style.colours.series.count,
                &spec->style.colours.origin, "series",
                "on runs that outnumber its colours, which take theirs from \"compare.map\"", diag);
    warn_unused(colour_is_set(spec->style.colours.bob), &spec->style.colours.origin, "bob",
                "in a comparison, where bobs have their runs' colours", diag);
    for (size_t i = 0; i < ctx->runs.shown_count && ctx->runs.grid && ctx->follows; i++)
        if (!run_with_point(ctx, &ctx->runs.shown[i], 1, ctx->followed))
            diag_warning(diag, spec->camera.follow.where,
                         "some runs have no such point, and their cameras follow the tip");
    if (ctx->runs.grid) return;
    const char *shared = "when runs share a stage, since each has its own colour";
    warn_of_force_colours(spec, shared, diag);
    for (size_t i = 0; i < ctx->shapes.count; i++) {
        const ShapeSpec *shape = ctx->shapes.items[i].spec;
        warn_unused(shape->tension.text.text, &shape->origin, "tension", shared, diag);
    }
}

void review_keys(const ViewContext *ctx, Diag *diag) {
    const SceneSpec *spec = ctx->spec;
    const CameraSpec *camera = &spec->camera;
    review_runs(ctx, diag);
    if (!ctx->shows_linkage) warn_of_marks(spec, "while the linkage is hidden", diag);
    const char *flat = "without a point or shape that has three coordinates";
    warn_unused(camera->azimuth != 0 && !is_spatial(ctx), &camera->origin, "azimuth", flat, diag);
    warn_unused(camera->elevation != 0 && !is_spatial(ctx), &camera->origin, "elevation", flat,
                diag);
    if (!spec->angles || !ctx->runs.shown_count) return;
    const size_t angles = shown_figure(ctx, ctx->runs.shown)->angle_count;
    warn_unused(!angles, &spec->origin, "angles", "on a system that has none to draw", diag);
    warn_unused(angles >= FEW_POINTS, &spec->origin, "angles",
                "on a system with more than 7 of them", diag);
}

static void review_shapes(const ViewContext *ctx, Diag *diag) {
    for (size_t i = 0; i < ctx->shapes.count && ctx->shows_linkage; i++) {
        const StageShape *shape = &ctx->shapes.items[i];
        const Location where = shape->spec->origin.where;
        if (!shape->seen && !shape_is_logo(shape->spec))
            diag_warning(diag, where,
                         "this shape is never drawn, since its place is never defined");
        if (shape->faults.unbounded && !is_set(ctx->spec->camera.width) &&
            !is_set(ctx->spec->camera.height)) {
            diag_warning(diag, where, "this curve runs off to infinity, and may shrink all else");
            diag_hint(diag, "choose the view with the camera's \"center\" and \"height\"");
        }
        if (!shape->faults.jagged) continue;
        diag_warning(diag, where, "this curve has too much detail to be drawn smoothly");
        diag_hint(diag, "split its range of u among several curves");
    }
}

static void warn_if_late(const Origin *origin, double from, double duration, Diag *diag) {
    if (from > duration)
        diag_warning(diag, origin_of(origin, "from"),
                     "this is never shown: the motion ends at %g s", duration);
}

void review_survey(const ViewContext *ctx, const Marks *marks, Diag *diag) {
    const SceneSpec *spec = ctx->spec;
    review_shapes(ctx, diag);
    for (size_t i = 0; i < marks->label_count; i++)
        warn_if_late(&marks->labels[i].spec->origin, marks->labels[i].spec->from,
                     ctx->survey.duration, diag);
    if (spec->strobe_switch == SWITCH_ON)
        warn_if_late(&spec->strobe.origin, spec->strobe.from, ctx->survey.duration, diag);
    for (size_t i = 0; i < marks->arrow_count && ctx->shows_linkage && !ctx->runs.fan; i++) {
        const ArrowSpec *arrow = marks->arrows[i].spec;
        if (ctx->figures.arrow_seen[i]) continue;
        diag_warning(diag, arrow->origin.where,
                     "this arrow is never drawn, since its value is always 0 or undefined");
        if (!arrow->vector.count && arrow->kind >= ARROW_WEIGHT && ctx->runs.shown->heaviest == 0)
            diag_hint(
                diag,
                "these points have no mass; give the force as a formula, as in vector: [0, -m*g]");
    }
}

static void review_labels(const View *view, Diag *diag) {
    const ViewContext *ctx = &view->ctx;
    const Cell *cell = view->cells;
    for (size_t i = 0; i < view->marks.label_count && !ctx->follows; i++) {
        const LabelSpec *spec = view->marks.labels[i].spec;
        if (!is_set(spec->at.x) ||
            box_contains(cell->area, transform_point(cell->transform, spec->at)))
            continue;
        diag_warning(diag, origin_of(&spec->origin, "at"), "this label lies outside the stage");
        diag_hint(
            diag,
            "move it nearer the motion, or take it in with the camera's \"center\" and \"width\"");
    }
    if (!ctx->shows_linkage || ctx->runs.fan || !linkage_is_tiny(cell, cell->shown_runs)) return;
    const char *tiny = "on a linkage that is drawn this small";
    warn_unused(ctx->spec->angles, &ctx->spec->origin, "angles", tiny, diag);
    for (size_t i = 0; i < view->marks.arrow_count; i++) {
        const ArrowSpec *arrow = view->marks.arrows[i].spec;
        warn_unused(arrow->label.text && *arrow->label.text, &arrow->origin, "label", tiny, diag);
    }
}

/* In metres. */
static double trail_tolerance(const View *view) {
    const StillSpec *still = &view->ctx.spec->still;
    const double millimetres =
        25.4 / (still->dpi > 0 ? still->dpi : 96) * view_pixel_scale(still->size);
    double scale = 0;
    for (size_t i = 0; i < view->cell_count; i++)
        scale = fmax(scale, view->cells[i].transform.scale);
    if (!view->ctx.runs.grid) scale = fmin(scale, MOST_ZOOM * view->cells->transform.scale);
    return fmin(PAPER_MILLIMETRES / millimetres, SCREEN_PIXELS) / scale;
}

bool stage_review(View *view, Diag *diag) {
    const SceneSpec *spec = view->ctx.spec;
    view->history.trails.tolerance = view->cell_count ? trail_tolerance(view) : INFINITY;
    warn_unused(view->sheet && spec->inset_switch == SWITCH_ON, &spec->origin, "inset",
                "on a contact sheet", diag);
    if (view->cell_count) review_labels(view, diag);
    return true;
}

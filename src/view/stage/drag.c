/* Turns a pointer's place into a new start for the system. */
#include "view/state.h"

static const double GRAB = 16; /* pixels beyond a point's rim */

size_t view_pick(View *view, Vec2 pixel) {
    ViewContext *ctx = &view->ctx;
    if (!view->cell_count || view->sheet || !sim_model(ctx->sim, ctx->runs.shown->run)->class->drag)
        return NO_INDEX;
    const Cell cell = stage_cell(view, 0);
    const Figure *figure =
        &sim_model(ctx->sim, cell.shown_runs->run)->figure; /* only its own move */
    const Pose *pose = shown_pose(ctx, cell.shown_runs, POSE_POINTS);
    const RunPicture picture = {ctx, &cell, cell.shown_runs, .pose = pose};
    size_t nearest = NO_INDEX;
    double least = GRAB;
    for (size_t i = 0; i < figure->point_count; i++) {
        const PointKind kind = figure->points[i].kind;
        const PointFittings *fittings = cell.shown_runs->fittings;
        const bool carries = fittings && fittings[i].body != NO_INDEX;
        if (kind == POINT_PIVOT || kind == POINT_CENTRE || (kind == POINT_HIDDEN && !carries))
            continue;
        const Vec2 way = vec_sub(pixel, transform_point(cell.transform, pose->points[i]));
        const double distance = vec_length(way) - point_clearance(&picture, i, vec_unit(way));
        if (!(distance < least)) continue;
        least = distance;
        nearest = i;
    }
    return nearest;
}

bool view_drag(View *view, size_t point, Vec2 pixel, Buffer *settings) {
    if (!view->cell_count) return false;
    const Transform transform = stage_cell(view, 0).transform;
    const Vec2 target = {(pixel.x - transform.origin.x) / transform.scale,
                         (transform.origin.y - pixel.y) / transform.scale};
    return sim_drag(view->ctx.sim, view->ctx.runs.shown->run, point, target, settings);
}

size_t view_dragged_run(const View *view) { return view->ctx.runs.shown->run; }

DragHandle view_drag_handle(View *view, size_t point, Vec2 place) {
    const Cell cell = stage_cell(view, 0);
    return (DragHandle){transform_point(cell.transform, place),
                        point_radius(&view->ctx, &cell, cell.shown_runs, point)};
}

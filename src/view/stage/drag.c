/* Turns a pointer's place into a new start for the system. */
#include "view/state.h"

static const double GRAB = 16; /* pixels beyond a point's rim */

size_t view_pick(View *view, Vec2 pixel) {
    const Cast *cast = &view->cast;
    if (!view->cell_count || view->sheet || !sim_model(cast->sim, cast->actors->run)->class->drag)
        return NO_INDEX;
    const Cell cell = stage_cell(view, 0);
    const Figure *figure = actor_figure(cast, cell.actors);
    const Pose *pose = sim_pose(cast->sim, cell.actors->run, POSE_POINTS);
    size_t nearest = NO_INDEX;
    double least = GRAB;
    for (size_t i = 0; i < figure->point_count; i++) {
        if (figure->points[i].kind != POINT_BOB && figure->points[i].kind != POINT_JOINT) continue;
        const double distance =
            vec_length(vec_sub(transform_point(cell.transform, pose->points[i]), pixel)) -
            point_radius(cast, &cell, cell.actors, i);
        if (distance >= least) continue;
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
    return sim_drag(view->cast.sim, view->cast.actors->run, point, target, settings);
}

size_t view_dragged_run(const View *view) { return view->cast.actors->run; }

Spot view_spot(View *view, size_t point, Vec2 place) {
    const Cell cell = stage_cell(view, 0);
    return (Spot){transform_point(cell.transform, place),
                  point_radius(&view->cast, &cell, cell.actors, point)};
}

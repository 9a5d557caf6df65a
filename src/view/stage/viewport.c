#include "view/stage/viewport.h"

#include "view/state.h"

Viewport view_viewport(View *view) {
    if (!view->cell_count || view->sheet) return (Viewport){.area = BOX_EMPTY};
    const CameraSpec *camera = &view->ctx.spec->camera;
    const Cell cell = stage_cell(view, 0);
    const Transform transform = cell.transform;
    const Vec2 middle = box_centre(cell.area);
    return (Viewport){.area = cell.area,
                      .centre = {(middle.x - transform.origin.x) / transform.scale,
                                 (transform.origin.y - middle.y) / transform.scale},
                      .scale = transform.scale,
                      .follows = camera->follow.text != NULL,
                      .fitted = !is_set(camera->width) && !is_set(camera->height)};
}

#include "view/layout/camera.h"

/* The pixels that the motion covers at a scale, with y up and the world's origin at (0, 0). */
static Box covered(const Cell *cell, double scale, double room) {
    Box all = BOX_EMPTY;
    for (size_t level = 0; level < BOUNDS_LEVELS; level++) {
        const Box b = cell->scales->bounds[level];
        const Box pixels = {b.x0 * scale, b.y0 * scale, b.x1 * scale, b.y1 * scale};
        all = box_union(all, box_grow(pixels, room + (double)(level * LEVEL_PIXELS) * cell->reach));
    }
    return all;
}

/* `centre` is unset where the camera may choose it. */
static bool fits(const Cell *cell, double scale, double room, Vec2 centre) {
    const Box b = covered(cell, scale, room);
    const Vec2 middle = is_set(centre.x) ? vec_scale(centre, scale) : box_centre(b);
    return 2 * fmax(b.x1 - middle.x, middle.x - b.x0) <= box_width(cell->area) &&
           2 * fmax(b.y1 - middle.y, middle.y - b.y0) <= box_height(cell->area);
}

static double fitting_scale(const Cell *cell, double room, Vec2 centre) {
    Box bounds = cell->scales->bounds[0];
    if (is_set(centre.x)) bounds = box_include(bounds, centre);
    double extent = box_longer_side(bounds);
    if (!(extent > 0 && isfinite(extent))) extent = 1; /* one point, at rest */
    const double width = box_width(cell->area), height = box_height(cell->area);
    double low = 0.1 * fmin(width, height) / extent, high = fmax(width, height) / extent;
    for (int i = 0; i < 40; i++) {
        const double middle = (low + high) / 2;
        *(fits(cell, middle, room, centre) ? &low : &high) = middle;
    }
    return low;
}

/* Arrows shorten until the system is not much smaller than it would be without them. */
static double scale_with_arrows(Cell *cell, double room, Vec2 centre) {
    cell->reach = 0;
    const double wanted = 0.68 * fitting_scale(cell, room, centre);
    cell->reach = cell->detail;
    while (cell->reach > 0.3 * cell->detail && !fits(cell, wanted, room, centre))
        cell->reach *= 0.95;
    return fmax(fitting_scale(cell, room, centre), wanted);
}

static void aim(Cell *cell, const CameraSpec *camera, double room) {
    Vec2 centre = camera->follow.text ? (Vec2){0, 0} : camera->centre;
    double scale =
        fmin(box_width(cell->area) / camera->width, box_height(cell->area) / camera->height);
    cell->reach = cell->detail;
    if (!is_set(scale)) scale = scale_with_arrows(cell, room, centre);
    if (!is_set(centre.x)) centre = vec_scale(box_centre(covered(cell, scale, room)), 1 / scale);
    cell->transform.scale = scale;
    cell_centre_on(cell, isfinite(centre.x + centre.y) ? centre : (Vec2){0, 0});
}

/* Pixels to keep clear around the motion. */
static double room_around(const ViewContext *ctx, const Cell *cell) {
    const double bob =
        !ctx->shows_linkage ? 10 : ctx->theme.sizes.bob * (ctx->figures.has_bodies ? 0.8 : 0.5) + 4;
    const bool supported = ctx->shows_linkage && ctx->figures.has_supports;
    const bool labelled = ctx->spec->labels.count || ctx->shapes.labelled;
    const double marks = labelled || supported || ctx->survey.scales.torque > 0 ? 56 : 0;
    return cell->detail * (fmax(bob, marks) + 14);
}

void camera_fit(const ViewContext *ctx, Cell *cell, const CameraSpec *camera) {
    cell->detail = clamp(sqrt(sqrt(box_width(cell->area) * box_height(cell->area)) / 760), 0.35, 1);
    aim(cell, camera, room_around(ctx, cell));
}

Vec2 camera_extent(const ViewContext *ctx, const Cell *cell) {
    const Box pixels = covered(cell, cell->transform.scale, room_around(ctx, cell));
    return box_is_empty(pixels) ? (Vec2){0, 0} : (Vec2){box_width(pixels), box_height(pixels)};
}

bool stage_has_content(const ViewContext *ctx) {
    const SceneSpec *spec = ctx->spec;
    if (!ctx->runs.shown_count) return false;
    if (spec->trails.count || (spec->labels.count && ctx->shows_text)) return true;
    if (!ctx->shows_linkage && spec->strobe_switch != SWITCH_ON) return false;
    for (size_t i = 0; i < ctx->shapes.count; i++)
        if (!shape_is_logo(ctx->shapes.items[i].spec)) return true;
    for (size_t i = 0; i < ctx->runs.shown_count; i++) {
        const Figure *figure = shown_figure(ctx, &ctx->runs.shown[i]);
        if (figure->point_count || figure->part_count) return true;
    }
    return false;
}

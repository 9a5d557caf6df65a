#include "view/survey/framing.h"

/* A label may make the picture this much larger; a farther one would shrink the subject. */
static const double LABEL_GROWTH = 1.5;

static Box around(Vec2 centre, Vec2 half) {
    return (Box){centre.x - half.x, centre.y - half.y, centre.x + half.x, centre.y + half.y};
}

static Box centred_bounds(const FigurePart *part, const Pose *pose, double rotation) {
    const Vec2 centre = pose->points[part->from], size = part_size(part, pose);
    if (part->kind != PART_BLOCK && part->kind != PART_IMAGE)
        return around(centre, (Vec2){size.x, size.x});
    const double c = fabs(cos(rotation)) / 2, s = fabs(sin(rotation)) / 2;
    return around(centre, (Vec2){c * size.x + s * size.y, s * size.x + c * size.y});
}

Box part_bounds(const FigurePart *part, const Pose *pose, double rotation) {
    if (part_is_centred(part)) {
        const Box box = centred_bounds(part, pose, rotation);
        return isfinite(box_width(box) + box_height(box)) ? box : BOX_EMPTY;
    }
    Vec2 ends[2];
    const PartPath path = part_path(part, pose, ends);
    Box bounds = BOX_EMPTY;
    for (size_t i = 0; i < path.count; i++) bounds = box_include(bounds, path.points[i]);
    if (part->kind != PART_STRING || part->via_count) return bounds;
    const double across = box_width(bounds), middle = box_centre(bounds).y;
    const double sag = sqrt(fmax(part->length * part->length - across * across, 0)) / 2;
    bounds.y0 = fmin(bounds.y0, middle - sag); /* as low as it could hang */
    return bounds;
}

static Box with_points(Box bounds, Text name, const Figure *figure, const Pose *pose) {
    const Selector selector = selector_parse(name.text);
    FOR_EACH_POINT(point, selector, figure) { bounds = box_include(bounds, pose->points[point]); }
    return bounds;
}

Box marked_bounds(const ViewContext *ctx, const ShownRun *shown, const Pose *pose) {
    const SceneSpec *spec = ctx->spec;
    const Figure *figure = shown_figure(ctx, shown);
    Box bounds = BOX_EMPTY;
    for (size_t i = 0; i < spec->trails.count; i++)
        bounds = with_points(bounds, LIST_ITEM(spec->trails, TrailSpec, i)->point, figure, pose);
    for (size_t i = 0; i < spec->labels.count; i++) {
        const LabelSpec *label = LIST_ITEM(spec->labels, LabelSpec, i);
        if (!is_set(label->at.x)) bounds = with_points(bounds, label->point, figure, pose);
    }
    return bounds;
}

static Box scenery_bounds(ViewContext *ctx, const ShownRun *shown) {
    const Figure *figure = shown->figure;
    const Pose *pose = shown_pose(ctx, shown, POSE_POINTS);
    Box bounds = BOX_EMPTY;
    for (size_t i = 0; i < figure->part_count; i++) {
        if (!part_is_scenery(ctx, figure, i)) continue;
        const Box own = part_bounds(&figure->parts[i], pose, pose->rotations[i]);
        StageShape *shape = shape_of_part(&ctx->shapes, figure, i);
        if (shape) shape->seen |= !box_is_empty(own);
        if (!figure->parts[i].unframed) bounds = box_union(bounds, own);
    }
    return bounds;
}

Box add_fixed_bounds(ViewContext *ctx, const ShownRun *shown, Box bounds) {
    const Box scenery = ctx->shows_linkage ? scenery_bounds(ctx, shown) : BOX_EMPTY;
    if (ctx->follows) {
        const double half = box_longer_side(scenery) / 4;
        return box_is_empty(scenery) ? bounds : box_union(bounds, (Box){-half, -half, half, half});
    }
    const Box subject = bounds = box_union(bounds, scenery);
    const double side = box_longer_side(subject);
    for (size_t i = 0; i < ctx->spec->labels.count; i++) {
        const Vec2 at = LIST_ITEM(ctx->spec->labels, LabelSpec, i)->at;
        if (!(side > 0) || box_longer_side(box_include(subject, at)) <= LABEL_GROWTH * side)
            bounds = box_include(bounds, at);
    }
    return bounds;
}

void turn_supports_apart(ViewContext *ctx, ShownRun *shown, Box bounds) {
    enum { MOST = 64 }; /* more than this are too small to matter */
    size_t points[MOST], count = 0;
    for (size_t i = 0; shown->fittings && i < shown->figure->point_count && count < MOST; i++)
        if (shown->fittings[i].supported) points[count++] = i;
    if (count < 2) return;
    const Vec2 *at = sim_pose(ctx->sim, shown->run, POSE_POINTS)->points;
    const double near = box_longer_side(bounds) / 8;
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < count; k++) {
            const Vec2 way = vec_sub(at[points[k]], at[points[i]]);
            if (!(2 * fabs(way.x) < fabs(way.y) && fabs(way.y) < near)) continue;
            shown->fittings[points[i]].pull = vec_unit(way);
            shown->fittings[points[i]].pull_weight = 1;
        }
    }
}

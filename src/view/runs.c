#include "base/hash.h"
#include "view/context.h"

const Pose *shown_pose(ViewContext *ctx, const ShownRun *shown, PoseDetail detail) {
    const Pose *own = sim_pose(ctx->sim, shown->run, detail);
    if (!ctx->shapes.count && !ctx->shapes.vector_count) return own;
    pose_copy(&ctx->figures.pose, own, shown_figure(ctx, shown), detail);
    shapes_extend_pose(&ctx->shapes, ctx->sim, shown->run, shown->figure, detail,
                       &ctx->figures.pose);
    return &ctx->figures.pose;
}

bool part_is_scenery(const ViewContext *ctx, const Figure *figure, size_t index) {
    const StageShape *shape = shape_of_part(&ctx->shapes, figure, index);
    const FigurePart *part = &figure->parts[index];
    if (shape) return shape->steady;
    if (part->path_count) return part_is_fixed(part);
    return part->kind == PART_SUPPORT || part->kind == PART_WALL || part->kind == PART_GUIDE;
}

/* The part of the first shown run that corresponds to this one, or NO_INDEX. */
static size_t counterpart(const ViewContext *ctx, const Figure *figure, size_t part) {
    const size_t first_count = ctx->runs.shown->figure->part_count;
    if (shape_of_part(&ctx->shapes, figure, part)) return first_count - (figure->part_count - part);
    return part < first_count - ctx->shapes.count ? part : NO_INDEX;
}

bool scenery_is_shared(const ViewContext *ctx, const Figure *figure, size_t part) {
    const size_t first = counterpart(ctx, figure, part);
    return first != NO_INDEX && !ctx->figures.differs[first];
}

/* Some dozens of a long path's vertices tell it from another. */
static Hash scenery_hash(const Figure *figure, const Pose *pose, size_t index) {
    const FigurePart *part = &figure->parts[index];
    Hash hash = hash_number(0, part->kind);
    if (part->unframed) return hash; /* the first run's serves them all */
    Vec2 ends[2];
    const PartPath path = part_path(part, pose, ends);
    for (size_t i = 0; i < path.count; i += 1 + path.count / 61)
        hash = HASH_VALUE(hash, path.points[i]);
    const Vec2 size = part_size(part, pose);
    return HASH_VALUE(HASH_VALUE(hash, size), path.points[path.count - 1]);
}

static void compare_scenery(ViewContext *ctx, const ShownRun *shown, const Pose *pose,
                            Hash *hashes) {
    const Figure *figure = shown->figure;
    for (size_t i = 0; i < figure->part_count; i++) {
        if (!part_is_scenery(ctx, figure, i)) continue;
        const Hash hash = scenery_hash(figure, pose, i);
        const size_t first = counterpart(ctx, figure, i);
        if (shown == ctx->runs.shown) hashes[i] = hash;
        if (first != NO_INDEX && hashes[first] == hash) continue;
        ctx->figures.same_scenery = false;
        if (first != NO_INDEX) ctx->figures.differs[first] = true;
    }
}

static bool add_fittings(ShownRun *shown, Arena *arena) {
    if (shown->fittings) return true;
    shown->fittings = ARENA_NEW(arena, PointFittings, shown->figure->point_count);
    for (size_t i = 0; shown->fittings && i < shown->figure->point_count; i++)
        shown->fittings[i].body = NO_INDEX;
    return shown->fittings;
}

static bool note_fitting(ViewContext *ctx, ShownRun *shown, const Pose *pose, size_t index) {
    const FigurePart *part = &shown->figure->parts[index];
    Arena *arena = &ctx->figures.arena;
    switch (part->kind) {
    case PART_SPRING:
        if (!shown->longest) shown->longest = ARENA_NEW(arena, double, shown->figure->part_count);
        return shown->longest;
    case PART_SUPPORT:
        if (!add_fittings(shown, arena)) return false;
        shown->fittings[part->from].supported = ctx->figures.has_supports = true;
        return true;
    case PART_BLOCK:
    case PART_BALL:
    case PART_WHEEL:
    case PART_PULLEY:
        if (!add_fittings(shown, arena)) return false;
        shown->fittings[part->from].body = index;
        shown->true_sizes |= part_size(part, pose).x > 0;
        shown->has_bobs |= part->kind == PART_BLOCK;
        ctx->figures.has_bodies = true;
        return true;
    default: return true;
    }
}

static bool measure_run(ViewContext *ctx, ShownRun *shown, Hash *hashes) {
    const Figure *figure = shown->figure;
    const Pose *pose = shown_pose(ctx, shown, POSE_POINTS);
    double length = 0;
    for (size_t i = 0; i < figure->part_count; i++) {
        const FigurePart *part = &figure->parts[i];
        if (!note_fitting(ctx, shown, pose, i)) return false;
        if (part->kind != PART_ROD || part->piece) continue;
        const double own = vec_length(vec_sub(pose->points[part->to], pose->points[part->from]));
        if (!(own > 0)) continue;
        length += own;
        shown->rod_count++;
    }
    shown->link_length = shown->rod_count ? length / (double)shown->rod_count : INFINITY;
    for (size_t i = 0; i < figure->point_count; i++) {
        const PointInfo *point = &figure->points[i];
        if (point->kind != POINT_HIDDEN) shown->heaviest = fmax(shown->heaviest, point->mass);
        shown->has_bobs |= point->kind == POINT_BOB;
    }
    compare_scenery(ctx, shown, pose, hashes);
    return true;
}

static bool build_figures(ViewContext *ctx, Diag *diag) {
    Arena *arena = &ctx->figures.arena;
    Figure most = {0};
    for (size_t i = 0; i < ctx->runs.shown_count; i++) {
        ShownRun *shown = &ctx->runs.shown[i];
        *shown = (ShownRun){.run = shown->run};
        shown->figure = shapes_extend_figure(&ctx->shapes, ctx->sim, shown->run,
                                             i ? shown[-1].figure : NULL, arena);
        if (!shown->figure) return diag_no_memory(diag);
        figure_widen(&most, shown->figure);
        if (ctx->shapes.count && arena_size(arena) > (size_t)FIGURE_MEGABYTES << 20) {
            diag_error(diag, origin_of(&ctx->spec->origin, "shapes"),
                       "the shapes of %zu runs need more memory than the limit of %d MB",
                       ctx->runs.shown_count, FIGURE_MEGABYTES);
            return diag_hint(diag, "draw fewer shapes, or show fewer runs");
        }
    }
    return pose_allocate(&ctx->figures.pose, &most, POSE_MOTION, arena) || diag_no_memory(diag);
}

bool measure_shown_runs(ViewContext *ctx, Diag *diag) {
    RunFigures *figures = &ctx->figures;
    arena_free(&figures->arena);
    *figures = (RunFigures){.same_scenery = true};
    if (!ctx->runs.shown_count) return true;
    if (!build_figures(ctx, diag)) return false;
    const size_t parts = ctx->runs.shown->figure->part_count;
    Hash *hashes = ARENA_NEW(&figures->arena, Hash, parts);
    figures->differs = ARENA_NEW(&figures->arena, bool, parts);
    bool ok = hashes && figures->differs;
    for (size_t i = 0; ok && i < ctx->runs.shown_count; i++)
        ok = measure_run(ctx, &ctx->runs.shown[i], hashes);
    return ok || diag_no_memory(diag);
}

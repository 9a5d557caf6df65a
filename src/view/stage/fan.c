#include "view/stage/fan.h"

enum { LARGE_FAN = 200, MOST_POINTS = 8, SAMPLED_PAIRS = 32 };
/* Output pixels: between the runs of a bundle, and between neighbours that need merging. */
static const double BUNDLE_WIDTH = 0.2, CLOSE = 0.25;

double fan_opacity(const ViewContext *ctx, const Cell *cell) {
    const FanSpec *spec = &ctx->spec->compare.fan;
    const double root = sqrt((double)cell->shown_count);
    if (is_set(spec->opacity)) return spec->opacity;
    /* Added, a few runs together are already white. */
    return spec->blend == FAN_ADD ? clamp(2.2 / root, 0.02, 0.9) : clamp(6 / root, 0.08, 0.9);
}

static bool is_large_fan(const ViewContext *ctx, const Cell *cell) {
    return cell_is_fan(ctx, cell) && cell->shown_count > LARGE_FAN && cell->kind != CELL_INSTANT &&
           ctx->spec->compare.fan.blend == FAN_OVER;
}

/* A run's points, in output pixels. */
typedef struct RunOutline {
    Vec2 points[MOST_POINTS];
    size_t count; /* 0 unless a few points tell all that is drawn of it */
} RunOutline;

static void find_outline(RunOutline *out, const ViewContext *ctx, const Cell *cell, size_t i,
                         const DrawList *list) {
    const ShownRun *shown = run_in_order(ctx, cell, i);
    const Figure *figure = shown->figure;
    out->count = 0;
    if (figure->point_count > MOST_POINTS || figure->part_count != shown->rod_count ||
        ctx->shapes.count || !ctx->runs.ok[shown->run])
        return;
    const Vec2 *points = sim_pose(ctx->sim, shown->run, POSE_POINTS)->points;
    for (size_t k = 0; k < figure->point_count; k++)
        if (figure->points[k].kind != POINT_PIVOT)
            out->points[out->count++] = vec_scale(points[k], cell->transform.scale * list->scale);
}

/* Of two outlines with as many points. */
static size_t count_near(const RunOutline *a, const RunOutline *b, double distance) {
    size_t near = 0;
    for (size_t k = 0; k < a->count; k++) {
        const Vec2 way = vec_sub(a->points[k], b->points[k]);
        near += vec_dot(way, way) < distance * distance;
    }
    return near;
}

bool fan_is_spread(const ViewContext *ctx, const Cell *cell, const DrawList *list) {
    if (!is_large_fan(ctx, cell)) return false;
    size_t close = 0;
    for (size_t pair = 0; pair < SAMPLED_PAIRS; pair++) {
        const size_t i = pair * (cell->shown_count - 1) / SAMPLED_PAIRS;
        RunOutline a, b;
        find_outline(&a, ctx, cell, i, list);
        find_outline(&b, ctx, cell, i + 1, list);
        close += !a.count || a.count != b.count || count_near(&a, &b, CLOSE);
    }
    return close < 2;
}

FanBundle fan_bundle(const ViewContext *ctx, const Cell *cell, size_t start, const DrawList *list) {
    FanBundle bundle = {start, start + 1};
    if (!is_large_fan(ctx, cell)) return bundle;
    RunOutline first, next;
    find_outline(&first, ctx, cell, start, list);
    for (; first.count && bundle.end < cell->shown_count; bundle.end++) {
        find_outline(&next, ctx, cell, bundle.end, list);
        if (next.count != first.count || count_near(&first, &next, BUNDLE_WIDTH) < first.count)
            break;
    }
    /* Under this many, less than one code in 255 shows through. */
    const double hiding = fmax(ceil(-log(255) / log1p(-fan_opacity(ctx, cell))), 1);
    if (hiding < (double)(bundle.end - start)) bundle.first_seen = bundle.end - (size_t)hiding;
    return bundle;
}

#include "view/stage/linkage.h"

/* Design pixels. */
static const double RIM = 2.5, GUIDE_WIDTH = 4, FAN_WIDTH = 2, THINNEST = 3;

typedef struct Build {
    double link, bob; /* width, and the heaviest's radius */
    double rim;
    bool dense; /* too many bobs to tell apart: only the tip's is drawn */
} Build;

static Build build_of(const ViewContext *ctx, const Cell *cell, const ShownRun *shown) {
    const Sizes *sizes = &ctx->theme.sizes;
    const double detail = cell->detail * (cell->shown_count > 4 ? 0.75 : 1);
    const double link_pixels = shown->link_length * cell->transform.scale;
    const double share = clamp(link_pixels / (2.8 * sizes->bob * detail), 0.3, 1);
    Build build = {.link =
                       fmax(sizes->link * detail * fmax(share, 0.55), fmin(THINNEST, sizes->link)),
                   .bob = sizes->bob * detail * share / 2,
                   .rim = RIM * detail * fmax(share, 0.5)};
    build.dense = link_pixels < 2.6 * build.bob;
    if (cell->kind == CELL_INSET) build.bob = fmin(build.bob, 9); /* a marker, that hides little */
    return build;
}

static double radius_of(Build build, const ShownRun *shown, const PointInfo *point) {
    switch (point->kind) {
    case POINT_PIVOT: return fmax(0.9 * build.link, 5);
    case POINT_HIDDEN: return 0;
    case POINT_PIN:
    case POINT_JOINT: return 1.15 * build.link;
    case POINT_CENTRE: return 0.75 * build.link;
    case POINT_BOB: break;
    }
    return fmax(build.bob * cbrt(point->mass / shown->heaviest),
                fmin(0.75 * build.link, build.bob));
}

double point_radius(const ViewContext *ctx, const Cell *cell, const ShownRun *shown, size_t point) {
    return radius_of(build_of(ctx, cell, shown), shown, &shown_figure(ctx, shown)->points[point]);
}

static bool pen_ready(PointScratch *pen, size_t count, DrawList *list) {
    if (!RESERVE(pen->points, pen->capacity, count)) list->failed = true;
    return !list->failed;
}

/* A leg that runs out of the foot of the stage fades away above it. */
static bool draw_leg(const Cell *cell, const Vec2 *points, size_t count, Stroke stroke,
                     DrawList *list) {
    const double foot = cell->area.y1;
    if (count != 2 || points[0].y >= foot || points[1].y <= foot) return false;
    const Vec2 down = vec_scale(vec_sub(points[1], points[0]),
                                (foot - points[0].y) / (points[1].y - points[0].y));
    const Vec2 path[] = {points[0], vec_step(points[0], down, 0.5), vec_add(points[0], down)};
    draw_trail(list, path, (const float[]){1, 1, 0}, COUNT_OF(path), stroke);
    return true;
}

static void draw_guide(const ViewContext *ctx, const Cell *cell, const Guide *guide, Colour wire,
                       PointScratch *pen, DrawList *list) {
    if (!pen_ready(pen, guide->count, list)) return;
    for (size_t i = 0; i < guide->count; i++)
        pen->points[i] = transform_point(cell->transform, guide->points[i]);
    const Colour quiet = colour_mix(ctx->theme.background, ctx->theme.secondary, 0.7);
    Stroke stroke = {.width = fmax(GUIDE_WIDTH * cell->detail, THINNEST),
                     .colour = guide->kind == GUIDE_WIRE ? wire : quiet};
    if (guide->kind == GUIDE_MARK) stroke = (Stroke){THINNEST, quiet, 12, 14};
    if (guide->kind == GUIDE_FURNITURE) { /* what rests on it is drawn about its line */
        const double clearance = build_of(ctx, cell, cell->shown_runs).bob + stroke.width / 2;
        for (size_t i = 0; i < guide->count; i++)
            pen->points[i] = vec_add(pen->points[i], (Vec2){-clearance, clearance});
        if (draw_leg(cell, pen->points, guide->count, stroke, list)) return;
    }
    draw_polyline(list, pen->points, guide->count, stroke);
}

void draw_guides(const ViewContext *ctx, const Cell *cell, PointScratch *pen, DrawList *list) {
    const bool shared = ctx->same_guides || cell->shown_count == 1;
    const Colour plain = colour_mix(ctx->theme.background, ctx->theme.secondary, 0.8);
    for (size_t i = shared ? 1 : cell->shown_count; i-- > 0;) {
        const Figure *figure = shown_figure(ctx, &cell->shown_runs[i]);
        const Colour wire =
            shared ? plain
                   : colour_mix(ctx->theme.background, ctx->colours[cell->shown_runs[i].run], 0.75);
        for (size_t k = 0; k < figure->guide_count; k++)
            draw_guide(ctx, cell, &figure->guides[k], wire, pen, list);
    }
}

typedef struct LinkageDrawing {
    const ViewContext *ctx;
    const Cell *cell;
    const ShownRun *shown;
    const Figure *figure;
    const Pose *pose;
    const Vec2 *at; /* the points, in pixels */
    Build build;
    double opacity;
    DrawList *list;
} LinkageDrawing;

/* `trim` keeps clear of the bobs, which a ghost's link would show through. */
static void draw_link(const LinkageDrawing *d, size_t index, double width, Colour colour,
                      bool trim) {
    const LinkInfo *link = &d->figure->links[index];
    Vec2 from = d->at[link->from], to = d->at[link->to];
    if (index == d->pose->bent_link) {
        const Vec2 path[] = {from, transform_point(d->cell->transform, d->pose->bend), to};
        draw_polyline(d->list, path, COUNT_OF(path), (Stroke){.width = width, .colour = colour});
        return;
    }
    if (trim) {
        const Vec2 along = vec_sub(to, from);
        const double length = vec_length(along);
        const double head =
            radius_of(d->build, d->shown, &d->figure->points[link->from]) + width / 2;
        const double tail = radius_of(d->build, d->shown, &d->figure->points[link->to]) + width / 2;
        if (head + tail >= length) return;
        from = vec_step(from, along, head / length);
        to = vec_step(to, along, -tail / length);
    }
    draw_capsule(d->list, from, to, width, colour);
}

static void draw_links(const LinkageDrawing *d) {
    const bool ghost = d->opacity < 1;
    const double width = d->build.link;
    for (size_t i = 0; i < d->figure->link_count && !ghost; i++)
        draw_link(d, i, width + 2 * d->build.rim, d->ctx->theme.background, false);
    for (size_t i = 0; i < d->figure->link_count; i++) {
        const Colour colour = d->cell->shown_count > 1
                                  ? d->ctx->colours[d->shown->run]
                                  : force_colour(d->ctx, d->cell, d->pose->tensions[i]);
        draw_link(d, i, width, colour_fade(colour, d->opacity), ghost && !d->build.dense);
    }
}

static void draw_pivot(const LinkageDrawing *d, Vec2 at, double radius) {
    const Theme *theme = &d->ctx->theme;
    draw_disc(d->list, at, radius + 1.5, theme->background);
    draw_ring(d->list, at, radius, fmax(0.37 * radius, 2), theme->secondary);
}

static void draw_points(const LinkageDrawing *d) {
    const ViewContext *ctx = d->ctx;
    const bool ghost = d->opacity < 1;
    const bool own_colour =
        ctx->shown_count > 1 || colour_is_set(ctx->scene->runs[d->shown->run].colour);
    const Colour colour = own_colour ? ctx->colours[d->shown->run] : ctx->theme.bob;
    for (size_t i = 0; i < d->figure->point_count; i++) {
        const PointInfo *point = &d->figure->points[i];
        const double radius = radius_of(d->build, d->shown, point);
        if (point->kind == POINT_PIVOT) {
            if (!ghost) draw_pivot(d, d->at[i], radius);
        } else if (point->kind == POINT_CENTRE) {
            if (ghost) continue;
            draw_disc(d->list, d->at[i], radius + d->build.rim, ctx->theme.background);
            draw_ring(d->list, d->at[i], radius - 1, 2.5, colour);
        } else if (!d->build.dense || i == d->figure->tip) {
            if (!ghost) draw_disc(d->list, d->at[i], radius + d->build.rim, ctx->theme.background);
            draw_disc(d->list, d->at[i], radius, colour_fade(colour, d->opacity));
        }
    }
}

/* One of a crowd: a thin line, the fainter the more there are. */
static void draw_fan_member(const LinkageDrawing *d) {
    const double opacity = d->opacity * clamp(6 / sqrt((double)d->cell->shown_count), 0.08, 0.8);
    const Colour colour = d->ctx->colours[d->shown->run];
    for (size_t i = 0; i < d->figure->link_count; i++)
        draw_link(d, i, FAN_WIDTH, colour_fade(colour, opacity), false);
    const double radius = d->figure->link_count ? 3 : 7;
    draw_disc(d->list, d->at[d->figure->tip], radius,
              colour_fade(colour, fmin(3 * opacity, d->opacity)));
    const bool at_an_end = d->shown == d->cell->shown_runs ||
                           d->shown == d->cell->shown_runs + d->cell->shown_count - 1;
    for (size_t i = 0; i < d->figure->point_count && at_an_end; i++) /* one of them is on top */
        if (d->figure->points[i].kind == POINT_PIVOT) draw_pivot(d, d->at[i], 8);
}

void draw_linkage(const ViewContext *ctx, const Cell *cell, const ShownRun *shown, const Pose *pose,
                  double opacity, PointScratch *pen, DrawList *list) {
    const Figure *figure = shown_figure(ctx, shown);
    if (!pen_ready(pen, figure->point_count, list)) return;
    for (size_t i = 0; i < figure->point_count; i++)
        pen->points[i] = transform_point(cell->transform, pose->points[i]);
    Build build = build_of(ctx, cell, shown);
    if (opacity < 1) { /* ghosts come in numbers, so they are slighter */
        build.link = fmax(0.6 * build.link, THINNEST);
        build.bob *= 0.6;
    }
    const LinkageDrawing drawing = {ctx,         cell,  shown,   figure, pose,
                                    pen->points, build, opacity, list};
    if (cell->shown_count > FAN_RUNS) {
        draw_fan_member(&drawing);
        return;
    }
    draw_links(&drawing);
    draw_points(&drawing);
}

/* Sizes a figure, colours its parts and puts them in order. */
#include "view/stage/parts.h"
#include "view/stage/strokes.h"

static const double RIM = 2.5, THINNEST = 3, USUAL_LINK = 9;

/* From the bottom up. */
typedef enum PartLayer {
    LAYER_PICTURES,
    LAYER_GROUND,
    LAYER_RIMS,
    LAYER_LINKS,
    LAYER_BODIES
} PartLayer;

Vec2 *scratch_points(PointScratch *scratch, size_t count, DrawList *list) {
    if (!RESERVE(scratch->points, scratch->capacity, count + 1)) list->failed = true;
    return list->failed ? NULL : scratch->points;
}

static LinkageSizes sizes_of(const ViewContext *ctx, const Cell *cell, const ShownRun *shown) {
    const Sizes *theme = &ctx->theme.sizes;
    const double detail = cell->detail * (cell->shown_count > 4 ? 0.75 : 1);
    const double link_pixels = shown->link_length * cell->transform.scale;
    const double share = clamp(link_pixels / (2.8 * theme->bob * detail), 0.3, 1);
    LinkageSizes sizes = {
        .link = fmax(theme->link * detail * fmax(share, 0.55), fmin(THINNEST, theme->link)),
        .bob = theme->bob * detail * share / 2,
        .rim = RIM * detail * fmax(share, 0.5),
        .line = fmax(4 * cell->detail, THINNEST) * theme->link / USUAL_LINK,
        .unit = detail * fmax(share, 0.7)};
    /* In a small cell, a pivot of the usual size would hide the first link. */
    const double span = link_pixels * (double)max_size(shown->rod_count, 1);
    sizes.pivot = fmin(fmax(0.9 * sizes.link, 5), fmax(0.08 * span, 0.6 * sizes.link));
    sizes.dense = shown->rod_count > 1 && link_pixels < 2.6 * sizes.bob;
    if (cell->kind == CELL_INSET) sizes.bob = fmin(sizes.bob, 9); /* a marker, that hides little */
    return sizes;
}

/* Lines thin as the runs grow in number, from about the width that twelve runs have. */
static LinkageSizes fan_sizes(const ViewContext *ctx, const Cell *cell, const ShownRun *shown) {
    LinkageSizes sizes = sizes_of(ctx, cell, shown);
    const double share = fmin(sqrt(FAN_RUNS / (double)cell->shown_count), 1);
    const double given = ctx->spec->compare.fan.width;
    const Sizes *theme = &ctx->theme.sizes;
    sizes.link = sizes.line =
        is_set(given) ? given : fmax(0.9 * sizes.link * share, theme->link * (2 / USUAL_LINK));
    const double least =
        theme->bob * (shown->figure->part_count > 1 || shown->rod_count ? 3 : 7) / 34;
    sizes.bob = fmax(fmax(0.8 * sizes.bob * share, least), 0.75 * sizes.link);
    return sizes;
}

static double radius_of(LinkageSizes sizes, const ShownRun *shown, const PointInfo *point) {
    switch (point->kind) {
    case POINT_PIVOT: return sizes.pivot;
    case POINT_HIDDEN: return 0;
    case POINT_PIN: return 0.95 * sizes.link;
    case POINT_JOINT: return 1.15 * sizes.link;
    case POINT_CENTRE: return 0.75 * sizes.link;
    case POINT_BOB: break;
    }
    if (point->mass == 0) return sizes.bob * (shown->heaviest > 0 ? 0.6 : 0.85);
    return fmax(sizes.bob * cbrt(point->mass / shown->heaviest),
                fmin(0.75 * sizes.link, sizes.bob));
}

double point_radius(const ViewContext *ctx, const Cell *cell, const ShownRun *shown, size_t point) {
    return radius_of(sizes_of(ctx, cell, shown), shown, &shown->figure->points[point]);
}

PartPainter painter_of(const RunPicture *picture) {
    return (PartPainter){*picture, picture->shown->figure,
                         .sizes = sizes_of(picture->ctx, picture->cell, picture->shown)};
}

/* The block or ball that covers a point, or NULL. */
static const FigurePart *solid_on(const PartPainter *p, size_t point) {
    const PointFittings *fittings = p->picture.shown->fittings;
    if (!fittings || fittings[point].body == NO_INDEX) return NULL;
    const FigurePart *body = &p->figure->parts[fittings[point].body];
    return body->kind == PART_BLOCK || body->kind == PART_BALL ? body : NULL;
}

double painter_clearance(const PartPainter *p, size_t point, Vec2 along) {
    const FigurePart *body = solid_on(p, point);
    if (!body) return radius_of(p->sizes, p->picture.shown, &p->figure->points[point]);
    const Vec2 half = body_half_size(p, body);
    if (body->kind == PART_BALL) return half.x;
    const Vec2 down = direction(p->picture.pose->rotations[body - p->figure->parts]);
    return fmin(half.x / fabs(vec_cross(along, down)), half.y / fabs(vec_dot(along, down)));
}

Vec2 point_pixel(const RunPicture *picture, size_t point) {
    const PartPainter painter = painter_of(picture);
    return pixel_of(&painter, point);
}

double point_clearance(const RunPicture *picture, size_t point, Vec2 along) {
    const PartPainter painter = painter_of(picture);
    return painter_clearance(&painter, point, along);
}

void clear_slot(DrawList *list, Vec2 from, Vec2 to, double width) {
    const DrawBlend blend = draw_set_blend(list, BLEND_ERASE);
    draw_capsule(list, from, to, width, (Colour){.a = 1});
    draw_set_blend(list, blend);
}

void clear_disc(DrawList *list, Vec2 centre, double radius) {
    const DrawBlend blend = draw_set_blend(list, BLEND_ERASE);
    draw_disc(list, centre, radius, (Colour){.a = 1});
    draw_set_blend(list, blend);
}

static Colour bob_colour(const PartPainter *p) {
    const ViewContext *ctx = p->picture.ctx;
    const size_t run = p->picture.shown->run;
    const bool own = ctx->runs.shown_count > 1 || colour_is_set(ctx->scene->runs[run].colour);
    return own ? ctx->runs.colours[run] : ctx->theme.bob;
}

/* `of_run`: it must be told from the same part of the cell's other runs. */
static Colour part_colour(const PartPainter *p, size_t index, bool of_run) {
    const ViewContext *ctx = p->picture.ctx;
    const Theme *theme = &ctx->theme;
    const FigurePart *part = &p->figure->parts[index];
    const StageShape *shape = shape_of_part(&ctx->shapes, p->figure, index);
    if (shape && colour_is_set(shape->spec->colour)) return shape->spec->colour;
    if (of_run)
        return colour_fade(ctx->runs.colours[p->picture.shown->run],
                           part->kind == PART_GUIDE ? 0.75 : 1);
    if (part->loaded && p->picture.cell->shown_count == 1)
        return force_colour(ctx, p->picture.cell, p->picture.pose->tensions[index]);
    switch (part->kind) {
    case PART_ROD:
    case PART_SPRING:
    case PART_STRING: return theme->zero;
    case PART_BALL:
    case PART_BLOCK: return bob_colour(p);
    case PART_ARROW: return theme->text;
    case PART_GUIDE: return colour_mix(theme->background, theme->secondary, 0.8);
    case PART_LINE: return colour_mix(theme->background, theme->secondary, shape ? 1 : 0.7);
    default: return theme->secondary;
    }
}

static PartLayer layer_of(PartKind kind) {
    switch (kind) {
    case PART_IMAGE: return LAYER_PICTURES;
    case PART_ROD:
    case PART_SPRING:
    case PART_STRING: return LAYER_LINKS;
    case PART_PULLEY:
    case PART_BALL:
    case PART_BLOCK:
    case PART_ARROW: return LAYER_BODIES;
    default: return LAYER_GROUND;
    }
}

static void paint_arrow(const PartPainter *p, const PaintedPart *it) {
    const ArrowStyle style = {p->plain ? p->sizes.line / 4 : p->picture.cell->detail, it->colour,
                              .dashed = it->part->dashed};
    const Vec2 from = pixel_of(p, it->part->from), to = pixel_of(p, it->part->to);
    const Vec2 along = vec_unit(vec_sub(to, from));
    const double head = painter_clearance(p, it->part->to, along);
    if (head < vec_length(vec_sub(to, from))) /* it stops at a bob, which would hide its head */
        draw_straight_arrow(p->picture.list, from, vec_step(to, along, -head), style);
}

static void paint_part(const PartPainter *p, const PaintedPart *it, const StageShape *shape) {
    switch (it->part->kind) {
    case PART_ROD: paint_rod(p, it, 0); break;
    case PART_SPRING: paint_spring(p, it); break;
    case PART_STRING: paint_string(p, it); break;
    case PART_PLATE: paint_plate(p, it); break;
    case PART_WHEEL:
    case PART_PULLEY:
    case PART_BALL:
    case PART_CIRCLE: paint_round_body(p, it); break;
    case PART_BLOCK: paint_block(p, it); break;
    case PART_SUPPORT: paint_support(p, it); break;
    case PART_ARROW: paint_arrow(p, it); break;
    case PART_IMAGE:
        if (shape) paint_picture(p, it, &shape->image);
        break;
    case PART_WALL:
    case PART_GUIDE:
    case PART_LINE: paint_path(p, it); break;
    }
}

static void paint_in_layer(const PartPainter *p, size_t index, PartLayer layer, bool of_run) {
    const ViewContext *ctx = p->picture.ctx;
    DrawList *list = p->picture.list;
    const StageShape *shape = shape_of_part(&ctx->shapes, p->figure, index);
    const PaintedPart it = {&p->figure->parts[index], index, part_colour(p, index, of_run)};
    const double opacity = list->opacity;
    if (shape) draw_set_opacity(list, opacity * visibility_of(ctx->visibility, shape->spec->name));
    if (layer == LAYER_RIMS) {
        const DrawBlend blend = draw_set_blend(list, BLEND_ERASE);
        paint_rod(p, &it, p->sizes.rim);
        draw_set_blend(list, blend);
    } else {
        paint_part(p, &it, shape);
    }
    if (shape) draw_set_opacity(list, opacity);
}

static void paint_parts(const PartPainter *p, bool scenery) {
    const ViewContext *ctx = p->picture.ctx;
    const Cell *cell = p->picture.cell;
    for (PartLayer layer = LAYER_PICTURES; layer <= LAYER_BODIES; layer++) {
        if (layer == LAYER_RIMS && (p->ghost || p->plain)) continue;
        for (size_t i = 0; i < p->figure->part_count; i++) {
            const PartKind kind = p->figure->parts[i].kind;
            if (layer == LAYER_RIMS ? kind != PART_ROD : layer_of(kind) != layer) continue;
            if (part_is_scenery(ctx, p->figure, i) != scenery) continue;
            const bool shared =
                cell->shown_count == 1 || (scenery && scenery_is_shared(ctx, p->figure, i));
            if (!shared || p->picture.shown == cell->shown_runs)
                paint_in_layer(p, i, layer, !shared);
        }
    }
}

void draw_scenery(const RunPicture *picture) {
    const PartPainter painter = painter_of(picture);
    paint_parts(&painter, true);
}

/* The last points are the ends of the shapes, two to each, and fade with them. */
static double point_visibility(const PartPainter *p, size_t point) {
    const StageShapes *shapes = &p->picture.ctx->shapes;
    const size_t first = p->figure->point_count - 2 * shapes->count;
    return point < first ? 1
                         : visibility_of(p->picture.ctx->visibility,
                                         shapes->items[(point - first) / 2].spec->name);
}

static void paint_pivot(const PartPainter *p, size_t point) {
    const Vec2 at = pixel_of(p, point);
    const double outer =
        draw_set_opacity(p->picture.list, p->picture.list->opacity * point_visibility(p, point));
    const double radius = p->sizes.pivot;
    clear_disc(p->picture.list, at, 1.25 * fmin(radius, 6) + fmax(radius - 6, 0));
    draw_ring(p->picture.list, at, radius, fmax(0.37 * radius, fmin(2, 0.6 * radius)),
              p->picture.ctx->theme.secondary);
    draw_set_opacity(p->picture.list, outer);
}

/* A quartered disc, as engineers mark a centre of mass. */
static void paint_centre(const PartPainter *p, Vec2 at, double radius, Colour colour) {
    enum { STEPS = 6 };
    clear_disc(p->picture.list, at, radius + p->sizes.rim);
    draw_ring(p->picture.list, at, radius, 0.25 * radius, colour);
    for (int half = 0; half < 2; half++) {
        Vec2 quarter[STEPS + 2] = {at};
        for (int i = 0; i <= STEPS; i++)
            quarter[i + 1] = vec_step(at, direction(PI * (half + 0.5 * i / STEPS)), radius);
        draw_polygon(p->picture.list, quarter, COUNT_OF(quarter), colour);
    }
}

static void paint_point(const PartPainter *p, size_t index, Colour colour) {
    DrawList *list = p->picture.list;
    const PointInfo *point = &p->figure->points[index];
    const double radius = radius_of(p->sizes, p->picture.shown, point);
    const Vec2 at = pixel_of(p, index);
    const PointFittings *fittings = p->picture.shown->fittings;
    const bool carries = fittings && fittings[index].body != NO_INDEX;
    if (point->kind == POINT_PIVOT) {
        if (!p->ghost) paint_pivot(p, index);
    } else if (point->kind == POINT_CENTRE) {
        if (!p->ghost) paint_centre(p, at, radius, colour);
    } else if (point->kind == POINT_PIN || (carries && point->kind != POINT_HIDDEN)) {
        if (point->kind != POINT_PIN && solid_on(p, index)) return; /* the body stands for it */
        const double pin = 0.8 * p->sizes.link;
        if (!p->ghost) clear_disc(list, at, pin);
        draw_ring(list, at, pin, fmax(0.4 * pin, 1.5), colour);
    } else if (radius > 0 && (!p->sizes.dense || index == p->figure->tip)) {
        if (!p->ghost) clear_disc(list, at, radius + p->sizes.rim);
        draw_disc(list, at, radius, colour);
    }
}

/* Of a system with rods, only the tip has a dot. Each of the scene's own points has one. */
static void paint_fan_member(PartPainter *p, DrawBlend over) {
    const ViewContext *ctx = p->picture.ctx;
    const FanSpec *spec = &ctx->spec->compare.fan;
    DrawList *list = p->picture.list;
    const bool adds = spec->blend == FAN_ADD;
    const double opacity = fan_opacity(ctx, p->picture.cell);
    p->plain = true;
    p->sizes = fan_sizes(ctx, p->picture.cell, p->picture.shown);
    const DrawBlend blend = draw_set_blend(list, spec->blend == FAN_OVER ? over
                                                 : ctx->theme.light      ? BLEND_SUBTRACT
                                                                         : BLEND_ADD);
    const double outer = draw_set_opacity(list, list->opacity * opacity);
    paint_parts(p, false);
    draw_set_opacity(list, outer * fmin((adds ? 1.5 : 3) * opacity, 1));
    const Figure *own = &sim_model(ctx->sim, p->picture.shown->run)->figure;
    for (size_t i = 0; i < p->figure->point_count; i++) {
        const PointKind kind = p->figure->points[i].kind;
        const bool bare = !p->picture.shown->rod_count || i >= own->point_count;
        const bool dot = bare ? kind == POINT_BOB : i == own->tip && kind != POINT_HIDDEN;
        if (dot && !solid_on(p, i))
            draw_disc(list, pixel_of(p, i), p->sizes.bob, ctx->runs.colours[p->picture.shown->run]);
    }
    draw_set_blend(list, blend);
}

void draw_pivots(const RunPicture *picture) {
    const PartPainter painter = painter_of(picture);
    for (size_t i = 0; i < painter.figure->point_count; i++)
        if (painter.figure->points[i].kind == POINT_PIVOT) paint_pivot(&painter, i);
}

void draw_spread_linkage(const RunPicture *picture, double opacity) {
    PartPainter painter = {*picture, picture->shown->figure, .ghost = opacity < 1};
    const double outer = draw_set_opacity(picture->list, picture->list->opacity * opacity);
    paint_fan_member(&painter, BLEND_OVER);
    draw_set_opacity(picture->list, outer);
}

void draw_linkage(const RunPicture *picture, double opacity) {
    PartPainter painter = {*picture, picture->shown->figure, .ghost = opacity < 1};
    const double outer = draw_set_opacity(picture->list, picture->list->opacity * opacity);
    if (cell_is_fan(picture->ctx, picture->cell)) {
        paint_fan_member(&painter, BLEND_MERGE);
    } else {
        LinkageSizes *sizes = &painter.sizes;
        *sizes = sizes_of(picture->ctx, picture->cell, picture->shown);
        if (painter.ghost) { /* ghosts come in numbers, so they are slighter */
            sizes->link = fmax(0.6 * sizes->link, fmin(THINNEST, sizes->link));
            sizes->bob *= 0.6;
        }
        paint_parts(&painter, false);
        const Colour colour = bob_colour(&painter);
        for (size_t i = 0; i < painter.figure->point_count; i++) paint_point(&painter, i, colour);
    }
    draw_set_opacity(picture->list, outer);
}

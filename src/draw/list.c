#include "draw/list.h"

#include "base/memory.h"
#include "draw/item.h"

#include <string.h>

#define EVERYWHERE ((Box){-INFINITY, -INFINITY, INFINITY, INFINITY})
#define FINEST_PATTERN 0.25 /* output pixels in a dash and its gap; anything finer is solid */

void draw_begin(DrawList *list, double scale, Colour background) {
    list->scale = scale;
    list->background = background;
    list->failed = list->crowded = list->for_plotter = false;
    list->clip = EVERYWHERE;
    list->opacity = 1;
    list->blend = BLEND_OVER;
    list->count = list->point_count = list->value_count = list->stretch_count = 0;
}

void draw_free(DrawList *list) {
    mem_free(list->items);
    mem_free(list->points);
    mem_free(list->values);
    mem_free(list->stretches);
    *list = (DrawList){0};
}

static void copy_array(void *to, const void *from, size_t count, size_t size) {
    if (count) memcpy(to, from, count * size);
}

bool draw_copy(DrawList *copy, const DrawList *list) {
    if (!RESERVE(copy->items, copy->capacity, list->count) ||
        !RESERVE(copy->points, copy->point_capacity, list->point_count) ||
        !RESERVE(copy->values, copy->value_capacity, list->value_count) ||
        !RESERVE(copy->stretches, copy->stretch_capacity, list->stretch_count))
        return false;
    copy->scale = list->scale;
    copy->background = list->background;
    copy->vector = list->vector;
    copy->failed = list->failed;
    copy->clip = list->clip;
    copy->opacity = list->opacity;
    copy->blend = list->blend;
    copy_array(copy->items, list->items, copy->count = list->count, sizeof(DrawItem));
    copy_array(copy->points, list->points, copy->point_count = list->point_count, sizeof(Vec2));
    copy_array(copy->values, list->values, copy->value_count = list->value_count, sizeof(double));
    copy_array(copy->stretches, list->stretches, copy->stretch_count = list->stretch_count,
               sizeof(Box));
    return true;
}

static Box scale_box(Box box, double scale) {
    return (Box){box.x0 * scale, box.y0 * scale, box.x1 * scale, box.y1 * scale};
}

void draw_clip(DrawList *list, Box box) {
    list->clip = box_is_empty(box) ? BOX_EMPTY : scale_box(box, list->scale);
}

void draw_unclip(DrawList *list) { list->clip = EVERYWHERE; }

double draw_set_opacity(DrawList *list, double opacity) {
    const double earlier = list->opacity;
    list->opacity = opacity > 0 ? fmin(opacity, 1) : 0;
    return earlier;
}

DrawBlend draw_set_blend(DrawList *list, DrawBlend blend) {
    const DrawBlend earlier = list->blend;
    list->blend = blend;
    return earlier;
}

static bool is_point(Vec2 p) { return fabs(p.x) <= DRAW_FARTHEST && fabs(p.y) <= DRAW_FARTHEST; }
static bool is_length(double length) { return length > 0 && length <= DRAW_FARTHEST; }

/* NaN gives 0. */
static float unit_range(float x) { return x > 0 ? x < 1 ? x : 1 : 0; }

static Colour proper_colour(Colour c) {
    return (Colour){unit_range(c.r), unit_range(c.g), unit_range(c.b), unit_range(c.a)};
}

static DrawItem *append(DrawList *list, DrawKind kind, Colour colour, Box bounds) {
    list->crowded = list->crowded || list->count == DRAW_ITEM_LIMIT;
    if (list->crowded || !RESERVE(list->items, list->capacity, list->count + 1)) {
        list->failed = true;
        return NULL;
    }
    DrawItem *item = &list->items[list->count++];
    *item = (DrawItem){
        .kind = kind, .colour = proper_colour(colour), .clip = list->clip, .bounds = bounds};
    return item;
}

/* The new item, for the caller to give its shape; NULL if it cannot be seen or memory is short. */
static DrawItem *add(DrawList *list, DrawKind kind, Colour colour, Box bounds) {
    const Box clip = list->clip;
    const Box seen = {clamp(bounds.x0, clip.x0, INFINITY), clamp(bounds.y0, clip.y0, INFINITY),
                      clamp(bounds.x1, -INFINITY, clip.x1), clamp(bounds.y1, -INFINITY, clip.y1)};
    if (!(seen.x0 < seen.x1 && seen.y0 < seen.y1)) return NULL;
    if (!(list->opacity > 0 && (colour.a > 0 || kind == DRAW_RAMP))) return NULL;
    DrawBlend blend = list->blend;
    if (kind == DRAW_RAMP || kind == DRAW_IMAGE || kind == DRAW_EXPOSURE) blend = BLEND_OVER;
    if (blend == BLEND_ERASE && list->background.a >= 1) {
        colour = colour_fade(list->background, colour.a);
        blend = BLEND_OVER;
    }
    DrawItem *item = append(list, kind, colour, seen);
    if (!item) return NULL;
    item->colour.a *= (float)list->opacity;
    item->blend = blend;
    return item;
}

static Box point_box(Vec2 p) { return (Box){p.x, p.y, p.x, p.y}; }

void draw_capsule(DrawList *list, Vec2 from, Vec2 to, double width, Colour colour) {
    const double k = list->scale;
    const DrawCapsule capsule = {vec_scale(from, k), vec_scale(to, k), width * k};
    if (!is_point(capsule.from) || !is_point(capsule.to) || !is_length(capsule.width)) return;
    const Box ends = box_include(point_box(capsule.from), capsule.to);
    DrawItem *item = add(list, DRAW_CAPSULE, colour, box_grow(ends, capsule.width / 2));
    if (item) item->capsule = capsule;
}

static void add_circle(DrawList *list, DrawKind kind, DrawCircle circle, Colour colour) {
    const double k = list->scale;
    circle = (DrawCircle){vec_scale(circle.centre, k), circle.radius * k, circle.width * k};
    const double outer = circle.radius + circle.width / 2;
    if (!is_point(circle.centre) || !is_length(outer)) return;
    DrawItem *item = add(list, kind, colour, box_grow(point_box(circle.centre), outer));
    if (item) item->circle = circle;
}

void draw_disc(DrawList *list, Vec2 centre, double radius, Colour colour) {
    add_circle(list, DRAW_DISC, (DrawCircle){centre, radius, 0}, colour);
}

void draw_ring(DrawList *list, Vec2 centre, double radius, double width, Colour colour) {
    if (radius >= 0 && width > 0)
        add_circle(list, DRAW_RING, (DrawCircle){centre, radius, width}, colour);
}

static void add_box(DrawList *list, DrawKind kind, Box box, Colour left, Colour right) {
    box = scale_box(box, list->scale);
    if (!is_point((Vec2){box.x0, box.y0}) || !is_point((Vec2){box.x1, box.y1})) return;
    DrawItem *item = add(list, kind, left, box);
    if (item) item->box = (DrawBox){box, colour_fade(proper_colour(right), list->opacity)};
}

void draw_box(DrawList *list, Box box, Colour colour) {
    add_box(list, DRAW_BOX, box, colour, colour);
}

void draw_ramp(DrawList *list, Box box, Colour left, Colour right) {
    if (left.a > 0 || right.a > 0) add_box(list, DRAW_RAMP, box, left, right);
}

void draw_polygon(DrawList *list, const Vec2 *corners, size_t count, Colour colour) {
    if (count < 3) return;
    if (!RESERVE(list->points, list->point_capacity, list->point_count + count)) {
        list->failed = true;
        return;
    }
    Vec2 *stored = list->points + list->point_count;
    Box bounds = BOX_EMPTY;
    double area = 0;
    for (size_t i = 0; i < count; i++) {
        stored[i] = vec_scale(corners[i], list->scale);
        if (!is_point(stored[i])) return;
        bounds = box_include(bounds, stored[i]);
        if (i) area += vec_cross(vec_sub(stored[i - 1], stored[0]), vec_sub(stored[i], stored[0]));
    }
    DrawItem *item = area != 0 ? add(list, DRAW_POLYGON, colour, bounds) : NULL;
    if (!item) return;
    item->polygon = (DrawPolygon){list->point_count, count};
    list->point_count += count;
}

void draw_triangle(DrawList *list, Vec2 a, Vec2 b, Vec2 c, Colour colour) {
    draw_polygon(list, (const Vec2[]){a, b, c}, 3, colour);
}

/* An edge that only rounding has kept from a pixel's edge. */
static double snapped(double edge) { return fabs(edge - round(edge)) < 1e-6 ? round(edge) : edge; }

void draw_image(DrawList *list, const DrawImage *image, Box box, double opacity) {
    box = scale_box(box, list->scale);
    box = (Box){snapped(box.x0), snapped(box.y0), snapped(box.x1), snapped(box.y1)};
    if (image->width <= 0 || image->height <= 0) return;
    if (!is_point((Vec2){box.x0, box.y0}) || !is_point((Vec2){box.x1, box.y1})) return;
    DrawItem *item = add(list, DRAW_IMAGE, (Colour){1, 1, 1, (float)opacity}, box);
    if (item) item->image = (PlacedImage){*image, box};
}

/* Scales points into `out`, and returns their bounds. */
static Box store_points(Vec2 *out, const Vec2 *points, size_t count, double scale) {
    Box bounds = BOX_EMPTY;
    for (size_t i = 0; i < count; i++) {
        const Vec2 p = vec_scale(points[i], scale);
        if (is_point(p)) {
            out[i] = p;
            bounds = box_include(bounds, p);
        } else {
            out[i] = (Vec2){NAN, NAN};
        }
    }
    return bounds;
}

static void store_distances(double *out, const Vec2 *points, size_t count) {
    out[0] = 0;
    for (size_t i = 1; i < count; i++) {
        const double step = vec_length(vec_sub(points[i], points[i - 1]));
        out[i] = isnan(step) ? 0 : out[i - 1] + step;
    }
}

/* Fills the room that has been reserved for a path, and returns the bounds of its points. */
static Box store_path(DrawList *list, const DrawPath *path, const Vec2 *points,
                      const float *opacities) {
    Vec2 *stored = list->points + path->first;
    Box *stretch = list->stretches + path->first_stretch, bounds = BOX_EMPTY;
    for (size_t i = 0; i < path->count; i += PATH_STRETCH, stretch++) {
        const size_t count = min_size(PATH_STRETCH + 1, path->count - i);
        *stretch = store_points(stored + i, points + i, count, list->scale);
        bounds = box_union(bounds, *stretch);
    }
    if (path->gap > 0) store_distances(list->values + path->first_value, stored, path->count);
    for (size_t i = 0; opacities && i < path->count; i++)
        list->values[path->first_value + i] = unit_range(opacities[i]);
    return bounds;
}

static void add_path(DrawList *list, const Vec2 *points, const float *opacities, size_t count,
                     Stroke stroke) {
    const double k = list->scale, dash = stroke.dash * k, gap = stroke.gap * k;
    if (!count || !is_length(stroke.width * k)) return;
    const bool dashed = !opacities && dash >= 0 && is_length(gap) && is_length(dash + gap) &&
                        dash + gap >= FINEST_PATTERN;
    const size_t values = dashed || opacities ? count : 0;
    const size_t stretches = (count + PATH_STRETCH - 1) / PATH_STRETCH;
    if (!RESERVE(list->points, list->point_capacity, list->point_count + count) ||
        !RESERVE(list->values, list->value_capacity, list->value_count + values) ||
        !RESERVE(list->stretches, list->stretch_capacity, list->stretch_count + stretches)) {
        list->failed = true;
        return;
    }
    const DrawPath path = {.first = list->point_count,
                           .count = count,
                           .first_value = values ? list->value_count : NO_INDEX,
                           .first_stretch = list->stretch_count,
                           .width = stroke.width * k,
                           .dash = dashed ? dash : 0,
                           .gap = dashed ? gap : 0};
    const Box bounds = box_grow(store_path(list, &path, points, opacities), path.width / 2);
    DrawItem *item = add(list, DRAW_POLYLINE, stroke.colour, bounds);
    if (!item) return;
    item->path = path;
    list->point_count += count;
    list->value_count += values;
    list->stretch_count += stretches;
}

void draw_polyline(DrawList *list, const Vec2 *points, size_t count, Stroke stroke) {
    add_path(list, points, NULL, count, stroke);
}

void draw_trail(DrawList *list, const Vec2 *points, const float *opacities, size_t count,
                Stroke stroke) {
    add_path(list, points, opacities, count, stroke);
}

void draw_glyph(DrawList *list, const Glyph *glyph, Colour colour) {
    const Mask *mask = glyph->mask;
    if (!is_point((Vec2){glyph->x, glyph->y}) || (!mask && !list->vector)) return;
    const double x = glyph->mask_x, y = glyph->mask_y;
    const Box bounds = mask ? (Box){x, y, x + mask->width, y + mask->height} : EVERYWHERE;
    DrawItem *item = add(list, DRAW_GLYPH, colour, bounds);
    if (item) item->glyph = *glyph;
}

void draw_exposure(DrawList *list, size_t exposure, ExposureTone tone, Colour colour,
                   double luminosity, double t) {
    if (!(luminosity > 0) || !isfinite(luminosity) || isnan(t)) return;
    DrawItem *item = add(list, DRAW_EXPOSURE, colour, EVERYWHERE);
    if (item) item->exposure = (DrawExposure){exposure, tone, luminosity, t};
}

void draw_phase(DrawList *list) { append(list, DRAW_PHASE, (Colour){0}, BOX_EMPTY); }
void draw_phases_end(DrawList *list) { append(list, DRAW_PHASES_END, (Colour){0}, BOX_EMPTY); }

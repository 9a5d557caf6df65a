#include "raster/canvas/paint.h"

#include "raster/canvas/cover.h"
#include "raster/canvas/image.h"
#include "raster/canvas/layer.h"
#include "raster/exposure/develop.h"

enum { HELD_CAPSULES = 32 };

typedef struct TilePainter {
    Cover cover;
    Tile below, change; /* in motion blur: what lay there before, and the phases' sum over that */
    BlendLayer layer;
    const Painting *painting;
    Tile *tile;
    const DrawItem *path; /* the polyline that `cover` is gathering, if any */
    /* Capsules wait to be laid together, since an ensemble has thousands. */
    SegmentShape shapes[HELD_CAPSULES];
    Colour colours[HELD_CAPSULES];
    size_t held;
    int32_t column, row;
    BlurPhase phase;
    bool opaque;
} TilePainter;

void paint_background(Tile *tile, Colour background, const Kernels *kernels) {
    const float alpha = background.a > 0 ? (float)clamp(background.a, 0, 1) : 0;
    const float values[] = {background.r, background.g, background.b};
    for (size_t c = 0; c < COUNT_OF(values); c++)
        kernels->fill(tile->planes[c], values[c] > 0 ? (float)clamp(values[c], 0, 1) * alpha : 0);
    if (!is_opaque(background)) kernels->fill(tile->planes[ALPHA], alpha);
}

static void erase(TilePainter *painter, float opacity) {
    const Cover *cover = &painter->cover;
    const Colour to = painter->painting->snapshot->list.background;
    const float values[CHANNELS] = {to.r * to.a, to.g * to.a, to.b * to.a, to.a};
    for (size_t c = 0; c < CHANNELS; c++) {
        float *plane = painter->tile->planes[c];
        for (int32_t i = cover->rows.first * TILE; i < cover->rows.end * TILE; i++)
            plane[i] += (values[c] - plane[i]) * (cover->shares[i] * opacity);
    }
}

static void lay_colour(TilePainter *painter, const DrawItem *item) {
    const Cover *cover = &painter->cover;
    if (item->blend == BLEND_OVER)
        cover->kernels->blend(painter->tile, cover->shares, item->colour, cover->rows,
                              painter->opaque);
    else if (item->blend == BLEND_ERASE)
        erase(painter, item->colour.a);
    else
        layer_add_cover(&painter->layer, cover, item);
}

static void lay_clipped(TilePainter *painter, const DrawItem *item) {
    if (extent_is_empty(painter->cover.rows)) return;
    cover_clip(&painter->cover, item->clip);
    lay_colour(painter, item);
}

static void paint_ramp(TilePainter *painter, const DrawItem *item) {
    const Box box = item->box.box;
    cover_box(&painter->cover, item->bounds);
    for (int32_t x = 0; x < TILE; x++) {
        const double along = (painter->cover.corner.x + x + 0.5 - box.x0) / box_width(box);
        const Colour colour = colour_mix(item->colour, item->box.right, clamp(along, 0, 1));
        const float values[CHANNELS] = {colour.r, colour.g, colour.b, 1};
        for (size_t c = 0; c < (painter->opaque ? ALPHA : CHANNELS); c++) {
            float *plane = painter->tile->planes[c];
            for (int32_t i = x; i < TILE_PIXELS; i += TILE) {
                const float share = painter->cover.shares[i] * colour.a;
                plane[i] = plane[i] * (1 - share) + values[c] * share;
            }
        }
    }
}

static void paint_exposure(TilePainter *painter, const DrawItem *item) {
    cover_box(&painter->cover, item->clip);
    exposure_develop(painter->painting->exposures[item->exposure.index], &item->exposure,
                     item->colour, painter->column, painter->row, painter->cover.shares,
                     painter->tile, painter->opaque);
}

/* Lays what has been held back, which is a polyline or capsules but never both. */
static void catch_up(TilePainter *painter) {
    if (painter->path) lay_clipped(painter, painter->path);
    if (painter->held && painter->layer.blend != BLEND_OVER)
        layer_add_segments(&painter->layer, painter->cover.kernels, painter->shapes,
                           painter->colours, painter->held);
    else if (painter->held)
        painter->cover.kernels->blend_segments(painter->tile, painter->shapes, painter->colours,
                                               painter->held, painter->opaque);
    painter->path = NULL;
    painter->held = 0;
}

/* Lays the layer that has been gathered, if any, and starts one if `blend` needs it. */
static void change_layer(TilePainter *painter, DrawBlend blend) {
    catch_up(painter);
    if (painter->layer.blend != BLEND_OVER)
        layer_lay(&painter->layer, painter->tile, painter->opaque);
    layer_start(&painter->layer, blend);
}

/* Summing changes, not colours, keeps exact the pixels that no phase touches, and lets a tile skip
 * the phases that miss it. */
static void change_phase(TilePainter *painter, BlurPhase next) {
    const BlurPhase last = painter->phase;
    for (size_t c = 0; c < (painter->opaque ? ALPHA : CHANNELS); c++) {
        float *restrict plane = painter->tile->planes[c];
        float *restrict below = painter->below.planes[c];
        float *restrict change = painter->change.planes[c];
        if (last.blur) {
            const float share = next.blur == last.blur ? 0 : 1 / (float)last.count;
            for (size_t i = 0; i < TILE_PIXELS; i++) {
                change[i] += plane[i] - below[i];
                plane[i] = below[i] + change[i] * share;
            }
        }
        if (next.blur && next.blur != last.blur) {
            memcpy(below, plane, TILE_PIXELS * sizeof *plane);
            memset(change, 0, TILE_PIXELS * sizeof *change);
        }
    }
    painter->phase = next;
}

static void paint_mark(TilePainter *painter, BinEntry mark) {
    const FrameSnapshot *snapshot = painter->painting->snapshot;
    const DrawItem *item = &snapshot->list.items[mark.item];
    const ItemNote *note = &snapshot->notes[mark.item];
    Cover *cover = &painter->cover;
    if (note->phase.blur != painter->phase.blur || note->phase.index != painter->phase.index) {
        change_layer(painter, BLEND_OVER);
        change_phase(painter, note->phase);
    }
    const DrawBlend layered = item->blend == BLEND_ERASE ? BLEND_OVER : item->blend;
    if (layered != painter->layer.blend) change_layer(painter, layered);
    if (item->kind == DRAW_CAPSULE && item->blend != BLEND_ERASE &&
        box_holds_tile(item->clip, cover->corner)) {
        if (painter->path || painter->held == HELD_CAPSULES) catch_up(painter);
        line_shape(&painter->shapes[painter->held], &note->line, cover->corner);
        painter->colours[painter->held++] = item->colour;
        return;
    }
    if (item != painter->path) catch_up(painter);
    switch (item->kind) {
    case DRAW_CAPSULE:
        cover_clear(cover);
        cover_line(cover, &note->line);
        break;
    case DRAW_DISC:
    case DRAW_RING: cover_circle(cover, &item->circle, item->kind == DRAW_DISC); break;
    case DRAW_POLYGON:
        cover_polygon(cover, polygon_corners(&snapshot->list, &item->polygon), item->polygon.count);
        break;
    case DRAW_GLYPH: cover_glyph(cover, &item->glyph); break;
    case DRAW_BOX:
        cover_box(cover, item->bounds);
        lay_colour(painter, item);
        return;
    case DRAW_IMAGE:
        cover_box(cover, item->bounds);
        paint_image(painter->tile, cover, &item->image, item->colour.a, painter->opaque);
        return;
    case DRAW_RAMP: paint_ramp(painter, item); return;
    case DRAW_EXPOSURE: paint_exposure(painter, item); return;
    case DRAW_POLYLINE:
        if (!painter->path) cover_clear(cover);
        painter->path = item;
        cover_segment(cover, &snapshot->list, &item->path, mark.part);
        return;
    case DRAW_PHASE:
    case DRAW_PHASES_END: return;
    }
    lay_clipped(painter, item);
}

void paint_tile(Tile *tile, const Painting *painting, int32_t column, int32_t row) {
    const FrameSnapshot *snapshot = painting->snapshot;
    TilePainter painter; /* too large to clear for every tile */
    painter.cover.corner = (Vec2){column * TILE, row * TILE};
    painter.cover.kernels = painting->kernels;
    painter.painting = painting;
    painter.tile = tile;
    painter.path = NULL;
    painter.held = 0;
    painter.layer.blend = BLEND_OVER;
    painter.column = column;
    painter.row = row;
    painter.phase = (BlurPhase){0};
    painter.opaque = is_opaque(snapshot->list.background);
    paint_background(tile, snapshot->list.background, painting->kernels);
    const Bins *bins = painting->bins;
    for (uint32_t at = bins->bins[grid_index(snapshot->grid, column, row)].first; at;) {
        const MarkPage *page = &bins->pages[at];
        for (uint32_t i = 0; i < page->count; i++) paint_mark(&painter, page->marks[i]);
        at = page->next;
    }
    change_layer(&painter, BLEND_OVER);
    if (painter.phase.blur) change_phase(&painter, (BlurPhase){0});
}

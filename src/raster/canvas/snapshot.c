#include "raster/canvas/snapshot.h"

#include "base/hash.h"
#include "base/memory.h"
#include "raster/exposure/tiles.h"

static void note_phases(FrameSnapshot *snapshot) {
    const DrawList *list = &snapshot->list;
    BlurPhase phase = {0};
    uint32_t blurs = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i].kind == DRAW_PHASES_END) phase = (BlurPhase){0};
        if (list->items[i].kind == DRAW_PHASE) {
            if (!phase.blur) phase.blur = ++blurs;
            phase.index++;
        }
        snapshot->notes[i].phase = phase;
    }
    phase = (BlurPhase){0};
    for (size_t i = list->count; blurs && i-- > 0;) {
        BlurPhase *noted = &snapshot->notes[i].phase;
        if (noted->blur != phase.blur) phase = *noted; /* the last of its blur */
        noted->count = phase.index;
    }
}

static uint64_t shape_key(const DrawList *list, const DrawItem *item, uint64_t key) {
    switch (item->kind) {
    case DRAW_CAPSULE: return HASH_VALUE(key, item->capsule);
    case DRAW_DISC:
    case DRAW_RING: return HASH_VALUE(key, item->circle);
    case DRAW_BOX:
    case DRAW_RAMP: return HASH_VALUE(key, item->box);
    case DRAW_POLYGON:
        return hash_bytes(key, polygon_corners(list, &item->polygon),
                          item->polygon.count * sizeof(Vec2));
    case DRAW_IMAGE: {
        const DrawImage *image = &item->image.source;
        const int32_t form[] = {image->width, image->height, image->smooth};
        return hash_number(HASH_VALUE(HASH_VALUE(key, form), item->image.box), image->id);
    }
    case DRAW_POLYLINE: {
        const DrawPath *path = &item->path;
        const double style[] = {path->width, path->dash, path->gap, path->first_value == NO_INDEX};
        return HASH_VALUE(HASH_VALUE(key, style), path_points(list, path)[0]);
    }
    case DRAW_GLYPH: {
        const Glyph *glyph = &item->glyph;
        const int32_t corner[] = {glyph->mask_x, glyph->mask_y};
        return hash_number(HASH_VALUE(key, corner), glyph->mask ? glyph->mask->id : 0);
    }
    case DRAW_EXPOSURE:
        return hash_number(HASH_VALUE(key, item->exposure.luminosity), item->exposure.tone);
    case DRAW_PHASE:
    case DRAW_PHASES_END: break;
    }
    return key;
}

static uint64_t item_key(const DrawList *list, const DrawItem *item, const ItemNote *note) {
    const uint32_t role[] = {item->kind, item->blend, note->phase.blur, note->phase.index,
                             note->phase.count};
    uint64_t key = HASH_VALUE(HASH_VALUE(HASH_VALUE(0, role), item->colour), item->clip);
    if (item->kind == DRAW_EXPOSURE) key = HASH_VALUE(key, note->grid);
    return shape_key(list, item, key);
}

static TileGrid item_grid(const DrawItem *item, TileGrid limit) {
    switch (item->kind) {
    case DRAW_CAPSULE:
    case DRAW_DISC:
    case DRAW_RING:
    case DRAW_POLYLINE: /* a round edge may tint a pixel that it does not quite enter */
        return grid_of_box(box_grow(item->bounds, 1), grid_of_box(item->clip, limit));
    case DRAW_GLYPH: return item->glyph.mask ? grid_of_box(item->bounds, limit) : (TileGrid){0};
    default: return grid_of_box(item->bounds, limit);
    }
}

static bool note_exposure(FrameSnapshot *snapshot, ItemNote *note, const DrawExposure *item,
                          const ExposureBuffer *exposure) {
    const TileGrid lit = exposure ? exposure->grid : (TileGrid){0};
    note->grid = (TileGrid){extent_intersect(note->grid.columns, lit.columns),
                            extent_intersect(note->grid.rows, lit.rows)};
    note->first_stamp = snapshot->stamp_count;
    const size_t count = grid_size(note->grid);
    if (!count) return true;
    if (!RESERVE(snapshot->stamps, snapshot->stamp_capacity, snapshot->stamp_count + count))
        return false;
    exposure_stamps(exposure, note->grid, item->luminosity, item->t,
                    snapshot->stamps + note->first_stamp);
    snapshot->stamp_count += count;
    return true;
}

bool snapshot_take(FrameSnapshot *snapshot, const DrawList *list, TileGrid grid,
                   ExposureBuffer *const *exposures, size_t exposure_count) {
    if (!RESERVE(snapshot->notes, snapshot->note_capacity, list->count) ||
        !draw_copy(&snapshot->list, list))
        return false;
    snapshot->grid = grid;
    snapshot->stamp_count = 0;
    note_phases(snapshot);
    for (size_t i = 0; i < list->count; i++) {
        const DrawItem *item = &list->items[i];
        ItemNote *note = &snapshot->notes[i];
        note->grid = item_grid(item, grid);
        if (item->kind == DRAW_CAPSULE)
            note->line = line_between(item->capsule.from, item->capsule.to, item->capsule.width);
        if (item->kind == DRAW_EXPOSURE) {
            const ExposureBuffer *exposure =
                item->exposure.index < exposure_count ? exposures[item->exposure.index] : NULL;
            if (!note_exposure(snapshot, note, &item->exposure, exposure)) return false;
        }
        note->key = item_key(list, item, note);
    }
    return true;
}

void snapshot_free(FrameSnapshot *snapshot) {
    draw_free(&snapshot->list);
    mem_free(snapshot->notes);
    mem_free(snapshot->stamps);
    *snapshot = (FrameSnapshot){0};
}

#include "raster/canvas/reach.h"

static void visit(const Reach *reach, size_t part, int32_t row, Extent columns) {
    if (!extent_is_empty(columns)) reach->visit(reach->context, part, row, columns);
}

static bool is_wanted(const Reach *reach, TileGrid grid) {
    return reach->wanted ? tile_set_meets(reach->wanted, grid) : grid_size(grid) > 0;
}

static void reach_line(const Reach *reach, TileGrid grid, size_t part, Vec2 a, Vec2 b,
                       double width) {
    const double margin = width / 2 + PIXEL_REACH;
    const Box ends = box_include((Box){a.x, a.y, a.x, a.y}, b);
    const Extent rows = tiles_between(ends.y0 - margin, ends.y1 + margin, grid.rows);
    const Extent columns = tiles_between(ends.x0 - margin, ends.x1 + margin, grid.columns);
    if (extent_size(columns) <= 1 || box_height(ends) < 1) {
        for (int32_t row = rows.first; row < rows.end; row++) visit(reach, part, row, columns);
        return;
    }
    /* Within each row of tiles, the endless band that the line is part of. */
    const double slope = (b.x - a.x) / (b.y - a.y);
    const double half = TILE_MIDDLE * fabs(slope) + margin * sqrt(1 + slope * slope);
    for (int32_t row = rows.first; row < rows.end; row++) {
        const double middle = a.x + ((row + 0.5) * TILE - a.y) * slope;
        visit(reach, part, row, tiles_between(middle - half, middle + half, columns));
    }
}

static double half_chord(double radius, double offset) {
    return radius > offset ? sqrt((radius - offset) * (radius + offset)) : 0;
}

static void reach_circle(const Reach *reach, TileGrid grid, const DrawItem *item) {
    const DrawCircle *circle = &item->circle;
    const Vec2 centre = circle->centre;
    const double outer = circle->radius + circle->width / 2 + 1.5; /* small discs are spread */
    const double inner = item->kind == DRAW_RING ? circle->radius - circle->width / 2 - 1 : 0;
    for (int32_t row = grid.rows.first; row < grid.rows.end; row++) {
        const double middle = fabs((row + 0.5) * TILE - centre.y);
        const double chord = half_chord(outer, greater(middle - TILE_MIDDLE, 0));
        const double hole = half_chord(inner, middle + TILE_MIDDLE);
        const Extent left = tiles_between(centre.x - chord, centre.x - hole, grid.columns);
        Extent right = tiles_between(centre.x + hole, centre.x + chord, grid.columns);
        if (right.first < left.end) right.first = left.end;
        visit(reach, 0, row, left);
        visit(reach, 0, row, right);
    }
}

static void reach_exposure(const Reach *reach, TileGrid grid, const uint64_t *stamps) {
    for (int32_t row = grid.rows.first; row < grid.rows.end; row++) {
        if (!is_wanted(reach, (TileGrid){grid.columns, {row, row + 1}})) continue;
        const uint64_t *stamp = stamps + grid_index(grid, grid.columns.first, row);
        int32_t first = grid.columns.first;
        for (int32_t column = first; column < grid.columns.end; column++) {
            if (*stamp++) continue;
            visit(reach, 0, row, (Extent){first, column});
            first = column + 1;
        }
        visit(reach, 0, row, (Extent){first, grid.columns.end});
    }
}

void reach_segments(const Reach *reach, const FrameSnapshot *snapshot, size_t item, size_t first,
                    size_t end) {
    const DrawList *list = &snapshot->list;
    const DrawPath *path = &list->items[item].path;
    const Vec2 *points = path_points(list, path);
    /* Not the item's own grid, which changes as other segments come and go. */
    const TileGrid grid = grid_of_box(list->items[item].clip, snapshot->grid);
    for (size_t stretch = first / PATH_STRETCH; stretch * PATH_STRETCH < end; stretch++) {
        const Box bounds = list->stretches[path->first_stretch + stretch];
        if (!is_wanted(reach, grid_of_box(box_grow(bounds, path->width / 2 + 1), grid))) continue;
        const size_t stop = min_size(end, (stretch + 1) * PATH_STRETCH);
        for (size_t i = max_size(first, stretch * PATH_STRETCH); i < stop; i++) {
            const size_t next = segment_end(points, path->count, i);
            if (next != NO_INDEX) reach_line(reach, grid, i, points[i], points[next], path->width);
        }
    }
}

void reach_item(const Reach *reach, const FrameSnapshot *snapshot, size_t index) {
    const DrawItem *item = &snapshot->list.items[index];
    const ItemNote *note = &snapshot->notes[index];
    const TileGrid grid = note->grid;
    if (!is_wanted(reach, grid)) return;
    switch (item->kind) {
    case DRAW_CAPSULE:
        reach_line(reach, grid, 0, item->capsule.from, item->capsule.to, item->capsule.width);
        break;
    case DRAW_DISC:
    case DRAW_RING: reach_circle(reach, grid, item); break;
    case DRAW_POLYLINE: reach_segments(reach, snapshot, index, 0, item->path.count); break;
    case DRAW_EXPOSURE: reach_exposure(reach, grid, snapshot->stamps + note->first_stamp); break;
    default:
        for (int32_t row = grid.rows.first; row < grid.rows.end; row++)
            visit(reach, 0, row, grid.columns);
    }
}

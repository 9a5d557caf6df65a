/* Exact coverage of boxes and polygons, and the coverage that glyphs bring with them. */
#include "raster/canvas/cover.h"

#include <string.h>

/* The share of each of a tile's columns, or rows, that lies from `low` to `high`. */
static void overlaps(float shares[TILE], double low, double high) {
    const float from = (float)clamp(low, 0, TILE), to = (float)clamp(high, 0, TILE);
    for (int i = 0; i < TILE; i++) {
        const float start = (float)i, end = start + 1;
        const float share = (to < end ? to : end) - (from > start ? from : start);
        shares[i] = share > 0 ? share : 0;
    }
}

void cover_clip(Cover *cover, Box clip) {
    const Vec2 corner = cover->corner;
    if (box_holds_tile(clip, corner)) return;
    float across[TILE], down[TILE];
    overlaps(across, clip.x0 - corner.x, clip.x1 - corner.x);
    overlaps(down, clip.y0 - corner.y, clip.y1 - corner.y);
    for (int32_t y = cover->rows.first; y < cover->rows.end; y++)
        for (int32_t x = 0; x < TILE; x++) cover->shares[y * TILE + x] *= across[x] * down[y];
}

void cover_box(Cover *cover, Box box) {
    cover->kernels->fill(cover->shares, 1);
    cover->rows = WHOLE_TILE;
    cover_clip(cover, box);
}

void cover_glyph(Cover *cover, const Glyph *glyph) {
    const Mask *mask = glyph->mask;
    const int32_t left = (int32_t)(glyph->mask_x - cover->corner.x);
    const int32_t top = (int32_t)(glyph->mask_y - cover->corner.y);
    const Extent columns = extent_intersect((Extent){left, left + mask->width}, WHOLE_TILE);
    cover->rows = extent_intersect((Extent){top, top + mask->height}, WHOLE_TILE);
    if (extent_is_empty(columns)) cover->rows = columns;
    uint8_t bytes[TILE_PIXELS] = {0};
    for (int32_t y = cover->rows.first; y < cover->rows.end; y++)
        memcpy(&bytes[y * TILE + columns.first],
               mask->pixels + (ptrdiff_t)(y - top) * mask->stride + (columns.first - left),
               extent_size(columns));
    for (size_t i = 0; i < TILE_PIXELS; i++) cover->shares[i] = (float)bytes[i] * (1.0F / 255);
}

/* A polygon is covered by signed areas. Each edge adds, to each pixel of the rows that it crosses,
 * the area that lies to its right. `steps` holds how much more that is than in the pixel before. */
typedef double RowSteps[TILE + 2];

/* A piece of an edge that spans `height` of one row, and runs from x = `low` to `high`. */
static void add_piece(RowSteps steps, double low, double high, double height) {
    if (low >= TILE) return;
    if (high - low < 1e-9) high = low + 1e-9;
    const double rise = height / (high - low);
    if (low < 0) steps[0] += rise * (lesser(high, 0) - low);
    for (int32_t x = (int32_t)greater(low, 0); x < TILE && x < high; x++) {
        const double from = greater(low, x), to = lesser(high, x + 1);
        const double part = rise * (to - from), middle = (from + to) / 2 - x;
        steps[x] += part * (1 - middle);
        steps[x + 1] += part * middle;
    }
}

static void add_edge(RowSteps steps[TILE], Vec2 from, Vec2 to) {
    const double sign = to.y > from.y ? 1 : -1;
    const Vec2 top = sign > 0 ? from : to, foot = sign > 0 ? to : from;
    if (top.y == foot.y || foot.y <= 0 || top.y >= TILE) return;
    const double slope = (foot.x - top.x) / (foot.y - top.y);
    for (int32_t y = (int32_t)greater(top.y, 0); y < TILE && y < foot.y; y++) {
        const double upper = greater(top.y, y), lower = lesser(foot.y, y + 1);
        const double a = top.x + slope * (upper - top.y), b = top.x + slope * (lower - top.y);
        if (a <= 0 && b <= 0)
            steps[y][0] += sign * (lower - upper);
        else
            add_piece(steps[y], lesser(a, b), greater(a, b), sign * (lower - upper));
    }
}

void cover_polygon(Cover *cover, const Vec2 *corners, size_t count) {
    RowSteps steps[TILE] = {{0}};
    for (size_t i = 0, last = count - 1; i < count; last = i++)
        add_edge(steps, vec_sub(corners[last], cover->corner), vec_sub(corners[i], cover->corner));
    cover->rows = WHOLE_TILE;
    for (int32_t y = 0; y < TILE; y++) {
        double area = 0;
        for (int32_t x = 0; x < TILE; x++) {
            area += steps[y][x];
            cover->shares[y * TILE + x] = fabs(area) < 1e-9 ? 0 : (float)lesser(fabs(area), 1);
        }
    }
}

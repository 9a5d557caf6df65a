/* Exact coverage of boxes and triangles, and the coverage that glyphs bring with them. */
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

/* The points p at which normal . p + offset is positive. */
typedef struct HalfPlane {
    Vec2 normal;
    double offset;
} HalfPlane;

static double depth_in(const HalfPlane *side, Vec2 p) {
    return vec_dot(side->normal, p) + side->offset;
}

enum { MOST_CORNERS = 16 }; /* seven for a square cut three times; the rest allows for rounding */

typedef struct Polygon {
    Vec2 corners[MOST_CORNERS];
    size_t count;
} Polygon;

static void cut_polygon(Polygon *out, const Polygon *polygon, const HalfPlane *side) {
    out->count = 0;
    for (size_t i = 0; i < polygon->count; i++) {
        const Vec2 a = polygon->corners[i],
                   b = polygon->corners[i + 1 < polygon->count ? i + 1 : 0];
        const double from = depth_in(side, a), to = depth_in(side, b);
        if (from > 0) out->corners[out->count++] = a;
        if ((from > 0) != (to > 0))
            out->corners[out->count++] = vec_step(a, vec_sub(b, a), from / (from - to));
    }
}

static float area_within(const HalfPlane sides[3], double x, double y) {
    Polygon a = {{{x, y}, {x + 1, y}, {x + 1, y + 1}, {x, y + 1}}, 4}, b;
    cut_polygon(&b, &a, &sides[0]);
    cut_polygon(&a, &b, &sides[1]);
    cut_polygon(&b, &a, &sides[2]);
    double twice = 0;
    for (size_t i = 2; i < b.count; i++)
        twice +=
            vec_cross(vec_sub(b.corners[i - 1], b.corners[0]), vec_sub(b.corners[i], b.corners[0]));
    return (float)clamp(twice / 2, 0, 1);
}

/* The least depth of a point in any side. */
static double least_depth(const HalfPlane sides[3], Vec2 p) {
    double least = INFINITY;
    for (size_t i = 0; i < 3; i++) least = lesser(depth_in(&sides[i], p), least);
    return least;
}

void cover_triangle(Cover *cover, const Vec2 corners[3]) {
    const double turn = vec_cross(vec_sub(corners[1], corners[0]), vec_sub(corners[2], corners[0]));
    HalfPlane sides[3];
    for (size_t i = 0; i < 3; i++) {
        /* Scaled so that a square lies wholly to one side if its centre is half its width away. */
        const Vec2 edge = vec_sub(corners[(i + 1) % 3], corners[i]);
        const Vec2 normal =
            vec_scale(vec_left(edge), copysign(1, turn) / (fabs(edge.x) + fabs(edge.y)));
        sides[i] = (HalfPlane){normal, vec_dot(normal, vec_sub(cover->corner, corners[i]))};
    }
    const double half = TILE / 2.0, middle = least_depth(sides, (Vec2){half, half});
    cover->rows = middle > -half ? WHOLE_TILE : (Extent){0};
    cover->kernels->fill(cover->shares, 1);
    if (fabs(middle) >= half) return;
    for (int32_t y = 0; y < TILE; y++) {
        for (int32_t x = 0; x < TILE; x++) {
            const double depth = least_depth(sides, (Vec2){x + 0.5, y + 0.5});
            if (depth < 0.5)
                cover->shares[y * TILE + x] = depth > -0.5 ? area_within(sides, x, y) : 0;
        }
    }
}

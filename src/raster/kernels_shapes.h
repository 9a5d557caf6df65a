/* Kernels that find coverage and lay colour on it. Part of kernels_table.h. */
#pragma once

TARGET static void fill(float *plane, float value) {
    for (size_t i = 0; i < TILE_PIXELS; i += LANES) lanes_store(plane + i, lanes_of(value));
}

/* The share of a pixel that lies beyond an edge this far from its centre. */
INLINE Lanes share_beyond(Lanes distance, EdgeFilter filter) {
    const Lanes depth = lanes_max(filter.half - distance, lanes_of(0));
    const Lanes tip = lanes_min(depth, lanes_of(filter.narrow));
    return tip * tip * filter.corner + (depth - tip) * filter.slope;
}

/* The share of a pixel that lies inside an edge, when its centre is this far inside. */
INLINE Lanes share_inside(Lanes depth, EdgeFilter filter) {
    const Lanes beyond = share_beyond(lanes_abs(depth), filter);
    return lanes_if_less(depth, lanes_of(0), beyond, 1.0F - beyond);
}

/* `plain` promises that both ends are out of reach, that the opacity is even, and that no pixel
 * can straddle both sides. */
INLINE void cover_rows(float *restrict cover, const SegmentShape *shape, bool merge, bool plain) {
    const SegmentShape s = *shape;
    for (int32_t y = s.rows.first; y < s.rows.end; y++) {
        for (size_t x = 0; x < TILE; x += LANES) {
            const Lanes across = (s.across - lanes_columns(x) * s.dy) + (float)y * s.dx;
            Lanes share;
            if (plain) {
                share = share_inside(s.radius - lanes_abs(across), s.filter) * s.opacity;
            } else {
                const Lanes along = lanes_columns(x) * s.dx + (float)y * s.dy;
                const Lanes out =
                    lanes_max(lanes_max(-s.past_start - along, s.past_end + along), lanes_of(0));
                const Lanes distance = lanes_sqrt(across * across + out * out);
                share = share_inside(s.radius - distance, s.filter) -
                        share_beyond(s.radius + distance, s.filter);
                share *= lanes_clamp(s.opacity + along * s.opacity_slope, s.least_opacity,
                                     s.most_opacity);
            }
            float *at = cover + y * TILE + x;
            lanes_store(at, merge ? lanes_max(share, lanes_load(at)) : share);
        }
    }
}

TARGET static void cover_segment(float *cover, const SegmentShape *shape, bool merge) {
    const float middle = (shape->dx + shape->dy) * (TILE - 1) / 2;
    const float reach = shape->filter.half * TILE;
    const bool plain = shape->past_start + middle > reach && shape->past_end + middle < -reach &&
                       shape->opacity_slope == 0 && shape->radius >= shape->filter.half;
    if (plain)
        cover_rows(cover, shape, merge, true);
    else
        cover_rows(cover, shape, merge, false);
}

TARGET static void cover_circle(float *restrict cover, const CircleShape *shape) {
    const CircleShape s = *shape;
    for (int32_t y = s.rows.first; y < s.rows.end; y++) {
        const float down = (float)y, py = s.y + down;
        for (size_t x = 0; x < TILE; x += LANES) {
            const Lanes px = lanes_columns(x) + s.x;
            const Lanes excess = lanes_columns(x) * (px + s.x) + (s.excess + down * (py + s.y));
            const Lanes beyond = excess / (lanes_sqrt(px * px + py * py) + s.radius);
            lanes_store(cover + y * TILE + x,
                        share_inside(-beyond, s.filter) - share_inside(s.inner - beyond, s.filter));
        }
    }
}

TARGET static void blend(Tile *restrict tile, const float *cover, Colour colour, Extent rows,
                         bool opaque) {
    for (int32_t i = rows.first * TILE; i < rows.end * TILE; i += LANES) {
        const Lanes share = lanes_load(cover + i) * colour.a;
        mix_into(tile->planes[RED] + i, lanes_of(colour.r), share);
        mix_into(tile->planes[GREEN] + i, lanes_of(colour.g), share);
        mix_into(tile->planes[BLUE] + i, lanes_of(colour.b), share);
        if (!opaque) mix_into(tile->planes[ALPHA] + i, lanes_of(1), share);
    }
}

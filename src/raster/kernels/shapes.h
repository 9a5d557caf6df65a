/* Kernels that find coverage and lay colour on it. Part of table.h. */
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

/* Whether the tile holds only the middle of a line of even opacity, no pixel of which can straddle
 * both of its sides. */
INLINE bool is_plain(const SegmentShape *s) {
    const float middle = (s->dx + s->dy) * ((TILE - 1) / 2.0F), reach = s->filter.half * TILE;
    return (s->past_start + middle > reach) & (s->past_end + middle < -reach) &
           (s->opacity_slope == 0) & (s->radius >= s->filter.half);
}

INLINE Lanes segment_share(const SegmentShape *s, size_t x, int32_t y, bool plain) {
    const Lanes down = lanes_of(tile_steps[y]);
    const Lanes across = (s->across - lanes_columns(x) * s->dy) + down * s->dx;
    if (plain) return share_inside(s->radius - lanes_abs(across), s->filter);
    const Lanes along = lanes_columns(x) * s->dx + down * s->dy;
    const Lanes out =
        lanes_max(lanes_max(-s->past_start - along, s->past_end + along), lanes_of(0));
    const Lanes distance = lanes_sqrt(across * across + out * out);
    return share_inside(s->radius - distance, s->filter) -
           share_beyond(s->radius + distance, s->filter);
}

INLINE void cover_rows(float *restrict cover, const SegmentShape *restrict s, bool plain) {
    for (int32_t y = s->rows.first; y < s->rows.end; y++) {
        for (size_t x = 0; x < TILE; x += LANES) {
            const Lanes along = lanes_columns(x) * s->dx + tile_steps[y] * s->dy;
            const Lanes opacity = plain ? lanes_of(s->opacity)
                                        : lanes_clamp(s->opacity + along * s->opacity_slope,
                                                      s->least_opacity, s->most_opacity);
            float *at = cover + y * TILE + x;
            lanes_store(at, lanes_max(segment_share(s, x, y, plain) * opacity, lanes_load(at)));
        }
    }
}

TARGET static void cover_segment(float *cover, const SegmentShape *shape) {
    if (is_plain(shape))
        cover_rows(cover, shape, true);
    else
        cover_rows(cover, shape, false);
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

INLINE void blend_lanes(Tile *tile, size_t i, Lanes cover, Colour colour, bool opaque) {
    const Lanes share = cover * colour.a;
    mix_into(tile->planes[RED] + i, lanes_of(colour.r), share);
    mix_into(tile->planes[GREEN] + i, lanes_of(colour.g), share);
    mix_into(tile->planes[BLUE] + i, lanes_of(colour.b), share);
    if (!opaque) mix_into(tile->planes[ALPHA] + i, lanes_of(1), share);
}

TARGET static void blend(Tile *restrict tile, const float *cover, Colour colour, Extent rows,
                         bool opaque) {
    for (int32_t i = rows.first * TILE; i < rows.end * TILE; i += LANES)
        blend_lanes(tile, (size_t)i, lanes_load(cover + i), colour, opaque);
}

INLINE void blend_rows(Tile *restrict tile, const SegmentShape *restrict s, Colour colour,
                       bool opaque, bool plain) {
    for (int32_t y = s->rows.first; y < s->rows.end; y++)
        for (size_t x = 0; x < TILE; x += LANES)
            blend_lanes(tile, (size_t)y * TILE + x, segment_share(s, x, y, plain), colour, opaque);
}

TARGET static void blend_segments(Tile *tile, const SegmentShape *shapes, const Colour *colours,
                                  size_t count, bool opaque) {
    for (size_t i = 0; i < count; i++) {
        const SegmentShape shape = shapes[i];
        if (is_plain(&shape))
            blend_rows(tile, &shape, colours[i], opaque, true);
        else
            blend_rows(tile, &shape, colours[i], opaque, false);
    }
}

INLINE void gather_rows(Tile *restrict layer, float *restrict most, const SegmentShape *restrict s,
                        Colour colour, bool summed, bool plain) {
    const float gain = s->radius < 0.5F ? 0.5F / s->radius : 1;
    const float values[] = {colour.r * colour.a, colour.g * colour.a, colour.b * colour.a};
    for (int32_t y = s->rows.first; y < s->rows.end; y++) {
        for (size_t x = 0; x < TILE; x += LANES) {
            const size_t i = (size_t)y * TILE + x;
            const Lanes share = segment_share(s, x, y, plain);
            lanes_store(most + i, lanes_max(share * gain, lanes_load(most + i)));
            if (!summed) blend_lanes(layer, i, share, colour, false);
            for (size_t c = 0; summed && c < ALPHA; c++)
                lanes_store(layer->planes[c] + i,
                            lanes_load(layer->planes[c] + i) + share * values[c]);
        }
    }
}

TARGET static void gather_segment(Tile *layer, float *most, const SegmentShape *shape,
                                  Colour colour, bool summed) {
    const SegmentShape s = *shape;
    const bool plain = is_plain(&s);
    if (summed && plain)
        gather_rows(layer, most, &s, colour, true, true);
    else if (summed)
        gather_rows(layer, most, &s, colour, true, false);
    else if (plain)
        gather_rows(layer, most, &s, colour, false, true);
    else
        gather_rows(layer, most, &s, colour, false, false);
}

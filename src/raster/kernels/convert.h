/* Kernels that turn a tile into the codes of a pixel format. Part of table.h. */
#pragma once

TARGET static void straighten(Tile *out, const Tile *tile, float faintest) {
    const Lanes least = lanes_of(faintest);
    for (size_t i = 0; i < TILE_PIXELS; i += LANES) {
        const Lanes alpha = lanes_load(tile->planes[ALPHA] + i);
        const Lanes inverse =
            lanes_if_less(alpha, least, lanes_of(0), 1.0F / lanes_max(alpha, least));
        for (size_t c = 0; c < 3; c++)
            lanes_store(out->planes[c] + i,
                        lanes_clamp(lanes_load(tile->planes[c] + i) * inverse, 0, 1));
        lanes_store(out->planes[ALPHA] + i, alpha);
    }
}

TARGET static void quantise(int32_t *codes, const float *plane, float top) {
    for (size_t i = 0; i < TILE_PIXELS; i += LANES)
        lanes_store_codes(codes + i, lanes_clamp(lanes_load(plane + i), 0, 1) * top + 0.5F);
}

/* A pixel is flat if it equals its partners across and down. That is asked of the floats, so even a
 * gradient of one code in a thousand pixels is seen. */
TARGET static void dither(int32_t *codes, const float *plane, const float *thresholds) {
    for (size_t i = 0; i < TILE_PIXELS; i += LANES) {
        const Lanes value = lanes_load(plane + i);
        const Lanes change = lanes_abs(value - lanes_load_partner(plane, i)) +
                             lanes_abs(value - lanes_load(plane + (i ^ TILE)));
        const Lanes lift =
            lanes_if_less(lanes_of(0), change, lanes_load(thresholds + i), lanes_of(0.5F));
        lanes_store_codes(codes + i, lanes_clamp(value, 0, 1) * 255.0F + lift);
    }
}

/* With a constant count of channels, the compiler vectorises these. */
#define INTERLEAVE(Sample, out, codes, channels)                                                   \
    for (size_t i = 0; i < TILE_PIXELS; i++)                                                       \
        for (size_t c = 0; c < (channels); c++)                                                    \
    (out)[i * (channels) + c] = (Sample)(codes)[c * TILE_PIXELS + i]

TARGET static void pack_8(uint8_t *restrict out, const int32_t *restrict codes, size_t channels) {
    if (channels == 3) {
        INTERLEAVE(uint8_t, out, codes, 3);
    } else {
        INTERLEAVE(uint8_t, out, codes, 4);
    }
}

TARGET static void pack_16(uint16_t *restrict out, const int32_t *restrict codes, size_t channels) {
    if (channels == 3) {
        INTERLEAVE(uint16_t, out, codes, 3);
    } else {
        INTERLEAVE(uint16_t, out, codes, 4);
    }
}

/* BT.709: luma, and what takes B - Y and R - Y to -0.5 to 0.5. */
#define LUMA(r, g, b) (0.2126F * (r) + 0.7152F * (g) + 0.0722F * (b))
#define BLUE_SCALE (1 / 1.8556F)
#define RED_SCALE (1 / 1.5748F)

typedef struct LumaLanes {
    Lanes luma, blue, red; /* Y, B - Y and R - Y */
} LumaLanes;

INLINE LumaLanes load_luma(const Tile *tile, size_t i) {
    const Lanes r = lanes_load(tile->planes[RED] + i), g = lanes_load(tile->planes[GREEN] + i),
                b = lanes_load(tile->planes[BLUE] + i), luma = LUMA(r, g, b);
    return (LumaLanes){luma, b - luma, r - luma};
}

/* Weights 1, 2, 1 about each even column of `sums`, which has a row for each two of the tile's. */
INLINE void filter_chroma(uint8_t *restrict out, const float *restrict sums,
                          const float *restrict margin, float scale) {
    enum { SIDE = TILE / 2, COUNT = SIDE * SIDE };
    float before[COUNT + 1], rest[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        before[i + 1] = sums[2 * i + 1];
        rest[i] = 2 * sums[2 * i] + sums[2 * i + 1];
    }
    for (size_t y = 0; y < SIDE; y++) before[y * SIDE] = margin[y];
    for (size_t i = 0; i < COUNT; i += LANES) {
        const Lanes sum = lanes_load(before + i) + lanes_load(rest + i);
        lanes_store_bytes(out + i, sum * (scale * 224 / 8) + 128.5F);
    }
}

TARGET static void to_yuv420(Yuv420Tile *restrict out, const Tile *tile, const Tile *left,
                             size_t edge) {
    float blue[TILE_PIXELS / 2], red[TILE_PIXELS / 2], blue_margin[TILE / 2], red_margin[TILE / 2];
    for (size_t pair = 0; pair < TILE / 2; pair++) {
        for (size_t x = 0; x < TILE; x += LANES) {
            const size_t i = 2 * pair * TILE + x;
            const LumaLanes upper = load_luma(tile, i), lower = load_luma(tile, i + TILE);
            lanes_store_bytes(out->luma + i, upper.luma * 219.0F + 16.5F);
            lanes_store_bytes(out->luma + i + TILE, lower.luma * 219.0F + 16.5F);
            lanes_store(blue + pair * TILE + x, upper.blue + lower.blue);
            lanes_store(red + pair * TILE + x, upper.red + lower.red);
        }
        const size_t i = 2 * pair * TILE + edge;
        const float r = left->planes[RED][i] + left->planes[RED][i + TILE],
                    g = left->planes[GREEN][i] + left->planes[GREEN][i + TILE],
                    b = left->planes[BLUE][i] + left->planes[BLUE][i + TILE];
        blue_margin[pair] = b - LUMA(r, g, b);
        red_margin[pair] = r - LUMA(r, g, b);
    }
    filter_chroma(out->chroma[0], blue, blue_margin, BLUE_SCALE);
    filter_chroma(out->chroma[1], red, red_margin, RED_SCALE);
}

TARGET static void to_yuv444(int32_t *codes, const Tile *tile) {
    for (size_t i = 0; i < TILE_PIXELS; i += LANES) {
        const LumaLanes pixel = load_luma(tile, i);
        lanes_store_codes(codes + i, pixel.luma * 876.0F + 64.5F);
        lanes_store_codes(codes + TILE_PIXELS + i, pixel.blue * (BLUE_SCALE * 896) + 512.5F);
        lanes_store_codes(codes + 2 * TILE_PIXELS + i, pixel.red * (RED_SCALE * 896) + 512.5F);
    }
}

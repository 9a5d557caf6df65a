/* Kernels that sum light and show it. Part of table.h. */
#pragma once

/* exp(-x) for x >= 0, to a few parts in ten million; exactly 1 at 0, and never denormal. */
INLINE Lanes lanes_decay(Lanes x) {
    /* Adding this rounds to a whole number, and leaves it, biased, in the low bits. */
    const float rounder = 0x1.8p23F + 127;
    const float ln2_high = 0x1.62ep-1F, ln2_low = 0x1.0bfbe8p-15F;
    x = lanes_min(x, lanes_of(80));
    const Lanes biased = rounder - x * 1.442695F, power = biased - rounder;
    const Lanes r = (power * -ln2_high - x) - power * ln2_low, r2 = r * r;
    const Lanes high = (1.0F / 24 + r * (1.0F / 120)) + r2 * (1.0F / 720);
    const Lanes series = (1.0F + r) + r2 * ((0.5F + r * (1.0F / 6)) + r2 * high);
    return series * lanes_to_exponent(biased);
}

TARGET static void profile(float *out, size_t tiles, double start, float falloff, Extent lit) {
    const Lanes zero = lanes_of(0);
    const Lanes first = lanes_of((float)lit.first), end = lanes_of((float)lit.end);
    for (int32_t edge = 0; edge < (int32_t)tiles * TILE; edge += TILE) {
        for (size_t x = 0; x < TILE; x += LANES) {
            const Lanes d = lanes_columns(x) + (float)(start + edge);
            const Lanes pixel = lanes_columns(x) + (float)edge;
            const Lanes value = lanes_if_less(pixel, end, lanes_decay(d * d * falloff), zero);
            lanes_store(out + edge + x, lanes_if_less(pixel, first, zero, value));
        }
    }
}

TARGET static void expose(float *restrict plane, const GaussianSpot *beams, size_t count,
                          size_t gain) {
    enum { ROWS = LANES == 16 ? TILE : TILE / 2 }; /* as many as there are registers for */
    for (size_t top = 0; top < TILE; top += ROWS) {
        for (size_t x = 0; x < TILE; x += LANES) {
            float *corner = plane + top * TILE + x;
            Lanes sums[ROWS];
            UNROLLED for (size_t y = 0; y < ROWS; y++) sums[y] = lanes_load(corner + y * TILE);
            for (const GaussianSpot *beam = beams; beam < beams + count; beam++) {
                const Lanes across = lanes_load(beam->across + x) * beam->gains[gain];
                UNROLLED for (size_t y = 0; y < ROWS; y++) sums[y] += across * beam->down[top + y];
            }
            UNROLLED for (size_t y = 0; y < ROWS; y++) lanes_store(corner + y * TILE, sums[y]);
        }
    }
}

/* On a transparent ground, light gets the least opacity that can carry it, so that the picture is
 * the same when laid over black. */
TARGET static void glow(Tile *restrict tile, const LightTone *tone, bool opaque) {
    const Colour colour = tone->colour;
    const float tint[3] = {colour.r, colour.g, colour.b};
    const float *light[3];
    float gains[3];
    for (size_t c = 0; c < 3; c++) {
        light[c] = tone->channels[c] ? tone->channels[c] : tone->energy;
        gains[c] = tone->channels[c] ? tone->gain : tone->gain * tint[c];
    }
    const float *cover = tone->cover;
    for (size_t i = 0; i < TILE_PIXELS; i += LANES) {
        const Lanes share = lanes_load(cover + i) * colour.a;
        Lanes most_added = lanes_of(0), brightest = lanes_of(0);
        for (size_t c = 0; c < 3; c++) {
            const Lanes added = lanes_min(lanes_load(light[c] + i) * gains[c], lanes_of(1));
            const Lanes lit = lanes_min(lanes_load(tile->planes[c] + i) + added, lanes_of(1));
            mix_into(tile->planes[c] + i, lit, share);
            most_added = lanes_max(most_added, added);
            brightest = lanes_max(brightest, lit);
        }
        if (opaque) continue;
        const Lanes below = lanes_load(tile->planes[ALPHA] + i);
        const Lanes alpha = lanes_max(below + (1.0F - below) * most_added, brightest);
        mix_into(tile->planes[ALPHA] + i, alpha, share);
    }
}

/* The sRGB code of an amount of light from 0 to 1, within 0.2 in 255. */
INLINE Lanes lanes_encode(Lanes x) {
    const Lanes root = lanes_sqrt(x);
    const Lanes curve =
        (root * 0.8487042F + lanes_sqrt(root) * 0.2855498F) - (x * 0.059858F + 0.0743961F);
    return lanes_if_less(x, lanes_of(0.0031308F), x * 12.92F, curve);
}

/* The brightest channel, x, follows an S from 0 to 1, as a film's response does. The others keep
 * their ratios to it, which keeps the hue. Near x = BURN the colour gives way to white. The result
 * is screened over what lies below, at the least opacity that can carry it. */
TARGET static void film(Tile *restrict tile, const LightTone *tone, bool opaque) {
    const float TOE = 0.55F, CONTRAST = 1.8F, BURN = 2.5F, BRIGHTEST = 1e6F;
    const Colour colour = tone->colour;
    const float tint[3] = {colour.r, colour.g, colour.b};
    for (size_t i = 0; i < TILE_PIXELS; i += LANES) {
        Lanes light[3];
        for (size_t c = 0; c < 3; c++) {
            const float *sums = tone->channels[c] ? tone->channels[c] : tone->energy;
            const float gain = tone->channels[c] ? tone->gain : tone->gain * tint[c];
            light[c] = lanes_clamp(lanes_load(sums + i) * gain, 1e-9F, BRIGHTEST);
        }
        const Lanes x = lanes_max(light[RED], lanes_max(light[GREEN], light[BLUE]));
        const Lanes slope = x * CONTRAST + TOE, cube = x * x * x;
        const Lanes rolled = slope / (x * slope + 1.0F), burnt = cube / (cube + BURN * BURN * BURN);
        const Lanes share = lanes_load(tone->cover + i) * colour.a;
        Lanes most = lanes_of(0);
        for (size_t c = 0; c < 3; c++) {
            const Lanes code = lanes_encode(light[c] * rolled);
            const Lanes added = (code + (1.0F - code) * burnt) * share;
            mix_into(tile->planes[c] + i, lanes_of(1), added);
            most = lanes_max(most, added);
        }
        if (!opaque) mix_into(tile->planes[ALPHA] + i, lanes_of(1), most);
    }
}

TARGET static void ink(Tile *restrict tile, const LightTone *tone, bool opaque) {
    const Colour colour = tone->colour;
    const float tint[3] = {colour.r, colour.g, colour.b};
    for (size_t i = 0; i < TILE_PIXELS; i += LANES) {
        const Lanes energy = lanes_load(tone->energy + i);
        const Lanes opacity = 1.0F - lanes_decay(energy * tone->gain);
        const Lanes share = opacity * (lanes_load(tone->cover + i) * colour.a);
        if (tone->channels[0]) {
            const Lanes inverse = 1.0F / lanes_max(energy, lanes_of(1e-37F));
            for (size_t c = 0; c < 3; c++)
                mix_into(tile->planes[c] + i, lanes_load(tone->channels[c] + i) * inverse, share);
        } else {
            for (size_t c = 0; c < 3; c++) mix_into(tile->planes[c] + i, lanes_of(tint[c]), share);
        }
        if (!opaque) mix_into(tile->planes[ALPHA] + i, lanes_of(1), share);
    }
}

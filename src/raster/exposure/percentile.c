/* Positive floats sort as their bits do, so the one of a given rank is found exactly, a digit at a
 * time, with no copy of the pixels. */
#include "raster/exposure/tiles.h"

#include <string.h>

enum { DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS, FIRST_SHIFT = 2 * DIGIT_BITS };

/* Counts the digit at `shift` among the values whose higher digits are `prefix`. */
typedef struct DigitCounts {
    uint32_t shift, prefix;
    size_t counts[DIGITS];
} DigitCounts;

static void count_tile(DigitCounts *digits, const float *energy, float gain, Extent xs, Extent ys) {
    const uint32_t shift = digits->shift, prefix = digits->prefix;
    for (int32_t y = ys.first; y < ys.end; y++) {
        for (int32_t x = xs.first; x < xs.end; x++) {
            const float value = energy[y * TILE + x] * gain;
            uint32_t bits;
            memcpy(&bits, &value, sizeof bits);
            bits >>= shift;
            if (bits >> DIGIT_BITS == prefix && value > 0) digits->counts[bits % DIGITS]++;
        }
    }
}

static void count_exposure(DigitCounts *digits, const ExposureBuffer *exposure, double t) {
    const Window w = exposure->window;
    const TileGrid grid = exposure->grid;
    float scratch[MOST_PLANES * TILE_PIXELS];
    for (int32_t row = grid.rows.first; row < grid.rows.end; row++) {
        for (int32_t column = grid.columns.first; column < grid.columns.end; column++) {
            const size_t tile = grid_index(grid, column, row);
            const float *energy = exposure_planes(exposure, tile, scratch);
            if (energy)
                count_tile(digits, energy, (float)exposure_gain(exposure, tile, t),
                           pixels_within((Extent){w.x, w.x + w.width}, column),
                           pixels_within((Extent){w.y, w.y + w.height}, row));
        }
    }
}

double exposure_percentile(ExposureBuffer *const *exposures, size_t count, double share, double t) {
    uint32_t found = 0;
    size_t rank = 0; /* from 1, among the values that start with the digits found */
    for (int shift = FIRST_SHIFT; shift >= 0; shift -= DIGIT_BITS) {
        DigitCounts digits = {.shift = (uint32_t)shift, .prefix = found};
        for (size_t i = 0; i < count; i++) count_exposure(&digits, exposures[i], t);
        if (shift == FIRST_SHIFT) {
            size_t lit = 0;
            for (size_t digit = 0; digit < DIGITS; digit++) lit += digits.counts[digit];
            if (!lit) return 0;
            rank = (size_t)fmin(fmax(ceil(share * (double)lit), 1), (double)lit);
        }
        uint32_t digit = 0;
        while (rank > digits.counts[digit]) rank -= digits.counts[digit++];
        found = found << DIGIT_BITS | digit;
    }
    float value;
    memcpy(&value, &found, sizeof value);
    return value;
}

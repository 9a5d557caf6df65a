/* Colours are counted in the cells of a coarse cube. Seeds are chosen one at a time, each where
 * the error is greatest, and then moved to the mean of the cells nearest them. */
#include "output/video/palette.h"

#include "base/memory.h"

#include <math.h>

enum {
    CELL_BITS = 6,
    CELL_COUNT = 1 << 3 * CELL_BITS,
    CACHE_BITS = 16,
    ROUNDS = 6,
    FLAT_SHARE = 200 /* a colour is flat if it leads its cell by this fraction of all pixels */
};

typedef struct ColourCell {
    uint32_t colour; /* the cell's commonest, by a running majority vote */
    uint64_t lead, count;
} ColourCell;

typedef struct Point {
    uint32_t colour, distance; /* to the nearest seed */
    float weight;
    bool flat;
} Point;

struct Palette {
    ColourCell cells[CELL_COUNT];
    Point points[CELL_COUNT];
    size_t point_count;
    uint64_t pixels;
    uint32_t colours[PALETTE_COLOURS];
    bool pinned[PALETTE_COLOURS];
    size_t count;
    uint32_t cache[1 << CACHE_BITS]; /* a colour, above 1 + its index */
};

Palette *palette_create(void) { return NEW(Palette, 1); }
void palette_destroy(Palette *palette) { mem_free(palette); }
const uint32_t *palette_colours(const Palette *palette) { return palette->colours; }

static uint32_t pack(const uint8_t *rgb) {
    return (uint32_t)rgb[0] << 16 | (uint32_t)rgb[1] << 8 | rgb[2];
}

static int channel(uint32_t colour, int index) { return (int)(colour >> (16 - 8 * index) & 255); }

/* The eye is keenest in green, and dullest in blue. */
static uint32_t distance(uint32_t a, uint32_t b) {
    const int red = channel(a, 0) - channel(b, 0), green = channel(a, 1) - channel(b, 1),
              blue = channel(a, 2) - channel(b, 2);
    return (uint32_t)(3 * red * red + 4 * green * green + 2 * blue * blue);
}

void palette_count(Palette *palette, const uint8_t *rgb, size_t count) {
    palette->pixels += count;
    for (const uint8_t *end = rgb + 3 * count; rgb < end; rgb += 3) {
        size_t index = 0;
        for (int i = 0; i < 3; i++) index = index << CELL_BITS | rgb[i] >> (8 - CELL_BITS);
        ColourCell *cell = &palette->cells[index];
        if (!cell->lead) cell->colour = pack(rgb);
        cell->lead = cell->colour == pack(rgb) ? cell->lead + 1 : cell->lead - 1;
        cell->count++;
    }
}

static size_t nearest(const Palette *palette, uint32_t colour) {
    size_t best = 0;
    uint32_t least = UINT32_MAX;
    for (size_t i = 0; i < palette->count; i++) {
        const uint32_t apart = distance(colour, palette->colours[i]);
        if (apart < least) least = apart, best = i;
    }
    return best;
}

/* A root of the count, so that a thin line has a say against a wide glow. */
static void gather_points(Palette *palette) {
    for (const ColourCell *cell = palette->cells; cell < palette->cells + CELL_COUNT; cell++)
        if (cell->count)
            palette->points[palette->point_count++] =
                (Point){cell->colour, UINT32_MAX, sqrtf((float)cell->count),
                        cell->lead > palette->pixels / FLAT_SHARE};
}

static const Point *worst_point(const Palette *palette) {
    const Point *worst = NULL;
    float most = 0;
    for (size_t i = 0; i < palette->point_count; i++) {
        const Point *point = &palette->points[i];
        if (point->flat && point->distance) return point;
        const float error = point->weight * (float)point->distance;
        if (error > most) most = error, worst = point;
    }
    return worst;
}

static void choose_seeds(Palette *palette) {
    for (const Point *seed; palette->count < PALETTE_COLOURS && (seed = worst_point(palette));) {
        palette->pinned[palette->count] = seed->flat;
        palette->colours[palette->count++] = seed->colour;
        for (size_t i = 0; i < palette->point_count; i++) {
            Point *point = &palette->points[i];
            const uint32_t apart = distance(point->colour, seed->colour);
            if (apart < point->distance) point->distance = apart;
        }
    }
}

static void move_to_means(Palette *palette) {
    double sums[PALETTE_COLOURS][4] = {{0}};
    for (size_t i = 0; i < palette->point_count; i++) {
        const Point *point = &palette->points[i];
        double *sum = sums[nearest(palette, point->colour)];
        for (int c = 0; c < 3; c++) sum[c] += (double)point->weight * channel(point->colour, c);
        sum[3] += point->weight;
    }
    for (size_t i = 0; i < palette->count; i++) {
        if (palette->pinned[i] || sums[i][3] == 0) continue;
        uint8_t rgb[3];
        for (int c = 0; c < 3; c++) rgb[c] = (uint8_t)lround(sums[i][c] / sums[i][3]);
        palette->colours[i] = pack(rgb);
    }
}

void palette_fit(Palette *palette) {
    gather_points(palette);
    choose_seeds(palette);
    for (int round = 0; round < ROUNDS; round++) move_to_means(palette);
}

void palette_map(Palette *palette, const uint8_t *rgb, uint8_t *indices, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const uint32_t colour = pack(rgb + 3 * i);
        uint32_t *entry = &palette->cache[colour * UINT32_C(0x9E3779B1) >> (32 - CACHE_BITS)];
        if (!*entry || *entry >> 8 != colour)
            *entry = colour << 8 | (uint32_t)(nearest(palette, colour) + 1);
        indices[i] = (uint8_t)(*entry - 1);
    }
}

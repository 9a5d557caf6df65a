/* Each kernel is given the same random input as its scalar twin, and must leave the same bits. */
#include "base/cpu.h"
#include "raster/canvas/line.h"
#include "support/check.h"

/* All that any kernel writes. It is compared whole, which catches stray writes too. */
typedef struct Bench {
    Tile tile, other;
    Yuv420Tile yuv;
    int32_t codes[CHANNELS * TILE_PIXELS];
    uint16_t packed[CHANNELS * TILE_PIXELS];
} Bench;

typedef void SimFixture(const Kernels *k, Bench *b, uint64_t *seed);

static float unit(uint64_t *seed) { return (float)random_between(seed, 0, 1); }
static bool toss(uint64_t *seed) { return random_bits(seed) >> 20 & 1; }

static Colour random_colour(uint64_t *seed) {
    return (Colour){unit(seed), unit(seed), unit(seed), unit(seed)};
}

/* With runs of equal values, and some of 0 and 1. */
static void random_tile(Tile *tile, uint64_t *seed) {
    float value = 0;
    for (size_t c = 0; c < CHANNELS; c++) {
        for (size_t i = 0; i < TILE_PIXELS; i++) {
            if (unit(seed) < 0.1F) value = (float)clamp(random_between(seed, -0.1, 1.1), 0, 1);
            tile->planes[c][i] = value;
        }
    }
}

static SegmentShape random_segment(uint64_t *seed) {
    const Vec2 through = {TILE * unit(seed), TILE * unit(seed)};
    const Vec2 step = {100 * unit(seed) - 50, toss(seed) ? 100 * unit(seed) - 50 : 0};
    const StrokeSegment line =
        line_between(vec_step(through, step, -unit(seed)), vec_add(through, step),
                     exp(random_between(seed, -2, 3)));
    SegmentShape shape;
    line_shape(&shape, &line, (Vec2){0, 0});
    return shape;
}

static void try_exposure(const Kernels *k, Bench *b, uint64_t *seed) {
    float *profile = b->other.planes[0];
    k->profile(profile, 3, -40 * unit(seed), unit(seed), (Extent){3, 41});
    const GaussianSpot beams[] = {
        {profile, profile + TILE, {unit(seed), unit(seed)}},
        {b->other.planes[1], b->other.planes[2], {unit(seed), unit(seed)}}};
    k->expose(b->tile.planes[1], beams, COUNT_OF(beams), toss(seed));
}

static void try_segments(const Kernels *k, Bench *b, uint64_t *seed) {
    SegmentShape shapes[] = {random_segment(seed), random_segment(seed)};
    const Colour colours[] = {random_colour(seed), random_colour(seed)};
    k->blend_segments(&b->tile, shapes, colours, COUNT_OF(shapes), toss(seed));
    k->fill(b->other.planes[1], unit(seed));
    k->cover_segment(b->other.planes[1], &shapes[0]);
    shapes[1].opacity_slope = -0.1F * unit(seed);
    shapes[1].least_opacity = 0.2F;
    k->cover_segment(b->other.planes[2], &shapes[1]);
}

static void try_circles(const Kernels *k, Bench *b, uint64_t *seed) {
    const float x = -20 * unit(seed), y = -20 * unit(seed), radius = 1 + 12 * unit(seed);
    const CircleShape shape = {x,
                               y,
                               x * x + y * y - radius * radius,
                               radius,
                               toss(seed) ? -INFINITY : -unit(seed),
                               round_filter(),
                               {1, 14}};
    k->cover_circle(b->other.planes[1], &shape);
    const Colour colour = random_colour(seed);
    k->blend(&b->tile, b->other.planes[1], colour, shape.rows, toss(seed));
}

static void try_tones(const Kernels *k, Bench *b, uint64_t *seed) {
    LightTone tone = {.energy = b->other.planes[0],
                      .cover = b->other.planes[3],
                      .gain = (float)exp(random_between(seed, -8, 6)),
                      .colour = random_colour(seed)};
    if (toss(seed))
        for (size_t c = 0; c < 3; c++) tone.channels[c] = b->other.planes[c];
    const bool opaque = toss(seed);
    (toss(seed) ? k->film : toss(seed) ? k->glow : k->ink)(&b->tile, &tone, opaque);
}

static void try_rgb(const Kernels *k, Bench *b, uint64_t *seed) {
    k->dither(b->codes, b->tile.planes[0], b->other.planes[0]);
    k->straighten(&b->other, &b->tile, 0.01F);
    for (size_t c = 1; c < CHANNELS; c++)
        k->quantise(b->codes + c * TILE_PIXELS, b->other.planes[c], 255);
    const size_t channels = 3 + toss(seed);
    if (toss(seed))
        k->pack_8((uint8_t *)b->packed, b->codes, channels);
    else
        k->pack_16(b->packed, b->codes, channels);
}

static void try_yuv(const Kernels *k, Bench *b, uint64_t *seed) {
    k->to_yuv420(&b->yuv, &b->tile, &b->other, toss(seed) ? TILE - 1 : 0);
    k->to_yuv444(b->codes, &b->tile);
}

static void assert_twins(const Kernels *fast) {
    static SimFixture *const trials[] = {try_exposure, try_segments, try_circles,
                                         try_tones,    try_rgb,      try_yuv};
    static Bench before, want, got;
    uint64_t seed = 1;
    for (size_t round = 0; round < 1200; round++) {
        random_tile(&before.tile, &seed);
        random_tile(&before.other, &seed);
        want = got = before;
        uint64_t same_seed = seed;
        trials[round % COUNT_OF(trials)](&kernels_scalar, &want, &seed);
        trials[round % COUNT_OF(trials)](fast, &got, &same_seed);
        assert_memory_not_equal(&want, &before, sizeof want);
        assert_memory_equal(&want, &got, sizeof want);
    }
}

static void assert_twins_with(unsigned flag) {
    if (!(cpu_detect() & flag)) skip();
    assert_ptr_not_equal(kernels_for(flag), kernels_for(0));
    assert_twins(kernels_for(flag));
}

static void portable_matches_scalar(void **state) {
    (void)state;
    assert_twins(kernels_for(0));
}

static void avx2_matches_scalar(void **state) {
    (void)state;
    assert_twins_with(CPU_AVX2);
}

static void avx512_matches_scalar(void **state) {
    (void)state;
    assert_twins_with(CPU_AVX512);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(portable_matches_scalar),
        cmocka_unit_test(avx2_matches_scalar),
        cmocka_unit_test(avx512_matches_scalar),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

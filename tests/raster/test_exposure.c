#include "base/cpu.h"
#include "base/memory.h"
#include "raster/exposure/tiles.h"
#include "support/canvas_fixture.h"
#include "support/check.h"

enum { WIDTH = 90, HEIGHT = 70, WANDER = 400 };
static const Window frame = {0, 0, WIDTH, HEIGHT};
/* A metre is a design pixel, with y up from the frame's top. */
static const ExposureSetup plain = {{{0, 0}, 1}, {-1e6, -1e6, 1e6, 1e6}, .reach = 4};
static const Colour white = {1, 1, 1, 1};

static LightSample lamp_at(double x, double y, double t, float seconds, float sigma) {
    return (LightSample){{x, -y}, t, seconds, sigma, white};
}

static ExposureBuffer *exposed(const ExposureSetup *spec, double scale, const LightSample *samples,
                               size_t count) {
    ExposureBuffer *exposure = exposure_create(spec, scale, frame, NULL, cpu_detect());
    assert_non_null(exposure);
    assert_true(exposure_expose(exposure, samples, count));
    return exposure;
}

static double light_at(const ExposureBuffer *exposure, size_t plane, int32_t x, int32_t y,
                       double t) {
    const TileGrid grid = exposure->grid;
    if (x / TILE < grid.columns.first || x / TILE >= grid.columns.end ||
        y / TILE < grid.rows.first || y / TILE >= grid.rows.end)
        return 0;
    float scratch[MOST_PLANES * TILE_PIXELS];
    const size_t tile = grid_index(grid, x / TILE, y / TILE);
    const float *planes = exposure_planes(exposure, tile, scratch);
    return planes ? planes[plane * TILE_PIXELS + y % TILE * TILE + x % TILE] *
                        exposure_gain(exposure, tile, t)
                  : 0;
}

static void wander(LightSample *samples, size_t count, uint64_t seed) {
    for (size_t i = 0; i < count; i++) {
        samples[i] = lamp_at(random_between(&seed, -10, 70), random_between(&seed, -10, 60),
                             0.01 * (double)i, (float)random_between(&seed, 0, 0.01),
                             (float)exp(random_between(&seed, -2, 2.5)));
        samples[i].colour = (Colour){0.25F, (float)random_between(&seed, 0, 1), 1, 0.5F};
    }
}

static void a_passing_lamp_leaves_the_closed_form(void **state) {
    (void)state;
    const double speed = 500, dt = 0.001, sigma = 2, line = 35.2;
    LightSample samples[300];
    for (size_t i = 0; i < COUNT_OF(samples); i++)
        samples[i] = lamp_at(-30 + speed * dt * (double)i, line, 0, (float)dt, (float)sigma);
    ExposureBuffer *exposure = exposed(&plain, 1, samples, COUNT_OF(samples));
    for (int32_t y = 0; y < HEIGHT; y++) {
        const double d = (y + 0.5 - line) / sigma;
        const double want = fabs(d) <= 4 ? sqrt(2 * PI) * sigma / speed * exp(-d * d / 2) : 0;
        for (int32_t x = 0; x < WIDTH; x++)
            assert_close(light_at(exposure, 0, x, y, 0), want, 2e-4 * want);
    }
    exposure_destroy(exposure);
}

static double direct_sum(const ExposureSetup *spec, double scale, const LightSample *samples,
                         size_t plane, Vec2 pixel, double t) {
    if (!box_contains(spec->area, vec_scale(pixel, 1 / scale))) return 0;
    double sum = 0;
    for (const LightSample *s = samples; s < samples + WANDER; s++) {
        const double sigma = fmax(s->sigma * scale, 0.6);
        const Vec2 d = {pixel.x - s->at.x * scale, pixel.y + s->at.y * scale};
        if (fmax(fabs(d.x), fabs(d.y)) > spec->reach * sigma) continue;
        const double tints[] = {1, s->colour.r, s->colour.g, s->colour.b};
        sum += s->seconds * pow(s->sigma * scale / sigma, 2) *
               exp(-vec_dot(d, d) / (2 * sigma * sigma)) *
               (spec->fade > 0 ? exp((s->t - t) / spec->fade) : 1) *
               (spec->coloured ? s->colour.a * tints[plane] : 1);
    }
    return sum;
}

static void every_kind_of_exposure_matches_a_direct_sum(void **state) {
    (void)state;
    LightSample samples[WANDER];
    wander(samples, WANDER, 1);
    const double scale = 1.37, t = 4.2;
    for (int kind = 0; kind < 4; kind++) {
        ExposureSetup spec = plain;
        spec.coloured = kind & 1;
        spec.fade = kind & 2 ? 0.11 : 0;
        spec.reach = 2 + 2 * kind;
        if (kind == 1) spec.area = (Box){13.1, 3.3, 55.5, 30.9};
        ExposureBuffer *exposure = exposed(&spec, scale, samples, WANDER);
        for (size_t plane = 0; plane < exposure->planes; plane++) {
            for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
                const int32_t x = i % WIDTH, y = i / WIDTH;
                const double want =
                    direct_sum(&spec, scale, samples, plane, (Vec2){x + 0.5, y + 0.5}, t);
                assert_close(light_at(exposure, plane, x, y, t), want, 2e-5 * want + 1e-25);
            }
        }
        exposure_destroy(exposure);
    }
}

/* A plain float sum is out by several per cent here. */
static void millions_of_samples_on_one_pixel_add_up(void **state) {
    (void)state;
    enum { BATCH = 1000, BATCHES = 2000 };
    static LightSample samples[BATCH];
    for (size_t i = 0; i < BATCH; i++) samples[i] = lamp_at(8.5, 8.5, 0, 5e-4F, 1);
    ExposureBuffer *exposure = exposed(&plain, 1, NULL, 0);
    for (size_t i = 0; i < BATCHES; i++) assert_true(exposure_expose(exposure, samples, BATCH));
    for (int32_t d = 0; d < 4; d++)
        assert_close(light_at(exposure, 0, 8 + d, 8, 0) / exp(-d * d / 2.0), 1000, 0.05);
    exposure_destroy(exposure);
}

static void sums_do_not_depend_on_how_they_are_made(void **state) {
    (void)state;
    enum { COUNT = 12000 }; /* enough for carries, and for threads */
    static LightSample samples[COUNT];
    wander(samples, COUNT, 2);
    ExposureSetup spec = plain;
    spec.fade = 1.5;
    const Window tall = {0, 0, 170, 300}, part = {48, 112, 70, 75};
    Pool *pool = pool_create(3);
    ExposureBuffer *whole = exposure_create(&spec, 3, tall, NULL, 0);
    ExposureBuffer *threaded = exposure_create(&spec, 3, tall, pool, cpu_detect());
    ExposureBuffer *piecemeal = exposure_create(&spec, 3, part, NULL, cpu_detect() & CPU_AVX2);
    assert_true(exposure_expose(whole, samples, COUNT));
    assert_true(exposure_expose(threaded, samples, 99));
    exposure_clear(threaded);
    assert_true(exposure_expose(threaded, samples, COUNT));
    uint64_t seed = 3;
    for (size_t done = 0, step; done < COUNT; done += step) {
        step = min_size(COUNT - done, random_bits(&seed) % 40);
        assert_true(exposure_expose(piecemeal, samples + done, step));
    }
    assert_true(light_at(whole, 0, 80, 130, 120) > 0);
    for (int32_t y = part.y; y < part.y + part.height; y++) {
        for (int32_t x = part.x; x < part.x + part.width; x++) {
            assert_close(light_at(threaded, 0, x, y, 120), light_at(whole, 0, x, y, 120), 0);
            assert_close(light_at(piecemeal, 0, x, y, 120), light_at(whole, 0, x, y, 120), 0);
        }
    }
    exposure_destroy(whole);
    exposure_destroy(threaded);
    exposure_destroy(piecemeal);
    pool_destroy(pool);
}

static void senseless_samples_light_nothing(void **state) {
    (void)state;
    const LightSample samples[] = {
        lamp_at(NAN, 5, 0, 1, 2), lamp_at(5, INFINITY, 0, 1, 2), lamp_at(1e300, 5, 0, 1, 2),
        lamp_at(5, 5, 0, NAN, 2), lamp_at(5, 5, 0, -1, 2),       lamp_at(5, 5, 0, 1, NAN),
        lamp_at(5, 5, 0, 1, 0),   lamp_at(5, 5, 0, 1, INFINITY), lamp_at(5, 5, NAN, 1, 2)};
    ExposureSetup spec = plain;
    spec.fade = 1;
    ExposureBuffer *exposure = exposed(&spec, 1, samples, COUNT_OF(samples));
    assert_close(exposure_percentile(&exposure, 1, 0.97, 0), 0, 0);
    exposure_destroy(exposure);

    spec.area = (Box){500, 500, 600, 600};
    exposure = exposed(&spec, 1, (LightSample[]){lamp_at(5, 5, 0, 1, 2)}, 1);
    assert_close(exposure_percentile(&exposure, 1, 0.97, 0), 0, 0);
    exposure_destroy(exposure);
}

static void the_percentile_has_its_rank_among_lit_pixels(void **state) {
    (void)state;
    LightSample samples[20];
    wander(samples, COUNT_OF(samples), 4);
    ExposureBuffer *exposures[] = {exposed(&plain, 1, samples, 10),
                                   exposed(&plain, 1.5, samples + 10, 10)};
    const double shares[] = {0.001, 0.5, 0.97, 1};
    for (size_t s = 0; s < COUNT_OF(shares); s++) {
        const double level = exposure_percentile(exposures, 2, shares[s], 0);
        double lit = 0, below = 0, up_to = 0;
        for (int32_t i = 0; i < 2 * WIDTH * HEIGHT; i++) {
            const double e = light_at(exposures[i % 2], 0, i / 2 % WIDTH, i / 2 / WIDTH, 0);
            lit += e > 0;
            below += e > 0 && e < level;
            up_to += e > 0 && e <= level;
        }
        assert_between(lit, 1000, 2 * WIDTH * HEIGHT - 1000);
        assert_between(shares[s] * lit, below + 1e-9, up_to);
    }
    exposure_destroy(exposures[0]);
    exposure_destroy(exposures[1]);
}

/* What one tone should make of light `e` (times luminosity), premultiplied. */
static void toned(double want[4], ExposureTone tone, Colour ground, Colour tint, double e) {
    const double below[] = {ground.r * ground.a, ground.g * ground.a, ground.b * ground.a,
                            ground.a};
    const double above[] = {tint.r, tint.g, tint.b, 1};
    for (size_t c = 0; c < 4; c++)
        want[c] = tone == TONE_GLOW ? fmin(1, below[c] + above[c] * e)
                                    : below[c] + (above[c] - below[c]) * (1 - exp(-e));
}

static void light_is_shown_as_glow_or_ink(void **state) {
    (void)state;
    const Colour tint = {1, 0.56F, 0.22F, 1};
    LightSample sample = lamp_at(40.5, 30.5, 0, 0.5F, 8);
    sample.colour = tint;
    Picture picture = picture_make(PIXELS_RGBA16, frame);
    DrawList list = {0};
    for (int kind = 0; kind < 8; kind++) {
        const ExposureTone tone = kind & 1 ? TONE_INK : TONE_GLOW;
        const Colour ground = {0.1F, 0.2F, 0.3F, kind & 2 ? 0 : 1};
        ExposureSetup spec = plain;
        spec.coloured = kind & 4;
        ExposureBuffer *exposure = exposed(&spec, 1, &sample, 1);
        draw_begin(&list, 1, ground);
        draw_exposure(&list, 0, tone, spec.coloured ? white : tint, 12, 0);
        paint_afresh(&picture, frame, &list, &exposure, 1, cpu_detect());
        for (int32_t d = 0; d < 45; d++) {
            double want[4];
            toned(want, tone, ground, tint, d <= 32 ? 6 * exp(-d * d / 128.0) : 0);
            const double alpha = picture_code(&picture, ALPHA, 40 + d, 30) / 65535.0;
            assert_close(alpha, want[ALPHA], 1e-5);
            for (size_t c = 0; c < 3; c++)
                assert_close(alpha * picture_code(&picture, c, 40 + d, 30) / 65535, want[c], 2e-5);
        }
        exposure_destroy(exposure);
    }
    draw_free(&list);
    picture_free(&picture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_passing_lamp_leaves_the_closed_form),
        cmocka_unit_test(every_kind_of_exposure_matches_a_direct_sum),
        cmocka_unit_test(millions_of_samples_on_one_pixel_add_up),
        cmocka_unit_test(sums_do_not_depend_on_how_they_are_made),
        cmocka_unit_test(senseless_samples_light_nothing),
        cmocka_unit_test(the_percentile_has_its_rank_among_lit_pixels),
        cmocka_unit_test(light_is_shown_as_glow_or_ink),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

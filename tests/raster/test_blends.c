/* Polygons, images, and the ways in which shapes combine. */
#include "base/cpu.h"
#include "support/canvas_fixture.h"
#include "support/check.h"

enum { SIDE = 40 };
static const Window frame = {0, 0, SIDE, SIDE};
static const Colour white = {1, 1, 1, 1}, black = {0, 0, 0, 1}, clear = {0, 0, 0, 0};

typedef struct BlendFixture {
    DrawList list;
    Picture picture;
    Canvas *canvas; /* kept from frame to frame, so that a missed change shows */
} BlendFixture;

static int set_up(void **state) {
    static BlendFixture fixture;
    fixture = (BlendFixture){.picture = picture_make(PIXELS_RGBA16, frame),
                             .canvas = canvas_create(frame, NULL, cpu_detect())};
    *state = &fixture;
    return 0;
}

static int tear_down(void **state) {
    BlendFixture *f = *state;
    draw_free(&f->list);
    picture_free(&f->picture);
    canvas_destroy(f->canvas);
    return 0;
}

/* The scalar kernels, from nothing, must give the same codes. */
static void paint(BlendFixture *f) {
    assert_true(canvas_paint(f->canvas, &f->list, NULL, 0));
    canvas_export(f->canvas, &f->picture);
    Picture fresh = picture_make(PIXELS_RGBA16, frame);
    paint_afresh(&fresh, frame, &f->list, NULL, 0, 0);
    assert_same_picture(&f->picture, &fresh, frame);
    picture_free(&fresh);
}

static double shade(const BlendFixture *f, size_t channel, int32_t x, int32_t y) {
    return picture_code(&f->picture, channel, x, y) / 65535.0;
}

static double total(const BlendFixture *f, size_t channel) {
    double sum = 0;
    for (int32_t i = 0; i < SIDE * SIDE; i++) sum += shade(f, channel, i % SIDE, i / SIDE);
    return sum;
}

static void a_concave_polygon_covers_its_area(void **state) {
    BlendFixture *f = *state;
    uint64_t seed = 1;
    for (int trial = 0; trial < 50; trial++) {
        enum { CORNERS = 9 };
        Vec2 star[CORNERS];
        const double step = (trial % 2 ? 2 : -2) * PI / CORNERS;
        for (int i = 0; i < CORNERS; i++)
            star[i] = vec_step((Vec2){20, 20}, (Vec2){cos(i * step + trial), sin(i * step + trial)},
                               random_between(&seed, 2, 19));
        double area = 0;
        for (int i = 0; i < CORNERS; i++) area += vec_cross(star[i], star[(i + 1) % CORNERS]) / 2;
        draw_begin(&f->list, 1, black);
        draw_polygon(&f->list, star, CORNERS, white);
        paint(f);
        assert_close(total(f, RED), fabs(area), 0.01);
    }
}

static void an_image_is_copied_enlarged_or_averaged(void **state) {
    BlendFixture *f = *state;
    uint8_t pixels[] = {255, 0, 0, 255, 51, 0, 0, 255, 255, 0, 0, 0, 255, 0, 0, 255};
    DrawImage image = {1, 4, 1, pixels, false};
    draw_begin(&f->list, 1, black);
    draw_image(&f->list, &image, (Box){14, 0, 18, 1}, 1);
    draw_image(&f->list, &image, (Box){0, 4, 40, 8}, 0.5);
    draw_image(&f->list, &image, (Box){3, 10, 4, 11}, 1);
    image.smooth = true;
    draw_image(&f->list, &image, (Box){0, 20, 40, 24}, 1);
    paint(f);
    const double copied[] = {0, 1, 0.2, 0, 1, 0};
    for (int32_t i = 0; i < 6; i++) assert_close(shade(f, RED, 13 + i, 0), copied[i], 1e-4);
    assert_close(shade(f, RED, 9, 5), 0.5, 1e-4);
    assert_close(shade(f, RED, 10, 5), 0.1, 1e-4);
    assert_close(shade(f, RED, 3, 10), 2.2 / 4, 1e-4);
    assert_close(shade(f, RED, 7, 22), 1 - 0.25 * 0.8, 1e-4);

    for (image.id = 2; image.id < 4; image.id++) {
        pixels[0] = (uint8_t)(51 * image.id);
        draw_begin(&f->list, 1, black);
        draw_image(&f->list, &image, (Box){14, 0, 18, 1}, 1);
        paint(f);
        assert_close(shade(f, RED, 14, 0), 0.2 * (double)image.id, 1e-4);
    }
}

static void opacity_fades_a_stretch_of_the_list(void **state) {
    BlendFixture *f = *state;
    draw_begin(&f->list, 1, black);
    const double earlier = draw_set_opacity(&f->list, 0.25);
    draw_box(&f->list, (Box){0, 0, 4, 4}, white);
    draw_ramp(&f->list, (Box){4, 0, 8, 4}, white, white);
    draw_set_opacity(&f->list, earlier);
    draw_box(&f->list, (Box){8, 0, 12, 4}, white);
    paint(f);
    assert_close(shade(f, RED, 1, 1), 0.25, 1e-4);
    assert_close(shade(f, RED, 7, 1), 0.25, 1e-4);
    assert_close(shade(f, RED, 9, 1), 1, 0);
}

static void erasing_gives_back_the_background(void **state) {
    BlendFixture *f = *state;
    for (int opaque = 0; opaque < 2; opaque++) {
        draw_begin(&f->list, 1, opaque ? black : clear);
        draw_box(&f->list, (Box){0, 0, SIDE, SIDE}, white);
        draw_set_blend(&f->list, BLEND_ERASE);
        draw_capsule(&f->list, (Vec2){-9, 20}, (Vec2){49, 20}, 5, white);
        paint(f);
        assert_close(total(f, opaque ? RED : ALPHA), SIDE * (SIDE - 5), 0.01);
    }
}

static void draw_lines(BlendFixture *f, DrawBlend blend, int count, Colour background) {
    draw_begin(&f->list, 1, background);
    draw_set_blend(&f->list, blend);
    for (int i = 0; i < count; i++)
        draw_capsule(&f->list, (Vec2){-40, 3}, (Vec2){80, 33}, 3,
                     (Colour){i % 3 == 0, i % 3 == 1, i % 3 == 2, 0.2F});
    paint(f);
}

static void coincident_lines_cover_what_one_would(void **state) {
    BlendFixture *f = *state;
    const double area = 3 * hypot(SIDE, SIDE / 4.0);
    for (DrawBlend blend = BLEND_MERGE; blend <= BLEND_SUBTRACT; blend++) {
        draw_lines(f, blend, 1, clear);
        assert_close(total(f, ALPHA), 0.2 * area, 0.05);
        draw_lines(f, blend, 99, clear);
        assert_close(total(f, ALPHA), area, 0.05);
    }
}

static void lights_add_to_white_and_inks_to_black(void **state) {
    BlendFixture *f = *state;
    draw_lines(f, BLEND_ADD, 4, black);
    assert_close(shade(f, RED, 20, 18), 0.4, 1e-4);
    assert_close(shade(f, BLUE, 20, 18), 0.2, 1e-4);
    draw_lines(f, BLEND_SUBTRACT, 4, white);
    assert_close(shade(f, RED, 20, 18), 0.6, 1e-4);
    assert_close(shade(f, BLUE, 20, 18), 0.4, 1e-4);
    draw_lines(f, BLEND_ADD, 99, black);
    for (size_t c = 0; c < ALPHA; c++) assert_close(shade(f, c, 20, 18), 1, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_concave_polygon_covers_its_area),
        cmocka_unit_test(an_image_is_copied_enlarged_or_averaged),
        cmocka_unit_test(opacity_fades_a_stretch_of_the_list),
        cmocka_unit_test(erasing_gives_back_the_background),
        cmocka_unit_test(coincident_lines_cover_what_one_would),
        cmocka_unit_test(lights_add_to_white_and_inks_to_black),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}

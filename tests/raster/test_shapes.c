/* White shapes on black, against counts of the points that lie inside them. */
#include "base/cpu.h"
#include "support/canvas_fixture.h"
#include "support/check.h"

enum { SIDE = 44 };
static const Window frame = {0, 0, SIDE, SIDE};
static const Colour white = {1, 1, 1, 1}, black = {0, 0, 0, 1};

typedef struct Fixture {
    DrawList list;
    Picture picture;
    uint64_t seed;
} Fixture;

static int set_up(void **state) {
    static Fixture fixture;
    fixture = (Fixture){.picture = picture_make(PIXELS_RGB16, frame), .seed = 1};
    draw_begin(&fixture.list, 1, black);
    *state = &fixture;
    return 0;
}

static int tear_down(void **state) {
    Fixture *f = *state;
    draw_free(&f->list);
    picture_free(&f->picture);
    return 0;
}

/* Paints the list, and starts the next. */
static void paint(Fixture *f) {
    paint_afresh(&f->picture, frame, &f->list, NULL, 0, cpu_detect());
    draw_begin(&f->list, 1, black);
}

static double shade(const Fixture *f, int32_t x, int32_t y) {
    return picture_code(&f->picture, RED, x, y) / 65535.0;
}

static double total_shade(const Fixture *f) {
    double sum = 0;
    for (int32_t i = 0; i < SIDE * SIDE; i++) sum += shade(f, i % SIDE, i / SIDE);
    return sum;
}

static Vec2 random_point(Fixture *f) {
    const double x = random_between(&f->seed, -5, SIDE + 5);
    return (Vec2){x, random_between(&f->seed, -5, SIDE + 5)};
}

typedef struct TestShape {
    /* Positive inside, and changing no faster than the point moves. */
    double (*depth)(const struct TestShape *shape, Vec2 p);
    const Vec2 *points;
    size_t count;
    double radius, width;
} TestShape;

static double stroke_depth(const TestShape *shape, Vec2 p) {
    double nearest = INFINITY;
    for (size_t i = 0; i + 1 < shape->count; i++) {
        const Vec2 a = shape->points[i], step = vec_sub(shape->points[i + 1], a);
        const double along = clamp(vec_dot(vec_sub(p, a), step) / vec_dot(step, step), 0, 1);
        nearest = fmin(nearest, vec_length(vec_sub(p, vec_step(a, step, along))));
    }
    return shape->width / 2 - nearest;
}

static double circle_depth(const TestShape *shape, Vec2 p) {
    const double inside = shape->radius - vec_length(vec_sub(p, shape->points[0]));
    return shape->width > 0 ? shape->width / 2 - fabs(inside) : inside;
}

static double triangle_depth(const TestShape *shape, Vec2 p) {
    const Vec2 *v = shape->points;
    const double turn = copysign(1, vec_cross(vec_sub(v[1], v[0]), vec_sub(v[2], v[0])));
    double least = INFINITY;
    for (size_t i = 0; i < 3; i++) {
        const Vec2 edge = vec_sub(v[(i + 1) % 3], v[i]);
        least = fmin(least, turn * vec_cross(edge, vec_sub(p, v[i])) / vec_length(edge));
    }
    return least;
}

static double counted_share(const TestShape *shape, int32_t x, int32_t y) {
    const double depth = shape->depth(shape, (Vec2){x + 0.5, y + 0.5});
    if (fabs(depth) > 0.71) return depth > 0;
    /* A Fibonacci lattice, in which no two points share a row or a column. */
    const int count = 4181, stride = 2584;
    int inside = 0;
    for (int i = 0; i < count; i++)
        inside += shape->depth(shape, (Vec2){x + (i + 0.5) / count,
                                             y + (i * stride % count + 0.5) / count}) > 0;
    return (double)inside / count;
}

static void assert_covers(Fixture *f, TestShape shape, double tolerance) {
    paint(f);
    for (int32_t y = 0; y < SIDE; y++)
        for (int32_t x = 0; x < SIDE; x++)
            assert_close(shade(f, x, y), counted_share(&shape, x, y), tolerance);
}

static void the_sides_of_a_line_are_exact_however_thin_or_long(void **state) {
    Fixture *f = *state;
    const double widths[] = {0.1, 0.5, 1, 2, 9}, lengths[] = {100, 1e9};
    for (int i = 0; i < 40; i++) {
        const double angle = i < 16 ? i * PI / 8 : random_between(&f->seed, 0, PI);
        const Vec2 through = random_point(f), direction = {cos(angle), sin(angle)};
        const Vec2 ends[] = {vec_step(through, direction, -lengths[i % 2]),
                             vec_step(through, direction, lengths[i % 2])};
        draw_capsule(&f->list, ends[0], ends[1], widths[i % 5], white);
        assert_covers(f, (TestShape){stroke_depth, ends, 2, .width = widths[i % 5]}, 0.01);
    }
}

static void capsules_have_round_ends(void **state) {
    Fixture *f = *state;
    for (int i = 0; i < 20; i++) {
        const Vec2 ends[] = {random_point(f), random_point(f)};
        const double width = random_between(&f->seed, 3, 20);
        draw_capsule(&f->list, ends[0], ends[1], width, white);
        assert_covers(f, (TestShape){stroke_depth, ends, 2, .width = width}, 0.08);
    }
}

static void circles_hold_their_shape_at_any_size(void **state) {
    Fixture *f = *state;
    const double radii[] = {3, 8, 17, 300, 1e9};
    for (int i = 0; i < 30; i++) {
        const double radius = radii[i % 5], angle = random_between(&f->seed, 0, 2 * PI);
        const double width = i % 3 ? random_between(&f->seed, 0.2, 4) : 0;
        const Vec2 centre = vec_step(random_point(f), (Vec2){cos(angle), sin(angle)}, radius);
        if (width > 0)
            draw_ring(&f->list, centre, radius, width, white);
        else
            draw_disc(&f->list, centre, radius, white);
        assert_covers(f, (TestShape){circle_depth, &centre, 1, radius, width},
                      width > 0 ? 0.08 : 0.05);
    }
}

static void small_discs_keep_their_weight(void **state) {
    Fixture *f = *state;
    const double radii[] = {0.1, 0.4, 0.79, 0.81, 1.5, 3};
    for (int i = 0; i < 60; i++) {
        const double radius = radii[i % 6];
        draw_disc(&f->list, vec_step((Vec2){15, 15}, random_point(f), 0.05), radius, white);
        paint(f);
        assert_close(total_shade(f) / (PI * radius * radius), 1, 0.1);
    }
}

static void triangles_are_exact(void **state) {
    Fixture *f = *state;
    for (int i = 0; i < 20; i++) {
        Vec2 v[] = {random_point(f), random_point(f), random_point(f)};
        if (i % 4 == 0) v[2] = vec_scale(v[2], 1e8);
        draw_triangle(&f->list, v[0], v[1], v[2], white);
        assert_covers(f, (TestShape){triangle_depth, v, 3, 0, 0}, 0.01);
    }
}

static void a_curve_is_one_stroke(void **state) {
    Fixture *f = *state;
    Vec2 points[70];
    for (size_t i = 0; i < COUNT_OF(points); i++)
        points[i] = (Vec2){2 + 0.6 * (double)i, 22 + 14 * sin(0.07 * (double)i)};
    draw_polyline(&f->list, points, COUNT_OF(points), (Stroke){.width = 4, .colour = white});
    assert_covers(f, (TestShape){stroke_depth, points, COUNT_OF(points), .width = 4}, 0.06);
}

static void a_polyline_covers_once_and_lifts_its_pen(void **state) {
    Fixture *f = *state;
    const Vec2 lift = {NAN, NAN};
    const Vec2 points[] = {{4, 4}, {28, 28}, {28, 4}, {4, 28}, lift, {38, 38}, lift, lift};
    draw_polyline(&f->list, points, COUNT_OF(points),
                  (Stroke){.width = 5, .colour = colour_fade(white, 0.5)});
    paint(f);
    assert_close(shade(f, 16, 16), 0.5, 1e-4); /* the crossing */
    assert_close(shade(f, 27, 27), 0.5, 1e-4); /* a join */
    assert_close(shade(f, 38, 38), 0.5, 1e-4); /* the dot */
    assert_close(shade(f, 21, 33), 0, 0);
}

static void dashes_keep_step_across_points_and_from_afar(void **state) {
    Fixture *f = *state;
    const Vec2 points[] = {{-1.2e9, 10}, {3, 10}, {13.5, 10}, {31, 10}, {1e9, 10}};
    draw_polyline(&f->list, points, COUNT_OF(points), (Stroke){2, white, .dash = 6, .gap = 6});
    paint(f);
    for (int32_t x = 0; x < SIDE; x++) {
        const int32_t along = x % 12;
        const double end = along == 6 || along == 11 ? PI / 4 : 0;
        assert_close(shade(f, x, 9), along < 6 ? 1 : end, end > 0 ? 0.02 : 1e-4);
    }
}

static void a_trail_fades_along_its_length(void **state) {
    Fixture *f = *state;
    const Vec2 points[] = {{0, 10}, {20, 10}, {40, 10}};
    draw_trail(&f->list, points, (float[]){0, 0.5F, 1}, 3, (Stroke){.width = 2, .colour = white});
    paint(f);
    for (int32_t x = 0; x < 40; x++) assert_close(shade(f, x, 9), (x + 0.5) / 40, 1e-4);
}

static void boxes_ramps_and_clips_cut_pixels_exactly(void **state) {
    Fixture *f = *state;
    draw_box(&f->list, (Box){2.25, 3.5, 20.75, 3.7}, white);
    draw_ramp(&f->list, (Box){0, 8, 40, 10}, black, white);
    draw_clip(&f->list, (Box){10.5, 20, 33, 40.25});
    draw_capsule(&f->list, (Vec2){0, 0}, (Vec2){50, 50}, 200, white);
    paint(f);
    assert_close(shade(f, 2, 3), 0.75 * 0.2, 1e-4);
    for (int32_t x = 0; x < 40; x++) assert_close(shade(f, x, 9), (x + 0.5) / 40, 1e-4);
    assert_close(shade(f, 10, 40), 0.5 * 0.25, 1e-4);
    assert_close(total_shade(f), 18.5 * 0.2 + 40 + 22.5 * 20.25, 0.01);
}

static void a_glyph_is_its_mask(void **state) {
    Fixture *f = *state;
    uint8_t pixels[20 * 24];
    for (size_t i = 0; i < sizeof pixels; i++) pixels[i] = (uint8_t)random_bits(&f->seed);
    const Mask mask = {1, .width = 21, .height = 20, .stride = 24, .pixels = pixels};
    draw_glyph(&f->list, &(Glyph){&mask, .mask_x = -3, .mask_y = 30}, white);
    paint(f);
    for (int32_t y = 0; y < SIDE; y++)
        for (int32_t x = 0; x < SIDE; x++)
            assert_int_equal(picture_code(&f->picture, RED, x, y),
                             x < 18 && y >= 30 ? 257 * pixels[(y - 30) * 24 + x + 3] : 0);
}

static void phases_are_averaged_over_what_lay_below(void **state) {
    Fixture *f = *state;
    draw_box(&f->list, (Box){0, 0, SIDE, SIDE}, (Colour){0.2F, 0, 0, 1});
    for (int i = 0; i < 4; i++) {
        draw_phase(&f->list);
        draw_box(&f->list, (Box){0, 0, 10 * i, 20}, black);
        draw_box(&f->list, (Box){0, 0, 10 * i, 10}, white);
    }
    draw_phases_end(&f->list);
    draw_box(&f->list, (Box){0, 0, SIDE, 2}, white);
    paint(f);
    for (int32_t i = 0; i < 4; i++) {
        const double covered = (3 - i) / 4.0;
        assert_close(shade(f, 10 * i + 5, 1), 1, 0);
        assert_close(shade(f, 10 * i + 5, 5), 0.2 + 0.8 * covered, 1e-4);
        assert_close(shade(f, 10 * i + 5, 18), 0.2 * (1 - covered), 1e-4);
    }
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_sides_of_a_line_are_exact_however_thin_or_long),
        TEST(capsules_have_round_ends),
        TEST(circles_hold_their_shape_at_any_size),
        TEST(small_discs_keep_their_weight),
        TEST(triangles_are_exact),
        TEST(a_curve_is_one_stroke),
        TEST(a_polyline_covers_once_and_lifts_its_pen),
        TEST(dashes_keep_step_across_points_and_from_afar),
        TEST(a_trail_fades_along_its_length),
        TEST(boxes_ramps_and_clips_cut_pixels_exactly),
        TEST(a_glyph_is_its_mask),
        TEST(phases_are_averaged_over_what_lay_below),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

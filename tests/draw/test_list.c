#include "draw/item.h"
#include "support/check.h"

static const Colour white = {1, 1, 1, 1}, clear = {1, 1, 1, 0};
static const Stroke solid = {.width = 2, .colour = {1, 1, 1, 1}};

static void assert_box(Box got, Box want) { assert_memory_equal(&got, &want, sizeof got); }

static void items_are_kept_in_output_pixels(void **state) {
    (void)state;
    DrawList list = {0};
    draw_begin(&list, 2, white);
    draw_capsule(&list, (Vec2){1, 2}, (Vec2){10, 4}, 3, white);
    draw_clip(&list, (Box){0, 0, 5, 50});
    draw_ring(&list, (Vec2){5, 5}, 3, 1, white);
    draw_unclip(&list);
    draw_box(&list, (Box){1, 1, 70, 2}, white);
    assert_int_equal(list.count, 3);
    assert_close(list.items[0].capsule.width, 6, 0);
    assert_box(list.items[0].bounds, (Box){-1, 1, 23, 11});
    assert_box(list.items[1].clip, (Box){0, 0, 10, 100});
    assert_box(list.items[1].bounds, (Box){3, 3, 10, 17});
    assert_box(list.items[2].bounds, (Box){2, 2, 140, 4});
    draw_free(&list);
}

static void what_cannot_be_seen_is_dropped(void **state) {
    (void)state;
    DrawList list = {0};
    const Vec2 a = {1, 1}, b = {9, 9}, lost = {NAN, 1};
    draw_begin(&list, 1, white);
    draw_capsule(&list, a, lost, 1, white);
    draw_capsule(&list, a, (Vec2){1e300, 0}, 1, white);
    draw_capsule(&list, a, b, 0, white);
    draw_capsule(&list, a, b, 1, clear);
    draw_disc(&list, a, INFINITY, white);
    draw_ring(&list, a, 3, NAN, white);
    draw_box(&list, (Box){5, 0, 4, 9}, white);
    draw_ramp(&list, (Box){0, 0, 9, 9}, clear, clear);
    draw_triangle(&list, a, b, (Vec2){5, 5}, white);
    draw_polyline(&list, &lost, 1, solid);
    draw_polyline(&list, NULL, 0, solid);
    draw_glyph(&list, &(Glyph){0}, white);
    draw_exposure(&list, 0, TONE_GLOW, white, 0, 1);
    draw_clip(&list, (Box){20, 20, 30, 30});
    draw_polyline(&list, (Vec2[]){a, b}, 2, solid);
    draw_clip(&list, (Box){NAN, 0, 30, 30});
    draw_disc(&list, b, 3, white);
    assert_int_equal(list.count, 0);
    assert_int_equal(list.point_count, 0);
    assert_false(list.failed);

    draw_unclip(&list);
    list.vector = true;
    draw_glyph(&list, &(Glyph){0}, white);
    draw_ramp(&list, (Box){0, 0, 9, 9}, clear, white);
    assert_int_equal(list.count, 2);
    draw_free(&list);
}

static void paths_own_their_points(void **state) {
    (void)state;
    DrawList list = {0}, copy = {0};
    Vec2 points[] = {{0, 0}, {3, 4}, {3, 6}, {INFINITY, 0}, {1, 1}, {2, 1}};
    draw_begin(&list, 2, white);
    draw_polyline(&list, points, COUNT_OF(points), (Stroke){1, white, .dash = 4, .gap = 2});
    draw_trail(&list, points, (float[]){-1, 0.5F, 7}, 3, solid);
    points[1].x = 99;
    assert_true(draw_copy(&copy, &list));
    draw_free(&list);

    const DrawPath *dashed = &copy.items[0].path, *trail = &copy.items[1].path;
    assert_close(path_points(&copy, trail)[1].x, 6, 0);
    assert_true(isnan(path_points(&copy, dashed)[3].y));
    assert_memory_equal(path_distances(&copy, dashed), ((double[]){0, 10, 14, 0, 0, 2}),
                        6 * sizeof(double));
    assert_memory_equal(path_opacities(&copy, trail), ((double[]){0, 0.5, 1}), 3 * sizeof(double));
    assert_null(path_opacities(&copy, dashed));
    assert_null(path_distances(&copy, trail));
    draw_free(&copy);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(items_are_kept_in_output_pixels),
        cmocka_unit_test(what_cannot_be_seen_is_dropped),
        cmocka_unit_test(paths_own_their_points),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

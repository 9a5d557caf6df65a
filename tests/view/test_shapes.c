/* The scene's own shapes and vectors, and the parts that they become. */
#include "draw/png.h"
#include "support/check.h"
#include "support/rendered_scene.h"
#include "view/stage/shapes.h"

#include <png.h>

/* 100 output pixels to a metre, with the origin in the middle of the frame. */
static const char *const BARE = "duration: 1\nexposure: false\nsystem: none\nstyle: {hide: text}\n"
                                "camera: {center: [0, 0], height: 5.4}\n";
static const Size SQUARE = {540, 540};

static RenderedScene *shown_at(double t, const char *const *sets) {
    RenderedScene *rendered = rendered_scene_open(scene_from_text(BARE, sets), SQUARE);
    show_still(rendered, t);
    return rendered;
}

static Vec2 metres(Vec2 pixel) { return (Vec2){(pixel.x - 270) / 100, (270 - pixel.y) / 100}; }

static const DrawItem *nth_item(const RenderedScene *rendered, DrawKind kind, size_t n) {
    for (size_t i = 0; i < rendered->list.count; i++)
        if (rendered->list.items[i].kind == kind && n-- == 0) return &rendered->list.items[i];
    fail();
    return rendered->list.items;
}

static void assert_at(Vec2 pixel, double x, double y, double tolerance) {
    assert_close(metres(pixel).x, x, tolerance);
    assert_close(metres(pixel).y, y, tolerance);
}

static void a_rod_follows_its_formulas_and_takes_its_tension(void **state) {
    (void)state;
    for (int pulls = 0; pulls < 2; pulls++) {
        RenderedScene *rendered = shown_at(
            pulls ? 1 : 0, SETS("points={p: [1, 2*t]}", "forces={tension: 1, compression: 1}",
                                "shapes=[{type: rod, ends: [[-t, 0], p], tension: 2*t - 1}]"));
        const DrawItem *rod = nth_item(rendered, DRAW_CAPSULE, 1); /* after its rim */
        assert_at(rod->capsule.from, -pulls, 0, 1e-9);
        assert_at(rod->capsule.to, 1, 2 * pulls, 1e-9);
        assert_close(rod->colour.r, (pulls ? 0xFF : 0x4D) / 255.0, 1e-6);
        rendered_scene_close(rendered);
    }
}

static void a_curve_stays_on_its_graph_however_it_wiggles(void **state) {
    (void)state;
    RenderedScene *rendered =
        shown_at(0.5, SETS("shapes=[{type: curve, y: sin(40*u + t), from: -2, to: 4*t}]"));
    const DrawPath *path = &nth_item(rendered, DRAW_POLYLINE, 0)->path;
    const Vec2 *points = path_points(&rendered->list, path);
    assert_at(points[path->count - 1], 2, sin(80.5), 1e-9);
    for (size_t i = 1; i < path->count; i++) {
        const Vec2 middle = metres(vec_scale(vec_add(points[i - 1], points[i]), 0.5));
        assert_close(middle.y, sin(40 * middle.x + 0.5), 1e-3);
    }
    rendered_scene_close(rendered);
}

/* The first 126 vertices all fall on its zeros. */
static void a_wave_in_step_with_the_vertices_is_not_drawn_flat(void **state) {
    (void)state;
    RenderedScene *rendered = shown_at(0, SETS("shapes=[{type: curve, y: sin(250*pi*u)}]"));
    const Box bounds = nth_item(rendered, DRAW_POLYLINE, 0)->bounds;
    assert_true(box_height(bounds) > 199);
    rendered_scene_close(rendered);
}

static void a_block_turns_and_a_spring_stops_at_it(void **state) {
    (void)state;
    RenderedScene *rendered =
        shown_at(1, SETS("points={p: [1, 0]}",
                         "shapes=[{type: block, center: p, size: [2, 1], angle: t*90deg},"
                         " {type: spring, ends: [[-2, 0], p]}]"));
    const Box block = nth_item(rendered, DRAW_POLYLINE, 1)->bounds;
    assert_at((Vec2){block.x0, block.y0}, 0.5, 1, 1e-6);
    assert_at((Vec2){block.x1, block.y1}, 1.5, -1, 1e-6);
    assert_int_equal(shown_count(rendered, DRAW_DISC), 0); /* it stands for the bob */
    const DrawPath *spring = &nth_item(rendered, DRAW_POLYLINE, 0)->path;
    assert_between(metres(path_points(&rendered->list, spring)[spring->count - 2]).x, 0.3, 0.5);
    rendered_scene_close(rendered);
}

static void a_wall_is_hatched_on_its_right(void **state) {
    (void)state;
    RenderedScene *rendered = shown_at(0, SETS("shapes=[{type: wall, ends: [[-2, 0], [2, 0]]}]"));
    const size_t strokes = shown_count(rendered, DRAW_CAPSULE);
    assert_between((double)strokes, 50, 56);
    for (size_t i = 0; i < strokes; i++)
        assert_true(metres(nth_item(rendered, DRAW_CAPSULE, i)->capsule.to).y < -0.05);
    rendered_scene_close(rendered);
}

static void shapes_and_points_share_one_view_of_space(void **state) {
    (void)state;
    RenderedScene *rendered = shown_at(
        0, SETS("points={p: [1, 2, 0.5]}", "camera.azimuth=90deg", "camera.elevation=30deg",
                "shapes=[{type: circle, center: [1, 2, 0.5], radius: 0.3}]"));
    /* From the side of +x, y runs right, and what is near is low. */
    assert_at(nth_item(rendered, DRAW_RING, 0)->circle.centre, 2, 0.5 * sqrt(0.75) - 0.5, 1e-9);
    assert_at(nth_item(rendered, DRAW_DISC, 0)->circle.centre, 2, 0.5 * sqrt(0.75) - 0.5, 1e-9);
    rendered_scene_close(rendered);
}

static void vectors_share_a_scale(void **state) {
    (void)state;
    RenderedScene *rendered =
        shown_at(1, SETS("points={p: [0, 0]}", "arrows=[{vector: [4*t, 0]}, {vector: [0, -2]}]"));
    double lengths[2];
    for (size_t i = 0; i < 2; i++) {
        const Vec2 tip =
            polygon_corners(&rendered->list, &nth_item(rendered, DRAW_POLYGON, i)->polygon)[0];
        const Vec2 way = vec_sub(tip, nth_item(rendered, DRAW_CAPSULE, i)->capsule.from);
        lengths[i] = i ? way.y : way.x;
    }
    assert_true(lengths[1] > 10);
    assert_close(lengths[0], 2 * lengths[1], 1e-6);
    rendered_scene_close(rendered);
}

static void the_camera_takes_in_every_shape(void **state) {
    (void)state;
    RenderedScene *rendered =
        shown_at(0, SETS("shapes=[{type: circle, center: [3*t, 0], radius: 1},"
                         " {type: curve, x: 0, y: u, from: -5, to: 4}]"));
    const Box bounds = view_scales(rendered->clip->view)->stage.bounds[0];
    assert_true(bounds.x0 == -1 && bounds.x1 == 4 && bounds.y0 == -5 && bounds.y1 == 4);
    rendered_scene_close(rendered);
}

static void runs_share_the_scenery_that_is_the_same(void **state) {
    (void)state;
    RenderedScene *rendered =
        shown_at(0, SETS("parameters={r: 1}", "compare.sweep={parameters.r: [1, 1.5, 2]}",
                         "compare.legend=false",
                         "shapes=[{type: circle, center: [0, 0], radius: 0.5},"
                         " {type: curve, x: r*cos(u), y: r*sin(u)}]"));
    assert_int_equal(shown_count(rendered, DRAW_RING), 1);
    assert_int_equal(shown_count(rendered, DRAW_POLYLINE), 3);
    rendered_scene_close(rendered);
}

static void a_slack_string_is_drawn_at_its_length(void **state) {
    (void)state;
    RenderedScene *rendered = shown_at(0, SETS("system={type: mechanism, points: {O: {at: [0, 0], "
                                               "fixed: true}, A: {at: [1, 0], mass: 1}},"
                                               " strings: {s: {through: [O, A], length: 1.5}}}"));
    const DrawItem *string = nth_item(rendered, DRAW_POLYLINE, 1); /* after the support */
    const Vec2 *points = path_points(&rendered->list, &string->path);
    double length = 0;
    for (size_t i = 1; i < string->path.count; i++)
        length += vec_length(vec_sub(points[i], points[i - 1]));
    assert_close(length, 150, 0.01);
    assert_true(string->bounds.y1 > 270 + 40);
    rendered_scene_close(rendered);
}

static void what_cannot_be_drawn_is_reported(void **state) {
    (void)state;
    RenderedScene *rendered = shown_at(
        0, SETS("shapes=[{type: line, ends: [[0, 0], [1, 1]]}, {type: curve, y: sqrt(-1 - u)},"
                " {type: curve, y: sin(9000*u + t)}]",
                "duration=0.01"));
    assert_reported(&rendered->diag, "this shape is never drawn");
    assert_reported(&rendered->diag, "too much detail");
    rendered_scene_close(rendered);
    rendered = shown_at(
        0, SETS("shapes=[{type: curve, y: tan(u), from: -1, to: 2}]", "camera.height=auto"));
    assert_reported(&rendered->diag, "runs off to infinity");
    assert_between(view_scales(rendered->clip->view)->stage.bounds[0].y1, 10, 1000);
    rendered_scene_close(rendered);
    const Refusal refusals[] = {
        {"system: pendulum\narrows: [{point: tip}]\n", ":2:", "one of \"type\" and \"vector\"",
         "vector: [0, -m*g]", NULL},
    };
    assert_refusals(refusals, COUNT_OF(refusals));
}

static void labelled_shapes_have_a_limit(void **state) {
    (void)state;
    Buffer set = {0};
    buffer_add(&set, "shapes=[");
    for (int i = 0; i <= LABELLED_SHAPE_LIMIT; i++)
        buffer_add(&set, "{type: curve, y: u, label: A},");
    buffer_add(&set, "]");
    Scene *scene = scene_from_text(BARE, SETS(buffer_text(&set)));
    Diag diag = {0};
    assert_null(clip_create(scene, NULL, &diag));
    assert_reported(&diag, "more shapes have labels than the limit of 64");
    diag_free(&diag);
    scene_release(scene);
    buffer_free(&set);
}

static void images_are_decoded_within_limits(void **state) {
    (void)state;
    const uint8_t grey[] = {10, 255, 200, 128};
    png_image png = {
        .version = PNG_IMAGE_VERSION, .width = 2, .height = 1, .format = PNG_FORMAT_GA};
    char bytes[256];
    png_alloc_size_t length = sizeof bytes;
    assert_true(png_image_write_to_memory(&png, bytes, &length, 0, grey, 0, NULL));
    Arena arena = {0};
    Diag diag = {0};
    DrawImage image;
    size_t pixels = 0;
    const Text name = {"a.png", NOWHERE};
    assert_true(image_decode(&image, name, bytes, length, &pixels, &arena, &diag));
    assert_memory_equal(image.rgba, ((const uint8_t[]){10, 10, 10, 255, 200, 200, 200, 128}), 8);
    assert_false(image_decode(&image, name, bytes, length - 24, &pixels, &arena, &diag));
    assert_reported(&diag, "cannot read \"a.png\" as a PNG");
    pixels = IMAGE_MEGAPIXELS * (size_t)1000000 - 1;
    assert_false(image_decode(&image, name, bytes, length, &pixels, &arena, &diag));
    assert_reported(&diag, "32 million in all images");
    diag_free(&diag);
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rod_follows_its_formulas_and_takes_its_tension),
        cmocka_unit_test(a_curve_stays_on_its_graph_however_it_wiggles),
        cmocka_unit_test(a_wave_in_step_with_the_vertices_is_not_drawn_flat),
        cmocka_unit_test(a_block_turns_and_a_spring_stops_at_it),
        cmocka_unit_test(a_wall_is_hatched_on_its_right),
        cmocka_unit_test(shapes_and_points_share_one_view_of_space),
        cmocka_unit_test(vectors_share_a_scale),
        cmocka_unit_test(the_camera_takes_in_every_shape),
        cmocka_unit_test(runs_share_the_scenery_that_is_the_same),
        cmocka_unit_test(a_slack_string_is_drawn_at_its_length),
        cmocka_unit_test(what_cannot_be_drawn_is_reported),
        cmocka_unit_test(labelled_shapes_have_a_limit),
        cmocka_unit_test(images_are_decoded_within_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

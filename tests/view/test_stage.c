/* What stands on the stage, and the scales that it is drawn to. */
#include "support/check.h"
#include "support/rendered_scene.h"

#include <string.h>

/* The camera gives 100 output pixels to a metre, about the middle of the frame. */
static const char *const BARE =
    "duration: 1\nexposure: false\ncamera: {center: [0, 0], height: 5.4}\n"
    "system: {type: pendulum, gravity: 10, links: [{length: 2}]}\nstyle: {hide: text}\n";
static const Size SQUARE = {540, 540};

static void assert_colour(const uint8_t *pixel, int r, int g, int b) {
    assert_close(pixel[0], r, 1);
    assert_close(pixel[1], g, 1);
    assert_close(pixel[2], b, 1);
}

static const DrawItem *last_item(const RenderedScene *rendered, DrawKind kind) {
    const DrawItem *found = NULL;
    for (size_t i = 0; i < rendered->list.count; i++)
        if (rendered->list.items[i].kind == kind) found = &rendered->list.items[i];
    assert_non_null(found);
    return found;
}

static void links_take_the_colour_of_their_force(void **state) {
    (void)state;
    const struct {
        const char *const *sets;
        int y, r, g, b;
    } cases[] = {
        {NULL, 370, 0xFF, 0x5A, 0x47},
        {SETS("system.links.1.angle=180deg"), 170, 0x4D, 0xA3, 0xFF},
        {SETS("system.gravity=0"), 370, 0xC8, 0xCD, 0xD6},
        {SETS("forces.tension=40"), 370, (0xC8 + 0xFF) / 2, (0xCD + 0x5A) / 2, (0xD6 + 0x47) / 2},
        {SETS("style.theme=light"), 370, 0xC8, 0x32, 0x1E},
        {SETS("style.colors.tension=#00ff00"), 370, 0, 255, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        RenderedScene *rendered = rendered_scene_open(scene_from_text(BARE, cases[i].sets), SQUARE);
        show_still(rendered, 0);
        assert_colour(shown_pixel(rendered, 270, cases[i].y), cases[i].r, cases[i].g, cases[i].b);
        rendered_scene_close(rendered);
    }
}

static void an_arrow_has_the_length_of_its_value(void **state) {
    (void)state;
    RenderedScene *rendered =
        rendered_scene_open(scene_from_text(BARE, SETS("system.links.1.velocity=1.5rad/s",
                                                       "arrows=[{type: velocity, scale: 2}]")),
                            SQUARE);
    show_still(rendered, 0);
    /* It starts 20 design pixels out, at the bob's rim. */
    const Vec2 tip =
        polygon_corners(&rendered->list, &last_item(rendered, DRAW_POLYGON)->polygon)[0];
    assert_close(tip.x, 270 + 0.5 * (20 + 100.0 * 3 / 2), 1e-6);
    assert_close(tip.y, 470, 1e-6);
    rendered_scene_close(rendered);
}

static void a_following_camera_keeps_its_point_in_the_middle(void **state) {
    (void)state;
    RenderedScene *rendered = rendered_scene_open(
        scene_from_text(BARE, SETS("system.links.1.angle=1rad", "camera={follow: tip, height: 5}")),
        SQUARE);
    show_still(rendered, 0.7);
    const Vec2 bob = last_item(rendered, DRAW_DISC)->circle.centre;
    assert_close(bob.x, 270, 1e-6);
    assert_close(bob.y, 270, 1e-6);
    rendered_scene_close(rendered);
}

static void the_strobe_leaves_an_image_at_each_flash(void **state) {
    (void)state;
    RenderedScene *rendered = rendered_scene_open(
        scene_from_text(BARE, SETS("system.links.1.angle=1rad", "strobe=0.1",
                                   "style.hide=[text, linkage]", "exposure=true")),
        SQUARE);
    show_still(rendered, 0.3);
    assert_int_equal(shown_count(rendered, DRAW_DISC), 4);
    show_still(rendered, 1);
    assert_int_equal(shown_count(rendered, DRAW_DISC), 11);
    rendered_scene_close(rendered);
}

static void blur_spreads_a_moving_bob_and_keeps_its_light(void **state) {
    (void)state;
    double sums[2];
    size_t lit[2] = {0};
    for (int i = 0; i < 2; i++) {
        RenderedScene *rendered =
            rendered_scene_open(scene_from_text(BARE, SETS("system.links.1.velocity=10rad/s",
                                                           "style.background=#000000",
                                                           i ? "video.blur=1" : "video.blur=0")),
                                SQUARE);
        show_frame(rendered, 20);
        sums[i] = 0;
        for (size_t k = 0; k < shown_bytes(rendered); k++) {
            sums[i] += rendered->pixels[k];
            lit[i] += rendered->pixels[k] > 0;
        }
        rendered_scene_close(rendered);
    }
    assert_close(sums[1] / sums[0], 1, 0.02);
    assert_true(lit[1] > 2 * lit[0]);
}

static void the_headline_gets_scales_that_show_both_signs(void **state) {
    (void)state;
    RenderedScene *rendered = rendered_scene_open(
        scene_named("double-pendulum", SETS("exposure=false")), (Size){320, 180});
    show_still(rendered, 0);
    const StageScales *scales = &view_scales(rendered->clip->view)->stage;
    assert_between(scales->tension, 40, 80);
    assert_between(scales->compression, 6, 15);
    assert_between(scales->bounds[0].y1, 0.38, 9.0 / 19);
    rendered_scene_close(rendered);
}

static void shared_scales_ignore_a_run_that_blows_up(void **state) {
    (void)state;
    static const char *const yaml =
        "duration: 30\nexposure: false\nintegrator: {dt: 5ms}\n"
        "system: {type: pendulum, links: [{angle: 40deg}, {}]}\ncompare: {layout: grid}\n";
    StageScales scales[2];
    for (int i = 0; i < 2; i++) {
        const char *runs =
            i ? "compare.runs=[{label: A}, {label: B, set: {integrator: {method: euler, dt: 0.5}}}]"
              : "compare.runs=[{label: A}]";
        RenderedScene *rendered =
            rendered_scene_open(scene_from_text(yaml, SETS(runs)), (Size){320, 180});
        show_still(rendered, 30);
        scales[i] = view_scales(rendered->clip->view)->stage;
        if (i) assert_non_null(sim_failure(rendered->clip->sim, 1));
        rendered_scene_close(rendered);
    }
    assert_close(scales[1].tension, scales[0].tension, 0);
    assert_close(scales[1].bounds[0].y1, scales[0].bounds[0].y1, 1e-9);
}

static void every_fault_is_reported_in_one_run(void **state) {
    (void)state;
    Scene *scene =
        scene_from_text("system: pendulum\ntitle: '$\\nosuch$'\nreadouts: [enrgy]\ntrails: elbow\n"
                        "captions: ['{x9}']\ncamera: {follow: all}\n",
                        NULL);
    Diag diag = {0};
    assert_null(clip_create(scene, NULL, &diag));
    const char *const places[] = {":2:10: error", ":3:12: error",
                                  ":4:9: error: the system has no point \"elbow\"", ":5:14: error",
                                  ":6:18: error"};
    for (size_t i = 0; i < COUNT_OF(places); i++) assert_reported(&diag, places[i]);
    diag_free(&diag);
    scene_release(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(links_take_the_colour_of_their_force),
        cmocka_unit_test(an_arrow_has_the_length_of_its_value),
        cmocka_unit_test(a_following_camera_keeps_its_point_in_the_middle),
        cmocka_unit_test(the_strobe_leaves_an_image_at_each_flash),
        cmocka_unit_test(blur_spreads_a_moving_bob_and_keeps_its_light),
        cmocka_unit_test(the_headline_gets_scales_that_show_both_signs),
        cmocka_unit_test(shared_scales_ignore_a_run_that_blows_up),
        cmocka_unit_test(every_fault_is_reported_in_one_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

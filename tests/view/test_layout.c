/* Text never overlaps or leaves the frame, and no bob is cropped, in any shape of frame. */
#include "scene/bundled.h"
#include "support/check.h"
#include "support/rendered_scene.h"

#include <string.h>

static const Size SHAPES[] = {{640, 360}, {480, 360}, {360, 360}, {360, 640}};

static bool is_solid(const Glyph *glyph, int32_t x, int32_t y) {
    x -= glyph->mask_x;
    y -= glyph->mask_y;
    const Mask *mask = glyph->mask;
    return x >= 0 && y >= 0 && x < mask->width && y < mask->height &&
           mask->pixels[y * mask->stride + x] > 140;
}

static size_t shared_pixels(const Glyph *a, const Glyph *b) {
    size_t count = 0;
    for (int32_t y = a->mask_y; y < a->mask_y + a->mask->height; y++)
        for (int32_t x = a->mask_x; x < a->mask_x + a->mask->width; x++)
            count += is_solid(a, x, y) && is_solid(b, x, y);
    return count;
}

static bool inside(Box inner, Box outer) {
    return inner.x0 >= outer.x0 && inner.y0 >= outer.y0 && inner.x1 <= outer.x1 &&
           inner.y1 <= outer.y1;
}

static void assert_tidy(const RenderedScene *rendered, const char *name, bool framed) {
    const Size size = rendered->framing.size;
    const Box frame = {0, 0, size.width, size.height};
    const DrawItem *items = rendered->list.items;
    for (size_t i = 0; i < rendered->list.count; i++) {
        const DrawItem *item = &items[i];
        bool tidy = true;
        if (item->kind == DRAW_DISC && framed) {
            const Box disc =
                box_grow(box_include(BOX_EMPTY, item->circle.centre), item->circle.radius);
            tidy = inside(disc, frame) && inside(disc, item->clip);
        } else if (item->kind == DRAW_GLYPH) {
            tidy = inside(item->bounds, frame);
            for (size_t k = 0; k + 3 < i; k++) /* neighbours in a word may touch */
                if (items[k].kind == DRAW_GLYPH &&
                    !box_is_empty(box_intersect(item->bounds, items[k].bounds)))
                    tidy = tidy && shared_pixels(&item->glyph, &items[k].glyph) < 2;
        }
        if (!tidy)
            fail_msg("%s at %dx%d: a fault near (%.0f, %.0f)", name, size.width, size.height,
                     item->bounds.x0, item->bounds.y0);
    }
}

static void assert_tidy_clip(Scene *scene, const char *name, Size shape) {
    RenderedScene *rendered = rendered_scene_open(scene, shape);
    const SceneSpec *spec = &scene->spec;
    const bool framed = !is_set(spec->camera.width) && !is_set(spec->camera.height) &&
                        spec->inset_switch == SWITCH_OFF;
    const int64_t frames = timeline_frame_count(rendered->clip->timeline);
    for (int64_t i = 0; i <= 6; i++) {
        const Moment moment = timeline_moment(rendered->clip->timeline, (frames - 1) * i / 6);
        if (moment.opacity < 1) continue; /* a title card's text lies over what it has covered */
        show_frame(rendered, (frames - 1) * i / 6);
        assert_tidy(rendered, name, framed);
    }
    rendered_scene_close(rendered);
}

static void lectures_are_tidy(void **state) {
    (void)state;
    size_t found = 0;
    for (size_t i = 0; i < bundled_scene_count; i++) {
        const char *name = bundled_scenes[i].name;
        if (strncmp(name, "lecture-", 8) != 0) continue;
        for (size_t k = 0; k < COUNT_OF(SHAPES); k += 3)
            assert_tidy_clip(scene_named(name, SETS("exposure=false")), name, SHAPES[k]);
        found++;
    }
    assert_true(found >= 6);
}

static const char *const CROWDED =
    "title: A title that is far too long to fit on one line of any frame, however wide that frame "
    "may be\n"
    "subtitle: 'A subtitle with $\\frac{a}{b}$ that also runs on and on, well past the readouts at "
    "its right'\n"
    "duration: 2\nexposure: false\nintegrator: {dt: 2ms}\n"
    "system: {type: pendulum, links: [{angle: 100deg}, {angle: 150deg}]}\n"
    "readouts: [t, energy, drift, tension1]\narrows: [velocity, weight, constraint]\nangles: "
    "true\nscale_bar: true\n"
    "labels: [{text: upper, point: 1}, 'lower {omega2:.1f}']\n"
    "captions: [{text: 'A caption long enough to need both of its lines, and then to shrink a "
    "little more, "
    "since it goes on for such a very long time: {energy:.2f} J'}, {to: 1, text: And another at "
    "once}]\n"
    "timeline: [{until: 2, speed: 2}]\n";

static void a_crowded_frame_is_tidy_with_any_plots(void **state) {
    (void)state;
    static const char *const plots[] = {"plots=[]", "plots=[{y: energy}]",
                                        "plots=[{y: theta1}, {y: [kinetic, potential]}]",
                                        "plots=[{y: x1}, {y: y1}, {x: theta1, y: omega1}]",
                                        "plots=[{y: x1}, {y: y1}, {y: x2}, {y: y2}]"};
    for (size_t i = 0; i < COUNT_OF(plots); i++)
        for (size_t k = 0; k < COUNT_OF(SHAPES); k++)
            assert_tidy_clip(scene_from_text(CROWDED, SETS(plots[i])), plots[i], SHAPES[k]);
}

static void a_grid_is_tidy(void **state) {
    (void)state;
    for (size_t k = 0; k < COUNT_OF(SHAPES); k++)
        assert_tidy_clip(scene_from_text("duration: 2\nexposure: false\nintegrator: {dt: 2ms}\n"
                                         "system: {type: pendulum, links: [{angle: 100deg}, {}]}\n"
                                         "compare: {layout: grid, sweep: {system.links.2.mass: "
                                         "[0.5, 1, 2], system.links.2.length: [0.5, 1]}}",
                                         NULL),
                         "grid", SHAPES[k]);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(lectures_are_tidy),
                                       cmocka_unit_test(a_crowded_frame_is_tidy_with_any_plots),
                                       cmocka_unit_test(a_grid_is_tidy)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

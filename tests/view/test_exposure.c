/* The exposure, from scene to pixels, against its definition. */
#include "support/check.h"
#include "support/rendered_scene.h"

#include <stdlib.h>
#include <string.h>

/* Without gravity the bob circles at 2 m/s. The camera gives 360 pixels to a metre. */
static const char *const CIRCLE =
    "duration: pi\n"
    "system: {type: pendulum, gravity: 0, links: [{velocity: 2 rad/s}]}\n"
    "camera: {center: [0, 0], height: 3}\n"
    "exposure: {luminosity: 100, color: '#ff8040'}\n"
    "style: {background: '#000000', hide: [linkage, text]}\n";
static const Size SQUARE = {1080, 1080};

/* E beside a straight path that is travelled once, at a speed in pixels a second. */
static double line_exposure(double distance, double sigma, double speed) {
    return sigma * sqrt(2 * PI) / speed * exp(-distance * distance / (2 * sigma * sigma));
}

static double off_circle(int x, int y) { return hypot(x + 0.5 - 540, y + 0.5 - 540) - 360; }

static void assert_ring(const char *const *sets, double halo, double tolerance) {
    RenderedScene *rendered = rendered_scene_open(scene_from_text(CIRCLE, sets), SQUARE);
    show_still(rendered, PI);
    for (int y = 0; y < 800; y++) { /* clear of where it starts and ends */
        for (int x = 0; x < 1080; x++) {
            const double d = off_circle(x, y);
            if (fabs(d) > 70) continue;
            const double e =
                line_exposure(d, 2, 720) + halo / 37 * line_exposure(d, 2 * sqrt(37), 720);
            assert_close(shown_pixel(rendered, x, y)[0], fmin(255, 255 * 100 * e), tolerance);
            assert_close(shown_pixel(rendered, x, y)[1], fmin(255, 128 * 100 * e), tolerance);
        }
    }
    rendered_scene_close(rendered);
}

static void a_ring_of_light_has_the_closed_form(void **state) {
    (void)state;
    assert_ring(NULL, 0, 1.2);
    assert_ring(SETS("exposure.halo=1"), 1, 1.5);
}

static void a_coarse_step_leaves_no_dots(void **state) {
    (void)state;
    assert_ring(SETS("integrator.dt=0.1"), 0, 1.2);
}

/* The squares of side 8 sigma sweep a band that is 4 / pi times as wide, on average, and the
 * brightest 3% of it lie along its middle. */
static void a_moving_lamp_is_metered_to_its_closed_form(void **state) {
    (void)state;
    RenderedScene *rendered =
        rendered_scene_open(scene_from_text(CIRCLE, SETS("exposure.luminosity=auto")), SQUARE);
    show_still(rendered, 0);
    const double wanted = 1.6 / line_exposure(0.015 * 8 * 2 * 4 / PI, 2, 720);
    assert_close(clip_luminosity(rendered->clip), wanted, 0.005 * wanted);
    rendered_scene_close(rendered);
}

static void a_resting_lamp_sums_its_window_and_clamps(void **state) {
    (void)state;
    RenderedScene *rendered = rendered_scene_open(
        scene_from_text(CIRCLE, SETS("system.links.1.velocity=0", "exposure.luminosity=2",
                                     "exposure.from=1", "exposure.to=2")),
        SQUARE);
    show_still(rendered, 3);
    const double e = exp(-0.5 / 8); /* half a pixel off, each way */
    assert_int_equal(shown_pixel(rendered, 540, 900)[0], 255);
    assert_close(shown_pixel(rendered, 540, 900)[2], 64 * 2 * e, 0.6);
    assert_int_equal(shown_pixel(rendered, 549, 900)[0], 0);
    rendered_scene_close(rendered);
}

static void a_failed_run_gives_no_more_light(void **state) {
    (void)state;
    const char *yaml =
        "duration: 3\n"
        "system: {type: pendulum, links: [{angle: 90deg}, {angle: 170deg}]}\n"
        "integrator: {method: euler, dt: 10ms}\n"
        "camera: {center: [0, 0], height: 5}\n"
        "exposure: {luminosity: 2}\n"
        "style: {hide: [linkage, text]}\n"
        "compare: {runs: [{set: {exposure: false}}, {set: {system.gravity: 1e4}}]}\n";
    RenderedScene *early = rendered_scene_open(scene_from_text(yaml, NULL), (Size){270, 270});
    RenderedScene *late = rendered_scene_open(scene_from_text(yaml, NULL), (Size){270, 270});
    show_still(early, 0);
    show_still(late, 3);
    assert_true(memcmp(early->pixels, late->pixels, shown_bytes(late)) != 0);
    show_still(early, 1);
    assert_non_null(sim_failure(early->clip->sim, 1));
    assert_memory_equal(early->pixels, late->pixels, shown_bytes(late));
    rendered_scene_close(early);
    rendered_scene_close(late);
}

static void ink_darkens_toward_its_colour(void **state) {
    (void)state;
    RenderedScene *rendered = rendered_scene_open(
        scene_from_text(
            CIRCLE, SETS("style.theme=light", "style.background=auto", "exposure.color=#ff8f39")),
        SQUARE);
    show_still(rendered, PI);
    const double opacity = 1 - exp(-100 * line_exposure(off_circle(540, 180), 2, 720));
    assert_close(shown_pixel(rendered, 540, 180)[0], 255 + opacity * (0x3B - 255), 1);
    rendered_scene_close(rendered);
}

static void auto_luminosity_is_the_same_at_any_size(void **state) {
    (void)state;
    double luminosities[2];
    for (int i = 0; i < 2; i++) {
        RenderedScene *rendered =
            rendered_scene_open(scene_from_text(CIRCLE, SETS("exposure.luminosity=auto")),
                                i ? SQUARE : (Size){200, 200});
        show_still(rendered, 1);
        luminosities[i] = clip_luminosity(rendered->clip);
        rendered_scene_close(rendered);
    }
    assert_true(luminosities[0] == luminosities[1]);
    assert_close(luminosities[0] * line_exposure(0, 2, 720), 1.6, 0.03);
}

/* Every feature that remembers anything, with runs whose steps differ. */
static const char *const BUSY =
    "title: Busy {t:.1f}\n"
    "system: {type: pendulum, links: [{angle: 100deg}, {angle: 150deg}]}\n"
    "integrator: {dt: 4ms}\n"
    "exposure: {halo: 0.2, fade: 1, lamps: [1, 2], color_by: speed}\n"
    "compare: {runs: [{label: Fine}, {label: Coarse, set: {integrator.dt: 23ms}}]}\n"
    "trails: {length: 0.4}\nstrobe: 0.3\narrows: velocity\ninset: {zoom: 3, center: [0, -1]}\n"
    "plots: [{y: energy}, {x: theta1, y: omega1}]\n"
    "video: {fps: 20, blur: 1}\n"
    "timeline: [{hold: 0.2}, {until: 1}, {from: 0.5, until: 0.8, speed: 0.5}, {hold: 0.2}]\n";

static void a_frame_does_not_depend_on_those_before_it(void **state) {
    (void)state;
    RenderedScene *playing = rendered_scene_open(scene_from_text(BUSY, NULL), (Size){480, 270});
    RenderedScene *jumping = rendered_scene_open(scene_from_text(BUSY, NULL), (Size){480, 270});
    for (int64_t frame = 0; frame < timeline_frame_count(playing->clip->timeline); frame++) {
        show_frame(playing, frame);
        if (frame % 3) continue;
        show_still(jumping, 1);
        show_frame(jumping, frame);
        assert_true(!memcmp(playing->pixels, jumping->pixels, shown_bytes(playing)));
    }
    rendered_scene_close(playing);
    rendered_scene_close(jumping);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ring_of_light_has_the_closed_form),
        cmocka_unit_test(a_coarse_step_leaves_no_dots),
        cmocka_unit_test(a_moving_lamp_is_metered_to_its_closed_form),
        cmocka_unit_test(a_resting_lamp_sums_its_window_and_clamps),
        cmocka_unit_test(a_failed_run_gives_no_more_light),
        cmocka_unit_test(ink_darkens_toward_its_colour),
        cmocka_unit_test(auto_luminosity_is_the_same_at_any_size),
        cmocka_unit_test(a_frame_does_not_depend_on_those_before_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

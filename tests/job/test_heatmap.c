/* Heatmaps, from the scene to the pixels. */
#include "job/heatmap_parts.h"
#include "job/job.h"
#include "support/check.h"
#include "support/rendered_scene.h"
#include "support/temp_dir.h"
#include "view/heatmap/internal.h"

#include <string.h>
#include <unistd.h>

/* Without gravity, theta1 = angle + velocity * t. Grey runs from -1 to 3. */
static const char *const WHIRL =
    "duration: 1\nintegrator: {dt: 0.25}\nvideo: {fps: 10}\nstyle: {hide: text}\n"
    "system: {type: pendulum, gravity: 0, links: [{}]}\n"
    "measures: {past: {first: theta1 > 1.01}}\n"
    "heatmap:\n"
    "  x: {path: system.links.1.angle, from: 0, to: 1rad}\n"
    "  y: {path: system.links.1.velocity, from: -1rad/s, to: 2rad/s}\n"
    "  value: theta1\n  min: -1\n  max: 3\n  map: [black, white]\n  unmet_color: red\n";
static const Size SMALL = {48, 31};

static double angle_at(int x) { return x / 47.0; }
static double velocity_at(int y) { return 2 - y / 10.0; }

static void assert_grey(const RenderedScene *rendered, int x, int y, double value) {
    const Colour grey = colour_from_oklab((Oklab){clamp((value + 1) / 4, 0, 1), 0, 0, 1});
    assert_close(shown_pixel(rendered, x, y)[1], 255 * grey.g, 0.8);
}

static void each_pixel_is_a_run_and_a_clip_shows_time_passing(void **state) {
    (void)state;
    RenderedScene *rendered = rendered_scene_open(scene_from_text(WHIRL, NULL), SMALL);
    const int64_t frames[] = {0, 1, 2, 3, 4, 9, 2, 3, 3, 7};
    for (size_t i = 0; i < COUNT_OF(frames); i++) {
        show_frame(rendered, frames[i]);
        const double t = timeline_moment(rendered->clip->timeline, frames[i]).t;
        for (int y = 0; y < SMALL.height; y++)
            for (int x = 0; x < SMALL.width; x++)
                assert_grey(rendered, x, y, angle_at(x) + velocity_at(y) * t);
    }
    rendered_scene_close(rendered);
}

static void a_first_is_unmet_until_it_happens(void **state) {
    (void)state;
    RenderedScene *rendered =
        rendered_scene_open(scene_from_text(WHIRL, SETS("heatmap.value=past")), SMALL);
    for (int step = 1; step <= 2; step++) {
        const double t = 0.4567 * step;
        show_still(rendered, t);
        for (int y = 0; y < SMALL.height; y++) {
            for (int x = 0; x < SMALL.width; x++) {
                const double when = (1.01 - angle_at(x)) / velocity_at(y);
                if (when > 0 && when < t)
                    assert_grey(rendered, x, y, when);
                else
                    assert_memory_equal(shown_pixel(rendered, x, y), "\xFF\0\0", 3);
            }
        }
    }
    rendered_scene_close(rendered);
}

static void runs_that_fail_have_their_own_colour(void **state) {
    (void)state;
    /* x = x0 / (1 - k x0 t) is infinite by t = 1 where k x0 > 1. */
    RenderedScene *rendered = rendered_scene_open(
        scene_from_text(
            "duration: 1\nstyle: {hide: text}\nparameters: {k: 0.1, x0: 0.1}\n"
            "integrator: {dt: 0.01}\n"
            "system: {type: formula, start: {x: x0}, equations: [\"x' = k*x^2\"]}\n"
            "heatmap: {x: {path: parameters.k, from: 0.1, to: 4, count: 2}, value: x,\n"
            "  y: {path: parameters.x0, from: 0.1, to: 4, count: 2}, failed_color: blue}",
            NULL),
        (Size){32, 32});
    show_still(rendered, 1);
    for (int i = 0; i < 4; i++)
        assert_int_equal(!memcmp(shown_pixel(rendered, 15 + i % 2, 15 + i / 2), "\0\0\xFF", 3),
                         i == 1);
    assert_reported(&rendered->diag, "runs fail");
    rendered_scene_close(rendered);
}

#define FLIP                                                                                       \
    "duration: 4\nintegrator: {dt: 10ms}\nsystem: {type: pendulum, links: [{}, {}]}\n"             \
    "measures: {flip: {first: abs(theta2) > pi}}\n"
#define ANGLES "from: -180deg, to: 170deg, count: 7}"

static void a_cell_is_its_run_made_alone(void **state) {
    (void)state;
    RenderedScene *map = rendered_scene_open(
        scene_from_text(FLIP "heatmap: {value: flip, x: {path: system.links.1.angle, " ANGLES
                             ", y: {path: system.links.2.angle, " ANGLES "}",
                        NULL),
        SMALL);
    RenderedScene *sweep = rendered_scene_open(
        scene_from_text(FLIP "exposure: false\ncompare: {sweep: {system.links.2.angle: {" ANGLES
                             ", system.links.1.angle: {" ANGLES "}}",
                        NULL),
        SMALL);
    show_still(map, 4);
    show_still(sweep, 0);
    const Probe *flip = probe_compile(sweep->clip->sim, (Text){.text = "flip"}, &sweep->diag);
    size_t flipped = 0;
    for (size_t i = 0; i < 49; i++) {
        const double cell = view_heatmap(map->clip->view)->final.values[i];
        const double alone = probe_value(sweep->clip->sim, flip, i);
        assert_true(cell == alone || (isnan(cell) && isnan(alone)));
        flipped += !isnan(cell);
    }
    assert_in_range(flipped, 10, 40);
    rendered_scene_close(map);
    rendered_scene_close(sweep);
}

/* From exactly 180 degrees the pendulum has flipped within 10 ns. */
static void a_freak_at_the_border_does_not_set_the_range(void **state) {
    (void)state;
    RenderedScene *map = rendered_scene_open(
        scene_from_text(FLIP "heatmap: {value: flip, scale: log,\n"
                             "  x: {path: system.links.1.angle, from: -180deg, to: 180deg},\n"
                             "  y: {path: system.links.2.angle, from: -180deg, to: 180deg}}",
                        NULL),
        SMALL);
    show_still(map, 0.1);
    assert_between(view_heatmap(map->clip->view)->range.low, 0.05, 0.5);
    assert_between(view_heatmap(map->clip->view)->range.high, 3.5, 4);
    assert_between(view_heatmap(map->clip->view)->seen.low, 0, 1e-6);
    rendered_scene_close(map);
}

typedef struct PartFixture {
    Scene *scene;
    Clip *clip;
    Request request;
    Diag diag;
} PartFixture;

static void close_fixture(PartFixture *fixture) {
    diag_free(&fixture->diag);
    clip_destroy(fixture->clip);
    scene_release(fixture->scene);
}

static bool render_to(PartFixture *fixture, const char *path) {
    Outcome outcome;
    fixture->request.outputs = &path;
    Movie *movie = movie_of_scene(fixture->scene, fixture->clip, &fixture->diag);
    const bool ok = job_render(movie, &fixture->request, NULL, &outcome, &fixture->diag);
    movie_destroy(movie);
    outcome_free(&outcome);
    fixture->request.outputs = NULL;
    return ok;
}

static void parts_join_into_the_same_picture(void **state) {
    (void)state;
    PartFixture fixture = {scene_from_text(WHIRL, SETS("still.size=160x90", "style.hide=[]")),
                           .request = {WORDS("a.png"), 1, .exposure_budget = 1}};
    fixture.clip = clip_create(fixture.scene, NULL, &fixture.diag);
    HeatmapParts parts = {WORDS("1.part", "2.part", "3.part"), 3};
    for (size_t i = 0; i < parts.count; i++)
        assert_true(heatmap_write_part(fixture.clip, &fixture.request, i, parts.count,
                                       parts.paths[i], NULL, &fixture.diag));
    assert_true(render_to(&fixture, "a.png"));
    heatmap_use_parts(fixture.clip, &parts);
    assert_true(render_to(&fixture, "b.png"));
    assert_true(temp_dir_same("a.png", "b.png"));

    assert_int_equal(truncate("2.part", 100), 0);
    heatmap_use_parts(fixture.clip, &parts);
    assert_false(render_to(&fixture, "c.png"));
    assert_reported(&fixture.diag, "\"2.part\" is damaged");
    close_fixture(&fixture);
}

static void assert_bands_change_nothing(const char *yaml, const char *const *sets) {
    PartFixture fixture = {scene_from_text(yaml, sets), .request.output_count = 1};
    fixture.clip = clip_create(fixture.scene, NULL, &fixture.diag);
    assert_true(render_to(&fixture, "whole.png"));
    fixture.request.exposure_budget = 1;
    assert_true(render_to(&fixture, "bands.png"));
    assert_true(temp_dir_same("whole.png", "bands.png"));
    close_fixture(&fixture);
}

static void a_poster_in_bands_is_the_same_picture(void **state) {
    (void)state;
    assert_bands_change_nothing(WHIRL, SETS("still.size=170x110", "style.hide=[]"));
    assert_bands_change_nothing("duration: 2\nsystem: {type: pendulum, links: [{angle: 2rad}]}\n"
                                "exposure: {tone: film, grain: 0.5, sigma: 8, color_by: speed}\n"
                                "integrator: {dt: 5ms}\nstill: {size: 170x110, depth: 16}",
                                NULL);
}

static void a_map_beyond_a_limit_is_refused(void **state) {
    (void)state;
    const char *const *const sets[] = {SETS("heatmap.x.count=65536", "heatmap.y.count=513"),
                                       SETS("heatmap.x.count=65536", "heatmap.y.count=65536",
                                            "heatmap.value=past", "heatmap.x.from=2rad",
                                            "heatmap.x.to=3rad", "duration=6000")};
    const char *const limits[] = {"the limit of 33554432", "the limit of 1e+14"};
    for (size_t i = 0; i < COUNT_OF(sets); i++) {
        PartFixture fixture = {scene_from_text(WHIRL, sets[i]), .request.output_count = 1};
        fixture.clip = clip_create(fixture.scene, NULL, &fixture.diag);
        assert_false(render_to(&fixture, "a.png"));
        assert_reported(&fixture.diag, limits[i]);
        close_fixture(&fixture);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_pixel_is_a_run_and_a_clip_shows_time_passing),
        cmocka_unit_test(a_first_is_unmet_until_it_happens),
        cmocka_unit_test(runs_that_fail_have_their_own_colour),
        cmocka_unit_test(a_cell_is_its_run_made_alone),
        cmocka_unit_test(a_freak_at_the_border_does_not_set_the_range),
        IN_TEMP_DIR(a_poster_in_bands_is_the_same_picture),
        IN_TEMP_DIR(a_map_beyond_a_limit_is_refused),
        IN_TEMP_DIR(parts_join_into_the_same_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Labels, trails, fans and scales: what is asked for shows, or is reported. */
#include "support/check.h"
#include "support/rendered_scene.h"
#include "view/stage/tracer.h"

static const char *const SWING =
    "duration: 1\nexposure: false\nreadouts: []\nforces: {key: false}\n"
    "system: {type: pendulum, links: [{angle: 60deg}]}\n";
static const Size SQUARE = {540, 540};

static RenderedScene *shown_at(double t, const char *const *sets) {
    RenderedScene *rendered = rendered_scene_open(scene_from_text(SWING, sets), SQUARE);
    show_still(rendered, t);
    return rendered;
}

static size_t count_of(DrawKind kind, const char *const *sets) {
    RenderedScene *rendered = shown_at(1, sets);
    const size_t count = shown_count(rendered, kind);
    rendered_scene_close(rendered);
    return count;
}

static Scales scales_of(const char *const *sets) {
    RenderedScene *rendered = shown_at(0, sets);
    const Scales scales = *view_scales(rendered->clip->view);
    rendered_scene_close(rendered);
    return scales;
}

static DrawItem last_of(const RenderedScene *rendered, DrawKind kind) {
    size_t i = rendered->list.count;
    while (i && rendered->list.items[i - 1].kind != kind) i--;
    assert_true(i > 0);
    return rendered->list.items[i - 1];
}

static void a_label_finds_the_run_that_has_its_point(void **state) {
    (void)state;
    const char *runs = "compare.runs=[{}, {set: {system.links: [{}, {}]}}]";
    assert_int_equal(count_of(DRAW_GLYPH, SETS(runs, "labels=[{text: BC, point: 2}]")),
                     count_of(DRAW_GLYPH, SETS(runs)) + 2);
}

static void a_fixed_label_stays_and_a_far_one_leaves_the_camera_alone(void **state) {
    (void)state;
    Vec2 places[2];
    for (int i = 0; i < 2; i++) { /* the bob starts on it */
        RenderedScene *rendered = shown_at(i, SETS("labels=[{text: B, at: [0.866, -0.5]}]"));
        const Glyph glyph = last_of(rendered, DRAW_GLYPH).glyph;
        places[i] = (Vec2){glyph.x, glyph.y};
        rendered_scene_close(rendered);
    }
    assert_true(places[0].x == places[1].x && places[0].y == places[1].y);
    RenderedScene *rendered = shown_at(0, SETS("labels=[{text: B, at: [30, -1]}]"));
    assert_close(view_scales(rendered->clip->view)->stage.bounds[0].x1, sqrt(0.75), 1e-9);
    assert_reported(&rendered->diag, "this label lies outside the stage");
    rendered_scene_close(rendered);
}

static void a_hidden_linkage_keeps_its_strobe_and_frames_what_shows(void **state) {
    (void)state;
    assert_int_equal(count_of(DRAW_DISC, SETS("style.hide=linkage", "strobe=0.25")), 5);
    assert_close(scales_of(SETS("style.hide=linkage", "trails=tip")).stage.bounds[0].y1, -0.5,
                 1e-9);
    assert_close(scales_of(SETS("style.hide=linkage", "exposure=true")).stage.bounds[0].y1, -0.5,
                 1e-9);
}

static void noise_has_no_colour_and_a_spike_does_not_set_the_scale(void **state) {
    (void)state;
    const Scales falling = scales_of(SETS("system={type: bead, wire: {shape: formula, x: u, y: "
                                          "-9.81*u^2/2, from: 0, to: 1}, gravity: 9.81, speed: 1}",
                                          "duration=0.8"));
    assert_true(falling.stage.tension == 0 && falling.stage.compression == 0);
    assert_true(falling.arrows[REACTION_ARROW] == 0);
    const Scales spiked = scales_of(
        SETS("system=none", "points={p: [t, 0]}", "arrows=[{vector: [0, 1 + 1e9*exp(-1e5*t)]}]",
             "shapes=[{type: rod, ends: [[0, 1], p], tension: 1 + 1e9*exp(-1e5*t)}]"));
    assert_close(spiked.stage.tension, 1, 0);
    assert_between(spiked.arrows[0], 0.6, 1.2);
}

static void thirteen_runs_are_nearly_as_bold_as_twelve(void **state) {
    (void)state;
    const char *const sweeps[] = {
        "compare.sweep={system.links.1.angle: {from: 9deg, to: 90deg, count: 12}}",
        "compare.sweep={system.links.1.angle: {from: 9deg, to: 90deg, count: 13}}"};
    double widths[4];
    for (int i = 0; i < 4; i++) {
        RenderedScene *rendered =
            shown_at(1, SETS(sweeps[i > 0], "style.hide=text", "compare.legend=false",
                             i == 2   ? "style.sizes.link=18"
                             : i == 3 ? "compare.fan.width=1"
                                      : "duration=1"));
        widths[i] = last_of(rendered, DRAW_CAPSULE).capsule.width;
        rendered_scene_close(rendered);
    }
    assert_between(widths[1] / widths[0], 0.8, 1);
    assert_close(widths[2] / widths[1], 2, 1e-9);
    assert_close(widths[3], 0.5, 1e-9);
}

static void a_large_fan_skips_hidden_runs_and_merges_only_close_ones(void **state) {
    (void)state;
    const char *const sweeps[] = {
        "compare.sweep={system.links.1.mass: {from: 1, to: 2, count: 225}}",
        "compare.sweep={system.links.1.angle: {from: -90deg, to: 90deg, count: 225}}"};
    for (int spread = 0; spread < 2; spread++) {
        RenderedScene *rendered = shown_at(
            0, SETS(sweeps[spread], "duration=0.01", "style.hide=text", "compare.legend=false"));
        /* At an opacity of 0.4, eleven lines hide all below them. */
        assert_int_equal(shown_count(rendered, DRAW_CAPSULE), spread ? 225 : 11);
        assert_int_equal(last_of(rendered, DRAW_CAPSULE).blend, spread ? BLEND_OVER : BLEND_MERGE);
        rendered_scene_close(rendered);
    }
}

static double distance_to_path(Vec2 p, const Vec2 *path, size_t count) {
    double nearest = INFINITY;
    for (size_t i = 1; i < count; i++) {
        const Vec2 step = vec_sub(path[i], path[i - 1]), way = vec_sub(p, path[i - 1]);
        const double share =
            vec_dot(step, step) > 0 ? clamp(vec_dot(way, step) / vec_dot(step, step), 0, 1) : 0;
        nearest = fmin(nearest, vec_length(vec_step(way, step, -share)));
    }
    return nearest;
}

/* Steps of 50 ms are far too coarse to be vertices, and each bounce is a corner. */
static void a_whole_trail_is_within_a_twentieth_of_a_millimetre_on_paper(void **state) {
    (void)state;
    RenderedScene *rendered =
        shown_at(4, SETS("system={type: formula, start: {y: 1, y': 0}, equations: [\"y'' = -8\"], "
                         "events: [{when: y < 0, set: {y': -y'}}]}",
                         "points={p: [t - 2, y]}", "duration=4", "integrator.dt=0.047",
                         "trails=[{length: all, width: 0.5}]", "style.hide=[text, linkage]",
                         "camera={center: [0, 0], height: 5.4}", "still.size=A0"));
    const DrawPath path = last_of(rendered, DRAW_POLYLINE).path;
    assert_close(path.width, 0.25, 1e-9);
    assert_between((double)path.count, 100, 1000);
    for (int i = 0; i <= 4000; i++) {
        const double t = i / 1000.0, from_top = t - round(t);
        const Vec2 exact = {270 + 100 * (t - 2), 270 - 100 * (1 - 4 * from_top * from_top)};
        assert_between(distance_to_path(exact, path_points(&rendered->list, &path), path.count) *
                           841 / 540,
                       0, 0.05);
    }
    rendered_scene_close(rendered);
}

static void the_tracer_keeps_a_turn_back_and_a_gap(void **state) {
    (void)state;
    const double xs[] = {NAN, 0, 1, 2, 3, 2, 1, NAN, NAN, 7, 8};
    PathTracer tracer = {0};
    for (size_t i = 0; i < COUNT_OF(xs); i++)
        assert_true(tracer_add(&tracer, (TimedPoint){{xs[i], 0}, (double)i}, 0.01));
    const double times[] = {1, 4, 6, 7, 9};
    assert_int_equal(tracer.count, COUNT_OF(times));
    for (size_t i = 0; i < COUNT_OF(times); i++) assert_close(tracer.vertices[i].t, times[i], 0);
    assert_close(tracer.segment.last.at.x, 8, 0);
    mem_free(tracer.vertices);
}

static void each_named_thing_waits_to_be_shown(void **state) {
    (void)state;
    const char *const things[] = {
        "arrows=[{type: weight, name: it}]", "labels=[{text: B, name: it}]", "trails=[{name: it}]",
        "shapes=[{type: rod, ends: [[0.5, 0], tip], label: B, name: it}]"};
    for (size_t i = 0; i < COUNT_OF(things); i++) {
        RenderedScene *rendered =
            rendered_scene_open(scene_from_text(SWING, SETS(things[i], "duration=2", "video.fps=4",
                                                            "timeline=[{until: 1}, {show: it}]")),
                                SQUARE);
        show_frame(rendered, 1);
        const size_t hidden = rendered->list.count;
        assert_int_equal(shown_count(rendered, DRAW_CAPSULE), 2); /* the link and its rim */
        assert_int_equal(shown_count(rendered, DRAW_RING), 1);
        show_frame(rendered, 7);
        assert_true(rendered->list.count > hidden);
        rendered_scene_close(rendered);
    }
}

static void marks_that_cannot_show_are_reported(void **state) {
    (void)state;
    const struct {
        const char *const *sets;
        const char *warning;
    } cases[] = {
        {SETS("style.hide=linkage", "arrows=velocity"),
         "\"arrows\" has no effect while the linkage is hidden"},
        {SETS("system.links=[{count: 8}]", "angles=true", "duration=0.1"), "more than 7"},
        {SETS("system.gravity=0", "arrows=weight"), "this arrow is never drawn"},
        {SETS("strobe={from: 5}"), "never shown"},
        {SETS("labels=[{text: B, from: 5}]"), "never shown"},
        {SETS("camera.azimuth=9deg"), "three coordinates"},
        {SETS("compare={runs: [{}, {}], layout: grid, fan: {blend: add}}"),
         "unless several runs share a stage"},
        {SETS("trails=[{length: 3000}]", "duration=3000", "integrator.dt=0.05"), "may look jagged"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        RenderedScene *rendered = shown_at(0, cases[i].sets);
        assert_reported(&rendered->diag, cases[i].warning);
        rendered_scene_close(rendered);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_label_finds_the_run_that_has_its_point),
        cmocka_unit_test(a_fixed_label_stays_and_a_far_one_leaves_the_camera_alone),
        cmocka_unit_test(a_hidden_linkage_keeps_its_strobe_and_frames_what_shows),
        cmocka_unit_test(noise_has_no_colour_and_a_spike_does_not_set_the_scale),
        cmocka_unit_test(thirteen_runs_are_nearly_as_bold_as_twelve),
        cmocka_unit_test(a_large_fan_skips_hidden_runs_and_merges_only_close_ones),
        cmocka_unit_test(a_whole_trail_is_within_a_twentieth_of_a_millimetre_on_paper),
        cmocka_unit_test(the_tracer_keeps_a_turn_back_and_a_gap),
        cmocka_unit_test(each_named_thing_waits_to_be_shown),
        cmocka_unit_test(marks_that_cannot_show_are_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

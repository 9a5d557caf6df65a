/* The board, things shown in turn, segments' cameras, labels, and how the frame is shared. */
#include "support/check.h"
#include "support/rendered_scene.h"
#include "text/text_log.h"
#include "view/stage/viewport.h"

#include <string.h>

#define BASE                                                                                       \
    "integrator: {dt: 5ms, warn: false}\nvideo: {fps: 20}\nsystem: {type: pendulum, links: "       \
    "[{angle: 60deg}, {}]}\n"
#define DARK BASE "exposure: false\n"

static const Size SMALL = {480, 270};

static RenderedScene *open_scene(const char *yaml, const char *const *sets) {
    return rendered_scene_open(scene_from_text(yaml, sets), SMALL);
}

static double opacity_of(const char *start) {
    const DrawnText *text = drawn_text(start);
    return text ? text->opacity : 0;
}

static void things_fade_in_turn_and_nothing_moves(void **state) {
    (void)state;
    RenderedScene *rendered =
        open_scene(DARK "board: [{text: First, name: a}, {text: Second, name: b}, Third]\n"
                        "readouts: [{value: t, label: Clock, name: a}]\n"
                        "plots: [{y: x1, title: Across, name: b}]\n"
                        "timeline: [{hold: 1}, {hold: 1, show: a, hide: b}, {until: 1}, {hold: "
                        "0.1, hide: a, show: b}]",
                   NULL);
    static const double want[][2] = {{0, 0},  {20, 0}, {25, 0.5}, {30, 1},
                                     {59, 1}, {61, 0}, {10, 0}};
    Box third = BOX_EMPTY;
    for (size_t i = 0; i < COUNT_OF(want); i++) {
        show_frame(rendered, (int64_t)want[i][0]);
        assert_close(opacity_of("First"), want[i][1], 1e-6);
        assert_close(opacity_of("Clock"), want[i][1], 1e-6);
        assert_close(opacity_of("Second"), 1 - want[i][1], 1e-6);
        assert_close(opacity_of("Across"), 1 - want[i][1], 1e-6);
        if (!i) third = drawn_text("Third")->ink;
        assert_memory_equal(&drawn_text("Third")->ink, &third, sizeof third);
    }
    show_still(rendered, 0);
    assert_close(opacity_of("First") + opacity_of("Second"), 2, 0);
    rendered_scene_close(rendered);
}

static void assert_message(const char *yaml, const char *want) {
    Diag diag = {0};
    Scene *scene = scene_try(yaml, NULL, &diag);
    Clip *clip = diag_ok(&diag) ? clip_create(scene, NULL, &diag) : NULL;
    if (clip) clip_arrange(clip, &(Arrangement){.shape = SMALL}, NULL, &diag);
    assert_reported(&diag, want);
    clip_destroy(clip);
    scene_release(scene);
    diag_free(&diag);
}

static void faults_are_reported(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {DARK "board: [{text: A, name: energy}]\ntimeline: [{until: 1, show: enrgy}]",
         "did you mean \"energy\"?"},
        {DARK "timeline: [{until: 1, show: a, hide: a}]", "both shows and hides"},
        {DARK "timeline: [{hold: audio}]", "no recording"},
        {DARK "timeline: [{until: 1.01}, {name: Brief, until: 1.02}, {until: 2}]",
         "no frame falls within it"},
        {DARK "duration: 1\ncaptions: [{text: Late, from: 2}]",
         "never shows the time of this caption"},
        {DARK "macros: {v2: x}", "cannot be the name of a TeX command"},
        {DARK "style: {language: 'xx_bad!'}", "not a language's tag"},
        {DARK "style: {language: Chinese}", "not a language's tag"},
        {DARK "duration: 1\nstyle: {stage: 0.5}", "\"stage\" has no effect"},
        {DARK "duration: 1\ntitle: '{label}'", "{label} is empty"},
        {DARK "title: '$E = {enrgy:.2f}$'", "5:15: error"},
        {DARK "compare: {runs: [a, b, c, d, e, f, g, h, i, j, k, l, '$\\nope$', n]}",
         "unknown maths command"},
        {DARK "duration: 1\nplots: [x1, x2, y1, y2]\nstyle: {stage: 0.9}",
         "the plots would be too small"},
        {DARK "duration: 1\nboard: ['$$\\rule{99em}{1em}$$']", "break a long equation"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) assert_message(cases[i][0], cases[i][1]);
}

static void a_timeline_has_a_limit_of_cameras(void **state) {
    (void)state;
    Buffer yaml = {0};
    buffer_add(&yaml, DARK "duration: 1\ntimeline:\n");
    for (int i = 0; i < 40; i++)
        buffer_printf(&yaml, "  - {hold: 1, camera: {width: %d}}\n", 1 + i % 16);
    rendered_scene_close(open_scene(yaml.data, NULL));
    buffer_add(&yaml, "  - {hold: 1, camera: {width: 17}}\n");
    assert_message(yaml.data, "more cameras than the limit of 16");
    buffer_free(&yaml);
}

static Viewport viewport_at(RenderedScene *rendered, int64_t frame) {
    show_frame(rendered, frame);
    return view_viewport(rendered->clip->view);
}

static void a_camera_eases_in_stays_and_returns(void **state) {
    (void)state;
    RenderedScene *rendered = open_scene(BASE "scale_bar: 50 cm\ntimeline: [{until: 1}, {hold: 2, "
                                              "camera: {center: [0.5, -1.5], height: 0.5}},\n"
                                              "  {hold: 1}, {hold: 2, camera: auto}]",
                                         NULL);
    const Viewport wide = viewport_at(rendered, 20), half = viewport_at(rendered, 35),
                   close = viewport_at(rendered, 59);
    assert_close(close.scale, box_height(close.area) / 0.5, 1e-9);
    assert_non_null(drawn_text("10cm")); /* the scale bar, at four times the scale */
    assert_close(close.centre.x, 0.5, 1e-9);
    assert_close(close.centre.y, -1.5, 1e-9);
    assert_close(half.scale, sqrt(wide.scale * close.scale), 1e-6);
    assert_close(viewport_at(rendered, 70).scale, close.scale, 0);
    assert_close(viewport_at(rendered, 119).scale, wide.scale, 1e-9);
    /* The light is hidden while the camera moves, and then shown as the new camera took it. */
    show_frame(rendered, 35);
    assert_int_equal(shown_count(rendered, DRAW_EXPOSURE), 0);
    show_frame(rendered, 59);
    assert_int_equal(shown_count(rendered, DRAW_EXPOSURE), 1);
    for (const DrawItem *item = rendered->list.items;
         item < rendered->list.items + rendered->list.count; item++)
        if (item->kind == DRAW_EXPOSURE)
            assert_close(view_exposure(rendered->clip->view, item->exposure.index)->transform.scale,
                         close.scale, 0);
    rendered_scene_close(rendered);
}

static double stage_width(const char *const *sets) {
    RenderedScene *rendered = open_scene(DARK "duration: 2\nplots: theta1", sets);
    const double width = box_width(viewport_at(rendered, 0).area);
    rendered_scene_close(rendered);
    return width;
}

static void the_stage_takes_the_shape_of_its_motion(void **state) {
    (void)state;
    assert_between(stage_width(SETS("system.links.1.angle=2deg")), 260, 620);
    assert_between(stage_width(SETS("system.links.1.angle=90deg", "system.links.2.angle=90deg")),
                   900, 1300);
    assert_close(stage_width(SETS("style.stage=0.3")), 0.3 * (1728 - 36), 1e-6);
}

static size_t count_texts(const char *yaml, const char *const *sets, const char *part) {
    RenderedScene *rendered = open_scene(yaml, sets);
    show_frame(rendered, 0);
    size_t count = 0;
    for (size_t i = 0; i < drawn_text_count; i++)
        count += strstr(drawn_texts[i].words, part) != NULL;
    rendered_scene_close(rendered);
    return count;
}

static void a_label_is_shown_once(void **state) {
    (void)state;
    const char *yaml = DARK "duration: 1\nlabel: Heavy";
    assert_int_equal(count_texts(yaml, NULL, "Heavy"), 1);
    assert_int_equal(count_texts(yaml, SETS("title=Run {label}"), "RunHeavy"), 1);
    assert_int_equal(count_texts(yaml, SETS("title=Run {label}"), "Heavy"), 1);
    assert_int_equal(count_texts(yaml, SETS("style.hide=label"), "Heavy"), 0);
}

static void keys_name_the_runs(void **state) {
    (void)state;
    const char *listed = DARK
        "duration: 1\ncompare: {runs: [Ra, Rb, Rc, Rd, Re, Rf, Rg, Rh, Ri, Rj, Rk, Rl, Rm, Rn]}";
    assert_int_equal(
        count_texts(listed, SETS("readouts=[{value: 'x1[3]', label: 'Of {label}'}]"), "OfRc="), 1);
    assert_int_equal(count_texts(listed, NULL, "R"), 14);
    assert_int_equal(count_texts(listed, SETS("readouts=['x1[2]']"), "(Rb)"), 1);
    assert_int_equal(
        count_texts(DARK
                    "duration: 1\ncompare: {sweep: {system.gravity: {from: 1, to: 9, count: 14}}}",
                    NULL, "gravity"),
        2);
}

static void a_sweep_of_two_paths_has_headings(void **state) {
    (void)state;
    RenderedScene *rendered = open_scene(
        DARK "duration: 1\ncompare: {layout: grid, columns: 3, sweep:\n"
             "  {integrator.method: [rk2, rk3, rk4, gauss4], integrator.dt: [1ms, 2ms, 4ms]}}",
        NULL);
    show_frame(rendered, 0);
    const Box first = drawn_text("dt=1")->ink, last = drawn_text("dt=4")->ink;
    const Box top = drawn_text("rk2")->ink, bottom = drawn_text("gauss4")->ink;
    assert_close(first.y0, last.y0, 4);
    assert_close(top.x1, bottom.x1, 8);
    assert_true(first.y1 < top.y0 && top.y1 < bottom.y0 && top.x1 < first.x0 && first.x1 < last.x0);
    assert_close(box_centre(first).x, box_centre(view_viewport(rendered->clip->view).area).x, 6);
    rendered_scene_close(rendered);
}

static Viewport still_viewport(const char *yaml, Size size) {
    RenderedScene *rendered = rendered_scene_open(scene_from_text(yaml, NULL), size);
    frame_destroy(rendered->frame);
    rendered->framing.arrangement.still = true;
    rendered->frame = frame_create(rendered->clip, &rendered->framing, &rendered->diag);
    show_still(rendered, 1);
    const Viewport viewport = view_viewport(rendered->clip->view);
    rendered_scene_close(rendered);
    return viewport;
}

static void a_still_leaves_no_gap_for_captions(void **state) {
    (void)state;
    assert_close(still_viewport(DARK "timeline: [{until: 1, caption: Unseen}]", SMALL).area.y1,
                 still_viewport(DARK "duration: 1", SMALL).area.y1, 0);
    const Viewport tall = still_viewport(DARK "duration: 3\nforces: {key: false}\ncaptions: [Near]",
                                         (Size){200, 400});
    assert_between(drawn_text("Near")->ink.y0 - tall.area.y1, 0, 60);
    assert_true(drawn_text("Near")->ink.y1 < 0.85 * 2160);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(things_fade_in_turn_and_nothing_moves),
                                       cmocka_unit_test(faults_are_reported),
                                       cmocka_unit_test(a_timeline_has_a_limit_of_cameras),
                                       cmocka_unit_test(a_camera_eases_in_stays_and_returns),
                                       cmocka_unit_test(the_stage_takes_the_shape_of_its_motion),
                                       cmocka_unit_test(a_label_is_shown_once),
                                       cmocka_unit_test(keys_name_the_runs),
                                       cmocka_unit_test(a_sweep_of_two_paths_has_headings),
                                       cmocka_unit_test(a_still_leaves_no_gap_for_captions)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "support/check.h"
#include "support/scenes.h"
#include "view/timeline.h"

typedef struct Story {
    Scene *scene;
    Arena arena;
    const Timeline *timeline;
} Story;

static Story tell(const char *const *sets) {
    Story story = {.scene =
                       scene_from_text("system: {type: pendulum, links: [{angle: 1rad}]}", sets)};
    Diag diag = {0};
    story.timeline =
        timeline_create(&story.scene->spec, story.scene->spec.duration, &story.arena, &diag);
    assert_no_errors(&diag);
    return story;
}

static void finish(Story *story) {
    arena_free(&story->arena);
    scene_release(story->scene);
}

static void frames_are_counted_by_rounding(void **state) {
    (void)state;
    const struct {
        const char *duration;
        int64_t frames;
    } cases[] = {{"duration=4.1", 123}, {"duration=8.3", 249}, {"duration=1ms", 1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Story story = tell(SETS(cases[i].duration, "video.fps=30"));
        assert_int_equal(timeline_frame_count(story.timeline), cases[i].frames);
        for (int64_t k = 0; k < cases[i].frames; k++)
            assert_true(timeline_moment(story.timeline, k).t == (double)k / 30);
        finish(&story);
    }
}

static void holds_replays_and_chapters(void **state) {
    (void)state;
    Story story = tell(SETS("timeline=[{hold: 2, name: Rest}, {until: 10, name: 'Swing $\\theta$'},"
                            " {from: 8, until: 10, speed: 0.25}]"));
    assert_close(story.scene->spec.duration, 10, 0);
    assert_int_equal(timeline_frame_count(story.timeline), 60 * (2 + 10 + 8));
    assert_close(timeline_moment(story.timeline, 119).t, 0, 0);
    assert_close(timeline_moment(story.timeline, 180).t, 1, 1e-12);
    assert_false(timeline_moment(story.timeline, 719).replay);
    const Moment replay = timeline_moment(story.timeline, 60 * 16);
    assert_true(replay.replay);
    assert_close(replay.t, 9, 1e-12);
    assert_int_equal(timeline_find(story.timeline, 0, 9), 660);
    assert_int_equal(timeline_find(story.timeline, 720, 9), 960);
    assert_int_equal(timeline_find(story.timeline, 0, 11), 1200);

    size_t count;
    const Cue *chapters = timeline_chapters(story.timeline, &count);
    assert_int_equal(count, 2);
    assert_string_equal(chapters[1].text, "Swing θ");
    assert_true(chapters[0].to == 2 && chapters[1].from == 2 && chapters[1].to == 20);
    finish(&story);
}

static void speed_eases_and_real_time_stays_exact(void **state) {
    (void)state;
    Story story = tell(
        SETS("timeline=[{until: 1}, {until: 2, speed: 0.25}, {until: 10, speed: 4}, {until: 11}]"));
    assert_int_equal(timeline_frame_count(story.timeline), 60 * 8);
    assert_close(timeline_moment(story.timeline, 59).t, 59.0 / 60, 1e-12);
    assert_close(timeline_moment(story.timeline, 300).t, 2, 1e-12);
    assert_close(timeline_moment(story.timeline, 450).t, 10.5, 1e-12);
    double last_speed = 1;
    for (int64_t k = 1; k < 480; k++) {
        const double speed =
            60 * (timeline_moment(story.timeline, k).t - timeline_moment(story.timeline, k - 1).t);
        assert_true(speed > 0);
        assert_close(speed, last_speed, 0.4); /* a cut would jump by 0.75 or more */
        last_speed = speed;
    }
    finish(&story);
}

static void captions_show_from_their_start_up_to_their_end(void **state) {
    (void)state;
    Story story = tell(SETS("duration=3"));
    for (int64_t k = 0; k < 180; k++) {
        const Moment moment = timeline_moment(story.timeline, k);
        assert_int_equal(moment_opacity(&moment, 1, 2) > 0, k >= 60 && k < 120);
        assert_close(moment_opacity(&moment, 0, NAN), 1, 0);
    }
    finish(&story);
}

static void going_back_needs_from(void **state) {
    (void)state;
    Scene *scene = scene_from_text(
        "system: pendulum\nduration: 5\ntimeline: [{until: 4}, {until: 2}, {until: 6}]", NULL);
    Diag diag = {0};
    assert_false(timeline_check(&scene->spec, 5, &diag));
    assert_reported(&diag, "3:32: error: this segment starts at 4 s");
    assert_reported(&diag, "goes to 6 s, but the duration is 5 s");
    diag_free(&diag);
    scene_release(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_are_counted_by_rounding),
        cmocka_unit_test(holds_replays_and_chapters),
        cmocka_unit_test(speed_eases_and_real_time_stays_exact),
        cmocka_unit_test(captions_show_from_their_start_up_to_their_end),
        cmocka_unit_test(going_back_needs_from),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

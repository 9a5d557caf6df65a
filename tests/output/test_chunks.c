/* H.264 in chunks: the same bytes however they were made, and only whole ones reused. */
#include "base/memory.h"
#include "output/decode.h"
#include "output/fixture.h"
#include "output/video/chunk_plan.h"

#include <stdlib.h>
#include <string.h>

enum { FRAMES = 60, CHUNK = 20 }; /* at 5 fps */

typedef struct ChunkCase {
    Quality quality;
    size_t threads;
    bool dense;      /* every tile changes in every frame */
    int64_t altered; /* the frame that is drawn differently, if above 0 */
} ChunkCase;

/* Gives the count of frames that were reused. */
static int64_t write_case(const char *path, ChunkCase test, Diag *diag) {
    TestClip clip = test_clip(FRAMES);
    clip.options.fps = (Rate){5, 1};
    clip.options.quality = test.quality;
    clip.options.threads = test.threads;
    clip.hold_from = 48;
    clip.hold_to = 60;
    const Size size = clip.options.size;
    Canvas *canvas = canvas_create((Window){0, 0, size.width, size.height}, NULL, 0);
    Sink *sink = sink_open(output_format(path, NULL), path, &clip.options, diag);
    assert_non_null(sink);
    for (int64_t i = 0; i < FRAMES; i++) {
        if (test.dense) clip.background.b = (float)i / FRAMES;
        paint_frame(canvas, &clip, i && i == test.altered ? i + 1 : i);
        assert_true(sink_frame(sink, canvas, diag));
    }
    assert_true(sink_finish(sink, diag) && sink_commit(sink, diag));
    const int64_t reused = sink_reused_frames(sink);
    sink_destroy(sink);
    canvas_destroy(canvas);
    assert_int_equal(diag->count, 0);
    return reused;
}

/* Writes over a.mp4, and checks that the result is what a fresh render gives. */
static int64_t write_again(ChunkCase test, Diag *diag) {
    remove("fresh.mp4");
    assert_int_equal(write_case("fresh.mp4", test, diag), 0);
    const int64_t reused = write_case("a.mp4", test, diag);
    assert_true(temp_dir_same("a.mp4", "fresh.mp4"));
    return reused;
}

static void bytes_do_not_depend_on_threads(void **diag) {
    for (int i = 0; i < 8; i++) {
        ChunkCase test = {.quality = (Quality)(i / 2), .threads = 1, .dense = i % 2};
        remove("one.mp4");
        write_case("one.mp4", test, *diag);
        for (test.threads = 2; test.threads <= 8; test.threads *= 4) {
            remove("more.mp4");
            write_case("more.mp4", test, *diag);
            assert_true(temp_dir_same("one.mp4", "more.mp4"));
        }
        Decoded video = decode("one.mp4", NULL);
        assert_int_equal(video.count, FRAMES);
        for (size_t k = 0; k < FRAMES; k++) {
            assert_int_equal(video.keys[k], k % CHUNK == 0);
            assert_close(frame_time(&video, k), (double)k / 5, 1e-9);
        }
        decoded_free(&video);
    }
}

static void only_what_changed_is_encoded_again(void **diag) {
    for (int i = 0; i < 4; i++) {
        ChunkCase test = {.quality = i / 2 ? QUALITY_SMALL : QUALITY_STANDARD,
                          .threads = 1 + (size_t)i / 2,
                          .dense = i % 2};
        remove("a.mp4");
        write_case("a.mp4", test, *diag);
        assert_int_equal(write_again(test, *diag), FRAMES);
        test.altered = 2 * CHUNK - 1; /* in a dense chunk, this comes after the frames in memory */
        assert_int_equal(write_again(test, *diag), FRAMES - CHUNK);
        test.quality = QUALITY_MASTER;
        assert_int_equal(write_again(test, *diag), 0);
    }
    ChunkCase test = {.quality = QUALITY_MASTER, .threads = 2, .dense = true};
    write_case("a.mp4", test, *diag);
    const char *folder = getenv("TMPDIR");
    char *kept = folder ? mem_string(folder) : NULL;
    setenv("TMPDIR", "missing", 1); /* so a dense chunk has nowhere to wait */
    assert_int_equal(write_again(test, *diag), 0);
    assert_int_equal(kept ? setenv("TMPDIR", kept, 1) : unsetenv("TMPDIR"), 0);
    mem_free(kept);
}

static void damage_is_never_copied(void **diag) {
    const ChunkCase test = {.quality = QUALITY_STANDARD, .threads = 1};
    write_case("whole.mp4", test, *diag);
    Buffer whole = read_whole("whole.mp4");
    const size_t pictures = find_in_file("whole.mp4", "mdat");
    int partly_reused = 0;
    for (size_t at = 4; at < whole.length; at += whole.length / 41) {
        whole.data[at] ^= 0x10;
        write_whole("a.mp4", whole.data, whole.length);
        whole.data[at] ^= 0x10;
        partly_reused += write_case("a.mp4", test, *diag) == FRAMES - CHUNK;
        assert_true(temp_dir_same("a.mp4", "whole.mp4"));
    }
    assert_true(partly_reused > 10); /* damage to one chunk spares the others */
    const size_t lengths[] = {0, 7, pictures, whole.length - 1};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        write_whole("a.mp4", whole.data, lengths[i]);
        assert_int_equal(write_case("a.mp4", test, *diag), 0);
        assert_true(temp_dir_same("a.mp4", "whole.mp4"));
    }
    buffer_free(&whole);
}

static bool stop_when_behind(void *context, size_t frames) {
    (void)context;
    return frames < 5;
}

static void the_backlog_can_cancel(void **diag) {
    TestClip clip = test_clip(FRAMES);
    clip.options.on_backlog.report = stop_when_behind;
    assert_false(write_clip("a.mp4", &clip, *diag));
    assert_no_errors(*diag);
    assert_int_equal(temp_dir_count(), 0);
}

/* The lengths of the chunks, with a T after each that gets threads of its own. */
static void assert_plan(int64_t frames, const Cue *chapters, size_t count, const char *wanted) {
    const OutputOptions options = {
        .fps = {60, 1}, .frames = frames, .cues = chapters, .cue_count = count};
    ChunkPlan plan = {0};
    Buffer text = {0};
    while (plan.end < frames) {
        chunk_plan_next(&plan, &options, plan.end);
        buffer_printf(&text, "%d%s ", (int)(plan.end - plan.first), plan.threaded ? "T" : "");
    }
    assert_string_equal(buffer_text(&text), wanted);
    buffer_free(&text);
}

static void two_cores_are_kept_busy_with_no_extra_key_frame(void **state) {
    (void)state;
    assert_plan(120, NULL, 0, "120T ");
    assert_plan(301, NULL, 0, "151 150 ");
    assert_plan(600, NULL, 0, "200 200 200T ");
    assert_plan(540, (const Cue[]){{0, 1, "a"}, {1, 9, "b"}}, 2, "60 240 240T ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(bytes_do_not_depend_on_threads),
        FOLDER_TEST(only_what_changed_is_encoded_again),
        FOLDER_TEST(damage_is_never_copied),
        FOLDER_TEST(the_backlog_can_cancel),
        cmocka_unit_test(two_cores_are_kept_busy_with_no_extra_key_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

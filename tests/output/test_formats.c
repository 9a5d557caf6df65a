#include "output/fixture.h"
#include "output/image/sequence.h"
#include "output/video/encoders.h"

#include <string.h>
#include <unistd.h>

static void the_extension_picks_the_format(void **diag) {
    assert_int_equal(output_format("a.b/C.Mp4", NULL)->kind, OUTPUT_VIDEO);
    assert_int_equal(output_format("a.svg", NULL)->kind, OUTPUT_VECTOR);
    assert_null(output_format("a.mp4/clip", *diag));
    assert_reported(*diag, "end the name with one of .mp4, .webm");
    assert_null(output_format("a.wbem", *diag));
    assert_reported(*diag, "did you mean .webm?");
}

static void only_a_pattern_at_the_end_numbers_a_png(void **state) {
    (void)state;
    static const char *const plain[] = {"100%done.png", "%d/a.png", "a%s.png", "a%.png",
                                        "%4d.png",      "%00d.png", "%d-a.png"};
    for (size_t i = 0; i < COUNT_OF(plain); i++)
        assert_int_equal(output_format(plain[i], NULL)->kind, OUTPUT_STILL);
    assert_true(output_format("%s%n-%04d.png", NULL)->numbered);
    assert_false(output_format("a%d.mp4", NULL)->numbered);
    char name[PATH_MAX];
    assert_true(sequence_name("%s%n-%02d.PNG", 123, name));
    assert_string_equal(name, "%s%n-123.PNG");
    assert_true(output_replaces("f%02d.png", "./f07.png"));
    assert_false(output_replaces("f%02d.png", "f7.png") || output_replaces("f%d.png", "g7.png"));
}

static bool accepts(const char *path, Size size, int32_t fps, Diag *diag) {
    const OutputOptions options = {size, .fps = {fps, 1}, .frames = 100 * (int64_t)fps};
    return output_check(output_format(path, NULL), path, &options, diag);
}

static void odd_sizes_are_refused_only_where_they_must_be(void **diag) {
    assert_true(accepts("a.png", (Size){853, 481}, 30, *diag));
    assert_true(accepts("a.gif", (Size){853, 481}, 30, *diag));
    assert_false(accepts("a.mp4", (Size){853, 480}, 30, *diag));
    assert_reported(*diag, "make the width 852 or 854");
    assert_false(accepts("a.webm", (Size){853, 481}, 30, *diag));
    assert_reported(*diag, "and the height 480 or 482");
}

static void limits_are_named(void **diag) {
    assert_true(accepts("a.png", (Size){32768, 32768}, 0, *diag));
    assert_false(accepts("a.png", (Size){32769, 16}, 0, *diag));
    assert_reported(*diag, "the limit is 32768 pixels a side");
    assert_true(accepts("a.mp4", (Size){16384, 2176}, 1000, *diag));
    assert_false(accepts("a.mp4", (Size){16386, 16}, 30, *diag));
    assert_reported(*diag, "the limit is 16384 pixels a side");
    assert_false(accepts("a.mp4", (Size){16384, 2178}, 30, *diag));
    assert_reported(*diag, "35.7 million pixels");
    assert_false(accepts("a.mp4", (Size){64, 64}, 1001, *diag));
    assert_reported(*diag, "cannot have 1001 frames a second");
    OutputOptions options = {{64, 64}, .fps = {30, 1}, .frames = SEQUENCE_LIMIT};
    assert_true(output_check(output_format("%d.png", NULL), NULL, &options, *diag));
    options.frames++;
    assert_false(output_check(output_format("%d.png", NULL), NULL, &options, *diag));
    assert_reported(*diag, "the limit is 100000");
}

static void what_slides_may_not_play_is_a_warning(void **state) {
    Diag *diag = *state;
    assert_true(accepts("a.mp4", (Size){1920, 1080}, 120, diag));
    assert_true(accepts("a.mp4", (Size){4096, 2304}, 24, diag));
    assert_int_equal(diag->count, 0);
    assert_true(accepts("a.mp4", (Size){2160, 3840}, 30, diag));
    assert_reported(diag, "warning: 2160x3840 at 30 fps is more than slide programs");
    assert_true(accepts("a.mp4", (Size){3840, 2160}, 60, diag));
    assert_reported(diag, "warning: 3840x2160 at 60 fps is more than slide programs");
    assert_true(accepts("a.mp4", (Size){46, 46}, 60, diag));
    assert_reported(diag, "under 48x48");
}

static bool has_few(const char *name) {
    return !strcmp(name, "libvpx-vp9") || !strcmp(name, "librav1e");
}

static void a_missing_encoder_names_those_at_hand(void **diag) {
    assert_string_equal(encoder_find(CODING_AV1, has_few, NOWHERE, *diag)->name, "librav1e");
    assert_null(encoder_find(CODING_H264, has_few, NOWHERE, *diag));
    assert_reported(*diag, "cannot encode H.264: it lacks libx264");
    assert_reported(*diag, "librav1e (MP4 or WebM with codec: av1), libvpx-vp9 (WebM)");
}

/* The disk fills at the start, midway and at the last byte. */
static void a_full_disk_spares_the_old_file(void **state) {
    static const char *const paths[] = {"a.mp4", "a.mov", "a.gif", "a.png", "a.vtt", "a.webm"};
    for (size_t i = 0; i < COUNT_OF(paths) - !encoder_installed("libvpx-vp9"); i++) {
        TestClip clip = test_clip(strstr(paths[i], "png") ? 1 : 60);
        clip.options.recipe = i == 0 ? NULL : "system: pendulum";
        assert_true(write_clip(paths[i], &clip, *state));
        Buffer whole = read_whole(paths[i]);
        const size_t limits[] = {1, whole.length / 2, whole.length - 1};
        buffer_free(&whole);
        write_whole(paths[i], "old", 3);
        for (size_t k = 0; k < COUNT_OF(limits); k++) {
            Diag diag = {0};
            limit_file_size(limits[k]);
            const bool written = write_clip(paths[i], &clip, &diag);
            limit_file_size(0);
            assert_false(written);
            assert_reported(&diag, "file too large");
            assert_true(holds_text(paths[i], "old"));
            assert_int_equal(temp_dir_count(), 1);
            diag_free(&diag);
        }
        unlink(paths[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(the_extension_picks_the_format),
        FOLDER_TEST(only_a_pattern_at_the_end_numbers_a_png),
        FOLDER_TEST(odd_sizes_are_refused_only_where_they_must_be),
        FOLDER_TEST(limits_are_named),
        FOLDER_TEST(what_slides_may_not_play_is_a_warning),
        FOLDER_TEST(a_missing_encoder_names_those_at_hand),
        FOLDER_TEST(a_full_disk_spares_the_old_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

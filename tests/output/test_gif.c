#include "base/memory.h"
#include "output/decode.h"
#include "output/fixture.h"
#include "output/video/palette.h"

static void frames_start_at_their_true_times(void **diag) {
    static const struct {
        Rate fps;
        int64_t frames, step, kept;
    } cases[] = {{{30, 1}, 31, 1, 31},  {{60, 1}, 60, 2, 30},       {{50, 1}, 9, 1, 9},
                 {{144, 1}, 72, 3, 24}, {{24000, 1001}, 48, 1, 48}, {{30, 1}, 1, 1, 1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        TestClip clip = test_clip(cases[i].frames);
        clip.options.fps = cases[i].fps;
        const double period = (double)cases[i].fps.seconds / cases[i].fps.frames;
        assert_true(write_clip("a.gif", &clip, *diag));
        Decoded gif = decode("a.gif", NULL);
        assert_int_equal(gif.count, cases[i].kept);
        for (size_t k = 0; k < gif.count; k++)
            assert_close(frame_time(&gif, k), (double)(k * cases[i].step) * period, 0.00501);
        assert_close(gif.seconds, (double)cases[i].frames * period, 0.00501);
        decoded_free(&gif);
    }
    assert_reported(*diag, "this one has 30");
}

static void a_hold_is_one_long_frame(void **diag) {
    TestClip clip = test_clip(60);
    clip.hold_from = 2;
    clip.hold_to = 60;
    assert_true(write_clip("a.gif", &clip, *diag));
    Decoded gif = decode("a.gif", NULL);
    assert_int_equal(gif.count, 3);
    assert_close(gif.seconds, 2, 1e-9);
    decoded_free(&gif);
}

static void colours_are_those_drawn(void **diag) {
    TestClip clip = test_clip(8);
    clip.options.size = (Size){161, 95};
    clip.background = (Colour)COLOUR_HEX(0x0B0E15);
    assert_true(write_clip("a.gif", &clip, *diag));
    Decoded gif = decode("a.gif", NULL);
    const Picture drawn = drawn_frame(&clip, 6, PIXELS_RGB8);
    for (int y = 0; y < 95; y++)
        for (int x = 0; x < 3 * 161; x++)
            assert_close(frame_sample(gif.frames[6], x % 3, x / 3, y),
                         drawn.planes[0][y * drawn.strides[0] + x], 8);
    assert_int_equal(frame_sample(gif.frames[6], 2, 50, 2), 0x15);
    assert_int_not_equal(find_in_file("a.gif", "NETSCAPE2.0"), NO_INDEX); /* it loops */
    mem_free(drawn.planes[0]);
    decoded_free(&gif);
}

static void a_crowded_palette_keeps_the_background_and_a_thin_line(void **state) {
    (void)state;
    static const uint8_t background[] = {11, 14, 21}, line[] = {40, 110, 255};
    Palette *palette = palette_create();
    assert_non_null(palette);
    uint64_t seed = 1;
    for (int i = 0; i < 20000; i++) {
        uint8_t glow[3];
        for (int c = 0; c < 3; c++) glow[c] = (uint8_t)random_between(&seed, 0, 255 >> c);
        palette_count(palette, glow, 1);
        palette_count(palette, background, 1);
    }
    palette_count(palette, line, 1);
    palette_fit(palette);
    uint8_t index;
    palette_map(palette, background, &index, 1);
    assert_int_equal(palette_colours(palette)[index], 0x0B0E15);
    palette_map(palette, line, &index, 1);
    assert_int_equal(palette_colours(palette)[index], 0x286EFF);
    palette_destroy(palette);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(frames_start_at_their_true_times),
        FOLDER_TEST(a_hold_is_one_long_frame),
        FOLDER_TEST(colours_are_those_drawn),
        cmocka_unit_test(a_crowded_palette_keeps_the_background_and_a_thin_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

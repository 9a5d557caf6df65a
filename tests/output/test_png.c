#include "base/format.h"
#include "base/memory.h"
#include "output/fixture.h"

#include <png.h>
#include <string.h>
#include <unistd.h>

static void refuse(png_structp png, const char *message) {
    (void)png;
    fail_msg("libpng: %s", message);
}

/* libpng checks every chunk's CRC and the stream's checksum as it reads. */
static void assert_shows(const char *path, const TestClip *clip, int64_t frame) {
    const OutputOptions *options = &clip->options;
    const PixelFormat format = options->deep ? (options->transparent ? PIXELS_RGBA16 : PIXELS_RGB16)
                                             : (options->transparent ? PIXELS_RGBA8 : PIXELS_RGB8);
    const Picture drawn = drawn_frame(clip, frame, format);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, refuse, refuse);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_read_png(png, info,
                 __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? PNG_TRANSFORM_SWAP_ENDIAN : 0, NULL);
    assert_int_equal(png_get_image_height(png, info), options->size.height);
    assert_int_equal(png_get_rowbytes(png, info), drawn.strides[0]);
    assert_true(png_get_valid(png, info, PNG_INFO_sRGB));
    assert_int_equal(png_get_x_pixels_per_meter(png, info), options->dpi == 300 ? 11811 : 0);
    for (int y = 0; y < options->size.height; y++)
        assert_memory_equal(png_get_rows(png, info)[y], drawn.planes[0] + y * drawn.strides[0],
                            drawn.strides[0]);
    png_destroy_read_struct(&png, &info, NULL);
    fclose(file);
    mem_free(drawn.planes[0]);
}

static void pixels_are_those_drawn_at_each_depth(void **diag) {
    static const Size sizes[] = {{853, 97}, {1, 1}, {STILL_SIDE_LIMIT, 3}, {3, STILL_SIDE_LIMIT}};
    TestClip clip = test_clip(1);
    clip.options.dpi = 300;
    for (size_t i = 0; i < 4 * COUNT_OF(sizes); i++) {
        clip.options.size = sizes[i / 4];
        clip.options.deep = i & 1;
        clip.options.transparent = i & 2;
        assert_true(write_clip("a.PNG", &clip, *diag));
        assert_shows("a.PNG", &clip, 0);
    }
}

/* Stops after `rows` rows. */
static bool write_strips(const char *path, const TestClip *clip, int32_t strip, int32_t rows,
                         Diag *diag) {
    Window window = {0, 0, clip->options.size.width, strip};
    Canvas *canvas = canvas_create(window, NULL, 0);
    Sink *sink = sink_open(output_format(path, diag), path, &clip->options, diag);
    for (; window.y < rows; window.y += strip) {
        canvas_move(canvas, window);
        paint_frame(canvas, clip, 0);
        assert_true(sink_strip(sink, canvas, diag));
    }
    const bool written = sink_finish(sink, diag) && sink_commit(sink, diag);
    sink_destroy(sink);
    canvas_destroy(canvas);
    return written;
}

static void bytes_depend_on_neither_strips_nor_threads(void **diag) {
    TestClip clip = test_clip(1);
    clip.options.size = (Size){301, 203};
    assert_true(write_clip("whole.png", &clip, *diag));
    clip.options.pool = pool_create(3);
    for (int32_t strip = TILE; strip < 256; strip += 3 * TILE) {
        assert_true(write_strips("strips.png", &clip, strip, 203, *diag));
        assert_true(temp_dir_same("whole.png", "strips.png"));
    }
    pool_destroy(clip.options.pool);
}

static void an_unfinished_picture_is_no_file(void **diag) {
    const TestClip clip = test_clip(1);
    assert_false(write_strips("a.png", &clip, 32, 64, *diag));
    assert_int_equal(temp_dir_count(), 0);
}

static void numbered_frames_are_those_drawn(void **diag) {
    TestClip clip = test_clip(12);
    clip.options.transparent = true;
    clip.hold_from = 4;
    clip.hold_to = 7;
    assert_true(write_clip("50%d/f-%03d.png", &clip, *diag));
    assert_int_equal(chdir("50%d"), 0);
    assert_int_equal(temp_dir_count(), 12);
    assert_int_equal(chdir(".."), 0);
    for (int frame = 0; frame < 12; frame++) {
        char name[32];
        format_text(name, sizeof name, "50%%d/f-%03d.png", frame);
        assert_shows(name, &clip, frame);
    }
    assert_int_equal(((Diag *)*diag)->count, 0);

    clip.options.frames = 10;
    assert_true(write_clip("50%d/f-%03d.png", &clip, *diag));
    assert_reported(*diag, "f-010.png\" is left from a longer sequence");
}

static void a_sequence_appears_whole_or_not_at_all(void **diag) {
    const TestClip clip = test_clip(5);
    write_whole("4.png", "old", 3);
    assert_int_equal(symlink(".", "2.png"), 0); /* a folder where a frame should go */
    assert_false(write_clip("%d.png", &clip, *diag));
    assert_reported(*diag, "cannot write \"2.png\"");
    assert_int_equal(temp_dir_count(), 2);
    assert_true(holds_text("4.png", "old"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(pixels_are_those_drawn_at_each_depth),
        FOLDER_TEST(bytes_depend_on_neither_strips_nor_threads),
        FOLDER_TEST(an_unfinished_picture_is_no_file),
        FOLDER_TEST(numbered_frames_are_those_drawn),
        FOLDER_TEST(a_sequence_appears_whole_or_not_at_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

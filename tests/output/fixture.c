#include "output/fixture.h"

#include "base/cpu.h"
#include "base/memory.h"
#include "output/libav_load.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>

typedef struct Folder {
    Diag diag;
    void *temp_dir;
} Folder;

int enter_folder(void **state) {
    Folder *folder = *state = NEW(Folder, 1);
    return folder && libav_load(&folder->diag) ? temp_dir_enter(&folder->temp_dir) : -1;
}

int leave_folder(void **state) {
    Folder *folder = *state;
    limit_file_size(0);
    const int failed = temp_dir_leave(&folder->temp_dir);
    diag_free(&folder->diag);
    mem_free(folder);
    return failed;
}

Buffer read_whole(const char *path) {
    Buffer bytes = {0};
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    char block[4096];
    for (size_t got; (got = fread(block, 1, sizeof block, file));)
        buffer_append(&bytes, block, got);
    fclose(file);
    return bytes;
}

void write_whole(const char *path, const void *bytes, size_t length) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, length, file), length);
    assert_int_equal(fclose(file), 0);
}

bool holds_text(const char *path, const char *text) {
    Buffer whole = read_whole(path);
    const bool same = whole.length == strlen(text) && !strcmp(buffer_text(&whole), text);
    buffer_free(&whole);
    return same;
}

size_t find_in_file(const char *path, const char *part) {
    Buffer whole = read_whole(path);
    const char *found = memmem(buffer_text(&whole), whole.length, part, strlen(part));
    const size_t at = found ? (size_t)(found - whole.data) : NO_INDEX;
    buffer_free(&whole);
    return at;
}

void limit_file_size(size_t bytes) {
    struct rlimit limit;
    signal(SIGXFSZ, SIG_IGN);
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = bytes ? bytes : limit.rlim_max;
    setrlimit(RLIMIT_FSIZE, &limit);
}

TestClip test_clip(int64_t frames) {
    return (TestClip){{.size = {160, 96},
                       .fps = {30, 1},
                       .quality = QUALITY_STANDARD,
                       .threads = 2,
                       .frames = frames},
                      .background = COLOUR_HEX(0x008800)};
}

void paint_frame(Canvas *canvas, const TestClip *clip, int64_t frame) {
    const double width = clip->options.size.width, height = clip->options.size.height;
    if (frame > clip->hold_from && frame < clip->hold_to) frame = clip->hold_from;
    const Vec2 centre = {width * (0.6 + 0.3 * sin(0.3 * (double)frame)), height / 2};
    DrawList list = {0};
    draw_begin(&list, 1, clip->options.transparent ? (Colour){0} : clip->background);
    draw_box(&list, (Box){0, 0, 32, 32}, (Colour)COLOUR_HEX(0xFF0000));
    draw_ramp(&list, (Box){0, height - 16, width, height}, (Colour)COLOUR_HEX(0x202020),
              (Colour)COLOUR_HEX(0x808080));
    draw_disc(&list, centre, 10, (Colour){1, 1, 1, 0.5F});
    assert_true(canvas_paint(canvas, &list, NULL, 0));
    draw_free(&list);
}

static Canvas *whole_canvas(const TestClip *clip) {
    const Size size = clip->options.size;
    Canvas *canvas = canvas_create((Window){0, 0, size.width, size.height}, NULL, cpu_detect());
    assert_non_null(canvas);
    return canvas;
}

Picture drawn_frame(const TestClip *clip, int64_t frame, PixelFormat format) {
    static const size_t pixel_sizes[] = {[PIXELS_RGB8] = 3,
                                         [PIXELS_RGBA8] = 4,
                                         [PIXELS_RGB16] = 6,
                                         [PIXELS_RGBA16] = 8,
                                         [PIXELS_YUV420] = 1};
    const size_t stride = pixel_sizes[format] * clip->options.size.width;
    const size_t plane = stride * clip->options.size.height;
    uint8_t *block = mem_alloc(3, plane);
    assert_non_null(block);
    Picture picture = {format,
                       {block, block + plane, block + 2 * plane},
                       {stride, stride, stride},
                       .dither = true};
    Canvas *canvas = whole_canvas(clip);
    paint_frame(canvas, clip, frame);
    canvas_export(canvas, &picture);
    canvas_destroy(canvas);
    return picture;
}

static bool feed(Sink *sink, const OutputFormat *format, const TestClip *clip, Diag *diag) {
    if (format->kind == OUTPUT_SUBTITLES) return true;
    Canvas *canvas = whole_canvas(clip);
    bool fed = true;
    if (format->previews) {
        paint_frame(canvas, clip, clip->options.frames - 1);
        fed = sink_preview(sink, canvas, diag);
    }
    for (int64_t frame = 0; fed && frame < clip->options.frames; frame++) {
        paint_frame(canvas, clip, frame);
        fed = (format->kind == OUTPUT_STILL ? sink_strip : sink_frame)(sink, canvas, diag);
    }
    canvas_destroy(canvas);
    return fed;
}

bool write_clip(const char *path, const TestClip *clip, Diag *diag) {
    const OutputFormat *format = output_format(path, diag);
    if (!format || !output_check(format, path, &clip->options, diag)) return false;
    Sink *sink = sink_open(format, path, &clip->options, diag);
    const bool written = sink && feed(sink, format, clip, diag) && sink_finish(sink, diag) &&
                         sink_commit(sink, diag);
    sink_destroy(sink);
    return written;
}

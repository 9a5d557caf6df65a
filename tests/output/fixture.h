/* A scratch folder, and a little clip to feed the sinks. */
#pragma once

#include "output/output.h"
#include "support/temp_dir.h"

/* Runs a test in an empty folder of its own, with a Diag as its state. */
#define FOLDER_TEST(test) cmocka_unit_test_setup_teardown(test, enter_folder, leave_folder)
int enter_folder(void **state);
int leave_folder(void **state);

Buffer read_whole(const char *path);
void write_whole(const char *path, const void *bytes, size_t length);
bool holds_text(const char *path, const char *text);
/* Where `part` first stands in a file, or NO_INDEX. */
size_t find_in_file(const char *path, const char *part);

/* Writes beyond this size fail, as on a full disk; 0 lifts the limit. */
void limit_file_size(size_t bytes);

typedef struct TestClip {
    OutputOptions options;
    Colour background;
    int64_t hold_from, hold_to; /* frames between these repeat the first */
} TestClip;

/* 160x96 at 30 fps, on green. */
TestClip test_clip(int64_t frames);
/* Paints a frame: a red box at the top left, a grey ramp along the foot, and a disc that moves. */
void paint_frame(Canvas *canvas, const TestClip *clip, int64_t frame);
/* That frame as packed RGB or RGBA, or planar YUV 4:2:0, drawn from nothing. Free the first plane.
 */
Picture drawn_frame(const TestClip *clip, int64_t frame, PixelFormat format);
/* Checks, opens, feeds, finishes and commits a video, a still or subtitles. */
bool write_clip(const char *path, const TestClip *clip, Diag *diag);

/* libmarey: load a scene or a film, override it, render it, draw its frames and read its signals.
 *
 * The library has no global state, and never prints or exits. Any number of threads may each use a
 * scene of their own; one scene is for one thread at a time. Text is UTF-8. Quantities are in SI
 * units and radians, and times are simulated seconds unless they are called playing times, which
 * count the seconds of the finished clip. In a film, every time is a playing time.
 *
 * A function that returns a MareyStatus first forgets the messages of the call before it. A scene
 * or a render may not be NULL, unless a function says so. */
#ifndef MAREY_MAREY_H
#define MAREY_MAREY_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#define MAREY_API __attribute__((visibility("default")))
#else
#define MAREY_API
#endif

/* The first three are the program's exit statuses. */
typedef enum MareyStatus {
    MAREY_OK = 0,
    MAREY_FAILED = 1,    /* the disk, memory, a run that blew up */
    MAREY_BAD_INPUT = 2, /* the scene or an argument is at fault */
    MAREY_CANCELLED = 3
} MareyStatus;

/* Such as "1.2.3". */
MAREY_API const char *marey_version(void);

/* ---- Scenes ---- */

typedef struct MareyScene MareyScene;

/* An empty scene; NULL if memory is short. */
MAREY_API MareyScene *marey_create(void);
/* NULL is allowed. */
MAREY_API void marey_destroy(MareyScene *scene);

/* Reads a YAML file, or the recipe in a PNG or a video, in place of any earlier scene and its
 * overrides. Its values are not judged yet, since an override may mend them. */
MAREY_API MareyStatus marey_load_file(MareyScene *scene, const char *path);
/* Likewise, from text, which is copied. It reads no files, so `extends` is an error. Messages call
 * it `name`, which may be NULL. */
MAREY_API MareyStatus marey_load_string(MareyScene *scene, const char *yaml, const char *name);
/* Overrides a key, as `--set path=value` does. Both are copied, and checked with the scene. */
MAREY_API MareyStatus marey_set(MareyScene *scene, const char *path, const char *value);
/* Lets the scene that is loaded read tables, images and sounds in or below this folder, as
 * `--allow` does. Otherwise it may read only those below its own file. */
MAREY_API MareyStatus marey_allow_folder(MareyScene *scene, const char *folder);
/* Makes each row of a CSV of overrides a run, as `render --table` does. Call it after marey_set. */
MAREY_API MareyStatus marey_compare_table(MareyScene *scene, const char *path);
/* Finds every error and warning, without simulating. Each call that needs it does this itself. */
MAREY_API MareyStatus marey_check(MareyScene *scene);

/* 0, the default, uses every core, and the most is 1024. Only the bytes of video other than H.264
 * depend on it. */
MAREY_API void marey_set_threads(MareyScene *scene, size_t threads);

/* Called often during long work, on the caller's thread. `share` runs from 0 to 1 within each
 * stage, which is named by a static string such as "video". Return nonzero to cancel. It may not
 * call the library with the same scene. */
typedef int MareyProgress(void *context, const char *stage, double share);
/* NULL for none. */
MAREY_API void marey_set_progress(MareyScene *scene, MareyProgress *progress, void *context);

/* ---- Messages ---- */

typedef enum MareySeverity { MAREY_NOTE = 0, MAREY_WARNING = 1, MAREY_ERROR = 2 } MareySeverity;

MAREY_API size_t marey_message_count(const MareyScene *scene);
MAREY_API MareySeverity marey_message_severity(const MareyScene *scene, size_t index);
/* As the program prints it: place, cause, the line with a caret, and the fix, ending in a newline.
 * Lasts until the messages are forgotten. NULL if there is no such message. */
MAREY_API const char *marey_message_text(const MareyScene *scene, size_t index);

/* ---- Files ---- */

/* What to write. It serves any scene, any number of times. */
typedef struct MareyRender MareyRender;

/* NULL if memory is short. */
MAREY_API MareyRender *marey_render_create(void);
/* NULL is allowed. */
MAREY_API void marey_render_destroy(MareyRender *render);
/* The extension picks the format. The path is copied; a failure to do so fails marey_render. */
MAREY_API void marey_render_add_output(MareyRender *render, const char *path);
/* Only this part of the clip; NaN leaves an end open. */
MAREY_API void marey_render_set_range(MareyRender *render, double from, double to);
/* The instant that stills show; NaN, the default, is the end of the range. */
MAREY_API void marey_render_set_instant(MareyRender *render, double t);
/* In its place, the playing time of the frame of the clip that stills show; NaN, the default, for
 * none. */
MAREY_API void marey_render_set_clip_time(MareyRender *render, double seconds);
/* If nonzero: each video or subtitle output becomes a file for each chapter. */
MAREY_API void marey_render_set_segments(MareyRender *render, int segments);
/* If nonzero: a PDF gets a page for the last frame of each chapter. */
MAREY_API void marey_render_set_handout(MareyRender *render, int handout);
/* If nonzero: a CSV has a row for each run, of its measures, and the spacing of rows is unused. */
MAREY_API void marey_render_set_row_per_run(MareyRender *render, int per_run);
/* The columns of a CSV, parted by commas, or NULL for all. The text is copied. */
MAREY_API void marey_render_set_columns(MareyRender *render, const char *columns);
/* The time between rows of CSV; 0 is every step, and NaN, the default, every frame. */
MAREY_API void marey_render_set_row_spacing(MareyRender *render, double every);
/* If nonzero: draft quality, at half the width and height. */
MAREY_API void marey_render_set_draft(MareyRender *render, int draft);

/* Writes the outputs. They appear together at the end, so a failed or cancelled call leaves what
 * was there. */
MAREY_API MareyStatus marey_render(MareyScene *scene, const MareyRender *render);

/* ---- Frames and signals ----
 *
 * The first frame after a change simulates the whole duration, to fix the camera and the scales.
 * Both frames and signals are quickest with t rising, since going back replays from the start. */

/* Where the system decides it, as the chain does, this takes a simulation. */
MAREY_API MareyStatus marey_duration(MareyScene *scene, double *seconds);

/* Draws the scene at t, from 0 to the duration, as a still of that size would show it. A pixel is
 * four bytes: sRGB red, green and blue, then straight alpha. Rows start `stride` bytes apart, from
 * the top. */
MAREY_API MareyStatus marey_draw(MareyScene *scene, double t, int width, int height,
                                 unsigned char *pixels, size_t stride);

/* The playing time of the clip, with its timeline; or of a film. */
MAREY_API MareyStatus marey_clip_duration(MareyScene *scene, double *seconds);
/* As marey_draw, but the frame of the clip or the film at a playing time. */
MAREY_API MareyStatus marey_draw_clip(MareyScene *scene, double seconds, int width, int height,
                                      unsigned char *pixels, size_t stride);

/* These three describe the scene that marey_check has just passed; otherwise, and for a film,
 * the counts are 0. */

/* The runs of a comparison; 1 for a plain scene. */
MAREY_API size_t marey_run_count(const MareyScene *scene);
/* The signals, in the order of the CSV's columns. */
MAREY_API size_t marey_signal_count(const MareyScene *scene);
/* Lasts until the next call that takes the scene without const. NULL if there is no such signal. */
MAREY_API const char *marey_signal_name(const MareyScene *scene, size_t index);

/* Reads a signal, or a formula such as "hypot(x2, y2)", in a run counted from 0, at `count` times
 * from 0 to the duration. A value that is undefined is NaN. */
MAREY_API MareyStatus marey_read(MareyScene *scene, const char *formula, size_t run,
                                 const double *times, double *values, size_t count);

/* ---- Runs and measures ----
 *
 * The first three, like marey_signal_name, describe the scene that marey_check has just passed. */

/* As a legend shows it, so it may hold maths. NULL for a plain scene, or if there is no such run.
 */
MAREY_API const char *marey_run_label(const MareyScene *scene, size_t run);
MAREY_API size_t marey_measure_count(const MareyScene *scene);
MAREY_API const char *marey_measure_name(const MareyScene *scene, size_t index);
/* Reads one of the scene's `measures` in a run counted from 0; NaN if it is undefined there. The
 * first call simulates every run. */
MAREY_API MareyStatus marey_read_measure(MareyScene *scene, const char *name, size_t run,
                                         double *value);

#ifdef __cplusplus
}
#endif

#endif

/* The formats, and the sinks that write them.
 *
 * Find a format by the file's name, and check it before any simulating. Then open a sink, feed it
 * as its kind asks, finish it, and commit it. Until the commit nothing shows at the path, so finish
 * every sink of a render before committing the first. A false result has its reason in `diag`,
 * unless `on_backlog` cancelled; after one, only destroy the sink. */
#pragma once

#include "base/cue.h"
#include "base/diag.h"
#include "base/encoding.h"
#include "raster/canvas/canvas.h"

typedef enum OutputKind {
    OUTPUT_VIDEO,    /* sink_preview if the format asks, then sink_frame */
    OUTPUT_STILL,    /* sink_strip */
    OUTPUT_VECTOR,   /* vector_page_band */
    OUTPUT_TABLE,    /* sink_row */
    OUTPUT_SUBTITLES /* nothing: the cues are among the options */
} OutputKind;

/* A recording in a video. */
typedef struct Sound {
    const char *path;
    Location where; /* for messages */
    double start;   /* seconds after the first frame; negative if it began before */
    double seconds;
} Sound;

/* Told how many frames wait for the encoder, at each frame and often while the sink waits for it.
 * `report` may be NULL, and returns false to cancel. */
typedef struct BacklogCallback {
    bool (*report)(void *context, size_t frames);
    void *context;
} BacklogCallback;

/* A format reads the members that concern it. What they point to outlives the sink. */
typedef struct OutputOptions {
    Size size;
    Location size_where, codec_where, transparent_where; /* for messages */
    bool transparent;   /* the canvas has no background; only for a format with `alpha` */
    const char *recipe; /* the scene to embed, or NULL */
    size_t threads;     /* for encoding video; the bytes of H.264 do not depend on it */
    Pool *pool;         /* used only during calls on the sink */

    Rate fps;
    Quality quality;
    Codec codec;
    VideoTarget target;
    BacklogCallback on_backlog;
    const Sound *sounds;
    size_t sound_count;
    int64_t frames;  /* how many there will be */
    const Cue *cues; /* a video's chapters, or the subtitles; in order of their start */
    size_t cue_count;

    bool deep;  /* 16 bits a channel */
    double dpi; /* 0 for none; a vector page then has 96 */

    const char *const *columns;
    size_t column_count;
    /* For each column, NULL or a text to write in place of its number. The caller may change them
     * between rows. */
    const char *const *texts;
} OutputOptions;

typedef struct OutputFormat {
    const char *extension; /* without the dot */
    const char *name;      /* for messages */
    OutputKind kind;
    bool alpha;      /* it can be transparent */
    bool recipe;     /* it can carry a recipe */
    bool sound;      /* it can carry sound */
    bool paged;      /* it takes any number of pages */
    bool numbered;   /* a file for each frame */
    size_t previews; /* it fits a palette, and asks to see this many frames first */
    const struct SinkClass *sink;
} OutputFormat;

/* By the extension, in any case. A PNG whose name ends in %d.png or %0Nd.png is numbered,
 * and "-" is a CSV on stdout. * NULL if there is no such format, with an error if `diag` is given.
 */
const OutputFormat *output_format(const char *path, Diag *diag);
/* Every error and warning that these options would meet, and whether the path can be written. It
 * creates nothing. `path` may be NULL. */
bool output_check(const OutputFormat *format, const char *path, const OutputOptions *options,
                  Diag *diag);
/* Whether writing this output could replace the file `other`, which need not exist. */
bool output_replaces(const char *path, const char *other);

typedef struct Sink Sink;

/* Makes the missing folders. NULL on failure. */
Sink *sink_open(const OutputFormat *format, const char *path, const OutputOptions *options,
                Diag *diag);
/* Discards all that was not committed. */
void sink_destroy(Sink *sink);

/* Sinks take only the tiles that changed, so give them the same canvas each time, and have it
 * cover the frame. Previews are spread over the clip and include its last frame; they may come
 * from a canvas of their own. */
bool sink_preview(Sink *sink, const Canvas *canvas, Diag *diag);
/* Returns once the canvas is free to be painted again; encoding goes on in other threads. */
bool sink_frame(Sink *sink, const Canvas *canvas, Diag *diag);

/* The next rows of a still: the canvas's window is as wide as the picture, and starts where the
 * last ended. Rows below the picture are ignored. The bytes do not depend on the strips' heights.
 */
bool sink_strip(Sink *sink, const Canvas *canvas, Diag *diag);

/* The size in pixels to draw a vector page at: `size`, or smaller if its exposure would be huge. */
Size output_page_size(Size size);

/* A value for each column; what is not finite leaves its cell empty. */
bool sink_row(Sink *sink, const double *values, Diag *diag);

/* The frames of a finished video that were copied from the file that it replaces. */
int64_t sink_reused_frames(const Sink *sink);

/* Completes the file, out of sight. Nearly every fault shows by now. */
bool sink_finish(Sink *sink, Diag *diag);
/* Puts it in place. */
bool sink_commit(Sink *sink, Diag *diag);

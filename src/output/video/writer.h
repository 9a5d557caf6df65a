/* Writes a video: compares each frame with the last, queues what changed for the encoders, and
 * passes their packets to the muxer.
 *
 * H.264 is cut into chunks that each start with a key frame. They are encoded side by side, or
 * copied from the file that is being replaced. Any other coding is one long chunk. */
#pragma once

#include "output/video/encoders.h"

typedef struct VideoWriter VideoWriter;

/* Writes to the sink's file, with the sink's options. `container` is libavformat's name for it.
 * NULL on failure. */
VideoWriter *video_writer_open(Sink *sink, const char *container, Coding coding,
                               enum AVPixelFormat pixels, AVRational time_base, Diag *diag);
void video_writer_destroy(VideoWriter *writer);

/* The picture for the caller to bring up to date before each frame. It keeps its pixels. For ProRes
 * it has an alpha plane even when the video has none. */
AVFrame *video_writer_picture(VideoWriter *writer);
/* Adds that picture as the frame at `time`, in the time base. It has changed only where the canvas
 * has. Like the next, it is false with nothing in `diag` if cancelled. */
bool video_writer_add(VideoWriter *writer, int64_t time, const Canvas *canvas, Diag *diag);
/* `end` is when the last frame stops showing. */
bool video_writer_finish(VideoWriter *writer, int64_t end, Diag *diag);

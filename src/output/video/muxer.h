/* One video stream in a container, written through libavformat into an OutFile. Functions that
 * return an int give 0 or libav's error. */
#pragma once

#include "output/sink.h"

#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>

typedef struct Muxer { /* zeroed is closed; it must not move while open */
    AVFormatContext *context;
    AVClass quiet_class;
    OutFile *file;
    int64_t read_at;
    bool started;         /* it has a header, and no trailer yet */
    AVRational time_base; /* of the packets given */
} Muxer;

/* `container` is libavformat's name for it. */
int muxer_open(Muxer *muxer, const char *container, OutFile *file);
bool muxer_needs_global_header(const Muxer *muxer);
/* Writes the header for this open encoder. */
int muxer_start(Muxer *muxer, const AVCodecContext *encoder, const Cue *chapters, size_t count);
/* Empties the packet. */
int muxer_write(Muxer *muxer, AVPacket *packet);
/* Leaves the file's position at its end. */
int muxer_finish(Muxer *muxer);
void muxer_close(Muxer *muxer);

/* Added to the level of a context's messages, so that none is printed. libav's own switch would
 * silence it for the whole of the host program. */
enum { QUIET_LOG_OFFSET = 128 };

/* A video stream and its sound in a container, written through libavformat into an OutFile.
 * Functions that return an int give 0 or libav's error. */
#pragma once

#include "output/sink.h"
#include "output/sound/track.h"

/* The error for a fault whose message is in `diag` already. */
enum { MUXER_REPORTED = AVERROR_EXIT };

typedef struct Muxer { /* zeroed is closed; it must not move while open */
    AVFormatContext *context;
    AVClass quiet_class;
    OutFile *file;
    ReadCursor cursor;
    SoundTrack *sound;    /* NULL for a silent video */
    bool started;         /* it has a header, and no trailer yet */
    AVRational time_base; /* of the packets given */
} Muxer;

/* `container` is libavformat's name for it. */
int muxer_open(Muxer *muxer, const char *container, OutFile *file);
bool muxer_needs_global_header(const Muxer *muxer);
/* Writes the header for this open encoder. The options outlive the muxer. */
int muxer_start(Muxer *muxer, const AVCodecContext *encoder, const OutputOptions *options,
                Diag *diag);
/* Empties the packet. Writes the sound up to its time first. */
int muxer_write(Muxer *muxer, AVPacket *packet, Diag *diag);
/* Leaves the file's position at its end. */
int muxer_finish(Muxer *muxer, Diag *diag);
void muxer_close(Muxer *muxer);

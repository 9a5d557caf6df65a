/* A video stream and its sound in a container, written through libavformat into an OutFile.
 * Functions that return an int give 0 or libav's error. */
#pragma once

#include "output/sink.h"
#include "output/sound/track.h"
#include "output/video/reuse.h"

/* The error for a fault whose message is in `diag` already. */
enum { MUXER_REPORTED = AVERROR_EXIT };

typedef struct Muxer { /* zeroed is closed; it must not move while open */
    AVFormatContext *context;
    AVClass quiet_class;
    OutFile *file;
    ReadCursor cursor;
    SoundTrack *sound; /* NULL for a silent video */
    SoundRecord sound_written;
    const OldVideo *old;
    SoundRecord old_sound; /* zeroed unless it is copied in place of encoding the track */
    bool started;          /* it has a header, and no trailer yet */
    AVRational time_base;  /* of the packets given */
} Muxer;

/* `container` is libavformat's name for it. */
int muxer_open(Muxer *muxer, const char *container, OutFile *file);
bool muxer_needs_global_header(const Muxer *muxer);
/* Writes the header for this open encoder. The options outlive the muxer. */
int muxer_start(Muxer *muxer, const AVCodecContext *encoder, const OutputOptions *options,
                Diag *diag);
/* After muxer_start: keeps a record of the sound, and copies that of `old` if it is the same. */
void muxer_reuse_sound(Muxer *muxer, const OldVideo *old);
/* Empties the packet. Writes the sound up to its time first. */
int muxer_write(Muxer *muxer, AVPacket *packet, Diag *diag);
/* Leaves the file's position at its end. */
int muxer_finish(Muxer *muxer, Diag *diag);
void muxer_close(Muxer *muxer);

/* Packets on their way to the muxer. Where the encoder was spared a hold, the gap that it left is
 * filled here, as cheaply as the coding allows. Functions return 0 or libav's error. */
#pragma once

#include "output/video/encoders.h"
#include "output/video/h264_level.h"
#include "output/video/h264_skip.h"
#include "output/video/muxer.h"

typedef struct Gaps { /* zeroed is closed */
    Muxer *muxer;
    Coding coding;
    bool allowed;
    H264Stream h264;
    AVPacket *last, *filler; /* `last` waits to learn when the next one starts */
    int64_t key_time;
    Buffer bytes;
    BitRateMeter meter; /* of H.264 */
} Gaps;

int gaps_open(Gaps *gaps, Muxer *muxer, Coding coding, const AVCodecContext *encoder);
/* Takes over the packet's contents. */
int gaps_write(Gaps *gaps, AVPacket *packet, Diag *diag);
/* `end` is when the last frame stops showing. */
int gaps_finish(Gaps *gaps, int64_t end, Diag *diag);
void gaps_close(Gaps *gaps);

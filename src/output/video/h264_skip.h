/* H.264 frames that say only "as before", for a clip's holds. x264 would spend nearly as long on
 * each as on a frame that moves.
 *
 * They follow x264's own frames, and leave the decoder in a state that x264 does not know, so a key
 * frame must come next. */
#pragma once

#include "base/buffer.h"

/* What a slice must agree with in the stream's parameter sets. */
typedef struct H264Stream {
    bool can_skip;
    unsigned number_bits, blocks, parameter_set;
    int initial_qp;
    bool cabac, deblocking_control;
} H264Stream;

/* Reads the parameter sets, which follow start codes. Only a progressive stream that is
 * shown in the order it is coded can take such frames. */
H264Stream h264_stream(const uint8_t *headers, size_t length);
/* Adds the frame, with its start code. `since_key` is 1 for the frame after a key frame. */
void h264_skip_frame(const H264Stream *stream, uint64_t since_key, Buffer *out);

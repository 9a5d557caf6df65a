/* H.264 frames that say only "as before", for a clip's holds. x264 would spend nearly as long on
 * each as on a frame that moves.
 *
 * They go between x264's own frames, which count modulo a period: after a whole number of periods,
 * or before a key frame, its stream goes on unaltered. */
#pragma once

#include "base/buffer.h"

/* What a slice must agree with in the stream's parameter sets. */
typedef struct H264Stream {
    unsigned period; /* 0 if the stream cannot take such frames */
    unsigned number_bits, blocks, parameter_set;
    int initial_qp;
    bool cabac, deblocking_control;
} H264Stream;

/* Reads the parameter sets, which follow start codes. Only a progressive stream with one reference
 * frame, shown in the order it is coded, has a period. */
H264Stream h264_stream(const uint8_t *headers, size_t length);
/* Adds the frame, with its start code. `since_key` is 1 for the frame after a key frame. */
void h264_skip_frame(const H264Stream *stream, uint64_t since_key, Buffer *out);

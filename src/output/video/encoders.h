/* The libavcodec encoders that we know, and our settings for them. */
#pragma once

#include "output/sink.h"

#include <libavcodec/avcodec.h>

typedef enum Coding {
    CODING_H264,
    CODING_HEVC,
    CODING_AV1,
    CODING_VP9,
    CODING_PRORES,
    CODING_GIF
} Coding;

typedef struct Encoder {
    const char *name; /* libavcodec's */
    Coding coding;
    int32_t least_side;
    int64_t most_pixels;
    /* Options, as KEY=VALUE parted by spaces: for all, then for each Quality. */
    const char *common, *qualities[4];
} Encoder;

/* Whether the FFmpeg at hand has an encoder of this name. */
typedef bool EncoderTest(const char *name);
bool encoder_installed(const char *name);

/* The best one for the coding. NULL, with an error that names those at hand, if there is none. */
const Encoder *encoder_find(Coding coding, EncoderTest *installed, Location where, Diag *diag);
const char *coding_name(Coding coding);

/* Opens it for a context whose picture and timing are set. Returns 0 or libav's error. */
int encoder_open(const Encoder *encoder, AVCodecContext *context, const OutputOptions *options);

/* The libavcodec encoders that we know, and our settings for them. */
#pragma once

#include "base/hash.h"
#include "output/sink.h"
#include "output/video/packets.h"

enum {
    KEY_SECONDS = 4,
    ENCODER_THREAD_LIMIT = 16 /* each thread holds frames, and more gain little */
};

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

/* The most frames from one key frame to the next. */
static inline int64_t key_frame_interval(Rate fps) {
    return (int64_t)fmax(1, floor(KEY_SECONDS * rate_value(fps)));
}

/* All that decides a stream's bytes, but for its pictures. */
typedef struct StreamSetup {
    const Encoder *encoder;
    const OutputOptions *options;
    enum AVPixelFormat pixels;
    AVRational time_base;
    bool global_header; /* the container holds the parameter sets */
} StreamSetup;

/* These return 0 or libav's error. Free what they make either way. */

/* Applies our settings to a context whose picture and timing are set, and opens it. */
int encoder_open(const Encoder *encoder, AVCodecContext *context, const OutputOptions *options);
/* Makes such a context and opens it. */
int encoder_create(const StreamSetup *setup, size_t threads, AVCodecContext **context);
/* A frame for it to encode, with its pixels not yet set. */
int encoder_new_frame(const AVCodecContext *context, AVFrame **frame);
/* Adds the packets that the frame completes. A NULL frame drains the encoder. */
int encoder_encode(AVCodecContext *context, const AVFrame *frame, PacketList *packets);
/* A hash of the setup, and of the versions of the libraries that would encode it. */
int encoder_fingerprint(const StreamSetup *setup, Hash *hash);

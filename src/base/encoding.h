/* The choices about video that a scene makes and a sink carries out. */
#pragma once

typedef enum Quality { QUALITY_DRAFT, QUALITY_STANDARD, QUALITY_SMALL, QUALITY_MASTER } Quality;
typedef enum Codec { CODEC_H264, CODEC_HEVC, CODEC_AV1 } Codec;
typedef enum VideoTarget { TARGET_PLAYER, TARGET_YOUTUBE } VideoTarget;

enum {
    VIDEO_SIDE_LIMIT = 16384, /* pixels */
    STILL_SIDE_LIMIT = 32768
};

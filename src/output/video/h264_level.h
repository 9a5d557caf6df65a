/* The level of an H.264 stream: a promise to decoders of how much it will ask of them. x264 chooses
 * one from the size and the rate of the frames alone, since at a fixed quality it cannot know the
 * bit rate. So that is measured, and the level is raised afterwards if it must be. */
#pragma once

#include "output/sink.h"

typedef struct BitRateMeter { /* zeroed is closed */
    uint32_t *sizes;          /* of the last second's frames */
    size_t window, count;
    uint64_t sum, peak_sum;
    uint32_t first_size, peak_size;
} BitRateMeter;

/* False if memory is short. */
bool bit_rate_open(BitRateMeter *meter, Rate fps);
void bit_rate_close(BitRateMeter *meter);
/* Takes every frame's bytes, in the order coded. */
void bit_rate_add(BitRateMeter *meter, uint32_t size);

/* Raises the level in the sink's finished MP4 to the lowest whose limits the stream meets, and
 * warns if that puts it beyond what Windows plays. */
bool h264_correct_level(const Sink *sink, const BitRateMeter *meter, Diag *diag);

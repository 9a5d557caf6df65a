/* The units that an H.264 packet is made of, in one form whether it comes from the encoder or from
 * an MP4: each follows a start code of four bytes. */
#pragma once

#include "output/libav.h"

/* For a packet from the encoder. Drops its supplemental information, in which x264 names its count
 * of threads. Returns 0 or libav's error. */
int h264_tidy_packet(AVPacket *packet);
/* For a sample of an MP4, in which each unit follows its length. False if the lengths do not fit.
 */
bool h264_restore_start_codes(uint8_t *bytes, size_t length);

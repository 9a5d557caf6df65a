/* Copying the chunks, and the sound, that have not changed from the MP4 that a render replaces.
 *
 * An MP4 of H.264 carries an index of its chunks. Each has a fingerprint of the pixels and the
 * settings that it was encoded from, and a digest of its packets. Whatever is amiss with the older
 * file, the only result is that its chunks are not found. */
#pragma once

#include "base/hash.h"
#include "output/file/file.h"
#include "output/video/packets.h"

typedef struct Fingerprint {
    /* Of the frames that fit in memory. When this matches, the rest are worth keeping on disk until
     * the whole is known. */
    Hash opening;
    Hash whole;
} Fingerprint;

typedef struct ChunkRecord {
    Fingerprint fingerprint;
    uint64_t first_frame, packet_count;
    Hash digest;
} ChunkRecord;

/* The sound is copied whole or not at all. */
typedef struct SoundRecord {
    Hash fingerprint; /* 0 if there is none to copy */
    uint64_t packet_count, last_duration;
    Hash digest;
} SoundRecord;

void sound_record_add_packet(SoundRecord *record, const AVPacket *packet);

/* ---- The index of the file being written ---- */

typedef struct ChunkIndex { /* zeroed is empty */
    ChunkRecord *records;
    size_t count, capacity;
    size_t current; /* the record that packets are being added to */
    Buffer orders;  /* for each packet: its frame, less its place in the order coded */
} ChunkIndex;

/* A chunk is added before its first packet, and may get its fingerprint later. False if memory is
 * short. */
bool chunk_index_add_chunk(ChunkIndex *index, int64_t first_frame);
/* Takes every packet from the encoders, timed from the start of the video. */
void chunk_index_add_packet(ChunkIndex *index, const AVPacket *packet);
/* False if memory is short. */
bool chunk_index_write(const ChunkIndex *index, const SoundRecord *sound, OutFile *file);
void chunk_index_free(ChunkIndex *index);

/* ---- The file being replaced ---- */

typedef struct OldVideo OldVideo;

/* NULL if there is no file with an index at the path, which the functions below allow. */
OldVideo *old_video_open(const char *path);
void old_video_close(OldVideo *old);
bool old_video_has_opening(const OldVideo *old, Hash opening);
/* The packets of the chunk with this fingerprint, timed from its start; none unless they are whole.
 */
PacketList old_video_find(const OldVideo *old, Hash whole);
/* The record of its sound, if that has this fingerprint and is whole; otherwise a zeroed one. */
SoundRecord old_video_find_sound(const OldVideo *old, Hash fingerprint);
/* One of that sound's packets, with no times. NULL on failure. */
AVPacket *old_video_sound_packet(const OldVideo *old, uint64_t index);

/* The sound of a video: its recordings, mixed and encoded. Every recording is placed by counting
 * samples from the start of the clip, so no error builds up along it. */
#pragma once

#include "base/hash.h"
#include "output/libav.h"
#include "output/output.h"

/* Reports an error if the FFmpeg at hand lacks the encoder that this container's sound needs. */
void sound_track_check(const char *container, const OutputOptions *options, Diag *diag);

typedef struct SoundTrack SoundTrack;

/* AAC for "mp4", Opus for "webm" and PCM for "mov". The options outlive it. NULL on failure. */
SoundTrack *sound_track_open(const char *container, const OutputOptions *options, Diag *diag);
void sound_track_close(SoundTrack *track);
const AVCodecContext *sound_track_encoder(const SoundTrack *track);

/* A hash of all that decides its packets, the bytes of its recordings included; 0 if one of those
 * cannot be read. */
Hash sound_track_fingerprint(const SoundTrack *track);
/* The time of its first packet, in samples. Each but the last then lasts the encoder's frame_size.
 */
int64_t sound_track_first_time(const SoundTrack *track);
/* Whether it has had to warn. */
bool sound_track_warned(const SoundTrack *track);

/* Sets `packet` to the next one, if that starts by this second of the clip, and otherwise to NULL.
 * It lasts until the next call. */
bool sound_track_next(SoundTrack *track, double second, AVPacket **packet, Diag *diag);

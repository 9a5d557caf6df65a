/* Reads a recording: WAV, FLAC, MP3, M4A or Ogg, or the sound of an MP4. Only a regular file is
 * opened, and only as one of those, so no playlist or URL is ever followed. */
#pragma once

#include "base/diag.h"

enum {
    SOUND_RATE = 48000, /* samples a second */
    SOUND_CHANNELS = 2,
    SOUND_HOUR_LIMIT = 12
};

/* Decodes the whole file, so that damage anywhere is an error now. Messages point to `where`. */
bool sound_measure(const char *path, Location where, double *seconds, Diag *diag);

typedef struct SoundDecoder SoundDecoder;

/* The path outlives it. NULL on failure. */
SoundDecoder *sound_open(const char *path, Location where, Diag *diag);
void sound_close(SoundDecoder *reader);
/* The next `count` samples at SOUND_RATE, left and right in turn. Silence follows the end. */
bool sound_read(SoundDecoder *reader, float *samples, size_t count, Diag *diag);

/* What every use of libavformat here shares: silence, and reading from one open file alone. */
#pragma once

#include "output/libav_load.h"

/* Added to the level of a context's messages, so that none is printed. libav's own switch would
 * silence it for the whole of the host program. */
enum { QUIET_LOG_OFFSET = 128 };

/* Stops the context's messages. `storage` outlives it. */
void libav_silence(AVFormatContext *context, AVClass *storage);

/* A place in an open file, for libav to read from. */
typedef struct ReadCursor {
    int descriptor;
    int64_t at;
    int error; /* the errno of a read that failed, which libav may take for the end of the file */
} ReadCursor;

/* The cursor outlives it. NULL if memory is short. */
AVIOContext *libav_open_reading(ReadCursor *cursor);
/* NULL is allowed. */
void libav_close_io(AVIOContext *io);

typedef struct Demuxer { /* zeroed is closed; it must not move while open */
    AVFormatContext *context;
    AVIOContext *io;
    AVClass quiet_class;
    ReadCursor cursor;
} Demuxer;

/* Reads the file as this container, by libavformat's name, and opens no other file or URL that it
 * may name. The descriptor stays the caller's. Returns 0 or libav's error; close it either way. */
int demuxer_open(Demuxer *demuxer, int descriptor, const char *container, AVDictionary **options);
void demuxer_close(Demuxer *demuxer);

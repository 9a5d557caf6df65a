/* Chunks of a video on their way through encoders that work side by side.
 *
 * A chunk is a run of frames that has an encoder to itself. One thread, the caller, adds frames to
 * the newest chunk and takes packets from the oldest; each chunk that it starts gets a thread.
 * Functions that return an int give 0 or libav's error. */
#pragma once

#include "output/video/encoders.h"
#include "output/video/tile_diff.h"

typedef struct ChunkQueue ChunkQueue;

/* What it points to outlives the queue. */
typedef struct ChunkSetup {
    const StreamSetup *stream;
    TileLayout layout;
    const uint8_t *palette; /* for a format that has one; fixed before the first frame */
    bool threaded;          /* otherwise the caller does the encoding, to the same bytes */
} ChunkSetup;

/* NULL if memory is short. */
ChunkQueue *chunks_create(const ChunkSetup *setup);
/* Stops the encoders. */
void chunks_destroy(ChunkQueue *queue);

/* A frame as the tiles that changed. A chunk's first has them all. */
typedef struct QueuedFrame {
    struct QueuedFrame *next;
    int64_t time; /* from the start of its chunk */
    bool key;
    size_t tiles;
    int64_t
        spooled_at; /* where its diff lies in the chunk's spool file, or -1 if it follows here */
    uint8_t diff[];
} QueuedFrame;

/* With room for the diff, which is the caller's to fill. NULL if memory is short. */
QueuedFrame *queued_frame_create(const TileLayout *layout, int64_t time, bool key, size_t tiles);

/* ---- The newest chunk ---- */

int chunks_begin(ChunkQueue *queue, int64_t first_time);
/* Takes the frame. With `spool`, it waits in a temporary file and not in memory; the result is
 * false if that could not be done. */
bool chunks_add(ChunkQueue *queue, QueuedFrame *frame, bool spool);
/* Starts to encode it, on this many of the encoder's own threads. Takes `encoder`, which is open
 * already, or NULL to open a new one. */
void chunks_start(ChunkQueue *queue, size_t threads, AVCodecContext *encoder);
/* In place of starting it: takes these packets, timed from its start, and drops its frames. */
void chunks_substitute(ChunkQueue *queue, PacketList packets);
/* No more frames will come. It has been started or substituted. */
void chunks_end(ChunkQueue *queue);

/* ---- The rest ---- */

/* The next packet of the video, or NULL if that is not ready. Free it with av_packet_free. */
AVPacket *chunks_take_packet(ChunkQueue *queue);

typedef struct ChunkStatus {
    uint64_t events; /* counts every change to the rest */
    size_t chunks, encoding;
    size_t frames, bytes;  /* that wait for an encoder */
    size_t started_frames; /* those of them that are in chunks being encoded */
    int error;
} ChunkStatus;

ChunkStatus chunks_status(ChunkQueue *queue);
/* Waits until something has happened since that status was taken. */
void chunks_wait(ChunkQueue *queue, const ChunkStatus *seen);

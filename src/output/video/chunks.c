#include "output/video/chunks.h"

#include "base/memory.h"

#include <errno.h>
#include <pthread.h>
#include <string.h>
#include <unistd.h>

typedef struct VideoChunk {
    struct VideoChunk *next;
    ChunkQueue *queue;
    int64_t first_time;
    int spool; /* a descriptor, or -1 */
    int64_t spool_length;
    pthread_t thread;
    bool has_thread;

    /* Guarded by the queue's lock. */
    QueuedFrame *frames, **last_frame;
    size_t frame_count;
    PacketList packets;
    bool started, ended, done;

    /* Of whoever encodes it. */
    size_t threads;
    AVCodecContext *encoder;
    AVFrame *picture;
} VideoChunk;

struct ChunkQueue {
    ChunkSetup setup;
    VideoChunk *oldest, *newest;
    pthread_mutex_t lock;           /* guards the members below */
    pthread_cond_t fed, progressed; /* for the encoders; for the caller */
    ChunkStatus status;
    bool stopping;
};

static size_t bytes_in_memory(const ChunkQueue *queue, const QueuedFrame *frame) {
    return frame->spooled_at < 0 ? tile_diff_bytes(&queue->setup.layout, frame->tiles) : 0;
}

/* Called with the lock held. NULL if the chunk has none. */
static QueuedFrame *pop_frame(VideoChunk *chunk) {
    QueuedFrame *frame = chunk->frames;
    if (!frame) return NULL;
    chunk->frames = frame->next;
    if (!chunk->frames) chunk->last_frame = &chunk->frames;
    chunk->frame_count--;
    ChunkStatus *status = &chunk->queue->status;
    status->frames--;
    status->started_frames -= chunk->started;
    status->bytes -= bytes_in_memory(chunk->queue, frame);
    return frame;
}

/* ---- Encoding ---- */

static int open_picture(VideoChunk *chunk) {
    const ChunkSetup *setup = &chunk->queue->setup;
    int error = chunk->encoder ? 0 : encoder_create(setup->stream, chunk->threads, &chunk->encoder);
    if (!error) error = encoder_new_frame(chunk->encoder, &chunk->picture);
    if (!error && setup->palette) memcpy(chunk->picture->data[1], setup->palette, AVPALETTE_SIZE);
    return error;
}

/* Tells x264 which blocks it need not look at, where libavcodec can pass that on. */
static int hint_changes(const VideoChunk *chunk, const uint8_t *diff, const QueuedFrame *frame) {
#ifdef HAVE_VIDEO_HINT
    const size_t columns = chunk->queue->setup.layout.columns;
    libav.av_frame_remove_side_data(chunk->picture, AV_FRAME_DATA_VIDEO_HINT);
    if (chunk->encoder->codec_id != AV_CODEC_ID_H264 || !frame->time) return 0;
    AVVideoHint *hint = libav.av_video_hint_create_side_data(chunk->picture, frame->tiles);
    if (!hint) return AVERROR(ENOMEM);
    hint->type = AV_VIDEO_HINT_TYPE_CHANGED;
    for (size_t i = 0; i < frame->tiles; i++) {
        uint32_t tile;
        memcpy(&tile, diff + i * sizeof tile, sizeof tile);
        av_video_hint_rects(hint)[i] = (AVVideoRect){(uint32_t)(tile % columns * TILE),
                                                     (uint32_t)(tile / columns * TILE), TILE, TILE};
    }
#else
    (void)chunk, (void)diff, (void)frame;
#endif
    return 0;
}

static int update_picture(VideoChunk *chunk, const uint8_t *diff, const QueuedFrame *frame) {
    /* This copies the picture only if the encoder still holds it. */
    const int error =
        chunk->picture ? libav.av_frame_make_writable(chunk->picture) : open_picture(chunk);
    if (error) return error;
    tile_diff_apply(&chunk->queue->setup.layout, diff, frame->tiles, chunk->picture);
    chunk->picture->pts = frame->time;
    chunk->picture->pict_type = frame->key ? AV_PICTURE_TYPE_I : AV_PICTURE_TYPE_NONE;
    return hint_changes(chunk, diff, frame);
}

static int load_frame(VideoChunk *chunk, const QueuedFrame *frame) {
    if (frame->spooled_at < 0) return update_picture(chunk, frame->diff, frame);
    const size_t bytes = tile_diff_bytes(&chunk->queue->setup.layout, frame->tiles);
    uint8_t *diff = NEW(uint8_t, bytes);
    if (!diff) return AVERROR(ENOMEM);
    const bool read = pread(chunk->spool, diff, bytes, frame->spooled_at) == (ssize_t)bytes;
    const int error = read ? update_picture(chunk, diff, frame) : AVERROR(EIO);
    mem_free(diff);
    return error;
}

static void close_encoder(VideoChunk *chunk) {
    libav.avcodec_free_context(&chunk->encoder);
    libav.av_frame_free(&chunk->picture);
}

/* A NULL frame drains the encoder. */
static int encode_frame(VideoChunk *chunk, const QueuedFrame *frame, PacketList *packets) {
    int error = frame ? load_frame(chunk, frame) : 0;
    if (!error) error = encoder_encode(chunk->encoder, frame ? chunk->picture : NULL, packets);
    if (!frame) close_encoder(chunk);
    return error;
}

/* Encodes the frames that the chunk has. With `to_the_end`, it then waits for more. */
static void encode_frames(VideoChunk *chunk, bool to_the_end) {
    ChunkQueue *queue = chunk->queue;
    pthread_mutex_lock(&queue->lock);
    while (!chunk->done && !queue->stopping && !queue->status.error) {
        if (!chunk->frames && !chunk->ended) {
            if (!to_the_end) break;
            pthread_cond_wait(&queue->fed, &queue->lock);
            continue;
        }
        QueuedFrame *frame = pop_frame(chunk);
        const bool last = !frame;
        pthread_mutex_unlock(&queue->lock);
        PacketList packets = {0};
        const int error = encode_frame(chunk, frame, &packets);
        mem_free(frame);
        pthread_mutex_lock(&queue->lock);
        packet_list_join(&chunk->packets, packets);
        if (error) queue->status.error = error;
        chunk->done = last;
        queue->status.encoding -= last;
        queue->status.events++;
        pthread_cond_signal(&queue->progressed);
    }
    pthread_mutex_unlock(&queue->lock);
}

static void *run_thread(void *chunk) {
    encode_frames(chunk, true);
    return NULL;
}

/* ---- The caller's side ---- */

ChunkQueue *chunks_create(const ChunkSetup *setup) {
    ChunkQueue *queue = NEW(ChunkQueue, 1);
    if (queue)
        *queue = (ChunkQueue){.setup = *setup,
                              .lock = PTHREAD_MUTEX_INITIALIZER,
                              .fed = PTHREAD_COND_INITIALIZER,
                              .progressed = PTHREAD_COND_INITIALIZER};
    return queue;
}

static void drop_frames(VideoChunk *chunk) {
    pthread_mutex_lock(&chunk->queue->lock);
    while (chunk->frames) mem_free(pop_frame(chunk));
    pthread_mutex_unlock(&chunk->queue->lock);
    if (chunk->spool >= 0) close(chunk->spool);
    chunk->spool = -1;
}

static void drop_oldest(ChunkQueue *queue) {
    VideoChunk *chunk = queue->oldest;
    if (chunk->has_thread) pthread_join(chunk->thread, NULL);
    queue->oldest = chunk->next;
    if (!queue->oldest) queue->newest = NULL;
    drop_frames(chunk);
    close_encoder(chunk);
    packet_list_free(&chunk->packets);
    mem_free(chunk);
}

void chunks_destroy(ChunkQueue *queue) {
    if (!queue) return;
    pthread_mutex_lock(&queue->lock);
    queue->stopping = true;
    pthread_cond_broadcast(&queue->fed);
    pthread_mutex_unlock(&queue->lock);
    while (queue->oldest) drop_oldest(queue);
    pthread_cond_destroy(&queue->fed);
    pthread_cond_destroy(&queue->progressed);
    pthread_mutex_destroy(&queue->lock);
    mem_free(queue);
}

QueuedFrame *queued_frame_create(const TileLayout *layout, int64_t time, bool key, size_t tiles) {
    QueuedFrame *frame = mem_alloc(1, sizeof *frame + tile_diff_bytes(layout, tiles));
    if (frame) *frame = (QueuedFrame){.time = time, .key = key, .tiles = tiles, .spooled_at = -1};
    return frame;
}

int chunks_begin(ChunkQueue *queue, int64_t first_time) {
    VideoChunk *chunk = NEW(VideoChunk, 1);
    if (!chunk) return AVERROR(ENOMEM);
    *chunk = (VideoChunk){
        .queue = queue, .first_time = first_time, .spool = -1, .last_frame = &chunk->frames};
    *(queue->newest ? &queue->newest->next : &queue->oldest) = chunk;
    queue->newest = chunk;
    return 0;
}

/* A frame without its diff, which is now in the spool file. NULL on failure. */
static QueuedFrame *spool_frame(VideoChunk *chunk, const QueuedFrame *frame) {
    const size_t bytes = bytes_in_memory(chunk->queue, frame);
    if (chunk->spool < 0) chunk->spool = system_open_temporary();
    if (chunk->spool < 0 ||
        pwrite(chunk->spool, frame->diff, bytes, chunk->spool_length) != (ssize_t)bytes)
        return NULL;
    QueuedFrame *spooled = NEW(QueuedFrame, 1);
    if (!spooled) return NULL;
    *spooled = *frame;
    spooled->spooled_at = chunk->spool_length;
    chunk->spool_length += (int64_t)bytes;
    return spooled;
}

/* Called with the lock held, which it releases. */
static void wake_encoder(VideoChunk *chunk) {
    const bool is_ours = chunk->started && !chunk->has_thread;
    pthread_cond_broadcast(&chunk->queue->fed);
    pthread_mutex_unlock(&chunk->queue->lock);
    if (is_ours) encode_frames(chunk, false);
}

bool chunks_add(ChunkQueue *queue, QueuedFrame *frame, bool spool) {
    VideoChunk *chunk = queue->newest;
    QueuedFrame *spooled = spool ? spool_frame(chunk, frame) : NULL;
    if (spooled) {
        mem_free(frame);
        frame = spooled;
    }
    pthread_mutex_lock(&queue->lock);
    *chunk->last_frame = frame;
    chunk->last_frame = &frame->next;
    chunk->frame_count++;
    queue->status.frames++;
    queue->status.started_frames += chunk->started;
    queue->status.bytes += bytes_in_memory(queue, frame);
    wake_encoder(chunk);
    return !spool || spooled;
}

/* The C library keeps what a thread has freed for the next thread that starts after it has gone.
 * So the next encoder takes up the memory of the last, and does not add to it. */
static void join_finished(ChunkQueue *queue) {
    for (VideoChunk *chunk = queue->oldest; chunk; chunk = chunk->next) {
        pthread_mutex_lock(&queue->lock);
        const bool finished = chunk->done && chunk->has_thread;
        pthread_mutex_unlock(&queue->lock);
        if (!finished) continue;
        pthread_join(chunk->thread, NULL);
        chunk->has_thread = false;
    }
}

void chunks_start(ChunkQueue *queue, size_t threads, AVCodecContext *encoder) {
    VideoChunk *chunk = queue->newest;
    join_finished(queue);
    chunk->threads = threads;
    chunk->encoder = encoder;
    pthread_mutex_lock(&queue->lock);
    chunk->started = true;
    queue->status.encoding++;
    queue->status.started_frames += chunk->frame_count;
    chunk->has_thread =
        queue->setup.threaded && !pthread_create(&chunk->thread, NULL, run_thread, chunk);
    wake_encoder(chunk);
}

void chunks_substitute(ChunkQueue *queue, PacketList packets) {
    VideoChunk *chunk = queue->newest;
    drop_frames(chunk);
    chunk->packets = packets;
    chunk->done = true;
}

void chunks_end(ChunkQueue *queue) {
    pthread_mutex_lock(&queue->lock);
    queue->newest->ended = true;
    wake_encoder(queue->newest);
}

AVPacket *chunks_take_packet(ChunkQueue *queue) {
    while (queue->oldest) {
        VideoChunk *chunk = queue->oldest;
        pthread_mutex_lock(&queue->lock);
        AVPacket *packet = packet_list_pop(&chunk->packets);
        const bool spent = chunk->done && chunk->ended;
        pthread_mutex_unlock(&queue->lock);
        if (packet) {
            packet->pts += chunk->first_time;
            packet->dts += chunk->first_time;
        }
        if (packet || !spent) return packet;
        drop_oldest(queue);
    }
    return NULL;
}

ChunkStatus chunks_status(ChunkQueue *queue) {
    pthread_mutex_lock(&queue->lock);
    ChunkStatus status = queue->status;
    pthread_mutex_unlock(&queue->lock);
    for (const VideoChunk *chunk = queue->oldest; chunk; chunk = chunk->next) status.chunks++;
    return status;
}

void chunks_wait(ChunkQueue *queue, const ChunkStatus *seen) {
    pthread_mutex_lock(&queue->lock);
    while (queue->status.events == seen->events)
        pthread_cond_wait(&queue->progressed, &queue->lock);
    pthread_mutex_unlock(&queue->lock);
}

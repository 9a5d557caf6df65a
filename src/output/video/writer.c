#include "output/video/writer.h"

#include "base/memory.h"
#include "output/video/chunk_plan.h"
#include "output/video/chunks.h"
#include "output/video/gaps.h"
#include "output/video/reuse.h"

enum {
    LONG_HOLD = 24, /* frames; a shorter one is not worth the key frame that must end it */
    /* A chunk whose changes pass this many whole frames, or this many bytes, is dense: too large to
     * wait in memory while others are encoded. */
    DENSE_FRAMES = 10,
    DENSE_BYTES = 96 << 20,
    STREAM_FRAMES = 2, /* whole frames' worth that may wait for the encoder of one long chunk */
    /* About how many whole frames an x264 holds, and the megabytes for all that run at once. */
    ENCODER_FRAMES = 15,
    SMALL_ENCODER_FRAMES = 100,
    ENCODER_MEGABYTES = 4096,
    QUEUE_LIMIT = 64 /* chunks, whose packets wait behind a slow one */
};

/* What has been decided about the newest chunk. */
typedef enum ChunkState {
    CHUNK_NONE,
    CHUNK_GATHERING, /* its frames wait in memory */
    CHUNK_SPOOLING,  /* dense, but so far the same as one of the old file's */
    CHUNK_ENCODING
} ChunkState;

struct VideoWriter {
    Sink *sink;
    StreamSetup stream;
    AVFrame *picture;
    TileDiffer differ;
    uint64_t version;  /* of the canvas, at the last frame */
    int64_t last_time; /* of the last frame that was queued */
    ChunkQueue *queue;
    size_t encoder_limit, dense_bytes, byte_limit;
    Muxer muxer;
    Gaps gaps;

    ChunkPlan plan;
    ChunkState state;

    /* Of H.264 alone. */
    bool chunked;
    int reorder_delay; /* frames by which decoding runs ahead of showing */
    Hash settings, hash;
    size_t chunk_bytes;
    int64_t next_packet; /* its place in the order coded */
    ChunkIndex index;
    OldVideo *old;
};

static bool report(const VideoWriter *writer, int error, Diag *diag) {
    if (!outfile_ok(writer->sink->file, diag) || error == MUXER_REPORTED) return false;
    if (error == AVERROR(ENOMEM)) return diag_no_memory(diag);
    char cause[AV_ERROR_MAX_STRING_SIZE];
    libav.av_strerror(error, cause, sizeof cause);
    diag_failure(diag, "cannot encode \"%s\" with %s: %s", writer->sink->path,
                 writer->stream.encoder->name, cause);
    return diag_hint(diag, "try a smaller size, or another format");
}

/* ---- Opening ---- */

static void set_limits(VideoWriter *writer) {
    const TileLayout *layout = &writer->differ.layout;
    const size_t frame = tile_diff_bytes(layout, layout->count);
    const OutputOptions *options = &writer->sink->options;
    const size_t held = options->quality == QUALITY_SMALL ? SMALL_ENCODER_FRAMES : ENCODER_FRAMES;
    const size_t affordable = max_size(ENCODER_MEGABYTES / ((held * frame >> 20) + 1), 2);
    writer->encoder_limit =
        min_size(min_size(max_size(options->threads, 1), ENCODER_THREAD_LIMIT), affordable);
    writer->dense_bytes = max_size(min_size(DENSE_FRAMES * frame, DENSE_BYTES), 2 * frame);
    /* Each encoder's chunk is half spent on average, but the newest is whole. */
    writer->byte_limit = writer->chunked ? writer->dense_bytes * (writer->encoder_limit + 1) / 2
                                         : STREAM_FRAMES * frame;
}

static int open_picture(VideoWriter *writer) {
    const Size size = writer->sink->options.size;
    AVFrame *picture = writer->picture = libav.av_frame_alloc();
    if (!picture || !tile_differ_open(&writer->differ, tile_layout(size, writer->stream.pixels)))
        return AVERROR(ENOMEM);
    const bool prores = writer->stream.encoder->coding == CODING_PRORES;
    picture->format = prores ? AV_PIX_FMT_YUVA444P10 : writer->stream.pixels;
    picture->width = size.width;
    picture->height = size.height;
    return libav.av_frame_get_buffer(picture, 0);
}

/* Each chunk's encoder will be set up as `encoder` is, and so agree with its headers. */
static int prepare_chunks(VideoWriter *writer, const AVCodecContext *encoder) {
    writer->reorder_delay = encoder->has_b_frames;
    writer->old = old_video_open(writer->sink->path);
    muxer_reuse_sound(&writer->muxer, writer->old);
    const int error = encoder_fingerprint(&writer->stream, &writer->settings);
    writer->settings =
        hash_bytes(writer->settings, encoder->extradata, (size_t)encoder->extradata_size);
    return error;
}

static int start(VideoWriter *writer, const char *container, Diag *diag) {
    const OutputOptions *options = &writer->sink->options;
    int error = open_picture(writer);
    if (!error) error = muxer_open(&writer->muxer, container, writer->sink->file);
    if (error) return error;
    set_limits(writer);
    const bool paletted = writer->stream.pixels == AV_PIX_FMT_PAL8;
    writer->queue = chunks_create(&(ChunkSetup){&writer->stream, writer->differ.layout,
                                                paletted ? writer->picture->data[1] : NULL,
                                                options->threads > 1});
    if (!writer->queue) return AVERROR(ENOMEM);

    AVCodecContext *encoder = NULL;
    writer->stream.global_header = muxer_needs_global_header(&writer->muxer);
    error = encoder_create(&writer->stream, writer->chunked ? 1 : options->threads, &encoder);
    if (!error)
        error = gaps_open(&writer->gaps, &writer->muxer, writer->stream.encoder->coding, encoder);
    if (!error) error = muxer_start(&writer->muxer, encoder, options, diag);
    if (!error)
        error = writer->chunked ? prepare_chunks(writer, encoder) : chunks_begin(writer->queue, 0);
    if (error || writer->chunked)
        libav.avcodec_free_context(&encoder);
    else
        chunks_start(writer->queue, options->threads, encoder);
    return error;
}

VideoWriter *video_writer_open(Sink *sink, const char *container, Coding coding,
                               enum AVPixelFormat pixels, AVRational time_base, Diag *diag) {
    if (!libav_load(diag)) return NULL;
    const Encoder *encoder =
        encoder_find(coding, encoder_installed, sink->options.codec_where, diag);
    if (!encoder) return NULL;
    VideoWriter *writer = NEW(VideoWriter, 1);
    if (!writer) return diag_no_memory(diag), NULL;
    *writer = (VideoWriter){.sink = sink,
                            .stream = {.encoder = encoder,
                                       .options = &sink->options,
                                       .pixels = pixels,
                                       .time_base = time_base},
                            .chunked = coding == CODING_H264};
    const int error = start(writer, container, diag);
    if (!error) return writer;
    report(writer, error, diag);
    video_writer_destroy(writer);
    return NULL;
}

void video_writer_destroy(VideoWriter *writer) {
    if (!writer) return;
    chunks_destroy(writer->queue);
    muxer_close(&writer->muxer);
    gaps_close(&writer->gaps);
    old_video_close(writer->old);
    chunk_index_free(&writer->index);
    tile_differ_close(&writer->differ);
    libav.av_frame_free(&writer->picture);
    mem_free(writer);
}

AVFrame *video_writer_picture(VideoWriter *writer) { return writer->picture; }

/* ---- Packets ---- */

static int write_packets(VideoWriter *writer, Diag *diag) {
    int error = 0;
    for (AVPacket *packet; !error && (packet = chunks_take_packet(writer->queue));
         libav.av_packet_free(&packet)) {
        if (writer->chunked) {
            if (packet->flags & AV_PKT_FLAG_KEY) writer->next_packet = packet->pts;
            packet->dts = writer->next_packet++ - writer->reorder_delay;
            chunk_index_add_packet(&writer->index, packet);
        }
        error = gaps_write(&writer->gaps, packet, diag);
    }
    return error;
}

typedef enum WriterNeed { NEED_MEMORY, NEED_ENCODER, NEED_END } WriterNeed;

static bool must_wait(const VideoWriter *writer, const ChunkStatus *status, WriterNeed need) {
    switch (need) {
    case NEED_MEMORY: return status->bytes > writer->byte_limit && status->started_frames;
    case NEED_ENCODER:
        return status->encoding >= writer->encoder_limit ||
               (status->encoding && status->chunks > QUEUE_LIMIT);
    case NEED_END: return status->encoding;
    }
    return false;
}

/* Writes the packets that are ready, and goes on doing so until the need is met. */
static bool wait_for(VideoWriter *writer, WriterNeed need, Diag *diag) {
    const BacklogCallback *on_backlog = &writer->sink->options.on_backlog;
    for (;;) {
        const ChunkStatus status = chunks_status(writer->queue);
        const int error = status.error ? status.error : write_packets(writer, diag);
        if (error) return report(writer, error, diag);
        if (on_backlog->report && !on_backlog->report(on_backlog->context, status.frames))
            return false;
        if (!must_wait(writer, &status, need)) return true;
        chunks_wait(writer->queue, &status);
    }
}

/* ---- Chunks of H.264 ---- */

/* x264 gives the same bytes on any number of threads from two up, but not always on one. */
static void start_chunk(VideoWriter *writer) {
    chunks_start(writer->queue,
                 writer->plan.threaded ? max_size(writer->sink->options.threads, 2) : 1, NULL);
    writer->state = CHUNK_ENCODING;
}

static Fingerprint *newest_fingerprint(VideoWriter *writer) {
    return &writer->index.records[writer->index.count - 1].fingerprint;
}

/* Other chunks cannot be drawn ahead of a dense one, so its encoder gets threads of its own. */
static void turn_dense(VideoWriter *writer) {
    writer->plan.threaded = true;
    newest_fingerprint(writer)->opening = writer->hash;
    if (writer->state == CHUNK_ENCODING) return;
    writer->state = CHUNK_SPOOLING;
    if (!old_video_has_opening(writer->old, writer->hash)) start_chunk(writer);
}

static void end_chunk(VideoWriter *writer, int64_t end) {
    const Hash whole = hash_number(writer->hash, writer->plan.threaded);
    newest_fingerprint(writer)->whole = whole;
    const PacketList packets =
        writer->state == CHUNK_ENCODING ? (PacketList){0} : old_video_find(writer->old, whole);
    if (packets.first) {
        chunks_substitute(writer->queue, packets);
        writer->sink->reused_frames += end - writer->plan.first;
    } else if (writer->state != CHUNK_ENCODING) {
        start_chunk(writer);
    }
    chunks_end(writer->queue);
}

/* A chunk is drawn on the core that the last encoder to finish has left free, and then takes it. To
 * draw sooner would only hold more frames in memory. */
static bool begin_chunk(VideoWriter *writer, int64_t time, Diag *diag) {
    if (writer->state != CHUNK_NONE) end_chunk(writer, time);
    if (!wait_for(writer, NEED_ENCODER, diag)) return false;
    if (chunks_begin(writer->queue, time) || !chunk_index_add_chunk(&writer->index, time))
        return diag_no_memory(diag);
    chunk_plan_next(&writer->plan, &writer->sink->options, time);
    writer->state = CHUNK_GATHERING;
    writer->hash = writer->settings;
    writer->chunk_bytes = 0;
    /* Its frames could then change nothing of how it is encoded. */
    if (writer->plan.threaded && !writer->old) start_chunk(writer);
    return true;
}

/* ---- Frames ---- */

/* Queues the tiles that the differ lists, or with `repeat` none. */
static bool queue_frame(VideoWriter *writer, int64_t time, bool key, bool repeat, Diag *diag) {
    const TileLayout *layout = &writer->differ.layout;
    const size_t tiles = repeat ? 0 : writer->differ.changed_count,
                 bytes = tile_diff_bytes(layout, tiles);
    QueuedFrame *frame = queued_frame_create(layout, time - writer->plan.first, key, tiles);
    if (!frame) return diag_no_memory(diag);
    if (tiles) tile_differ_write(&writer->differ, frame->diff);
    if (writer->chunked) writer->hash = tile_diff_hash(writer->hash, layout, frame->diff, tiles);
    const bool was_dense = writer->chunk_bytes > writer->dense_bytes;
    writer->chunk_bytes += bytes;
    writer->last_time = time;
    if (!chunks_add(writer->queue, frame, writer->state == CHUNK_SPOOLING)) start_chunk(writer);
    if (writer->chunked && !was_dense && writer->chunk_bytes > writer->dense_bytes)
        turn_dense(writer);
    return true;
}

/* A hold that ends a chunk never reaches the encoder: see h264_skip.h. */
static bool add_to_chunks(VideoWriter *writer, int64_t time, Diag *diag) {
    const bool changed = writer->differ.changed_count;
    if (time >= writer->plan.end || (changed && time - writer->last_time > LONG_HOLD)) {
        tile_differ_take_all(&writer->differ);
        return begin_chunk(writer, time, diag) && queue_frame(writer, time, true, false, diag);
    }
    if (!changed && writer->gaps.allowed) return true;
    while (writer->last_time + 1 < time)
        if (!queue_frame(writer, writer->last_time + 1, false, true, diag)) return false;
    return queue_frame(writer, time, false, false, diag);
}

/* A chapter starts on a key frame, so that a jump to it is quick and exact. */
static bool add_to_stream(VideoWriter *writer, int64_t time, Diag *diag) {
    const Coding coding = writer->stream.encoder->coding;
    const bool first = writer->state == CHUNK_NONE;
    const bool chapter =
        coding != CODING_GIF &&
        chunk_plan_chapter_after(&writer->plan, &writer->sink->options, time - 1) == time;
    writer->state = CHUNK_ENCODING;
    if (first) tile_differ_take_all(&writer->differ);
    if (coding == CODING_PRORES && !writer->differ.changed_count) return true;
    return queue_frame(writer, time, first || chapter, false, diag);
}

bool video_writer_add(VideoWriter *writer, int64_t time, const Canvas *canvas, Diag *diag) {
    writer->differ.changed_count = 0;
    if (canvas_version(canvas) != writer->version)
        tile_differ_update(&writer->differ, writer->picture, canvas_tile_versions(canvas),
                           writer->version);
    writer->version = canvas_version(canvas);
    return (writer->chunked ? add_to_chunks(writer, time, diag)
                            : add_to_stream(writer, time, diag)) &&
           wait_for(writer, NEED_MEMORY, diag);
}

bool video_writer_finish(VideoWriter *writer, int64_t end, Diag *diag) {
    Sink *sink = writer->sink;
    if (writer->state == CHUNK_NONE) return diag_failure(diag, "\"%s\" has no frames", sink->path);
    if (writer->chunked)
        end_chunk(writer, end);
    else
        chunks_end(writer->queue);
    if (!wait_for(writer, NEED_END, diag)) return false;
    int error = gaps_finish(&writer->gaps, end, diag);
    if (!error) error = muxer_finish(&writer->muxer, diag);
    if (error) return report(writer, error, diag);
    if (!writer->chunked) return outfile_ok(sink->file, diag);
    return (chunk_index_write(&writer->index, &writer->muxer.sound_written, sink->file) ||
            diag_no_memory(diag)) &&
           h264_correct_level(sink, &writer->gaps.meter, diag);
}

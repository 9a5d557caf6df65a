#include "output/video/movie.h"

#include "base/memory.h"
#include "output/video/gaps.h"

#include <pthread.h>

enum {
    SLOT_COUNT = 3,
    LONG_HOLD = 24 /* frames; a shorter one is not worth the key frame that must end it */
};

struct Movie {
    const Sink *sink;
    const Encoder *encoder;
    AVCodecContext *context;
    AVPacket *packet;
    Muxer muxer;
    Gaps gaps;
    Slot slots[SLOT_COUNT];
    int64_t key_time;

    bool threaded;
    pthread_t thread;
    pthread_mutex_t lock; /* guards the members below */
    pthread_cond_t changed;
    uint64_t sent, encoded;
    bool closing;
    int error;
};

/* Once there is an error the thread no longer touches the file. */
static bool report(const Movie *movie, int error, Diag *diag) {
    if (!outfile_ok(movie->sink->file, diag)) return false;
    if (error == AVERROR(ENOMEM)) return diag_no_memory(diag);
    char cause[AV_ERROR_MAX_STRING_SIZE];
    av_strerror(error, cause, sizeof cause);
    diag_failure(diag, "cannot encode \"%s\" with %s: %s", movie->sink->path, movie->encoder->name,
                 cause);
    return diag_hint(diag, "try a smaller size, or another format");
}

/* A NULL frame drains the encoder. */
static int encode(Movie *movie, const AVFrame *frame) {
    int error = avcodec_send_frame(movie->context, frame);
    while (!error) {
        error = avcodec_receive_packet(movie->context, movie->packet);
        if (error == AVERROR(EAGAIN) || error == AVERROR_EOF) return 0;
        if (!error) error = gaps_write(&movie->gaps, movie->packet);
    }
    return error;
}

static void *work(void *context) {
    Movie *movie = context;
    pthread_mutex_lock(&movie->lock);
    while (!movie->closing && !movie->error) {
        if (movie->encoded == movie->sent) {
            pthread_cond_wait(&movie->changed, &movie->lock);
            continue;
        }
        const Slot *slot = &movie->slots[movie->encoded % SLOT_COUNT];
        pthread_mutex_unlock(&movie->lock);
        const int error = encode(movie, slot->frame);
        pthread_mutex_lock(&movie->lock);
        movie->error = error;
        movie->encoded++;
        pthread_cond_signal(&movie->changed);
    }
    pthread_mutex_unlock(&movie->lock);
    return NULL;
}

/* Waits until no more than this many frames are queued, and returns the error so far. */
static int wait_for_queue(Movie *movie, uint64_t most) {
    pthread_mutex_lock(&movie->lock);
    while (!movie->error && movie->sent - movie->encoded > most)
        pthread_cond_wait(&movie->changed, &movie->lock);
    const int error = movie->error;
    pthread_mutex_unlock(&movie->lock);
    return error;
}

static void stop_thread(Movie *movie) {
    if (!movie->threaded) return;
    pthread_mutex_lock(&movie->lock);
    movie->closing = true;
    pthread_cond_signal(&movie->changed);
    pthread_mutex_unlock(&movie->lock);
    pthread_join(movie->thread, NULL);
    movie->threaded = false;
}

static void describe(AVCodecContext *context, const MovieSpec *spec, const OutputOptions *options) {
    context->log_level_offset = QUIET_LOG_OFFSET;
    context->width = options->size.width;
    context->height = options->size.height;
    context->pix_fmt = spec->pixels;
    context->time_base = spec->time_base;
    if (spec->coding == CODING_GIF) return;
    context->sample_aspect_ratio = (AVRational){1, 1};
    context->framerate = av_inv_q(spec->time_base);
    context->field_order = AV_FIELD_PROGRESSIVE;
    context->colorspace = AVCOL_SPC_BT709;
    context->color_primaries = AVCOL_PRI_BT709;
    context->color_range = AVCOL_RANGE_MPEG;
    /* The pixels are sRGB. Tagged with BT.709's curve, Apple's players show them lighter. */
    context->color_trc = AVCOL_TRC_IEC61966_2_1;
    context->chroma_sample_location = AVCHROMA_LOC_LEFT;
}

static int start(Movie *movie, const MovieSpec *spec) {
    const OutputOptions *options = &movie->sink->options;
    movie->context = avcodec_alloc_context3(avcodec_find_encoder_by_name(movie->encoder->name));
    movie->packet = av_packet_alloc();
    if (!movie->context || !movie->packet) return AVERROR(ENOMEM);
    int error = muxer_open(&movie->muxer, spec->container, movie->sink->file);
    if (error) return error;
    describe(movie->context, spec, options);
    if (muxer_needs_global_header(&movie->muxer))
        movie->context->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
    error = encoder_open(movie->encoder, movie->context, options);
    if (!error) error = gaps_open(&movie->gaps, &movie->muxer, spec->coding, movie->context);
    if (error) return error;
    return muxer_start(&movie->muxer, movie->context, options->cues, options->cue_count);
}

Movie *movie_open(const Sink *sink, const MovieSpec *spec, Diag *diag) {
    const Encoder *encoder =
        encoder_find(spec->coding, encoder_installed, sink->options.codec_where, diag);
    if (!encoder) return NULL;
    Movie *movie = NEW(Movie, 1);
    if (!movie) return diag_no_memory(diag), NULL;
    *movie = (Movie){sink, encoder, .lock = PTHREAD_MUTEX_INITIALIZER,
                     .changed = PTHREAD_COND_INITIALIZER};
    const int error = start(movie, spec);
    if (error) {
        report(movie, error, diag);
        movie_destroy(movie);
        return NULL;
    }
    /* Without a thread the caller encodes, to the same bytes. */
    movie->threaded =
        sink->options.threads > 1 && !pthread_create(&movie->thread, NULL, work, movie);
    return movie;
}

void movie_destroy(Movie *movie) {
    if (!movie) return;
    stop_thread(movie);
    avcodec_free_context(&movie->context);
    muxer_close(&movie->muxer);
    av_packet_free(&movie->packet);
    gaps_close(&movie->gaps);
    for (size_t i = 0; i < SLOT_COUNT; i++) av_frame_free(&movie->slots[i].frame);
    pthread_cond_destroy(&movie->changed);
    pthread_mutex_destroy(&movie->lock);
    mem_free(movie);
}

static int allocate_frame(Slot *slot, const AVCodecContext *context) {
    AVFrame *frame = slot->frame = av_frame_alloc();
    if (!frame) return AVERROR(ENOMEM);
    frame->format = context->pix_fmt;
    frame->width = context->width;
    frame->height = context->height;
    frame->sample_aspect_ratio = context->sample_aspect_ratio;
    frame->colorspace = context->colorspace;
    frame->color_primaries = context->color_primaries;
    frame->color_range = context->color_range;
    frame->color_trc = context->color_trc;
    frame->chroma_location = context->chroma_sample_location;
    return av_frame_get_buffer(frame, 0);
}

static Slot *next_slot(Movie *movie) { return &movie->slots[movie->sent % SLOT_COUNT]; }

static Slot *last_slot(Movie *movie) { return &movie->slots[(movie->sent - 1) % SLOT_COUNT]; }

static int prepare_slot(Movie *movie, int64_t time, bool key) {
    int error = wait_for_queue(movie, SLOT_COUNT - 1);
    if (error) return error;
    Slot *slot = next_slot(movie);
    /* This copies the frame only if the encoder still holds it. */
    error =
        slot->frame ? av_frame_make_writable(slot->frame) : allocate_frame(slot, movie->context);
    if (error) return error;
    slot->frame->pts = time;
    slot->frame->pict_type = key ? AV_PICTURE_TYPE_I : AV_PICTURE_TYPE_NONE;
    return 0;
}

static int repeat_last(Movie *movie) {
    const Slot *last = last_slot(movie);
    Slot *slot = next_slot(movie);
    const int error = prepare_slot(movie, last->frame->pts + 1, false);
    if (error) return error;
    if (slot->version != last->version && av_frame_copy(slot->frame, last->frame) < 0)
        return AVERROR_BUG;
    slot->version = last->version;
    movie_send(movie);
    return 0;
}

/* The encoder cannot count the frames that it was spared. */
static bool key_is_due(const Movie *movie, int64_t time) {
    return time - movie->key_time >= movie->context->gop_size;
}

static int64_t frames_held(Movie *movie, int64_t time) {
    return movie->sent ? time - last_slot(movie)->frame->pts - 1 : 0;
}

bool movie_can_skip(const Movie *movie, int64_t time) {
    return movie->gaps.allowed && movie->sent && !key_is_due(movie, time);
}

Slot *movie_take(Movie *movie, int64_t time, bool key, Diag *diag) {
    int error = 0;
    key = key || key_is_due(movie, time);
    if (movie->encoder->coding == CODING_H264) {
        key = key || frames_held(movie, time) >= LONG_HOLD;
        while (!key && !error && frames_held(movie, time)) error = repeat_last(movie);
    }
    if (key) movie->key_time = time;
    if (!error) error = prepare_slot(movie, time, key);
    if (!error) return next_slot(movie);
    stop_thread(movie);
    return report(movie, error, diag), NULL;
}

void movie_send(Movie *movie) {
    if (!movie->threaded) {
        movie->error = encode(movie, next_slot(movie)->frame);
        movie->encoded++;
    }
    pthread_mutex_lock(&movie->lock);
    movie->sent++;
    pthread_cond_signal(&movie->changed);
    pthread_mutex_unlock(&movie->lock);
}

bool movie_finish(Movie *movie, int64_t end, Diag *diag) {
    int error = wait_for_queue(movie, 0);
    stop_thread(movie);
    if (!movie->sent) return diag_failure(diag, "\"%s\" has no frames", movie->sink->path);
    if (!error) error = encode(movie, NULL);
    if (!error) error = gaps_finish(&movie->gaps, end);
    if (!error) error = muxer_finish(&movie->muxer);
    return error ? report(movie, error, diag) : outfile_ok(movie->sink->file, diag);
}

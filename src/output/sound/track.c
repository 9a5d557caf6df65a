#include "output/sound/track.h"

#include "base/memory.h"
#include "output/sound/reader.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

enum { BLOCK_LIMIT = 4096 }; /* samples in a frame of any of the encoders */

typedef struct SoundCoding {
    const char *container, *encoder, *options;
    enum AVSampleFormat format;
} SoundCoding;

/* AAC is at a fixed quality, which spares the search for a bit rate and spends nothing on silence.
 * Its other coder is slower, and in FFmpeg 9 does not give the same bytes twice. */
static const SoundCoding codings[] = {
    {"mp4", "aac", "b=192k aac_coder=fast flags=+qscale global_quality=236", AV_SAMPLE_FMT_FLTP},
    {"webm", "libopus", "b=128k", AV_SAMPLE_FMT_FLT},
    {"mov", "pcm_s24le", "", AV_SAMPLE_FMT_S32},
};

/* A recording, by the samples of the clip. Its file is open only while it plays. */
typedef struct PlayingSound {
    int64_t at, end; /* the sample that the file has reached, and where it stops */
    SoundDecoder *reader;
} PlayingSound;

struct SoundTrack {
    const OutputOptions *options;
    const SoundCoding *coding;
    AVCodecContext *encoder;
    AVFrame *frame;
    AVPacket *packet;
    PlayingSound *playing;  /* one for each sound */
    int64_t first, at, end; /* samples of the clip */
    bool waiting;           /* the packet has not been handed out */
    bool clipped;
    float mix[BLOCK_LIMIT * SOUND_CHANNELS], part[BLOCK_LIMIT * SOUND_CHANNELS];
};

static const SoundCoding *coding_for(const char *container) {
    size_t i = 0;
    while (i + 1 < COUNT_OF(codings) && strcmp(codings[i].container, container) != 0) i++;
    return &codings[i];
}

void sound_track_check(const char *container, const OutputOptions *options, Diag *diag) {
    const char *encoder = coding_for(container)->encoder;
    if (!options->sound_count || libav.avcodec_find_encoder_by_name(encoder)) return;
    diag_error(diag, options->sounds[0].where,
               "the FFmpeg at hand cannot put sound in a .%s: it lacks %s", container, encoder);
    diag_hint(diag, "install one that has it, or write another format");
}

static bool report(int error, Diag *diag) {
    if (error == AVERROR(ENOMEM)) return diag_no_memory(diag);
    char cause[AV_ERROR_MAX_STRING_SIZE];
    libav.av_strerror(error, cause, sizeof cause);
    return diag_failure(diag, "cannot encode the sound: %s", cause);
}

static int open_encoder(SoundTrack *track) {
    const SoundCoding *coding = track->coding;
    AVCodecContext *encoder = track->encoder =
        libav.avcodec_alloc_context3(libav.avcodec_find_encoder_by_name(coding->encoder));
    AVFrame *frame = track->frame = libav.av_frame_alloc();
    track->packet = libav.av_packet_alloc();
    if (!encoder || !frame || !track->packet) return AVERROR(ENOMEM);
    encoder->log_level_offset = QUIET_LOG_OFFSET;
    encoder->flags |= AV_CODEC_FLAG_GLOBAL_HEADER | AV_CODEC_FLAG_BITEXACT;
    encoder->time_base = (AVRational){1, SOUND_RATE};
    encoder->sample_rate = frame->sample_rate = SOUND_RATE;
    encoder->ch_layout = frame->ch_layout = (AVChannelLayout)AV_CHANNEL_LAYOUT_STEREO;
    frame->format = encoder->sample_fmt = coding->format;
    AVDictionary *settings = NULL;
    int error = libav.av_dict_parse_string(&settings, coding->options, "=", " ", 0);
    if (!error) error = libav.avcodec_open2(encoder, NULL, &settings);
    libav.av_dict_free(&settings);
    if (error) return error;
    frame->nb_samples = encoder->frame_size ? encoder->frame_size : BLOCK_LIMIT;
    return frame->nb_samples > BLOCK_LIMIT ? AVERROR_BUG : libav.av_frame_get_buffer(frame, 0);
}

SoundTrack *sound_track_open(const char *container, const OutputOptions *options, Diag *diag) {
    SoundTrack *track = NEW(SoundTrack, 1);
    if (!track) return diag_no_memory(diag), NULL;
    track->options = options;
    track->coding = coding_for(container);
    track->playing = NEW(PlayingSound, options->sound_count);
    const int error = track->playing ? open_encoder(track) : AVERROR(ENOMEM);
    if (error) {
        report(error, diag);
        sound_track_close(track);
        return NULL;
    }
    for (size_t i = 0; i < options->sound_count; i++) {
        const Sound *sound = &options->sounds[i];
        const int64_t start = llround(sound->start * SOUND_RATE);
        track->playing[i] =
            (PlayingSound){.at = start, .end = start + llround(sound->seconds * SOUND_RATE)};
    }
    track->end = libav.av_rescale(options->frames, (int64_t)options->fps.seconds * SOUND_RATE,
                                  options->fps.frames);
    /* Only an edit list tells a player to drop AAC's delay. Without one, the delay takes the place
     * of the first 21 ms, so that all the rest is on time. */
    if (options->target == TARGET_YOUTUBE && track->encoder->codec_id == AV_CODEC_ID_AAC)
        track->at = track->first = track->encoder->initial_padding;
    return track;
}

void sound_track_close(SoundTrack *track) {
    if (!track) return;
    for (size_t i = 0; track->playing && i < track->options->sound_count; i++)
        sound_close(track->playing[i].reader);
    mem_free(track->playing);
    libav.av_packet_free(&track->packet);
    libav.av_frame_free(&track->frame);
    libav.avcodec_free_context(&track->encoder);
    mem_free(track);
}

const AVCodecContext *sound_track_encoder(const SoundTrack *track) { return track->encoder; }

int64_t sound_track_first_time(const SoundTrack *track) {
    return track->first - track->encoder->initial_padding;
}

bool sound_track_warned(const SoundTrack *track) { return track->clipped; }

static bool hash_file(Hash *hash, const char *path) {
    const int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) return false;
    char block[1 << 16];
    ssize_t length;
    while ((length = read(descriptor, block, sizeof block)) > 0)
        *hash = hash_bytes(*hash, block, (size_t)length);
    close(descriptor);
    return !length;
}

Hash sound_track_fingerprint(const SoundTrack *track) {
    const int64_t setup[] = {libav.avcodec_version(),
                             libav.avformat_version(),
                             libav.swresample_version(),
                             track->encoder->codec_id,
                             track->encoder->bit_rate,
                             track->first,
                             track->end};
    Hash hash = HASH_VALUE(hash_text(hash_text(0, MAREY_VERSION), track->coding->options), setup);
    for (size_t i = 0; i < track->options->sound_count; i++) {
        const Sound *sound = &track->options->sounds[i];
        hash = hash_real(hash_real(hash, sound->start), sound->seconds);
        if (!hash_file(&hash, sound->path)) return 0;
    }
    return hash;
}

/* Adds the sound's share of the samples from track->at up to `end`. */
static bool add_sound(SoundTrack *track, size_t index, int64_t end, Diag *diag) {
    const Sound *sound = &track->options->sounds[index];
    PlayingSound *playing = &track->playing[index];
    if (playing->at >= end || playing->end <= track->at) return true;
    if (!playing->reader) playing->reader = sound_open(sound->path, sound->where, diag);
    if (!playing->reader) return false;
    while (playing->at < track->at) { /* it began before the clip did */
        const int64_t skipped = FFMIN(track->at - playing->at, BLOCK_LIMIT);
        if (!sound_read(playing->reader, track->part, (size_t)skipped, diag)) return false;
        playing->at += skipped;
    }
    const size_t count = (size_t)(FFMIN(end, playing->end) - playing->at);
    if (!sound_read(playing->reader, track->part, count, diag)) return false;
    float *mix = track->mix + (playing->at - track->at) * SOUND_CHANNELS;
    bool clipped = false;
    for (size_t i = 0; i < count * SOUND_CHANNELS; i++) {
        const float sample = isfinite(track->part[i]) ? track->part[i] : 0;
        clipped |= mix[i] != 0 && fabsf(mix[i] + sample) > 1;
        mix[i] += sample;
    }
    if (clipped && !track->clipped) {
        diag_warning(diag, sound->where,
                     "the recordings that play together at %.1f s are too loud, and are clipped",
                     (double)track->at / SOUND_RATE);
        diag_hint(diag, "make one of them quieter");
    }
    track->clipped |= clipped;
    playing->at += (int64_t)count;
    if (playing->at == playing->end) {
        sound_close(playing->reader);
        playing->reader = NULL;
    }
    return true;
}

static void store_mix(const float *mix, AVFrame *frame) {
    for (size_t i = 0; i < (size_t)frame->nb_samples * SOUND_CHANNELS; i++) {
        const float sample = av_clipf(mix[i], -1, 1);
        if (frame->format == AV_SAMPLE_FMT_FLTP)
            ((float *)frame->data[i % SOUND_CHANNELS])[i / SOUND_CHANNELS] = sample;
        else if (frame->format == AV_SAMPLE_FMT_FLT)
            ((float *)frame->data[0])[i] = sample;
        else
            ((int32_t *)frame->data[0])[i] = (int32_t)lrint((double)sample * INT32_MAX);
    }
}

static bool feed_encoder(SoundTrack *track, Diag *diag) {
    AVFrame *frame = track->at < track->end ? track->frame : NULL;
    int error = frame ? libav.av_frame_make_writable(frame) : 0;
    if (frame && !error) {
        const int64_t end = FFMIN(track->at + frame->nb_samples, track->end);
        frame->nb_samples = (int)(end - track->at);
        frame->pts = track->at;
        memset(track->mix, 0, (size_t)frame->nb_samples * SOUND_CHANNELS * sizeof(float));
        for (size_t i = 0; i < track->options->sound_count; i++)
            if (!add_sound(track, i, end, diag)) return false;
        store_mix(track->mix, frame);
        track->at = end;
    }
    if (!error) error = libav.avcodec_send_frame(track->encoder, frame);
    return !error || report(error, diag);
}

bool sound_track_next(SoundTrack *track, double second, AVPacket **packet, Diag *diag) {
    *packet = NULL;
    while (!track->waiting) {
        const int error = libav.avcodec_receive_packet(track->encoder, track->packet);
        if (error == AVERROR_EOF) return true;
        if (error == AVERROR(EAGAIN) ? !feed_encoder(track, diag) : error && !report(error, diag))
            return false;
        track->waiting = !error;
    }
    if ((double)track->packet->pts > second * SOUND_RATE) return true;
    track->waiting = false;
    *packet = track->packet;
    return true;
}

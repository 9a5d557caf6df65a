#include "output/sound/reader.h"

#include "base/memory.h"
#include "base/system.h"
#include "output/libav.h"

#include <errno.h>
#include <fcntl.h>
#include <libavutil/intreadwrite.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LEAST_RATE = 1000, MOST_RATE = 768000, MOST_CHANNELS = 32, HEAD_BYTES = 12 };

/* A header's length may count an encoder's delay and padding, which decoding leaves out. */
static const double LENGTH_SLACK = 0.3; /* seconds */

struct SoundDecoder {
    const char *path;
    Location where;
    int descriptor;
    Demuxer demuxer;
    AVStream *stream;
    AVCodecContext *decoder;
    AVPacket *packet;
    AVFrame *frame;
    SwrContext *resampler;
    bool ended;
    /* Of the first frame, which all must share. */
    int rate, channels, format;
};

static bool refuse(const SoundDecoder *reader, const char *fault, Diag *diag) {
    diag_error(diag, reader->where, "the recording \"%s\" %s", reader->path, fault);
    return diag_hint(diag, "save it again as WAV, FLAC, MP3, M4A or Ogg");
}

static bool report(const SoundDecoder *reader, int error, Diag *diag) {
    if (error == AVERROR(ENOMEM)) return diag_no_memory(diag);
    if (error == AVERROR_STREAM_NOT_FOUND) return refuse(reader, "holds no sound", diag);
    if (error == AVERROR_DECODER_NOT_FOUND || error == AVERROR_DEMUXER_NOT_FOUND)
        return refuse(reader, "is in a coding that the FFmpeg at hand cannot read", diag);
    if (error == AVERROR_INPUT_CHANGED)
        return refuse(reader, "changes its sample rate or its channels part of the way through",
                      diag);
    return refuse(reader, "is damaged or cut short", diag);
}

/* By the file's first bytes, since libavformat's own guess would try every format that it has. */
static const char *container_of(const uint8_t head[HEAD_BYTES]) {
    if (!memcmp(head + 8, "WAVE", 4)) return "wav";
    if (!memcmp(head, "fLaC", 4)) return "flac";
    if (!memcmp(head, "OggS", 4)) return "ogg";
    if (!memcmp(head + 4, "ftyp", 4)) return "mov";
    const bool mpeg_frame = head[0] == 0xFF && (head[1] & 0xE0) == 0xE0 && (head[1] & 0x06);
    return mpeg_frame || !memcmp(head, "ID3", 3) ? "mp3" : NULL;
}

/* The WAV demuxer passes over this. A writer that could not seek leaves a huge size, or none. */
static bool is_cut_wav(const uint8_t head[HEAD_BYTES], off_t size) {
    const int64_t declared = AV_RL32(head + 4);
    return !memcmp(head, "RIFF", 4) && declared < 0x7FFF0000 && declared > size;
}

/* An Ogg file states no length of its own, but its last page does. */
static bool is_cut_ogg(int descriptor, off_t size) {
    enum { PAGE_HEAD = 27, LARGEST_PAGE = PAGE_HEAD + 255 + 255 * 255 };
    uint8_t tail[LARGEST_PAGE];
    const ssize_t length = pread(descriptor, tail, sizeof tail, FFMAX(size - LARGEST_PAGE, 0));
    for (ssize_t at = length - PAGE_HEAD; at >= 0; at--) {
        if (memcmp(tail + at, "OggS", 5) != 0) continue; /* the zero is its version */
        const ssize_t table = at + PAGE_HEAD, table_end = table + tail[table - 1];
        ssize_t end = table_end;
        for (ssize_t i = table; i < table_end && i < length; i++) end += tail[i];
        return end > length;
    }
    return false;
}

static int open_decoder(SoundDecoder *reader) {
    const AVFormatContext *context = reader->demuxer.context;
    for (unsigned i = 0; i < context->nb_streams; i++) {
        AVStream *stream = context->streams[i];
        if (!reader->stream && stream->codecpar->codec_type == AVMEDIA_TYPE_AUDIO)
            reader->stream = stream;
        else
            stream->discard = AVDISCARD_ALL;
    }
    if (!reader->stream) return AVERROR_STREAM_NOT_FOUND;
    const AVCodec *codec = libav.avcodec_find_decoder(reader->stream->codecpar->codec_id);
    if (!codec) return AVERROR_DECODER_NOT_FOUND;
    reader->decoder = libav.avcodec_alloc_context3(codec);
    reader->packet = libav.av_packet_alloc();
    reader->frame = libav.av_frame_alloc();
    if (!reader->decoder || !reader->packet || !reader->frame) return AVERROR(ENOMEM);
    const int error =
        libav.avcodec_parameters_to_context(reader->decoder, reader->stream->codecpar);
    if (error < 0) return error;
    reader->decoder->log_level_offset = QUIET_LOG_OFFSET;
    reader->decoder->pkt_timebase = reader->stream->time_base;
    /* FLAC's checksums are sure. Many MP3 encoders write theirs wrongly. */
    if (codec->id == AV_CODEC_ID_FLAC)
        reader->decoder->err_recognition = AV_EF_CRCCHECK | AV_EF_EXPLODE;
    return libav.avcodec_open2(reader->decoder, codec, NULL);
}

static bool open_file(SoundDecoder *reader, Diag *diag) {
    struct stat status;
    /* Not blocking, in case it is a pipe. */
    reader->descriptor = open(reader->path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (reader->descriptor < 0 || fstat(reader->descriptor, &status)) {
        char cause[CAUSE_SIZE];
        diag_error(diag, reader->where, "cannot read \"%s\": %s", reader->path,
                   system_error_text(errno, cause));
        return diag_hint(diag, "check the name, and the file's permissions");
    }
    uint8_t head[HEAD_BYTES];
    const bool has_head =
        S_ISREG(status.st_mode) && pread(reader->descriptor, head, sizeof head, 0) == sizeof head;
    const char *container = has_head ? container_of(head) : NULL;
    if (!container) return refuse(reader, "is not in a format that Marey reads", diag);
    if (is_cut_wav(head, status.st_size) ||
        (!strcmp(container, "ogg") && is_cut_ogg(reader->descriptor, status.st_size)))
        return report(reader, AVERROR_INVALIDDATA, diag);
    int error = demuxer_open(&reader->demuxer, reader->descriptor, container, NULL);
    if (!error) error = open_decoder(reader);
    if (error) report(reader, error, diag);
    return !error;
}

SoundDecoder *sound_open(const char *path, Location where, Diag *diag) {
    if (!libav_load(diag)) return NULL;
    SoundDecoder *reader = NEW(SoundDecoder, 1);
    if (!reader) return diag_no_memory(diag), NULL;
    *reader = (SoundDecoder){.path = path, .where = where};
    if (open_file(reader, diag) && reader->stream) return reader;
    sound_close(reader);
    return NULL;
}

void sound_close(SoundDecoder *reader) {
    if (!reader) return;
    libav.swr_free(&reader->resampler);
    libav.av_frame_free(&reader->frame);
    libav.av_packet_free(&reader->packet);
    libav.avcodec_free_context(&reader->decoder);
    demuxer_close(&reader->demuxer);
    if (reader->descriptor >= 0) close(reader->descriptor);
    mem_free(reader);
}

/* The functions that return an int give 0 or libav's error, which is AVERROR_EOF at the end. */

static int next_packet(SoundDecoder *reader) {
    for (;;) {
        libav.av_packet_unref(reader->packet);
        const int error = libav.av_read_frame(reader->demuxer.context, reader->packet);
        if (reader->demuxer.cursor.error) return AVERROR(reader->demuxer.cursor.error);
        if (error < 0) return error;
        if (reader->packet->stream_index == reader->stream->index && reader->packet->size) return 0;
    }
}

static int feed_decoder(SoundDecoder *reader) {
    int error = next_packet(reader);
    if (!error) {
        error = libav.avcodec_send_packet(reader->decoder, reader->packet);
        /* Tags of several kinds may follow an MP3's last frame. */
        if (error == AVERROR_INVALIDDATA && reader->decoder->codec_id == AV_CODEC_ID_MP3 &&
            next_packet(reader) == AVERROR_EOF)
            error = AVERROR_EOF;
    }
    return error == AVERROR_EOF ? libav.avcodec_send_packet(reader->decoder, NULL) : error;
}

static int next_frame(SoundDecoder *reader) {
    const AVFrame *frame = reader->frame;
    int error;
    while ((error = libav.avcodec_receive_frame(reader->decoder, reader->frame)) ==
           AVERROR(EAGAIN)) {
        error = feed_decoder(reader);
        if (error) return error;
    }
    if (error) return error;
    const int channels = frame->ch_layout.nb_channels;
    if (frame->sample_rate < LEAST_RATE || frame->sample_rate > MOST_RATE ||
        channels > MOST_CHANNELS)
        return AVERROR_INVALIDDATA;
    if (!reader->rate) {
        reader->rate = frame->sample_rate;
        reader->channels = channels;
        reader->format = frame->format;
    }
    const bool same = reader->rate == frame->sample_rate && reader->channels == channels &&
                      reader->format == frame->format;
    return same ? 0 : AVERROR_INPUT_CHANGED;
}

static bool measure(SoundDecoder *reader, double *seconds, Diag *diag) {
    const AVStream *stream = reader->stream;
    const double declared =
        stream->duration > 0 ? (double)stream->duration * av_q2d(stream->time_base) : 0;
    int64_t samples = 0;
    int error;
    while (!(error = next_frame(reader))) {
        samples += reader->frame->nb_samples;
        if (samples <= (int64_t)reader->rate * SOUND_HOUR_LIMIT * 3600) continue;
        diag_error(diag, reader->where, "the recording \"%s\" is longer than the limit of %d hours",
                   reader->path, SOUND_HOUR_LIMIT);
        return diag_hint(diag, "cut it into parts");
    }
    if (error != AVERROR_EOF) return report(reader, error, diag);
    const double decoded = samples ? (double)samples / reader->rate : 0;
    if (decoded < declared - LENGTH_SLACK) return report(reader, AVERROR_INVALIDDATA, diag);
    *seconds = decoded;
    return samples || report(reader, AVERROR_STREAM_NOT_FOUND, diag);
}

bool sound_measure(const char *path, Location where, double *seconds, Diag *diag) {
    SoundDecoder *reader = sound_open(path, where, diag);
    const bool ok = reader && measure(reader, seconds, diag);
    sound_close(reader);
    return ok;
}

static int open_resampler(SoundDecoder *reader) {
    AVChannelLayout stereo = AV_CHANNEL_LAYOUT_STEREO, layout = reader->frame->ch_layout;
    if (layout.order != AV_CHANNEL_ORDER_NATIVE || reader->channels <= SOUND_CHANNELS)
        libav.av_channel_layout_default(&layout, reader->channels);
    int error =
        libav.swr_alloc_set_opts2(&reader->resampler, &stereo, AV_SAMPLE_FMT_FLT, SOUND_RATE,
                                  &layout, reader->format, reader->rate, QUIET_LOG_OFFSET, NULL);
    /* A lone channel keeps its level on both sides, and many are mixed down without clipping. */
    if (error >= 0 && reader->channels == 1)
        error = libav.swr_set_matrix(reader->resampler, (const double[]){1, 1}, 1);
    if (error >= 0) error = libav.av_opt_set_double(reader->resampler, "rematrix_maxval", 1, 0);
    return error < 0 ? error : libav.swr_init(reader->resampler);
}

/* Decodes one more frame and converts what fits; the resampler keeps the rest. Gives the count of
 * samples written, or libav's error. */
static int convert_more(SoundDecoder *reader, uint8_t *out, int space) {
    int error = next_frame(reader);
    reader->ended = error == AVERROR_EOF;
    if (reader->ended) return 0;
    if (!error && !reader->resampler) error = open_resampler(reader);
    if (error < 0) return error;
    return libav.swr_convert(reader->resampler, &out, space,
                             (const uint8_t **)reader->frame->extended_data,
                             reader->frame->nb_samples);
}

bool sound_read(SoundDecoder *reader, float *samples, size_t count, Diag *diag) {
    while (count) {
        uint8_t *out = (uint8_t *)samples;
        const uint8_t *nothing[MOST_CHANNELS] = {0}; /* NULL in its place would flush */
        int got = reader->resampler ? libav.swr_convert(reader->resampler, &out, (int)count,
                                                        reader->ended ? NULL : nothing, 0)
                                    : 0;
        if (!got && reader->ended) break;
        if (!got) got = convert_more(reader, out, (int)count);
        if (got < 0) return report(reader, got, diag);
        samples += (size_t)got * SOUND_CHANNELS;
        count -= (size_t)got;
    }
    memset(samples, 0, count * SOUND_CHANNELS * sizeof *samples);
    return true;
}

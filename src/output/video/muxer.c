#include "output/video/muxer.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum { IO_BLOCK = 1 << 16 };

#if LIBAVFORMAT_VERSION_MAJOR >= 61
typedef const uint8_t Written;
#else
typedef uint8_t Written;
#endif

static int fail(Muxer *muxer) {
    outfile_fail(muxer->file, errno);
    return AVERROR(EIO);
}

static int on_write(void *opaque, Written *bytes, int length) {
    const Muxer *muxer = opaque;
    return outfile_write(muxer->file, bytes, (size_t)length) ? length : AVERROR(EIO);
}

static int64_t on_seek(void *opaque, int64_t offset, int whence) {
    Muxer *muxer = opaque;
    if (whence & AVSEEK_SIZE) return AVERROR(ENOSYS);
    const off_t at = lseek(outfile_descriptor(muxer->file), offset, whence & ~AVSEEK_FORCE);
    return at < 0 ? fail(muxer) : at;
}

static AVIOContext *open_writing(Muxer *muxer) {
    uint8_t *block = libav.av_malloc(IO_BLOCK);
    AVIOContext *io =
        block ? libav.avio_alloc_context(block, IO_BLOCK, 1, muxer, NULL, on_write, on_seek) : NULL;
    if (!io) libav.av_free(block);
    return io;
}

static int close_io(AVFormatContext *context, AVIOContext *io) {
    (void)context;
    libav_close_io(io);
    return 0;
}

/* To move the index to the front the muxer opens its output again, and ours has no name. */
static int reopen(AVFormatContext *context, AVIOContext **io, const char *url, int flags,
                  AVDictionary **options) {
    (void)url, (void)options;
    if (flags & AVIO_FLAG_WRITE) return AVERROR(EPERM);
    Muxer *muxer = context->opaque;
    muxer->cursor = (ReadCursor){.descriptor = outfile_descriptor(muxer->file)};
    *io = libav_open_reading(&muxer->cursor);
    return *io ? 0 : AVERROR(ENOMEM);
}

int muxer_open(Muxer *muxer, const char *container, OutFile *file) {
    muxer->file = file;
    if (!libav.av_guess_format(container, NULL, NULL)) return AVERROR_MUXER_NOT_FOUND;
    const int error = libav.avformat_alloc_output_context2(&muxer->context, NULL, container, NULL);
    if (error < 0) return error;
    libav_silence(muxer->context, &muxer->quiet_class);
    AVFormatContext *context = muxer->context;
    context->opaque = muxer;
    context->io_open = reopen;
    context->io_close2 = close_io;
    context->flags |= AVFMT_FLAG_CUSTOM_IO | AVFMT_FLAG_BITEXACT;
    context->pb = open_writing(muxer);
    return context->pb ? 0 : AVERROR(ENOMEM);
}

bool muxer_needs_global_header(const Muxer *muxer) {
    return muxer->context->oformat->flags & AVFMT_GLOBALHEADER;
}

static int add_chapter(AVFormatContext *context, Cue cue) {
    const int64_t start = llround(cue.from * 1000), end = llround(cue.to * 1000);
    if (end <= start) return 0;
    AVChapter *chapter = libav.av_mallocz(sizeof *chapter);
    if (!chapter) return AVERROR(ENOMEM);
    context->chapters[context->nb_chapters++] = chapter;
    *chapter =
        (AVChapter){.id = context->nb_chapters, .time_base = {1, 1000}, .start = start, .end = end};
    return libav.av_dict_set(&chapter->metadata, "title", cue.text, 0);
}

static int add_chapters(AVFormatContext *context, const Cue *cues, size_t count) {
    if (!count) return 0;
    context->chapters = libav.av_calloc(count + 1, sizeof(AVChapter *));
    if (!context->chapters) return AVERROR(ENOMEM);
    /* MP4 keeps only the lengths of chapters, so they must cover the clip from its start. */
    int error = add_chapter(context, (Cue){0, cues[0].from, "Start"});
    for (size_t i = 0; i < count && !error; i++) {
        const double to = i + 1 < count ? cues[i + 1].from : cues[i].to;
        error = add_chapter(context, (Cue){cues[i].from, to, cues[i].text});
    }
    return error;
}

static bool is_gif(const Muxer *muxer) {
    return muxer->context->streams[0]->codecpar->codec_id == AV_CODEC_ID_GIF;
}

static int add_sound(Muxer *muxer, const OutputOptions *options, Diag *diag) {
    if (!options->sound_count || is_gif(muxer)) return 0;
    muxer->sound = sound_track_open(muxer->context->oformat->name, options, diag);
    if (!muxer->sound) return MUXER_REPORTED;
    AVStream *stream = libav.avformat_new_stream(muxer->context, NULL);
    if (!stream) return AVERROR(ENOMEM);
    stream->time_base = sound_track_encoder(muxer->sound)->time_base;
    return libav.avcodec_parameters_from_context(stream->codecpar,
                                                 sound_track_encoder(muxer->sound));
}

/* Of an MP4 or a MOV. Without an edit list, only negative offsets can show the first of some
 * reordered frames at time 0. */
static int set_layout(void *settings, VideoTarget target) {
    if (!libav.av_opt_find(settings, "movflags", NULL, 0, 0)) return 0;
    int error = libav.av_opt_set(settings, "movflags", "+faststart+write_colr", 0);
    if (error < 0 || target != TARGET_YOUTUBE) return error;
    error = libav.av_opt_set(settings, "movflags", "+negative_cts_offsets", 0);
    return error < 0 ? error : libav.av_opt_set(settings, "use_editlist", "0", 0);
}

int muxer_start(Muxer *muxer, const AVCodecContext *encoder, const OutputOptions *options,
                Diag *diag) {
    AVFormatContext *context = muxer->context;
    AVStream *stream = libav.avformat_new_stream(context, NULL);
    if (!stream) return AVERROR(ENOMEM);
    stream->time_base = muxer->time_base = encoder->time_base;
    stream->avg_frame_rate = encoder->framerate;
    stream->sample_aspect_ratio = encoder->sample_aspect_ratio;
    int error = libav.avcodec_parameters_from_context(stream->codecpar, encoder);
    /* Apple's players refuse HEVC under its other tag. */
    if (encoder->codec_id == AV_CODEC_ID_HEVC)
        stream->codecpar->codec_tag = MKTAG('h', 'v', 'c', '1');
    if (error >= 0) error = add_sound(muxer, options, diag);
    if (error >= 0) error = add_chapters(context, options->cues, options->cue_count);
    if (error >= 0) error = set_layout(context->priv_data, options->target);
    /* The muxer would otherwise make every stream late, to spare the first frame a negative time.
     */
    if (options->target == TARGET_YOUTUBE && strcmp(context->oformat->name, "webm") != 0)
        context->avoid_negative_ts = 0;
    if (error >= 0) error = libav.avformat_write_header(context, NULL);
    muxer->started = error >= 0;
    return error < 0 ? error : 0;
}

void muxer_reuse_sound(Muxer *muxer, const OldVideo *old) {
    if (!muxer->sound) return;
    muxer->sound_written.fingerprint = sound_track_fingerprint(muxer->sound);
    muxer->old = old;
    muxer->old_sound = old_video_find_sound(old, muxer->sound_written.fingerprint);
}

static int write_sound_packet(Muxer *muxer, AVPacket *packet) {
    /* A copied packet would have none, and must give the same file. */
    if (muxer->sound_written.fingerprint) libav.av_packet_free_side_data(packet);
    sound_record_add_packet(&muxer->sound_written, packet);
    packet->stream_index = 1;
    libav.av_packet_rescale_ts(packet, sound_track_encoder(muxer->sound)->time_base,
                               muxer->context->streams[1]->time_base);
    const int error = libav.av_write_frame(muxer->context, packet);
    return error < 0 ? error : 0;
}

static int copy_sound(Muxer *muxer, double second) {
    const AVCodecContext *encoder = sound_track_encoder(muxer->sound);
    const SoundRecord *old = &muxer->old_sound;
    int error = 0;
    for (uint64_t i = muxer->sound_written.packet_count; !error && i < old->packet_count; i++) {
        const int64_t time =
            sound_track_first_time(muxer->sound) + (int64_t)i * encoder->frame_size;
        if ((double)time > second * encoder->sample_rate) break;
        AVPacket *packet = old_video_sound_packet(muxer->old, i);
        if (!packet) return AVERROR(EIO);
        packet->pts = packet->dts = time;
        packet->duration = encoder->frame_size;
        if (i + 1 == old->packet_count && old->last_duration < (uint64_t)packet->duration)
            packet->duration = (int64_t)old->last_duration;
        packet->flags = AV_PKT_FLAG_KEY;
        error = write_sound_packet(muxer, packet);
        libav.av_packet_free(&packet);
    }
    return error;
}

/* Writes the sound that starts by this second. */
static int write_sound(Muxer *muxer, double second, Diag *diag) {
    if (muxer->old_sound.packet_count) return copy_sound(muxer, second);
    int error = 0;
    while (muxer->sound && !error) {
        AVPacket *packet = NULL;
        if (!sound_track_next(muxer->sound, second, &packet, diag)) return MUXER_REPORTED;
        if (!packet) break;
        error = write_sound_packet(muxer, packet);
    }
    return error;
}

int muxer_write(Muxer *muxer, AVPacket *packet, Diag *diag) {
    int error = write_sound(muxer, (double)packet->dts * av_q2d(muxer->time_base), diag);
    libav.av_packet_rescale_ts(packet, muxer->time_base, muxer->context->streams[0]->time_base);
    /* The GIF muxer may ignore durations, and would give the last frame that of the one before. */
    if (is_gif(muxer))
        libav.av_opt_set_int(muxer->context->priv_data, "final_delay", packet->duration, 0);
    if (!error) error = libav.av_write_frame(muxer->context, packet);
    libav.av_packet_unref(packet);
    return error < 0 ? error : muxer->context->pb->error;
}

int muxer_finish(Muxer *muxer, Diag *diag) {
    int error = write_sound(muxer, INFINITY, diag);
    if (error) return error;
    /* A copy would not give the warning again. */
    if (muxer->sound && sound_track_warned(muxer->sound)) muxer->sound_written.fingerprint = 0;
    muxer->started = false;
    error = libav.av_write_trailer(muxer->context);
    if (muxer->cursor.error) outfile_fail(muxer->file, muxer->cursor.error);
    if (error < 0) return error;
    libav.avio_flush(muxer->context->pb);
    if (on_seek(muxer, 0, SEEK_END) < 0) return AVERROR(EIO);
    return muxer->context->pb->error;
}

void muxer_close(Muxer *muxer) {
    sound_track_close(muxer->sound);
    muxer->sound = NULL;
    if (!muxer->context) return;
    /* Only its trailer frees the packet that the GIF muxer holds back. */
    if (muxer->started && is_gif(muxer)) libav.av_write_trailer(muxer->context);
    AVIOContext *io = muxer->context->pb;
    libav.avformat_free_context(muxer->context);
    libav_close_io(io);
    muxer->context = NULL;
}

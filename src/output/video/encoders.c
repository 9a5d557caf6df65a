#include "output/video/encoders.h"

#include "base/format.h"
#include "output/video/h264_units.h"

#include <string.h>

enum {
    H264_PIXELS = 139264 * 256, /* the highest level of H.264, HEVC and AV1 alike */
    ANY_PIXELS = 16000 * 16000  /* about the most that libavutil gives a frame */
};

/* x264 would otherwise choose these by its number of threads and by the processor. */
#define X264_REPEATABLE "x264-params=mvrange-thread=136:lookahead-threads=1:cpu-independent=1:"
/* Little of a frame changes, so most of x264's time goes on passing over the rest, and better tools
 * cost little on the part that moves. What the links uncover is found in older frames (four
 * references is the most that level 4.2 allows), and what stays still lives off its key frame,
 * which therefore gets a finer quantiser. With no B-frames, holds can go round the encoder. */
#define X264_FAITHFUL "psy=0:scenecut=0:weightp=0:ref=4:mixed-refs=1:chroma-qp-offset=-2"
#define X264_QUICK                                                                                 \
    "preset=ultrafast " X264_REPEATABLE X264_FAITHFUL                                              \
    ":cabac=1:8x8dct=1:deblock=0,0:me=hex:partitions=i8x8,p8x8"
/* Bobs move tens of pixels a frame, so a wide search repays its time; more B-frames do not. */
#define X264_THRIFTY                                                                               \
    "preset=medium " X264_REPEATABLE X264_FAITHFUL                                                 \
    ":me=umh:merange=96:subme=9:partitions=all:trellis=2:bframes=1:b-adapt=0:direct=temporal"      \
    ":aq-strength=0.7:qcomp=0.55"

/* In order of preference. SVT-AV1 is absent because only the environment can stop it printing. */
static const Encoder encoders[] = {
    {"libx264", CODING_H264, 2, H264_PIXELS, "profile=high forced-idr=1",
     .qualities = {"qp=27 preset=ultrafast " X264_REPEATABLE "8x8dct=1:ipratio=2",
                   "qp=24 " X264_QUICK ":ipratio=2", "crf=21.8 " X264_THRIFTY,
                   "qp=12 " X264_QUICK ":subme=2:trellis=1"}},
    {"libx265", CODING_HEVC, 64, H264_PIXELS,
     "forced-idr=1 x265-params=log-level=none:open-gop=0:info=0",
     .qualities = {"preset=ultrafast crf=26", "preset=superfast crf=19", "preset=fast crf=23",
                   "preset=fast crf=10"}},
    {"libaom-av1", CODING_AV1, 2, H264_PIXELS, "b=0 row-mt=1 usage=realtime lag-in-frames=0",
     .qualities = {"cpu-used=8 crf=40", "cpu-used=8 crf=24", "cpu-used=7 crf=32",
                   "cpu-used=7 crf=8"}},
    {"librav1e", CODING_AV1, 16, H264_PIXELS, "",
     .qualities = {"speed=10 qp=120", "speed=10 qp=60", "speed=9 qp=90", "speed=9 qp=20"}},
    {"libvpx-vp9", CODING_VP9, 2, H264_PIXELS, "b=0 row-mt=1 lag-in-frames=0 auto-alt-ref=0",
     .qualities = {"deadline=realtime cpu-used=8 crf=36", "deadline=realtime cpu-used=7 crf=20",
                   "deadline=good cpu-used=5 crf=30", "deadline=realtime cpu-used=6 crf=6"}},
    /* A fixed quantiser, in 118ths: the search for a bit rate is slow, and flat colour needs none.
     */
    {"prores_ks", CODING_PRORES, 2, ANY_PIXELS, "profile=4444 vendor=apl0 flags=+qscale",
     .qualities = {"global_quality=1416", "global_quality=472", "global_quality=944",
                   "global_quality=236"}},
    {"gif", CODING_GIF, 1, ANY_PIXELS, "", .qualities = {"", "", "", ""}},
};

const char *coding_name(Coding coding) {
    static const char *const names[] = {"H.264", "HEVC", "AV1", "VP9", "ProRes", "GIF"};
    return names[coding];
}

bool encoder_installed(const char *name) { return libav.avcodec_find_encoder_by_name(name); }

static void report_missing(Coding coding, EncoderTest *installed, Location where, Diag *diag) {
    static const char *const uses[] = {
        "MP4", "MP4 with codec: hevc", "MP4 or WebM with codec: av1", "WebM", "MOV", "GIF"};
    Buffer wanted = {0}, present = {0};
    for (size_t i = 0; i < COUNT_OF(encoders); i++) {
        const Encoder *encoder = &encoders[i];
        if (encoder->coding == coding)
            buffer_printf(&wanted, "%s%s", wanted.length ? " or " : "", encoder->name);
        else if (installed(encoder->name))
            buffer_printf(&present, "%s (%s), ", encoder->name, uses[encoder->coding]);
    }
    diag_error(diag, where, "the FFmpeg at hand cannot encode %s: it lacks %s", coding_name(coding),
               buffer_text(&wanted));
    diag_hint(diag, "install one that has it, or use what is here: %snumbered PNGs",
              buffer_text(&present));
    buffer_free(&wanted);
    buffer_free(&present);
}

const Encoder *encoder_find(Coding coding, EncoderTest *installed, Location where, Diag *diag) {
    for (size_t i = 0; i < COUNT_OF(encoders); i++)
        if (encoders[i].coding == coding && installed(encoders[i].name)) return &encoders[i];
    report_missing(coding, installed, where, diag);
    return NULL;
}

static int add_particulars(const Encoder *encoder, const AVCodecContext *context,
                           AVDictionary **settings) {
    switch (encoder->coding) {
    case CODING_H264:
        if (!libav.av_opt_find(context->priv_data, "mb_info", NULL, 0, 0)) return 0;
        return libav.av_dict_set(settings, "mb_info", "1", 0);
    case CODING_HEVC: {
        /* x265 takes its workers from here, not from the context. */
        char pools[32];
        format_text(pools, sizeof pools, ":pools=%d:frame-threads=%d", context->thread_count,
                    context->thread_count > 1 ? 2 : 1);
        return libav.av_dict_set(settings, "x265-params", pools, AV_DICT_APPEND);
    }
    default: return 0;
    }
}

static void describe(AVCodecContext *context, const StreamSetup *setup) {
    const OutputOptions *options = setup->options;
    context->log_level_offset = QUIET_LOG_OFFSET;
    context->width = options->size.width;
    context->height = options->size.height;
    context->pix_fmt = setup->pixels;
    context->time_base = setup->time_base;
    if (setup->global_header) context->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
    if (setup->encoder->coding == CODING_GIF) return;
    context->sample_aspect_ratio = (AVRational){1, 1};
    context->framerate = av_inv_q(setup->time_base);
    context->field_order = AV_FIELD_PROGRESSIVE;
    context->colorspace = AVCOL_SPC_BT709;
    context->color_primaries = AVCOL_PRI_BT709;
    context->color_range = AVCOL_RANGE_MPEG;
    /* The pixels are sRGB. Tagged with BT.709's curve, Apple's players show them lighter. */
    context->color_trc =
        options->target == TARGET_YOUTUBE ? AVCOL_TRC_BT709 : AVCOL_TRC_IEC61966_2_1;
    context->chroma_sample_location = AVCHROMA_LOC_LEFT;
}

int encoder_create(const StreamSetup *setup, size_t threads, AVCodecContext **context) {
    const Encoder *encoder = setup->encoder;
    *context = libav.avcodec_alloc_context3(libav.avcodec_find_encoder_by_name(encoder->name));
    if (!*context) return AVERROR(ENOMEM);
    describe(*context, setup);
    OutputOptions options = *setup->options;
    options.threads = threads;
    return encoder_open(encoder, *context, &options);
}

int encoder_open(const Encoder *encoder, AVCodecContext *context, const OutputOptions *options) {
    context->thread_count = (int)min_size(max_size(options->threads, 1), ENCODER_THREAD_LIMIT);
    context->gop_size = (int)key_frame_interval(options->fps);
    AVDictionary *settings = NULL;
    int error = libav.av_dict_parse_string(&settings, encoder->common, "=", " ", 0);
    if (!error)
        error = libav.av_dict_parse_string(&settings, encoder->qualities[options->quality], "=",
                                           " ", 0);
    if (!error) error = add_particulars(encoder, context, &settings);
    if (!error) error = libav.avcodec_open2(context, NULL, &settings);
    /* What the encoder did not know is left behind, with no error. */
    if (!error && libav.av_dict_count(settings)) error = AVERROR_OPTION_NOT_FOUND;
    libav.av_dict_free(&settings);
    return error;
}

int encoder_new_frame(const AVCodecContext *context, AVFrame **frame) {
    AVFrame *made = *frame = libav.av_frame_alloc();
    if (!made) return AVERROR(ENOMEM);
    made->format = context->pix_fmt;
    made->width = context->width;
    made->height = context->height;
    made->sample_aspect_ratio = context->sample_aspect_ratio;
    made->colorspace = context->colorspace;
    made->color_primaries = context->color_primaries;
    made->color_range = context->color_range;
    made->color_trc = context->color_trc;
    made->chroma_location = context->chroma_sample_location;
    return libav.av_frame_get_buffer(made, 0);
}

static int encode(AVCodecContext *context, const AVFrame *frame, bool tidy, PacketList *packets) {
    int error = libav.avcodec_send_frame(context, frame);
    while (!error) {
        AVPacket *packet = libav.av_packet_alloc();
        error = packet ? libav.avcodec_receive_packet(context, packet) : AVERROR(ENOMEM);
        if (!error && tidy) error = h264_tidy_packet(packet);
        if (error)
            libav.av_packet_free(&packet);
        else
            packet_list_push(packets, packet);
    }
    return error == AVERROR(EAGAIN) || error == AVERROR_EOF ? 0 : error;
}

int encoder_encode(AVCodecContext *context, const AVFrame *frame, PacketList *packets) {
    return encode(context, frame, context->codec_id == AV_CODEC_ID_H264, packets);
}

/* libavcodec does not tell x264's version, but x264 writes it, with every setting, into its first
 * packet. So this encodes one tiny frame. */
int encoder_fingerprint(const StreamSetup *setup, Hash *hash) {
    OutputOptions options = *setup->options;
    options.size = (Size){TILE, TILE};
    StreamSetup tiny = *setup;
    tiny.options = &options;
    AVCodecContext *context = NULL;
    AVFrame *frame = NULL;
    PacketList packets = {0};
    int error = encoder_create(&tiny, 1, &context);
    if (!error) error = encoder_new_frame(context, &frame);
    if (!error) {
        memset(frame->buf[0]->data, 0, frame->buf[0]->size);
        frame->pts = 0;
        error = encode(context, frame, false, &packets);
    }
    if (!error) error = encode(context, NULL, false, &packets);
    *hash = hash_text(hash_number(0, libav.avcodec_version()), MAREY_VERSION);
    *hash = hash_text(*hash, setup->encoder->qualities[options.quality]);
    if (packets.first) *hash = hash_bytes(*hash, packets.first->data, (size_t)packets.first->size);
    packet_list_free(&packets);
    libav.av_frame_free(&frame);
    libav.avcodec_free_context(&context);
    return error;
}

#include "output/video/encoders.h"

#include "base/format.h"

#include <libavutil/opt.h>

enum {
    KEY_SECONDS = 4,
    ENCODER_THREAD_LIMIT = 16,  /* each thread holds frames, and more gain little */
    H264_PIXELS = 139264 * 256, /* the highest level of H.264, HEVC and AV1 alike */
    ANY_PIXELS = 16000 * 16000  /* about the most that libavutil gives a frame */
};

/* Little of a frame changes, so most of x264's time goes on passing over the rest, and better tools
 * cost little on the part that moves. What the links uncover is found in older frames (four
 * references is the most that level 4.2 allows), and what stays still lives off its key frame,
 * which therefore gets a finer quantiser. With no B-frames, holds can go round the encoder. */
#define X264_FAITHFUL "psy=0:scenecut=0:weightp=0:ref=4:mixed-refs=1:chroma-qp-offset=-2"
#define X264_QUICK                                                                                 \
    "preset=ultrafast x264-params=" X264_FAITHFUL                                                  \
    ":cabac=1:8x8dct=1:deblock=0,0:me=hex:partitions=i8x8,p8x8"
/* Bobs move tens of pixels a frame, so a wide search repays its time; more B-frames do not. */
#define X264_THRIFTY                                                                               \
    "preset=medium x264-params=" X264_FAITHFUL                                                     \
    ":me=umh:merange=96:subme=9:partitions=all:trellis=2:bframes=1:b-adapt=0:direct=temporal"      \
    ":aq-strength=0.7:qcomp=0.55"

/* In order of preference. SVT-AV1 is absent because only the environment can stop it printing. */
static const Encoder encoders[] = {
    {"libx264", CODING_H264, 2, H264_PIXELS, "profile=high forced-idr=1",
     .qualities = {"qp=27 preset=ultrafast x264-params=8x8dct=1:ipratio=2",
                   "qp=24 " X264_QUICK ":ipratio=2", "crf=22.3 " X264_THRIFTY,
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

bool encoder_installed(const char *name) { return avcodec_find_encoder_by_name(name); }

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
                           const OutputOptions *options, AVDictionary **settings) {
    switch (encoder->coding) {
    case CODING_H264:
        if (!av_opt_find(context->priv_data, "mb_info", NULL, 0, 0)) return 0;
        return av_dict_set(settings, "mb_info", "1", 0);
    case CODING_HEVC: {
        /* x265 takes its workers from here, not from the context. */
        char pools[32];
        format_text(pools, sizeof pools, ":pools=%d:frame-threads=%d", context->thread_count,
                    context->thread_count > 1 ? 2 : 1);
        return av_dict_set(settings, "x265-params", pools, AV_DICT_APPEND);
    }
    case CODING_PRORES:
        return av_dict_set_int(settings, "alpha_bits", options->transparent ? 16 : 0, 0);
    default: return 0;
    }
}

int encoder_open(const Encoder *encoder, AVCodecContext *context, const OutputOptions *options) {
    context->thread_count = (int)min_size(max_size(options->threads, 1), ENCODER_THREAD_LIMIT);
    context->gop_size = (int)fmax(1, floor(KEY_SECONDS * rate_value(options->fps)));
    AVDictionary *settings = NULL;
    int error = av_dict_parse_string(&settings, encoder->common, "=", " ", 0);
    if (!error)
        error = av_dict_parse_string(&settings, encoder->qualities[options->quality], "=", " ", 0);
    if (!error) error = add_particulars(encoder, context, options, &settings);
    if (!error) error = avcodec_open2(context, NULL, &settings);
    /* What the encoder did not know is left behind, with no error. */
    if (!error && av_dict_count(settings)) error = AVERROR_OPTION_NOT_FOUND;
    av_dict_free(&settings);
    return error;
}

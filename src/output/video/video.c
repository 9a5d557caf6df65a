/* MP4, WebM and MOV. */
#include "base/memory.h"
#include "output/recipe.h"
#include "output/sound/track.h"
#include "output/video/check.h"
#include "output/video/subsample.h"
#include "output/video/writer.h"

typedef struct VideoSink {
    Sink sink;
    VideoWriter *writer;
    Picture picture; /* the writer's */
    Picture full;    /* for 4:2:0 with alpha, which the canvas does not export */
    int64_t frames;
} VideoSink;

static Coding coding_for(const OutputFormat *format, Codec codec) {
    if (format->sink == &mov_sink) return CODING_PRORES;
    if (codec == CODEC_AV1) return CODING_AV1;
    if (format->sink == &webm_sink) return CODING_VP9;
    return codec == CODEC_HEVC ? CODING_HEVC : CODING_H264;
}

static enum AVPixelFormat pixels_for(Coding coding, bool transparent) {
    if (coding == CODING_PRORES) return transparent ? AV_PIX_FMT_YUVA444P10 : AV_PIX_FMT_YUV444P10;
    return transparent ? AV_PIX_FMT_YUVA420P : AV_PIX_FMT_YUV420P;
}

static void check(const OutputFormat *format, const OutputOptions *options, Diag *diag) {
    if (!libav_load(diag)) return;
    const Coding coding = coding_for(format, options->codec);
    const size_t errors = diag->errors;
    video_check(format, coding, options, diag);
    sound_track_check(format->extension, options, diag);
    if (diag->errors == errors && coding == CODING_H264) video_check_slides(options, diag);
}

static bool video_open(Sink *sink, Diag *diag) {
    VideoSink *video = (VideoSink *)sink;
    const OutputOptions *options = &sink->options;
    const Coding coding = coding_for(sink->format, options->codec);
    const enum AVPixelFormat pixels = pixels_for(coding, options->transparent);
    if (pixels == AV_PIX_FMT_YUVA420P && !subsample_allocate(&video->full, options->size))
        return diag_no_memory(diag);
    video->writer =
        video_writer_open(sink, sink->format->extension, coding, pixels,
                          (AVRational){options->fps.seconds, options->fps.frames}, diag);
    if (!video->writer) return false;
    const AVFrame *frame = video_writer_picture(video->writer);
    video->picture.format = coding == CODING_PRORES ? PIXELS_YUVA444_10 : PIXELS_YUV420;
    for (size_t i = 0; i < COUNT_OF(video->picture.planes); i++) {
        video->picture.planes[i] = frame->data[i];
        video->picture.strides[i] = (size_t)frame->linesize[i];
    }
    return true;
}

static bool video_frame(Sink *sink, const Canvas *canvas, Diag *diag) {
    VideoSink *video = (VideoSink *)sink;
    if (video->full.planes[0])
        subsample_export(canvas, &video->full, &video->picture);
    else
        canvas_export(canvas, &video->picture);
    return video_writer_add(video->writer, video->frames++, canvas, diag);
}

static bool video_finish(Sink *sink, Diag *diag) {
    VideoSink *video = (VideoSink *)sink;
    const char *recipe = sink->options.recipe;
    if (!video_writer_finish(video->writer, video->frames, diag)) return false;
    if (recipe) mp4_write_box(sink->file, BOX_RECIPE, recipe, strlen(recipe));
    return outfile_ok(sink->file, diag);
}

static void video_close(Sink *sink) {
    VideoSink *video = (VideoSink *)sink;
    video_writer_destroy(video->writer);
    mem_free(video->full.planes[0]);
}

#define VIDEO_SINK                                                                                 \
    {                                                                                              \
        sizeof(VideoSink), check, video_open, .picture = video_frame, .finish = video_finish,      \
                                              .close = video_close                                 \
    }

const SinkClass mp4_sink = VIDEO_SINK, webm_sink = VIDEO_SINK, mov_sink = VIDEO_SINK;

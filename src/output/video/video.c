/* MP4, WebM and MOV: changed tiles go straight into the encoder's frames. */
#include "base/memory.h"
#include "output/recipe.h"
#include "output/video/check.h"
#include "output/video/movie.h"
#include "output/video/subsample.h"

#if LIBAVUTIL_VERSION_INT >= AV_VERSION_INT(58, 29, 100)
#include <libavutil/video_hint.h>
#define HAVE_VIDEO_HINT
#endif

typedef struct VideoSink {
    Sink sink;
    MovieSpec spec;
    Movie *movie;
    Picture full;     /* for 4:2:0 with alpha, which the canvas does not export */
    uint64_t version; /* of the canvas at the last frame */
    int64_t frames;
    size_t next_chapter;
} VideoSink;

static MovieSpec spec_for(const OutputFormat *format, const OutputOptions *options) {
    static const Coding mp4_codings[] = {
        [CODEC_H264] = CODING_H264, [CODEC_HEVC] = CODING_HEVC, [CODEC_AV1] = CODING_AV1};
    MovieSpec spec = {format->extension, mp4_codings[options->codec], AV_PIX_FMT_YUV420P,
                      .time_base = {options->fps.seconds, options->fps.frames}};
    if (format->sink == &mov_sink) {
        spec.coding = CODING_PRORES;
        spec.pixels = AV_PIX_FMT_YUVA444P10;
    } else if (format->sink == &webm_sink) {
        if (spec.coding != CODING_AV1) spec.coding = CODING_VP9;
        if (options->transparent) spec.pixels = AV_PIX_FMT_YUVA420P;
    }
    return spec;
}

static void check(const OutputFormat *format, const OutputOptions *options, Diag *diag) {
    video_check(format, spec_for(format, options).coding, options, diag);
}

static void check_mp4(const OutputFormat *format, const OutputOptions *options, Diag *diag) {
    const size_t errors = diag->errors;
    check(format, options, diag);
    if (diag->errors == errors && options->codec == CODEC_H264) video_check_slides(options, diag);
}

static bool video_open(Sink *sink, Diag *diag) {
    VideoSink *video = (VideoSink *)sink;
    video->spec = spec_for(sink->format, &sink->options);
    if (video->spec.pixels == AV_PIX_FMT_YUVA420P &&
        !subsample_allocate(&video->full, sink->options.size))
        return diag_no_memory(diag);
    video->movie = movie_open(sink, &video->spec, diag);
    return video->movie;
}

static void fill_slot(VideoSink *video, Slot *slot, const Canvas *canvas) {
    Picture picture = {video->spec.coding == CODING_PRORES ? PIXELS_YUVA444_10 : PIXELS_YUV420,
                       .version = slot->version};
    for (size_t i = 0; i < COUNT_OF(picture.planes); i++) {
        picture.planes[i] = slot->frame->data[i];
        picture.strides[i] = (size_t)slot->frame->linesize[i];
    }
    if (video->spec.pixels == AV_PIX_FMT_YUVA420P)
        subsample_export(canvas, &video->full, &picture);
    else
        canvas_export(canvas, &picture);
    slot->version = picture.version;
}

#ifdef HAVE_VIDEO_HINT
/* Counts the runs of changed tiles, and lists them if there is a place to. A run takes in the tile
 * to its right, whose chroma reads across the edge. */
static size_t changed_runs(const VideoSink *video, const Canvas *canvas, AVVideoRect *runs) {
    const Size size = video->sink.options.size;
    const size_t columns = tile_count(size.width), rows = tile_count(size.height);
    const uint64_t *versions = canvas_tile_versions(canvas);
    size_t count = 0;
    for (size_t y = 0; y < rows; y++, versions += columns) {
        for (size_t x = 0; x < columns; x++) {
            const size_t first = x;
            while (x < columns && versions[x] > video->version) x++;
            if (x == first) continue;
            const size_t tiles = min_size(x + 1, columns) - first;
            if (runs)
                runs[count] = (AVVideoRect){(uint32_t)(first * TILE), (uint32_t)(y * TILE),
                                            (uint32_t)(tiles * TILE), TILE};
            count++;
        }
    }
    return count;
}
#endif

/* Tells x264 which blocks it need not look at, where libavcodec can pass that on. */
static bool hint_changes(const VideoSink *video, AVFrame *frame, const Canvas *canvas) {
#ifdef HAVE_VIDEO_HINT
    av_frame_remove_side_data(frame, AV_FRAME_DATA_VIDEO_HINT);
    if (video->spec.coding != CODING_H264 || !video->frames) return true;
    AVVideoHint *hint = av_video_hint_create_side_data(frame, changed_runs(video, canvas, NULL));
    if (!hint) return false;
    hint->type = AV_VIDEO_HINT_TYPE_CHANGED;
    changed_runs(video, canvas, av_video_hint_rects(hint));
#else
    (void)video, (void)frame, (void)canvas;
#endif
    return true;
}

/* A chapter starts on a key frame, so that a jump to it is quick and exact. */
static bool starts_chapter(VideoSink *video) {
    const OutputOptions *options = &video->sink.options;
    const size_t before = video->next_chapter;
    while (video->next_chapter < options->cue_count &&
           llround(options->cues[video->next_chapter].from * rate_value(options->fps)) <=
               video->frames)
        video->next_chapter++;
    return video->next_chapter > before;
}

static bool video_frame(Sink *sink, const Canvas *canvas, Diag *diag) {
    VideoSink *video = (VideoSink *)sink;
    const bool key = starts_chapter(video);
    if (key || canvas_version(canvas) != video->version ||
        !movie_can_skip(video->movie, video->frames)) {
        Slot *slot = movie_take(video->movie, video->frames, key, diag);
        if (!slot) return false;
        fill_slot(video, slot, canvas);
        if (!hint_changes(video, slot->frame, canvas)) return diag_no_memory(diag);
        movie_send(video->movie);
    }
    video->version = canvas_version(canvas);
    video->frames++;
    return true;
}

static bool video_finish(Sink *sink, Diag *diag) {
    VideoSink *video = (VideoSink *)sink;
    if (!movie_finish(video->movie, video->frames, diag)) return false;
    if (sink->options.recipe) recipe_write_box(sink->file, sink->options.recipe);
    return outfile_ok(sink->file, diag);
}

static void video_close(Sink *sink) {
    VideoSink *video = (VideoSink *)sink;
    movie_destroy(video->movie);
    mem_free(video->full.planes[0]);
}

#define VIDEO_SINK(checker)                                                                        \
    {                                                                                              \
        sizeof(VideoSink), checker, video_open, .picture = video_frame, .finish = video_finish,    \
                                                .close = video_close                               \
    }

const SinkClass mp4_sink = VIDEO_SINK(check_mp4);
const SinkClass webm_sink = VIDEO_SINK(check);
const SinkClass mov_sink = VIDEO_SINK(check);

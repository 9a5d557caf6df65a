/* A GIF counts in hundredths of a second, and players slow any frame under two of them. So above
 * 50 fps only every nth frame is kept, and each starts at its true time, rounded: the clip never
 * drifts. A picture that holds still is one long frame. */
#include "base/memory.h"
#include "output/video/check.h"
#include "output/video/palette.h"
#include "output/video/writer.h"

#include <string.h>

enum { TICKS = 100, LEAST_TICKS = 2, MOST_TICKS = 30000 };

typedef struct GifSink {
    Sink sink;
    VideoWriter *writer;
    Palette *palette;
    Picture rgb;
    bool previewed;
    int64_t frames;
    int64_t shown_at; /* the last frame written, in ticks */
} GifSink;

static int64_t frame_step(Rate fps) { return (int64_t)ceil(rate_value(fps) * LEAST_TICKS / TICKS); }

static int64_t ticks_at(Rate fps, int64_t frame) {
    return libav.av_rescale(frame, (int64_t)fps.seconds * TICKS, fps.frames);
}

static void gif_check(const OutputFormat *format, const OutputOptions *options, Diag *diag) {
    if (!libav_load(diag)) return;
    video_check(format, CODING_GIF, options, diag);
    const int64_t step = frame_step(options->fps);
    if (step > 1)
        diag_note(diag, "a GIF plays at most %d frames a second, so this one has %.4g",
                  TICKS / LEAST_TICKS, rate_value(options->fps) / (double)step);
}

static bool gif_open(Sink *sink, Diag *diag) {
    GifSink *gif = (GifSink *)sink;
    const Size size = sink->options.size;
    const size_t stride = 3 * (size_t)size.width;
    gif->rgb =
        (Picture){PIXELS_RGB8, {mem_alloc((size_t)size.height, stride)}, .strides = {stride}};
    gif->palette = palette_create();
    if (!gif->rgb.planes[0] || !gif->palette) return diag_no_memory(diag);
    gif->writer =
        video_writer_open(sink, "gif", CODING_GIF, AV_PIX_FMT_PAL8, (AVRational){1, TICKS}, diag);
    return gif->writer;
}

static bool gif_preview(Sink *sink, const Canvas *canvas, Diag *diag) {
    (void)diag;
    GifSink *gif = (GifSink *)sink;
    const Size size = sink->options.size;
    canvas_export(canvas, &gif->rgb);
    gif->rgb.version = 0; /* the next canvas may be another */
    palette_count(gif->palette, gif->rgb.planes[0], (size_t)size.width * (size_t)size.height);
    gif->previewed = true;
    return true;
}

static void set_palette(const GifSink *gif, AVFrame *frame) {
    uint32_t entries[AVPALETTE_COUNT] = {0}; /* the last stays clear, for unchanged pixels */
    for (size_t i = 0; i < PALETTE_COLOURS; i++)
        entries[i] = UINT32_C(0xFF000000) | palette_colours(gif->palette)[i];
    memcpy(frame->data[1], entries, sizeof entries);
}

static void update_picture(GifSink *gif, const Canvas *canvas) {
    const AVFrame *picture = video_writer_picture(gif->writer);
    const uint64_t since = gif->rgb.version;
    const size_t width = (size_t)picture->width, height = (size_t)picture->height;
    const size_t columns = tile_count(picture->width);
    const uint64_t *versions = canvas_tile_versions(canvas);
    canvas_export(canvas, &gif->rgb);
    for (size_t y = 0; y < height; y++) {
        const uint8_t *rgb = gif->rgb.planes[0] + y * gif->rgb.strides[0];
        uint8_t *indices = picture->data[0] + y * (size_t)picture->linesize[0];
        for (size_t x = 0; x < width; x += TILE)
            if (versions[y / TILE * columns + x / TILE] > since)
                palette_map(gif->palette, rgb + 3 * x, indices + x, min_size(TILE, width - x));
    }
}

static bool is_wanted(const GifSink *gif, const Canvas *canvas, int64_t frame) {
    const OutputOptions *options = &gif->sink.options;
    const int64_t now = ticks_at(options->fps, frame);
    if (!frame) return true;
    if (frame % frame_step(options->fps)) return false;
    if (options->frames > frame && ticks_at(options->fps, options->frames) - now < LEAST_TICKS)
        return false;
    return canvas_version(canvas) != gif->rgb.version || now - gif->shown_at >= MOST_TICKS;
}

static bool gif_frame(Sink *sink, const Canvas *canvas, Diag *diag) {
    GifSink *gif = (GifSink *)sink;
    const int64_t frame = gif->frames++;
    if (!frame) {
        if (!gif->previewed) gif_preview(sink, canvas, diag);
        palette_fit(gif->palette);
        set_palette(gif, video_writer_picture(gif->writer));
    }
    if (!is_wanted(gif, canvas, frame)) return true;
    gif->shown_at = ticks_at(sink->options.fps, frame);
    update_picture(gif, canvas);
    return video_writer_add(gif->writer, gif->shown_at, canvas, diag);
}

static bool gif_finish(Sink *sink, Diag *diag) {
    GifSink *gif = (GifSink *)sink;
    const int64_t end = ticks_at(sink->options.fps, gif->frames);
    return video_writer_finish(gif->writer, FFMAX(end, gif->shown_at + LEAST_TICKS), diag);
}

static void gif_close(Sink *sink) {
    GifSink *gif = (GifSink *)sink;
    video_writer_destroy(gif->writer);
    palette_destroy(gif->palette);
    mem_free(gif->rgb.planes[0]);
}

const SinkClass gif_sink = {sizeof(GifSink),        .check = gif_check,   .open = gif_open,
                            .preview = gif_preview, .picture = gif_frame, .finish = gif_finish,
                            .close = gif_close};

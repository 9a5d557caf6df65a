/* Times the parts of a render that cannot be told apart from outside. For run.py.
 *
 *     marey-probe MODE SCENE [PATH=VALUE]...
 *
 *     simulate   steps every run to the end, on all cores
 *     draw       makes every frame ready for an encoder, on one core
 *     encode     gives those frames to libx264, with no file, and leaves out their drawing
 *     frames     prints them, in yuv420p
 *
 * The first three print their figures as JSON. */
#include "base/cpu.h"
#include "job/input.h"
#include "job/plan.h"
#include "output/video/encoders.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

enum { PARTS = 4 }; /* of a clip, each timed by itself */

static double seconds_of(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* A duration of `auto` is found by simulating to the end, so that pass is the one that is timed. */
static bool simulate(Clip *clip, Diag *diag) {
    const bool timed = is_set(clip->duration);
    const double started = cpu_clock();
    if (!clip_prepare(clip, NULL, diag)) return false;
    if (timed) sim_seek(clip->sim, clip->duration);
    const double seconds = cpu_clock() - started;
    const size_t runs = sim_run_count(clip->sim);
    double sum = 0;
    for (size_t run = 0; run < runs; run++) sum += sim_state(clip->sim, run)[0];
    printf("{\"seconds\": %.6f, \"duration\": %.17g, \"mean\": %.17g}\n", seconds, clip->duration,
           sum / (double)runs);
    return true;
}

typedef bool Consumer(void *context, const AVFrame *pixels, Diag *diag);

typedef struct DrawTimes {
    int64_t frames;
    double seconds[PARTS]; /* of this thread's CPU time */
} DrawTimes;

static AVFrame *new_pixels(Size size) {
    AVFrame *pixels = av_frame_alloc();
    if (!pixels) return NULL;
    pixels->format = AV_PIX_FMT_YUV420P;
    pixels->width = size.width;
    pixels->height = size.height;
    if (av_frame_get_buffer(pixels, 0) < 0) av_frame_free(&pixels);
    return pixels;
}

static bool draw_frame(Clip *clip, Frame *frame, AVFrame *pixels, Picture *picture, Diag *diag) {
    const Moment moment = timeline_moment(clip->timeline, pixels->pts);
    if (!frame_show(frame, &moment, progress_whole(NULL, "video"), diag)) return false;
    if (av_frame_make_writable(pixels) < 0) return diag_no_memory(diag);
    for (size_t i = 0; i < COUNT_OF(picture->planes); i++) {
        picture->planes[i] = pixels->data[i];
        picture->strides[i] = (size_t)pixels->linesize[i];
    }
    canvas_export(frame_canvas(frame), picture);
    return true;
}

/* The clip has been arranged. `consume` may be NULL. */
static bool draw_frames(Clip *clip, Consumer *consume, void *context, DrawTimes *drawing,
                        Diag *diag) {
    const Framing framing = framing_of(clip->scene->spec.video.size);
    Frame *frame = frame_create(clip, &framing, diag);
    AVFrame *pixels = new_pixels(framing.size);
    Picture picture = {.format = PIXELS_YUV420};
    *drawing = (DrawTimes){.frames = timeline_frame_count(clip->timeline)};
    bool ok = frame && pixels;
    if (!ok) diag_no_memory(diag);
    for (int64_t i = 0; ok && i < drawing->frames; i++) {
        const double started = seconds_of(CLOCK_THREAD_CPUTIME_ID);
        pixels->pts = i;
        ok = draw_frame(clip, frame, pixels, &picture, diag);
        drawing->seconds[i * PARTS / drawing->frames] +=
            seconds_of(CLOCK_THREAD_CPUTIME_ID) - started;
        ok = ok && (!consume || consume(context, pixels, diag));
    }
    av_frame_free(&pixels);
    frame_destroy(frame);
    return ok;
}

static bool arrange(Clip *clip, Diag *diag) {
    const Framing framing = framing_of(clip->scene->spec.video.size);
    return clip_arrange(clip, &framing.arrangement, NULL, diag);
}

static bool draw(Clip *clip, Diag *diag) {
    DrawTimes drawing;
    if (!arrange(clip, diag) || !draw_frames(clip, NULL, NULL, &drawing, diag)) return false;
    printf("{\"frames\": %lld, \"seconds\": %.6f", (long long)drawing.frames,
           seconds_of(CLOCK_PROCESS_CPUTIME_ID));
    for (size_t i = 0; i < PARTS; i++) printf(", \"part%zu\": %.6f", i + 1, drawing.seconds[i]);
    printf("}\n");
    return true;
}

typedef struct BareEncoder {
    AVCodecContext *context;
    AVPacket *packet;
    int64_t bytes;
} BareEncoder;

static bool encode_frame(void *context, const AVFrame *pixels, Diag *diag) {
    BareEncoder *encoding = context;
    int error = avcodec_send_frame(encoding->context, pixels);
    while (!error && !(error = avcodec_receive_packet(encoding->context, encoding->packet)))
        encoding->bytes += encoding->packet->size;
    return error == AVERROR(EAGAIN) || error == AVERROR_EOF ||
           diag_failure(diag, "the encoder failed: %s", av_err2str(error));
}

static bool open_encoder(BareEncoder *encoding, const VideoSpec *video, Diag *diag) {
    if (!libav_load(diag)) return false;
    const Encoder *encoder = encoder_find(CODING_H264, encoder_installed, (Location){0}, diag);
    if (!encoder) return false;
    AVCodecContext *context = avcodec_alloc_context3(avcodec_find_encoder_by_name(encoder->name));
    *encoding = (BareEncoder){.context = context, .packet = av_packet_alloc()};
    if (!context || !encoding->packet) return diag_no_memory(diag);
    context->width = video->size.width;
    context->height = video->size.height;
    context->pix_fmt = AV_PIX_FMT_YUV420P;
    context->time_base = (AVRational){video->fps.seconds, video->fps.frames};
    context->framerate = av_inv_q(context->time_base);
    OutputOptions options = video_options(video);
    options.threads = cpu_count();
    const int error = encoder_open(encoder, context, &options);
    return !error || diag_failure(diag, "the encoder did not open: %s", av_err2str(error));
}

static bool encode(Clip *clip, Diag *diag) {
    if (!arrange(clip, diag)) return false;
    av_log_set_level(AV_LOG_ERROR);
    const double started = seconds_of(CLOCK_PROCESS_CPUTIME_ID);
    BareEncoder encoding = {0};
    DrawTimes drawing;
    const bool ok = open_encoder(&encoding, &clip->scene->spec.video, diag) &&
                    draw_frames(clip, encode_frame, &encoding, &drawing, diag) &&
                    encode_frame(&encoding, NULL, diag);
    avcodec_free_context(&encoding.context);
    av_packet_free(&encoding.packet);
    if (!ok) return false;
    double seconds = seconds_of(CLOCK_PROCESS_CPUTIME_ID) - started;
    for (size_t i = 0; i < PARTS; i++) seconds -= drawing.seconds[i];
    printf("{\"seconds\": %.6f, \"bytes\": %lld}\n", seconds, (long long)encoding.bytes);
    return true;
}

static bool print_frame(void *context, const AVFrame *pixels, Diag *diag) {
    for (int plane = 0; plane < 3; plane++) {
        const int shift = plane > 0;
        const size_t width = (size_t)pixels->width >> shift;
        for (ptrdiff_t y = 0; y < pixels->height >> shift; y++)
            if (fwrite(pixels->data[plane] + y * pixels->linesize[plane], width, 1, context) != 1)
                return diag_failure(diag, "cannot print the frames");
    }
    return true;
}

static bool print_frames(Clip *clip, Diag *diag) {
    static char room[1 << 16];
    DrawTimes drawing;
    setvbuf(stdout, room, _IOFBF, sizeof room);
    return arrange(clip, diag) && draw_frames(clip, print_frame, stdout, &drawing, diag);
}

typedef struct Mode {
    const char *name;
    bool (*run)(Clip *clip, Diag *diag);
    bool threaded;
} Mode;

static const Mode modes[] = {{"simulate", simulate, true},
                             {"draw", draw, false},
                             {"encode", encode, false},
                             {"frames", print_frames, false}};

static bool probe(const Mode *mode, const char *path, char *const *settings, Diag *diag) {
    Input *input = input_read(path, diag);
    if (!input) return false;
    for (; *settings; settings++) document_set(input->document, "setting", *settings, diag);
    Scene *scene = scene_load(input->document, NULL, diag);
    Pool *pool = pool_create(mode->threaded ? cpu_count() : 1);
    Clip *clip = scene ? clip_create(scene, pool, diag) : NULL;
    const bool ok = clip && diag_ok(diag) && mode->run(clip, diag);
    clip_destroy(clip);
    pool_destroy(pool);
    if (scene) scene_free(scene);
    input_free(input);
    return ok;
}

int main(int argc, char **argv) {
    const Mode *mode = NULL;
    for (size_t i = 0; argc > 2 && i < COUNT_OF(modes); i++)
        if (!strcmp(argv[1], modes[i].name)) mode = &modes[i];
    if (!mode) {
        fputs("usage: marey-probe simulate|draw|encode|frames SCENE [PATH=VALUE]...\n", stderr);
        return 2;
    }
    Diag diag = {0};
    const bool ok = probe(mode, argv[2], argv + 3, &diag);
    Buffer messages = {0};
    for (size_t i = 0; i < diag.count; i++) message_format(&diag.messages[i], &messages);
    fputs(buffer_text(&messages), stderr);
    buffer_free(&messages);
    diag_free(&diag);
    return !ok;
}

/* The public interface: a scene's clip, or a film, by playing time. */
#include "api/library.h"
#include "job/span.h"

static bool prepared(MareyScene *scene) {
    if (!movie_ready(scene)) return false;
    if (movie_prepare(scene->movie, &scene->progress, &scene->diag)) return true;
    scene_drop_clip(scene);
    return false;
}

MareyStatus marey_clip_duration(MareyScene *scene, double *seconds) {
    call_begin(scene);
    *seconds = prepared(scene) ? movie_seconds(scene->movie, scene->movie->schedule.frames) : NAN;
    return call_end(scene);
}

static const Canvas *show(MareyScene *scene, int64_t index, Size size) {
    Framing framing = framing_of(size);
    framing.transparent = scene->movie->video->transparent;
    if (!scene->movie_frame || !framing_equal(&framing, &scene->movie_framing)) {
        movie_frame_destroy(scene->movie_frame);
        scene->movie_frame = movie_frame_create(scene->movie, &framing, &scene->diag);
        scene->movie_framing = framing;
    }
    if (!scene->movie_frame) return NULL;
    return movie_frame_show(scene->movie_frame, index, progress_whole(&scene->progress, "frame"),
                            &scene->diag);
}

MareyStatus marey_draw_clip(MareyScene *scene, double seconds, int width, int height,
                            unsigned char *pixels, size_t stride) {
    call_begin(scene);
    Diag *diag = &scene->diag;
    const Size size = {width, height};
    const Request request = {.excerpt.clip_at = {.given = true, .value = seconds}};
    if (!check_pixels(size, pixels, stride, diag) || !request_check(&request, diag) ||
        !prepared(scene))
        return call_end(scene);
    const StillTime time = span_of_still(scene->movie, &request.excerpt, diag);
    if (!diag_ok(diag)) return call_end(scene);
    const Canvas *canvas = show(scene, time.frame, size);
    if (canvas)
        canvas_export(canvas, &(Picture){PIXELS_RGBA8, .planes = {pixels}, .strides = {stride},
                                         .dither = true});
    else
        scene_drop_clip(scene);
    return call_end(scene);
}

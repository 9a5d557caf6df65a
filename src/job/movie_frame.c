#include "job/movie_frame.h"

#include "base/cpu.h"
#include "raster/canvas/mix.h"

/* A copy of a frame that a cross-fade needs after its scene has moved on. */
typedef struct KeptFrame {
    Canvas *canvas;
    int64_t index;
} KeptFrame;

struct MovieFrame {
    Movie *movie;
    Framing framing;
    Frame *frame;
    uint64_t clips_made;      /* the movie's count, when `frame` was made */
    KeptFrame first, leaving; /* the movie's first frame; a scene's last */
    Canvas *mixed;
    const Canvas *shown; /* last, if it still exists */
    uint64_t version;    /* that it had then */
};

MovieFrame *movie_frame_create(Movie *movie, const Framing *framing, Diag *diag) {
    MovieFrame *frame = NEW(MovieFrame, 1);
    if (!frame) return diag_no_memory(diag), NULL;
    *frame = (MovieFrame){.movie = movie, .framing = *framing};
    return frame;
}

void movie_frame_destroy(MovieFrame *frame) {
    if (!frame) return;
    frame_destroy(frame->frame);
    canvas_destroy(frame->first.canvas);
    canvas_destroy(frame->leaving.canvas);
    canvas_destroy(frame->mixed);
    mem_free(frame);
}

Frame *movie_frame_of_scene(const MovieFrame *frame) { return frame->frame; }

static bool take_part(MovieFrame *frame, size_t part, Diag *diag) {
    Movie *movie = frame->movie;
    if (frame->frame && frame->clips_made == movie->clips_made && movie->clip_part == part)
        return true;
    frame_destroy(frame->frame);
    frame->shown = NULL;
    Clip *clip = movie_clip(movie, part, diag);
    frame->frame = clip ? frame_create(clip, &frame->framing, diag) : NULL;
    frame->clips_made = movie->clips_made;
    return frame->frame;
}

static bool report_no_advance(void *range, const char *stage, double share) {
    (void)stage, (void)share;
    return progress_range_report(range, 0);
}

/* For a frame that lies within a part. */
static const Canvas *show_scene(MovieFrame *frame, int64_t index, ProgressRange range, Diag *diag) {
    const Movie *movie = frame->movie;
    const size_t part = movie_part_at(movie, index);
    const Moment moment =
        timeline_moment(movie->parts[part].timeline, index - movie->parts[part].first);
    /* Each scene's survey is one step of a film, and not a stage of its own. */
    const Progress within = {report_no_advance, &range};
    const bool shown = take_part(frame, part, diag) &&
                       frame_show(frame->frame, &moment,
                                  movie->film ? progress_whole(&within, range.stage) : range, diag);
    return shown ? frame_canvas(frame->frame) : NULL;
}

static const Canvas *mix_into(Canvas **out, const MovieFrame *frame, const Canvas *from,
                              const Canvas *to, double share, Diag *diag) {
    if (!from || !to) return NULL;
    if (!*out) *out = canvas_create(canvas_window(from), frame->movie->pool, cpu_detect());
    return (*out && canvas_mix(*out, from, to, share)) || diag_no_memory(diag) ? *out : NULL;
}

static const Canvas *keep(MovieFrame *frame, KeptFrame *kept, int64_t index, ProgressRange range,
                          Diag *diag) {
    if (kept->canvas && kept->index == index) return kept->canvas;
    const Canvas *canvas = show_scene(frame, index, progress_part(range, 0, 0), diag);
    kept->index = index;
    return mix_into(&kept->canvas, frame, canvas, canvas, 0, diag);
}

/* Both pictures that a fade lies between are shown whole elsewhere, so it reaches neither. */
static double fade_share(int64_t index, int64_t first, int64_t end) {
    return (double)(index - first + 1) / (double)(end - first + 1);
}

static const Canvas *show_without_loop(MovieFrame *frame, int64_t index, ProgressRange range,
                                       Diag *diag) {
    const MoviePart *part = &frame->movie->parts[movie_part_at(frame->movie, index)];
    if (index < part->end) return show_scene(frame, index, range, diag);
    const Canvas *from = keep(frame, &frame->leaving, part->end - 1, range, diag);
    const Canvas *to = from ? show_scene(frame, part[1].first, range, diag) : NULL;
    return mix_into(&frame->mixed, frame, from, to, fade_share(index, part->end, part[1].first),
                    diag);
}

/* Canvases are large, and the next fade may be minutes away. */
static void drop_fade(MovieFrame *frame) {
    canvas_destroy(frame->leaving.canvas);
    canvas_destroy(frame->mixed);
    frame->leaving.canvas = frame->mixed = NULL;
}

const Canvas *movie_frame_show(MovieFrame *frame, int64_t index, ProgressRange range, Diag *diag) {
    const Schedule *schedule = &frame->movie->schedule;
    const int64_t loop_start = schedule->frames - schedule->loop_frames;
    /* The first frame is kept as it passes, to spare a replay at the end. */
    if (schedule->loop_frames && (!index || index >= loop_start) &&
        !keep(frame, &frame->first, 0, range, diag))
        return NULL;
    const Canvas *canvas = show_without_loop(frame, index, range, diag);
    if (index >= loop_start)
        canvas = mix_into(&frame->mixed, frame, canvas, frame->first.canvas,
                          fade_share(index, loop_start, schedule->frames), diag);
    if (!canvas) return NULL;
    if (canvas != frame->shown && canvas == frame->mixed)
        canvas_follow(frame->mixed, frame->version);
    if (canvas != frame->shown && canvas != frame->mixed)
        frame_follow(frame->frame, frame->version);
    if (canvas != frame->mixed) drop_fade(frame);
    frame->shown = canvas;
    frame->version = canvas_version(canvas);
    return canvas;
}

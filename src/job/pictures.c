#include "job/pictures.h"

#include "job/movie_frame.h"
#include "job/still.h"

/* Gives the targets the moment of a frame, or in a cross-fade that of the scene's last frame.
 * `settled` shows it as a hold would: sharp, and with no caption half faded. NULL on failure. */
static Clip *aim_at_frame(Movie *movie, Targets targets, int64_t frame, bool settled, Diag *diag) {
    const size_t index = movie_part_at(movie, frame);
    const MoviePart *part = &movie->parts[index];
    Moment moment =
        timeline_moment(part->timeline, (frame < part->end ? frame : part->end - 1) - part->first);
    if (settled) {
        moment.opacity = 1;
        moment.closing = moment.replay = false;
        moment.speed = moment.shutter = 0;
    }
    for (size_t i = 0; i < targets.count; i++) targets.items[i]->moment = moment;
    return movie_clip(movie, index, diag);
}

static Clip *aim_at_still(Movie *movie, const Plan *plan, Targets targets, Diag *diag) {
    return plan->still_time.of_clip
               ? aim_at_frame(movie, targets, plan->still_time.frame, false, diag)
               : movie->clip;
}

/* Two scenes cannot share a band of light, so this picture is painted whole. */
static bool write_fade(Movie *movie, int64_t index, Targets targets, const Progress *progress,
                       Diag *diag) {
    MovieFrame *frame = movie_frame_create(movie, &targets.items[0]->framing, diag);
    const Canvas *canvas =
        frame ? movie_frame_show(frame, index, progress_whole(progress, "still"), diag) : NULL;
    bool ok = canvas && targets_open(targets, movie->pool, diag);
    for (size_t i = 0; ok && i < targets.count; i++)
        ok = sink_strip(targets.items[i]->sink, canvas, diag);
    movie_frame_destroy(frame);
    return ok && targets_finish(targets, diag);
}

static bool is_fade(const Movie *movie, const Plan *plan) {
    return plan->still_time.of_clip && movie_fades_at(movie, plan->still_time.frame);
}

bool pictures_write_raster(Movie *movie, const Plan *plan, Targets targets,
                           const Progress *progress, Diag *diag) {
    if (is_fade(movie, plan))
        return write_fade(movie, plan->still_time.frame, targets, progress, diag);
    Clip *clip = aim_at_still(movie, plan, targets, diag);
    return clip && still_write(clip, plan, targets, progress, diag);
}

static bool add_handout_pages(Movie *movie, Targets targets, const Progress *progress, Diag *diag) {
    for (size_t i = 0; i < movie->schedule.chapter_count; i++) {
        const FrameRange frames =
            frames_overlap(targets.items[0]->frames, span_of_chapter(movie, i));
        if (frames.first >= frames.end) continue;
        Clip *clip = aim_at_frame(movie, targets, frames.end - 1, true, diag);
        if (!clip || !still_add_page(clip, targets, progress, diag)) return false;
    }
    return true;
}

static bool add_one_page(Movie *movie, const Plan *plan, Targets targets, const Progress *progress,
                         Diag *diag) {
    if (is_fade(movie, plan))
        diag_note(
            diag,
            "that frame is in a cross-fade, which a PDF or an SVG leaves out; a PNG would show it");
    Clip *clip = aim_at_still(movie, plan, targets, diag);
    return clip && still_add_page(clip, targets, progress, diag);
}

bool pictures_write_pages(Movie *movie, const Plan *plan, Targets targets, const Progress *progress,
                          Diag *diag) {
    return targets_open(targets, movie->pool, diag) &&
           (targets.items[0]->handout ? add_handout_pages(movie, targets, progress, diag)
                                      : add_one_page(movie, plan, targets, progress, diag)) &&
           targets_finish(targets, diag);
}

#include "job/idle.h"

#include <string.h>

/* What the outputs, taken together, can do. */
typedef struct OutputSummary {
    bool video, subtitles, still, vector, table;
    bool sound, mp4, webm;
    const OutputFormat *some_video;
} OutputSummary;

/* False if some format is unknown, which has its own error. */
static bool summarise(const Request *request, OutputSummary *has) {
    for (size_t i = 0; i < request->output_count; i++) {
        const OutputFormat *format = output_format(request->outputs[i], NULL);
        if (!format) return false;
        if (format->kind == OUTPUT_VIDEO) has->some_video = format;
        has->video |= format->kind == OUTPUT_VIDEO;
        has->subtitles |= format->kind == OUTPUT_SUBTITLES;
        has->still |= format->kind == OUTPUT_STILL;
        has->vector |= format->kind == OUTPUT_VECTOR;
        has->table |= format->kind == OUTPUT_TABLE;
        has->sound |= format->sound;
        has->mp4 |= !strcmp(format->extension, "mp4");
        has->webm |= !strcmp(format->extension, "webm");
    }
    return request->output_count;
}

static void warn(Location where, const char *option, const char *kind, const char *example,
                 Diag *diag) {
    diag_warning(diag, where, "%s has no effect, since no output is %s", option, kind);
    diag_hint(diag, "add an output such as -o %s", example);
}

static void check_times(const Plan *plan, const OutputSummary *has, Diag *diag) {
    const Excerpt *excerpt = &plan->request->excerpt;
    const bool handout = plan->request->handout && has->vector;
    const bool picture = has->still || (has->vector && !handout);
    if (excerpt->remembered) return;
    if (excerpt->at.given && !picture)
        warn(excerpt->at.where, "\"at\"", "a still", "picture.png", diag);
    if (excerpt->clip_at.given && !picture)
        warn(excerpt->clip_at.where, "\"clip-at\"", "a still", "picture.png", diag);
    if (has->video || has->subtitles || has->table || handout) return;
    if (excerpt->from.given) {
        diag_warning(diag, excerpt->from.where, "\"from\" has no effect on a still");
        diag_hint(diag, "to leave out the light before then, set exposure.from");
    }
    if (excerpt->to.given && (excerpt->at.given || excerpt->clip_at.given))
        warn(excerpt->to.where, "\"to\"", "a video or a CSV", "clip.mp4", diag);
}

static void check_options(const Plan *plan, const OutputSummary *has, Diag *diag) {
    const Request *request = plan->request;
    const bool timed = has->video || has->subtitles,
               drawn = has->video || has->still || has->vector;
    if ((request->every.given || request->every_run) && !has->table)
        warn(request->every.where, "\"every\"", "a CSV", "signals.csv", diag);
    if (request->columns.text && !has->table)
        warn(request->columns.where, "\"columns\"", "a CSV", "signals.csv", diag);
    if (request->segments && !timed) warn(NOWHERE, "--segments", "a video", "clip.mp4", diag);
    if (request->handout && !has->vector) warn(NOWHERE, "--handout", "a PDF", "handout.pdf", diag);
    if (request->draft && !drawn)
        warn(NOWHERE, "--draft", "a video or a picture", "clip.mp4", diag);
    if (request->size_given && !drawn)
        warn(NOWHERE, "--size", "a video or a picture", "picture.png", diag);
    else if (request->paper_given && !has->still && !has->vector)
        warn(NOWHERE, "a paper's --size", "a still", "poster.pdf", diag);
    const bool counts_frames = timed || request->handout || plan->still_time.of_clip ||
                               (has->table && !request->every.given && !request->every_run);
    if (request->fps_given && !counts_frames)
        warn(NOWHERE, "--fps", "made of frames", "clip.mp4", diag);
}

static void check_video_keys(const Plan *plan, const OutputSummary *has, Diag *diag) {
    const Movie *movie = plan->movie;
    const VideoSpec *video = movie->video;
    const char *format = has->some_video->name;
    if (video->codec != CODEC_H264 && !has->mp4 && !(has->webm && video->codec == CODEC_AV1))
        diag_note(diag, "this video.codec has no effect on %s; it is for an MP4", format);
    if (!has->sound) { /* only the formats with an encoder to tune have sound */
        if (video->quality != QUALITY_STANDARD)
            diag_note(diag, "video.quality has no effect on %s", format);
        if (video->target != TARGET_PLAYER)
            diag_note(diag, "video.target has no effect on %s", format);
        if (movie->schedule.sound_count)
            diag_note(diag, "%s has no sound; an MP4, a WebM or a MOV would", format);
    }
    if (video->recipe && origin_has(&video->origin, "recipe") && !has->mp4)
        diag_note(diag, "%s cannot hold the recipe; an MP4 would", format);
    if (!movie->schedule.loop_frames) return;
    for (size_t i = 0; i < plan->count; i++) {
        const Target *target = &plan->targets[i];
        if (target->format->kind != OUTPUT_VIDEO ||
            (!target->frames.first && target->frames.end == movie->schedule.frames))
            continue;
        diag_warning(diag, origin_of(&video->origin, "loop"),
                     "only the whole clip loops, and this is a part of it");
        diag_hint(diag, "to loop a part, make it the clip: \"timeline: [{from: 2, until: 5}]\"");
    }
}

static void check_still_keys(const Plan *plan, const OutputSummary *has, Diag *diag) {
    const StillSpec *still = plan->movie->still;
    if (!has->still && still->depth == DEPTH_16)
        diag_note(diag, "still.depth has no effect on a PDF or an SVG");
    if (!has->still && still->recipe && origin_has(&still->origin, "recipe"))
        diag_note(diag, "a PDF or an SVG cannot hold the recipe; a PNG would");
    const bool of_clip = plan->still_time.of_clip || (plan->request->handout && !has->still);
    if (of_clip && still->sheet) {
        diag_warning(diag, origin_of(&still->origin, "sheet"),
                     "\"sheet\" has no effect on a frame of the clip");
        diag_hint(diag, "a contact sheet shows one scene's motion, up to --at");
    }
    if (!of_clip && !has->video && !plan->request->handout && plan->scene->spec.timeline.count)
        diag_note(diag,
                  "a still leaves out the timeline; to see a moment of the clip, use --clip-at");
}

void report_idle_settings(const Plan *plan, Diag *diag) {
    OutputSummary has = {0};
    if (!summarise(plan->request, &has)) return;
    check_times(plan, &has, diag);
    check_options(plan, &has, diag);
    if (has.some_video) check_video_keys(plan, &has, diag);
    if (has.still || has.vector) check_still_keys(plan, &has, diag);
}

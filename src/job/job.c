#include "job/job.h"

#include "job/pictures.h"
#include "job/rows.h"
#include "job/still.h"
#include "job/video.h"

#include <string.h>

void outcome_free(Outcome *outcome) {
    arena_free(&outcome->arena);
    *outcome = (Outcome){0};
}

/* Makes the plan, and adds the checks that belong to a pass. */
static bool check_plan(Plan *plan, Diag *diag) {
    const size_t errors = diag->errors;
    const bool ok = plan_make(plan, diag);
    for (size_t i = 0; i < plan->count; i++) {
        if (plan->targets[i].format->kind != OUTPUT_TABLE) continue;
        rows_check(plan, diag);
        if (plan->movie->clip) rows_check_columns(plan->movie->clip, plan->request, diag);
    }
    return ok && diag->errors == errors;
}

bool job_check(const Movie *movie, const Request *request, Diag *diag) {
    Plan plan = {.movie = movie, .request = request};
    const bool ok = check_plan(&plan, diag);
    plan_free(&plan);
    return ok;
}

void job_check_video(const VideoSpec *video, Diag *diag) {
    const OutputOptions options = video_options(video);
    Diag found = {0};
    output_check(output_format("clip.mp4", NULL), NULL, &options, &found);
    for (size_t i = 0; i < found.count; i++)
        if (found.messages[i].severity > SEVERITY_WARNING)
            found.messages[i].severity = SEVERITY_WARNING;
    found.errors = 0;
    found.failures = found.out_of_memory;
    diag_merge(diag, &found);
    diag_free(&found);
}

/* A film's scenes are surveyed as they come. */
static bool plan_and_survey(Plan *plan, Movie *movie, const Request *request,
                            const Progress *progress, Diag *diag) {
    *plan = (Plan){.movie = movie, .request = request};
    if (!movie_prepare(movie, progress, diag) || !check_plan(plan, diag)) return false;
    /* Signals alone need no scales, so the pass that reads them can be the only one. */
    for (size_t i = 0; !movie->film && i < plan->count; i++)
        if (plan->targets[i].format->kind != OUTPUT_TABLE)
            return clip_survey(movie->clip, progress, diag);
    return true;
}

bool job_meter(Clip *clip, const Request *request, const Progress *progress, Luminosities *shared,
               Diag *diag) {
    Plan plan = {0};
    Movie *movie = movie_of_scene(clip->scene, clip, diag);
    bool ok = movie && plan_and_survey(&plan, movie, request, progress, diag);
    for (size_t i = 0; ok && i < plan.count; i++) {
        const Target *target = &plan.targets[i];
        const OutputKind kind = target->format->kind;
        if (kind == OUTPUT_TABLE || kind == OUTPUT_SUBTITLES) continue;
        double *luminosity = kind == OUTPUT_VIDEO ? &shared->video : &shared->still;
        ok = clip_arrange(clip, &target->framing.arrangement, progress, diag);
        if (ok) *luminosity = shared_luminosity(*luminosity, clip_luminosity(clip));
    }
    plan_free(&plan);
    movie_destroy(movie);
    return ok;
}

typedef struct Job {
    Movie *movie;
    Plan plan;
    const Progress *progress;
    Outcome *outcome;
    Target **scratch; /* for the targets of one pass */
} Job;

/* The targets of a kind that are still to write, and have this framing; if that is NULL, the
 * framing of the first. They last until the next call. */
static Targets gather(const Job *job, OutputKind kind, const Framing *framing) {
    Targets targets = {job->scratch, 0};
    for (size_t i = 0; i < job->plan.count; i++) {
        Target *target = &job->plan.targets[i];
        if (target->sink || target->format->kind != kind) continue;
        if (!framing) framing = &target->framing;
        if (framing_equal(framing, &target->framing)) targets.items[targets.count++] = target;
    }
    return targets;
}

/* Stills can go on from the frame that a video has just used, if that is of the same scene. */
static bool write_videos(Job *job, Targets videos, Diag *diag) {
    const Framing *framing = &videos.items[0]->framing;
    MovieFrame *frame = movie_frame_create(job->movie, framing, diag);
    bool ok = frame && video_write(frame, job->movie->pool, videos, job->progress,
                                   &job->outcome->frames, diag);
    for (size_t i = 0; ok && i < videos.count; i++)
        job->outcome->reused_frames += sink_reused_frames(videos.items[i]->sink);
    if (ok && !job->plan.still_time.of_clip) {
        const Targets stills = gather(job, OUTPUT_STILL, framing);
        ok = !stills.count || still_write_frame(job->movie->clip, movie_frame_of_scene(frame),
                                                stills, job->progress, diag);
    }
    movie_frame_destroy(frame);
    return ok;
}

/* Adds the captions of one part to `all`, timed from the start of the movie. */
static bool add_captions(Job *job, size_t index, Buffer *all, Diag *diag) {
    const MoviePart *part = &job->movie->parts[index];
    Clip *clip = movie_clip(job->movie, index, diag);
    const Cue *cues = NULL;
    size_t count = 0;
    ProgressRange range = progress_whole(job->progress, "subtitles");
    const ProgressCallback on_progress = progress_range_callback(&range);
    if (!clip || !clip_survey(clip, job->progress, diag) ||
        !view_cues(clip_take_view(clip), clip->timeline, &job->plan.arena, &cues, &count,
                   &on_progress, diag))
        return false;
    const double start = movie_seconds(job->movie, part->first);
    for (size_t i = 0; i < count; i++)
        buffer_append(all, &(Cue){start + cues[i].from, start + cues[i].to, cues[i].text},
                      sizeof(Cue));
    return !all->failed || diag_no_memory(diag);
}

static bool write_subtitles(Job *job, Targets targets, Diag *diag) {
    const Movie *movie = job->movie;
    const FrameRange frames = span_of_video(movie, &job->plan.request->excerpt, diag);
    Buffer cues = {0};
    bool ok = true;
    for (size_t i = movie_part_at(movie, frames.first);
         ok && i <= movie_part_at(movie, frames.end - 1); i++)
        ok = add_captions(job, i, &cues, diag);
    for (size_t i = 0; ok && i < targets.count; i++)
        ok = plan_give_cues(&job->plan, targets.items[i], (const Cue *)cues.data,
                            cues.length / sizeof(Cue), diag);
    buffer_free(&cues);
    return ok && targets_open(targets, movie->pool, diag) && targets_finish(targets, diag);
}

static bool write_pass(Job *job, OutputKind kind, Targets targets, Diag *diag) {
    switch (kind) {
    case OUTPUT_VIDEO: return write_videos(job, targets, diag);
    case OUTPUT_STILL:
        return pictures_write_raster(job->movie, &job->plan, targets, job->progress, diag);
    case OUTPUT_VECTOR:
        return pictures_write_pages(job->movie, &job->plan, targets, job->progress, diag);
    case OUTPUT_TABLE:
        return rows_write(job->movie->clip, &job->plan, targets, job->progress, diag);
    case OUTPUT_SUBTITLES: return write_subtitles(job, targets, diag);
    }
    return false;
}

static bool write_targets(Job *job, Diag *diag) {
    static const OutputKind order[] = {OUTPUT_VIDEO, OUTPUT_STILL, OUTPUT_VECTOR, OUTPUT_TABLE,
                                       OUTPUT_SUBTITLES};
    job->scratch = ARENA_NEW(&job->plan.arena, Target *, job->plan.count);
    if (!job->scratch) return diag_no_memory(diag);
    for (size_t i = 0; i < COUNT_OF(order);) {
        const Targets targets = gather(job, order[i], NULL);
        if (!targets.count)
            i++;
        else if (!write_pass(job, order[i], targets, diag))
            return false;
    }
    return true;
}

/* All that can fail or be cancelled comes before the first file is put in place. */
static bool commit_targets(Job *job, Diag *diag) {
    const Plan *plan = &job->plan;
    Outcome *outcome = job->outcome;
    outcome->paths = ARENA_NEW(&outcome->arena, const char *, plan->count);
    if (!outcome->paths) return diag_no_memory(diag);
    for (size_t i = 0; i < plan->count; i++) {
        const char *path = plan->targets[i].path;
        outcome->paths[i] = arena_string(&outcome->arena, path, strlen(path));
        if (!outcome->paths[i]) return diag_no_memory(diag);
    }
    const ProgressRange range = progress_whole(job->progress, "finishing");
    if (!progress_range_report(&range, 1)) return false;
    for (; outcome->path_count < plan->count; outcome->path_count++)
        if (!sink_commit(plan->targets[outcome->path_count].sink, diag)) return false;
    return true;
}

bool job_render(Movie *movie, const Request *request, const Progress *progress, Outcome *outcome,
                Diag *diag) {
    *outcome = (Outcome){0};
    const size_t failures = diag->failures; /* losing even a warning for want of memory is one */
    Job job = {.movie = movie, .progress = progress, .outcome = outcome};
    const bool ok = plan_and_survey(&job.plan, movie, request, progress, diag) &&
                    write_targets(&job, diag) &&
                    (movie->film || clip_review(movie->clip, progress, diag)) &&
                    diag->failures == failures && commit_targets(&job, diag);
    plan_free(&job.plan);
    return ok;
}

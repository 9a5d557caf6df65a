#include "job/job.h"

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
    for (size_t i = 0; i < plan->count; i++)
        if (plan->targets[i].format->kind == OUTPUT_TABLE) rows_check(plan, diag);
    return ok && diag->errors == errors;
}

bool job_check(const Scene *scene, const Request *request, Diag *diag) {
    const SceneSpec *spec = &scene->spec;
    Plan plan = {.scene = scene, .request = request, .duration = spec->duration};
    bool ok = timeline_check(spec, spec->duration, diag);
    if (ok && is_set(spec->duration)) {
        plan.timeline = timeline_create(spec, spec->duration, &plan.arena, diag);
        ok = plan.timeline != NULL;
    }
    ok = check_plan(&plan, diag) && ok;
    plan_free(&plan);
    return ok;
}

void job_check_video(const Scene *scene, Diag *diag) {
    const OutputOptions options = video_options(&scene->spec.video);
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

static bool plan_and_survey(Plan *plan, Clip *clip, const Request *request,
                            const Progress *progress, Diag *diag) {
    if (!clip_prepare(clip, progress, diag)) return false;
    *plan = (Plan){.scene = clip->scene,
                   .request = request,
                   .timeline = clip->timeline,
                   .duration = clip->duration};
    if (!check_plan(plan, diag)) return false;
    /* Signals alone need no scales, so the pass that reads them can be the only one. */
    for (size_t i = 0; i < plan->count; i++)
        if (plan->targets[i].format->kind != OUTPUT_TABLE) return clip_survey(clip, progress, diag);
    return true;
}

bool job_meter(Clip *clip, const Request *request, const Progress *progress, Luminosities *shared,
               Diag *diag) {
    Plan plan = {0};
    bool ok = plan_and_survey(&plan, clip, request, progress, diag);
    for (size_t i = 0; ok && i < plan.count; i++) {
        const Target *target = &plan.targets[i];
        const OutputKind kind = target->format->kind;
        if (kind == OUTPUT_TABLE || kind == OUTPUT_SUBTITLES) continue;
        double *luminosity = kind == OUTPUT_VIDEO ? &shared->video : &shared->still;
        ok = clip_arrange(clip, &target->framing.arrangement, progress, diag);
        if (ok) *luminosity = shared_luminosity(*luminosity, clip_luminosity(clip));
    }
    plan_free(&plan);
    return ok;
}

typedef struct Job {
    Clip *clip;
    Plan plan;
    const Progress *progress;
    Outcome *outcome;
    Target **room; /* for the targets of one pass */
} Job;

/* The targets of a kind that are still to write, and have this framing; if that is NULL, the
 * framing of the first. They last until the next call. */
static Targets gather(const Job *job, OutputKind kind, const Framing *framing) {
    Targets targets = {job->room, 0};
    for (size_t i = 0; i < job->plan.count; i++) {
        Target *target = &job->plan.targets[i];
        if (target->sink || target->format->kind != kind) continue;
        if (!framing) framing = &target->framing;
        if (framing_equal(framing, &target->framing)) targets.items[targets.count++] = target;
    }
    return targets;
}

/* Videos, and then the stills that can go on from their last frame. */
static bool write_videos(Job *job, Targets videos, Diag *diag) {
    Frame *frame = frame_create(job->clip, &videos.items[0]->framing, diag);
    int64_t drawn = 0;
    bool ok = frame && video_write(job->clip, frame, videos, job->progress, &drawn, diag);
    if (ok) {
        job->outcome->frames = drawn;
        const Targets stills = gather(job, OUTPUT_STILL, frame_framing(frame));
        ok = !stills.count ||
             still_write_frame(job->clip, &job->plan, frame, stills, job->progress, diag);
    }
    frame_destroy(frame);
    return ok;
}

static bool write_subtitles(Job *job, Targets targets, Diag *diag) {
    Clip *clip = job->clip;
    const Cue *cues = NULL;
    size_t count = 0;
    ProgressRange range = progress_whole(job->progress, "subtitles");
    const ProgressCallback on_progress = progress_range_callback(&range);
    if (!view_cues(clip_take_view(clip), clip->timeline, &job->plan.arena, &cues, &count,
                   &on_progress, diag))
        return false;
    for (size_t i = 0; i < targets.count; i++)
        if (!plan_give_cues(&job->plan, targets.items[i], cues, count, diag)) return false;
    return targets_open(targets, clip->pool, diag) && targets_finish(targets, diag);
}

static bool write_pass(Job *job, OutputKind kind, Targets targets, Diag *diag) {
    switch (kind) {
    case OUTPUT_VIDEO: return write_videos(job, targets, diag);
    case OUTPUT_STILL: return still_write(job->clip, &job->plan, targets, job->progress, diag);
    case OUTPUT_VECTOR:
        return still_write_page(job->clip, &job->plan, targets, job->progress, diag);
    case OUTPUT_TABLE: return rows_write(job->clip, &job->plan, targets, job->progress, diag);
    case OUTPUT_SUBTITLES: return write_subtitles(job, targets, diag);
    }
    return false;
}

static bool write_targets(Job *job, Diag *diag) {
    static const OutputKind order[] = {OUTPUT_VIDEO, OUTPUT_STILL, OUTPUT_VECTOR, OUTPUT_TABLE,
                                       OUTPUT_SUBTITLES};
    job->room = ARENA_NEW(&job->plan.arena, Target *, job->plan.count);
    if (!job->room) return diag_no_memory(diag);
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

bool job_render(Clip *clip, const Request *request, const Progress *progress, Outcome *outcome,
                Diag *diag) {
    *outcome = (Outcome){0};
    const size_t failures = diag->failures; /* losing even a warning for want of memory is one */
    Job job = {.clip = clip, .progress = progress, .outcome = outcome};
    const bool ok = plan_and_survey(&job.plan, clip, request, progress, diag) &&
                    write_targets(&job, diag) && clip_review(clip, progress, diag) &&
                    diag->failures == failures && commit_targets(&job, diag);
    plan_free(&job.plan);
    return ok;
}

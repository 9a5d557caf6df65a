/* Doing the jobs that the folder lacks. */
#include "job/batch/cache.h"
#include "job/batch/sharing.h"
#include "job/batch/task.h"
#include "job/batch/workers.h"

typedef struct Review {
    Batch *batch;
    Shard shard;
    Diag *diag;
} Review;

static void review_job(void *context, size_t item, Hand *hand) {
    const Review *review = context;
    BatchJob *job = &review->batch->jobs[review->shard.index + item * review->shard.count];
    result_free(&job->result);
    if (result_recall(review->batch, job, BY_CONTENT, &job->result)) return;
    hand_lock(hand);
    diag_no_memory(review->diag);
    hand_unlock(hand);
}

bool batch_review(Batch *batch, Shard shard, const Progress *progress, Diag *diag) {
    Review review = {batch, shard, diag};
    const size_t count = (batch->job_count + shard.count - 1 - shard.index) / shard.count;
    return crew_run(&batch->spec, count, review_job, &review, leg_whole(progress, "reviewing"),
                    diag) &&
           !diag->out_of_memory;
}

bool batch_refresh(Batch *batch, Shard own, bool *changed, Diag *diag) {
    for (size_t i = 0; i < batch->job_count; i++) {
        BatchJob *job = &batch->jobs[i];
        if (shard_holds(own, i) || job->result.state == JOB_DONE) continue;
        const JobState before = job->result.state;
        result_free(&job->result);
        if (!result_recall(batch, job, BY_SIZE, &job->result)) return diag_no_memory(diag);
        if (changed && job->result.state != before) *changed = true;
    }
    return true;
}

typedef struct Shift {
    Batch *batch;
    const BatchWatch *watch;
    size_t *queue; /* jobs */
    size_t count;
    const Sharing **sharings; /* for each scene; NULL where none is needed */
    Arena arena;
} Shift;

static bool render(const Shift *shift, const BatchJob *job, Hand *hand, JobResult *result,
                   Diag *diag) {
    Task task;
    Outcome outcome = {0};
    bool ok = task_open(&task, shift->batch, job, job->name, hand->pool, diag);
    if (ok && job->shares_scales) {
        const Sharing *sharing = shift->sharings[job->scene];
        ok = clip_survey(task.clip, &hand->progress, diag);
        if (ok) scales_merge(view_scales(task.clip->view), &sharing->scales);
        task.request.luminosities = sharing->luminosities;
    }
    ok = ok && job_render(task.clip, &task.request, &hand->progress, &outcome, diag);
    if (ok)
        *result = (JobResult){JOB_DONE, .frames = outcome.frames,
                              .drift = task.clip->reviewed ? task.clip->drift : NAN};
    task_close(&task);
    ok = ok && result_take_files(result, &outcome, diag) &&
         result_record(shift->batch, job, result, diag);
    outcome_free(&outcome);
    return ok;
}

static const char *first_cause(const Diag *diag) {
    for (size_t i = 0; i < diag->count; i++)
        if (diag->messages[i].severity >= SEVERITY_ERROR) return diag->messages[i].cause;
    return diag->out_of_memory ? "out of memory" : "the render stopped";
}

static void run_job(void *context, size_t item, Hand *hand) {
    const Shift *shift = context;
    BatchJob *job = &shift->batch->jobs[shift->queue[item]];
    JobResult *result = &job->result;
    Diag diag = {0};
    result_free(result);
    if (!render(shift, job, hand, result, &diag)) {
        result_free(result);
        if (!diag_ok(&diag) || !hand_cancelled(hand)) {
            *result = (JobResult){JOB_FAILED, .cause = mem_string(first_cause(&diag))};
            result_record(shift->batch, job, result, &diag);
        }
    }
    job->attempted = result->state != JOB_PENDING;
    if (job->attempted && shift->watch->finished) {
        hand_lock(hand);
        shift->watch->finished(shift->watch->progress.context, job, &diag);
        hand_unlock(hand);
    }
    diag_free(&diag);
}

static bool fill_queue(Shift *shift, Shard shard, Diag *diag) {
    const Batch *batch = shift->batch;
    shift->queue = ARENA_NEW(&shift->arena, size_t, batch->job_count);
    shift->sharings = ARENA_NEW(&shift->arena, const Sharing *, batch->scene_count);
    if (!shift->queue || !shift->sharings) return diag_no_memory(diag);
    for (size_t i = shard.index; i < batch->job_count; i += shard.count) {
        const BatchJob *job = &batch->jobs[i];
        if (job->result.state == JOB_DONE) continue;
        shift->queue[shift->count++] = i;
        if (!job->shares_scales || shift->sharings[job->scene]) continue;
        Sharing *sharing = ARENA_NEW(&shift->arena, Sharing, 1);
        if (!sharing) return diag_no_memory(diag);
        if (!sharing_find(batch, &batch->scenes[job->scene], shard, &shift->watch->progress,
                          sharing, diag))
            return false;
        shift->sharings[job->scene] = sharing;
    }
    return true;
}

bool batch_run(Batch *batch, Shard shard, const BatchWatch *watch, Diag *diag) {
    Shift shift = {.batch = batch, .watch = watch};
    const bool ok =
        fill_queue(&shift, shard, diag) && crew_run(&batch->spec, shift.count, run_job, &shift,
                                                    leg_whole(&watch->progress, "rendering"), diag);
    arena_free(&shift.arena);
    return ok;
}

/* Doing the jobs that the folder lacks. */
#include "job/batch/result.h"
#include "job/batch/sharing.h"
#include "job/batch/task.h"
#include "job/batch/workers.h"
#include "job/heatmap_parts.h"

typedef struct Review {
    Batch *batch;
    Shard shard;
    Diag *diag;
} Review;

static void review_job(void *context, size_t item, Worker *worker) {
    const Review *review = context;
    BatchJob *job = &review->batch->jobs[review->shard.index + item * review->shard.count];
    result_free(&job->result);
    if (result_recall(review->batch, job, BY_CONTENT, &job->result)) return;
    worker_lock(worker);
    diag_no_memory(review->diag);
    worker_unlock(worker);
}

bool batch_review(Batch *batch, Shard shard, const Progress *progress, Diag *diag) {
    Review review = {batch, shard, diag};
    const size_t count = (batch->job_count + shard.count - 1 - shard.index) / shard.count;
    return workers_run(&batch->spec, count, review_job, &review,
                       progress_whole(progress, "reviewing"), diag) &&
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

typedef struct BatchRun {
    Batch *batch;
    const BatchCallbacks *callbacks;
    size_t *queue; /* jobs */
    size_t count;
    const Sharing **sharings; /* for each scene; NULL where none is needed */
    Arena arena;
} BatchRun;

static bool render_band(const Batch *batch, const BatchJob *job, Worker *worker, JobResult *result,
                        Diag *diag) {
    Task task;
    bool ok = task_open(&task, batch, job, job->name, worker->pool, diag);
    const char *path = job_path(batch, job, &task.arena, job->name);
    ok = ok && (path || diag_no_memory(diag)) &&
         heatmap_write_part(task.movie->clip, &task.request, job->band - 1, job->band_count, path,
                            &worker->progress, diag) &&
         result_take_files(result, &(Outcome){.paths = &path, .path_count = 1}, diag);
    task_close(&task);
    result->state = JOB_DONE;
    result->drift = NAN;
    return ok && result_record(batch, job, result, diag);
}

static bool use_bands(Task *task, const BatchJob *job, HeatmapParts *parts, Diag *diag) {
    const char **paths = ARENA_NEW(&task->arena, const char *, job->band_count);
    if (!paths) return diag_no_memory(diag);
    const BatchJob *bands = job - job->band_count;
    for (size_t i = 0; i < job->band_count; i++) paths[i] = bands[i].result.files[0].path;
    *parts = (HeatmapParts){paths, job->band_count};
    heatmap_use_parts(task->movie->clip, parts);
    return true;
}

static bool render(const BatchRun *batch_run, const BatchJob *job, Worker *worker,
                   JobResult *result, Diag *diag) {
    if (job->band) return render_band(batch_run->batch, job, worker, result, diag);
    Task task;
    HeatmapParts parts;
    Outcome outcome = {0};
    bool ok = task_open(&task, batch_run->batch, job, job->name, worker->pool, diag);
    ok = ok && (!job->band_count || use_bands(&task, job, &parts, diag));
    if (ok && job->shares_scales) {
        const Sharing *sharing = batch_run->sharings[job->scene];
        ok = clip_survey(task.movie->clip, &worker->progress, diag);
        if (ok) scales_merge(view_scales(task.movie->clip->view), &sharing->scales);
        task.request.luminosities = sharing->luminosities;
    }
    ok = ok && job_render(task.movie, &task.request, &worker->progress, &outcome, diag);
    if (ok)
        *result = (JobResult){JOB_DONE, .frames = outcome.frames, .drift = movie_drift(task.movie)};
    if (ok && !task.movie->film)
        ok = result_take_measures(result, task.movie->clip->sim) || diag_no_memory(diag);
    task_close(&task);
    ok = ok && result_take_files(result, &outcome, diag) &&
         (result_take_warnings(result, diag) || diag_no_memory(diag)) &&
         result_record(batch_run->batch, job, result, diag);
    outcome_free(&outcome);
    return ok;
}

static const char *first_cause(const Diag *diag) {
    for (size_t i = 0; i < diag->count; i++)
        if (diag->messages[i].severity >= SEVERITY_ERROR) return diag->messages[i].cause;
    return diag->out_of_memory ? "out of memory" : "the render stopped";
}

static void run_job(void *context, size_t item, Worker *worker) {
    const BatchRun *batch_run = context;
    BatchJob *job = &batch_run->batch->jobs[batch_run->queue[item]];
    JobResult *result = &job->result;
    Diag diag = {0};
    result_free(result);
    if (!render(batch_run, job, worker, result, &diag)) {
        result_free(result);
        if (!diag_ok(&diag) || !worker_cancelled(worker)) {
            *result = (JobResult){JOB_FAILED, .cause = mem_string(first_cause(&diag))};
            result_record(batch_run->batch, job, result, &diag);
        }
    }
    job->attempted = result->state != JOB_PENDING;
    if (job->attempted && batch_run->callbacks->finished) {
        worker_lock(worker);
        batch_run->callbacks->finished(batch_run->callbacks->progress.context, job, &diag);
        worker_unlock(worker);
    }
    diag_free(&diag);
}

static bool fill_queue(BatchRun *batch_run, Shard shard, Diag *diag) {
    const Batch *batch = batch_run->batch;
    batch_run->queue = ARENA_NEW(&batch_run->arena, size_t, batch->job_count);
    batch_run->sharings = ARENA_NEW(&batch_run->arena, const Sharing *, batch->scene_count);
    if (!batch_run->queue || !batch_run->sharings) return diag_no_memory(diag);
    for (size_t i = shard.index; i < batch->job_count; i += shard.count) {
        const BatchJob *job = &batch->jobs[i];
        if (job->result.state == JOB_DONE || job_joins_bands(job)) continue;
        batch_run->queue[batch_run->count++] = i;
        if (!job->shares_scales || batch_run->sharings[job->scene]) continue;
        Sharing *sharing = ARENA_NEW(&batch_run->arena, Sharing, 1);
        if (!sharing) return diag_no_memory(diag);
        if (!sharing_find(batch, &batch->scenes[job->scene], shard, &batch_run->callbacks->progress,
                          sharing, diag))
            return false;
        batch_run->sharings[job->scene] = sharing;
    }
    return true;
}

bool batch_run(Batch *batch, Shard shard, const BatchCallbacks *callbacks, Diag *diag) {
    BatchRun batch_run = {.batch = batch, .callbacks = callbacks};
    const bool ok = fill_queue(&batch_run, shard, diag) &&
                    workers_run(&batch->spec, batch_run.count, run_job, &batch_run,
                                progress_whole(&callbacks->progress, "rendering"), diag);
    arena_free(&batch_run.arena);
    return ok;
}

/* Other shards may have done the job, or some of its bands. */
static bool is_ready_to_join(const Batch *batch, BatchJob *whole, Diag *diag) {
    bool ready = true;
    for (size_t back = 0; ready && back <= whole->band_count; back++) {
        BatchJob *job = whole - back;
        if (job->result.state != JOB_DONE && !job->attempted) {
            result_free(&job->result);
            if (!result_recall(batch, job, BY_CONTENT, &job->result)) return diag_no_memory(diag);
        }
        ready = (job->result.state == JOB_DONE) != (job == whole);
    }
    return ready;
}

bool batch_join(Batch *batch, const BatchCallbacks *callbacks, Diag *diag) {
    BatchRun batch_run = {batch, callbacks, .queue = NEW(size_t, batch->job_count)};
    if (!batch_run.queue) return diag_no_memory(diag);
    for (size_t i = 0; i < batch->job_count; i++)
        if (job_joins_bands(&batch->jobs[i]) && is_ready_to_join(batch, &batch->jobs[i], diag))
            batch_run.queue[batch_run.count++] = i;
    const bool ok = workers_run(&batch->spec, batch_run.count, run_job, &batch_run,
                                progress_whole(&callbacks->progress, "joining"), diag);
    mem_free(batch_run.queue);
    return ok && !diag->out_of_memory;
}

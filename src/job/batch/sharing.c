#include "job/batch/sharing.h"

#include "job/batch/cache.h"
#include "job/batch/task.h"
#include "job/batch/workers.h"
#include "job/job.h"

#include <string.h>

/* Metering checks the paths of the outputs. It gets these, which are never written, so that a job's
 * unwritable file cannot change the light of the others. */
#define STAND_IN_NAME CACHE_FOLDER "/trial"

typedef struct SharedSurvey {
    const Batch *batch;
    const BatchScene *scene;
    size_t start;         /* the job to begin with, within the scene */
    const Scales *scales; /* once they are known, which makes this the pass that meters */
    Sharing found;
    Diag *diag;
} SharedSurvey;

static bool recall(const Batch *batch, CacheKey entry, Sharing *out) {
    Buffer bytes = {0};
    const bool known = cache_get(batch, entry, &bytes) && bytes.length == sizeof *out;
    if (known) memcpy(out, bytes.data, sizeof *out);
    buffer_free(&bytes);
    return known;
}

/* An entry that cannot be written is only worked out again. */
static void remember(const Batch *batch, CacheKey entry, const Sharing *sharing) {
    Diag ignored = {0};
    cache_put(batch, entry, sharing, sizeof *sharing, &ignored);
    diag_free(&ignored);
}

static bool measure(const SharedSurvey *survey, const BatchJob *job, Worker *worker, Sharing *out,
                    Diag *diag) {
    Task task;
    bool ok = task_open(&task, survey->batch, job, STAND_IN_NAME, worker->pool, diag) &&
              clip_survey(task.movie->clip, &worker->progress, diag);
    if (ok && survey->scales) {
        scales_merge(view_scales(task.movie->clip->view), survey->scales);
        ok =
            job_meter(task.movie->clip, &task.request, &worker->progress, &out->luminosities, diag);
    } else if (ok) {
        out->scales = *view_scales(task.movie->clip->view);
    }
    task_close(&task);
    return ok;
}

static void merge(Sharing *all, const Sharing *one) {
    Luminosities *light = &all->luminosities;
    scales_merge(&all->scales, &one->scales);
    light->video = shared_luminosity(light->video, one->luminosities.video);
    light->still = shared_luminosity(light->still, one->luminosities.still);
}

static void survey_job(void *context, size_t item, Worker *worker) {
    SharedSurvey *survey = context;
    const BatchScene *scene = survey->scene;
    const BatchJob *job =
        &survey->batch->jobs[scene->first + (survey->start + item) % (scene->end - scene->first)];
    if (!job->shares_scales) return;
    const CacheKey entry =
        survey->scales ? (CacheKey){job->name, "light", hash_number(job->key, scene->shared_key)}
                       : (CacheKey){job->name, "scales", job->key};
    Sharing own = {0};
    scales_clear(&own.scales);
    Diag said = {0}; /* the job will say it again when its turn comes */
    bool known = recall(survey->batch, entry, &own);
    if (!known) {
        known = measure(survey, job, worker, &own, &said);
        if (known) remember(survey->batch, entry, &own);
    }
    worker_lock(worker);
    if (known) merge(&survey->found, &own);
    if (said.out_of_memory) diag_no_memory(survey->diag);
    worker_unlock(worker);
    diag_free(&said);
}

bool sharing_find(const Batch *batch, const BatchScene *scene, Shard shard,
                  const Progress *progress, Sharing *out, Diag *diag) {
    const CacheKey entry = {batch->jobs[scene->first].name, "shared", scene->shared_key};
    if (recall(batch, entry, out)) return true;
    const size_t count = scene->end - scene->first;
    const ProgressRange range = progress_whole(progress, "finding scales");
    SharedSurvey survey = {batch, scene, .start = shard.index * count / shard.count, .diag = diag};
    scales_clear(&survey.found.scales);
    if (!workers_run(&batch->spec, count, survey_job, &survey, progress_part(range, 0, 0.3),
                     diag) ||
        diag->out_of_memory)
        return false;
    const Scales scales = survey.found.scales;
    survey.scales = &scales;
    if (!workers_run(&batch->spec, count, survey_job, &survey, progress_part(range, 0.3, 1),
                     diag) ||
        diag->out_of_memory)
        return false;
    *out = survey.found;
    remember(batch, entry, out);
    return true;
}

#include "job/batch/workers.h"

#include <math.h>
#include <pthread.h>
#include <string.h>

struct WorkerGroup {
    WorkerTask *task;
    void *context;
    Worker *workers;
    size_t count;
    ProgressRange range;
    pthread_mutex_t lock; /* guards the members below, and every worker's share */
    double done;          /* items, and parts of them */
    bool cancelled;
};

void worker_lock(Worker *worker) { pthread_mutex_lock(&worker->group->lock); }
void worker_unlock(Worker *worker) { pthread_mutex_unlock(&worker->group->lock); }

/* The progress shown never goes back, though each pass over an item starts again from 0. */
static bool advance(Worker *worker, double share) {
    WorkerGroup *group = worker->group;
    worker_lock(worker);
    group->done += fmax(share - worker->share, 0);
    worker->share = fmax(share, worker->share);
    group->cancelled = group->cancelled ||
                       !progress_range_report(&group->range, group->done / (double)group->count);
    const bool going = !group->cancelled;
    worker_unlock(worker);
    return going;
}

bool worker_cancelled(Worker *worker) { return !advance(worker, 0); }

/* The passes that come before any drawing are brief beside it. */
static bool report_pass(void *context, const char *stage, double share) {
    static const char *const preludes[] = {"preparing", "simulating", "metering"};
    for (size_t i = 0; i < COUNT_OF(preludes); i++)
        if (!strcmp(stage, preludes[i])) share = 0;
    return advance(context, share);
}

static void do_item(void *context, size_t item, size_t index) {
    WorkerGroup *group = context;
    Worker *worker = &group->workers[index];
    if (worker_cancelled(worker)) return;
    group->task(group->context, item, worker);
    advance(worker, 1);
    worker->share = 0;
}

bool workers_run(const BatchSpec *spec, size_t count, WorkerTask *task, void *context,
                 ProgressRange range, Diag *diag) {
    if (!count) return true;
    const size_t filling = max_size(spec->cores / max_size(spec->request.threads, 1), 1);
    const size_t size = min_size(spec->jobs ? spec->jobs : filling, count);
    WorkerGroup group = {task,  context, NEW(Worker, size),
                         count, range,   .lock = PTHREAD_MUTEX_INITIALIZER};
    if (!group.workers) return diag_no_memory(diag);
    /* Cores that are left over go to simulating and drawing, whose results do not depend on them.
     */
    for (size_t i = 0; i < size; i++)
        group.workers[i] = (Worker){.group = &group,
                                    .pool = pool_create(spec->cores / size),
                                    .progress = {report_pass, &group.workers[i]}};
    Pool *pool = pool_create(size);
    pool_run(pool, count, do_item, &group);
    pool_destroy(pool);
    for (size_t i = 0; i < size; i++) pool_destroy(group.workers[i].pool);
    mem_free(group.workers);
    pthread_mutex_destroy(&group.lock);
    return !group.cancelled;
}

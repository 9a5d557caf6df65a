/* The threads that do one stage of a batch, and their progress as one figure. */
#pragma once

#include "base/pool.h"
#include "job/batch/batch.h"

typedef struct WorkerGroup WorkerGroup;

/* One thread's part in a stage. */
typedef struct Worker {
    WorkerGroup *group;
    Pool *pool;        /* its share of the cores; may be NULL */
    Progress progress; /* for the work on an item */
    double share;      /* of the item that it is doing */
} Worker;

typedef void WorkerTask(void *context, size_t item, Worker *worker);

/* Does items 0 to count - 1, as many at once as the spec asks. False if it was cancelled, or with a
 * failure in diag. */
bool workers_run(const BatchSpec *spec, size_t count, WorkerTask *task, void *context,
                 ProgressRange range, Diag *diag);

/* Around whatever tasks share. No progress is reported in between. */
void worker_lock(Worker *worker);
void worker_unlock(Worker *worker);
bool worker_cancelled(Worker *worker);

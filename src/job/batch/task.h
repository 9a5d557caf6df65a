/* A job while it is being checked or rendered. Nothing else in a batch holds a loaded scene, so
 * memory does not grow with the number of jobs. */
#pragma once

#include "job/batch/batch.h"
#include "job/movie.h"

typedef struct Task {
    Movie *movie;
    Request request;
    Arena arena;
} Task;

/* Loads the job, with outputs called `name`. Close the task whatever this returns. */
bool task_open(Task *task, const Batch *batch, const BatchJob *job, const char *name, Pool *pool,
               Diag *diag);
void task_close(Task *task);

/* A parallel for. A NULL pool is valid everywhere, and runs the tasks on the caller's thread. */
#pragma once

#include "base/common.h"

typedef struct Pool Pool;

/* `worker` is below pool_size, and no two tasks run at once with the same one. */
typedef void PoolTask(void *context, size_t index, size_t worker);

/* `threads` counts the caller. NULL if that is 1 or memory is short: results never depend on it. */
Pool *pool_create(size_t threads);
void pool_destroy(Pool *pool);
size_t pool_size(const Pool *pool);
/* Runs tasks 0 to count - 1 and waits for them. One caller at a time; tasks may not call it. */
void pool_run(Pool *pool, size_t count, PoolTask *task, void *context);

#include "base/pool.h"

#include "base/memory.h"

#include <pthread.h>

typedef struct PoolThread {
    Pool *pool;
    pthread_t thread;
} PoolThread;

struct Pool {
    pthread_mutex_t lock;
    pthread_cond_t wake, done;
    PoolTask *task;
    void *context;
    size_t next, count, finished;
    bool closing;
    size_t size;
    PoolThread workers[]; /* the first stands for the caller */
};

/* Called with the lock held. */
static void take_tasks(Pool *pool, size_t worker) {
    while (pool->next < pool->count) {
        const size_t index = pool->next++;
        pthread_mutex_unlock(&pool->lock);
        pool->task(pool->context, index, worker);
        pthread_mutex_lock(&pool->lock);
        if (++pool->finished == pool->count) pthread_cond_signal(&pool->done);
    }
}

static void *serve(void *argument) {
    const PoolThread *worker = argument;
    Pool *pool = worker->pool;
    pthread_mutex_lock(&pool->lock);
    while (!pool->closing) {
        if (pool->next < pool->count)
            take_tasks(pool, (size_t)(worker - pool->workers));
        else
            pthread_cond_wait(&pool->wake, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

Pool *pool_create(size_t threads) {
    Pool *pool = threads > 1 ? mem_alloc(1, sizeof *pool + threads * sizeof(PoolThread)) : NULL;
    if (!pool) return NULL;
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->wake, NULL);
    pthread_cond_init(&pool->done, NULL);
    for (pool->size = 1; pool->size < threads; pool->size++) {
        PoolThread *worker = &pool->workers[pool->size];
        worker->pool = pool;
        if (pthread_create(&worker->thread, NULL, serve, worker)) break;
    }
    return pool;
}

void pool_destroy(Pool *pool) {
    if (!pool) return;
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    pthread_cond_broadcast(&pool->wake);
    pthread_mutex_unlock(&pool->lock);
    for (size_t i = 1; i < pool->size; i++) pthread_join(pool->workers[i].thread, NULL);
    pthread_cond_destroy(&pool->done);
    pthread_cond_destroy(&pool->wake);
    pthread_mutex_destroy(&pool->lock);
    mem_free(pool);
}

size_t pool_size(const Pool *pool) { return pool ? pool->size : 1; }

void pool_run(Pool *pool, size_t count, PoolTask *task, void *context) {
    if (!pool || count < 2) {
        for (size_t i = 0; i < count; i++) task(context, i, 0);
        return;
    }
    pthread_mutex_lock(&pool->lock);
    pool->task = task;
    pool->context = context;
    pool->next = pool->finished = 0;
    pool->count = count;
    pthread_cond_broadcast(&pool->wake);
    take_tasks(pool, 0);
    while (pool->finished < count) pthread_cond_wait(&pool->done, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}

#include "job/light_thread.h"

#include <pthread.h>
#include <string.h>

struct LightThread {
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    LightSink sink;
    /* The batch, which is the thread's while `count` is not 0. */
    LightSample *samples;
    size_t exposure, count, capacity;
    bool closing, failed;
};

static void *serve(void *argument) {
    LightThread *thread = argument;
    pthread_mutex_lock(&thread->lock);
    while (thread->count || !thread->closing) {
        if (!thread->count) {
            pthread_cond_wait(&thread->changed, &thread->lock);
            continue;
        }
        /* The lock is held meanwhile, so whoever has the next batch waits for it. */
        if (!thread->sink.expose(thread->sink.context, thread->exposure, thread->samples,
                                 thread->count))
            thread->failed = true;
        thread->count = 0;
        pthread_cond_signal(&thread->changed);
    }
    pthread_mutex_unlock(&thread->lock);
    return NULL;
}

static void lock_when_idle(LightThread *thread) {
    pthread_mutex_lock(&thread->lock);
    while (thread->count) pthread_cond_wait(&thread->changed, &thread->lock);
}

static bool hand_over(void *context, size_t exposure, const LightSample *samples, size_t count) {
    LightThread *thread = context;
    lock_when_idle(thread);
    const bool ok = !thread->failed && RESERVE(thread->samples, thread->capacity, count);
    if (ok) {
        memcpy(thread->samples, samples, count * sizeof *samples);
        thread->exposure = exposure;
        thread->count = count;
        pthread_cond_signal(&thread->changed);
    }
    pthread_mutex_unlock(&thread->lock);
    return ok;
}

static void clear(void *context) {
    LightThread *thread = context;
    lock_when_idle(thread);
    thread->sink.clear(thread->sink.context);
    pthread_mutex_unlock(&thread->lock);
}

static void destroy(LightThread *thread) {
    pthread_cond_destroy(&thread->changed);
    pthread_mutex_destroy(&thread->lock);
    mem_free(thread->samples);
    mem_free(thread);
}

LightThread *light_thread_start(const Clip *clip, LightSink *sink) {
    /* Several runs are stepped on the pool, which the thread needs for itself. */
    const bool helps = clip->pool && clip->scene->run_count == 1 && view_exposure_count(clip->view);
    LightThread *thread = helps ? NEW(LightThread, 1) : NULL;
    if (!thread) return NULL;
    thread->sink = *sink;
    pthread_mutex_init(&thread->lock, NULL);
    pthread_cond_init(&thread->changed, NULL);
    if (pthread_create(&thread->thread, NULL, serve, thread)) {
        destroy(thread);
        return NULL;
    }
    *sink = (LightSink){hand_over, clear, thread, .trial = sink->trial};
    return thread;
}

bool light_thread_finish(LightThread *thread, Diag *diag) {
    if (!thread) return true;
    pthread_mutex_lock(&thread->lock);
    thread->closing = true;
    pthread_cond_signal(&thread->changed);
    pthread_mutex_unlock(&thread->lock);
    pthread_join(thread->thread, NULL);
    const bool failed = thread->failed;
    destroy(thread);
    return !failed || diag_no_memory(diag);
}

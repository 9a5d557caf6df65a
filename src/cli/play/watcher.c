#include "cli/play/watcher.h"

#include "base/memory.h"

#include <string.h>
#include <time.h>

#ifdef __APPLE__
#define st_ctim st_ctimespec
#endif
#ifndef CLOCK_REALTIME_COARSE
#define CLOCK_REALTIME_COARSE CLOCK_REALTIME
#endif

struct timespec watcher_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME_COARSE, &now);
    return now;
}

static double seconds_between(struct timespec from, struct timespec to) {
    return (double)(to.tv_sec - from.tv_sec) + (double)(to.tv_nsec - from.tv_nsec) * 1e-9;
}

static struct stat status_of(const char *path) {
    struct stat status;
    return stat(path, &status) ? (struct stat){0} : status;
}

bool watcher_add(Watcher *watcher, const char *path, struct timespec read_at) {
    for (size_t i = 0; i < watcher->count; i++)
        if (!strcmp(watcher->files[i].path, path)) return true;
    if (!RESERVE(watcher->files, watcher->capacity, watcher->count + 1)) return false;
    const Watched file = {mem_string(path), status_of(path)};
    if (!file.path) return false;
    watcher->files[watcher->count++] = file;
    watcher->unsettled |= seconds_between(read_at, file.status.st_ctim) >= 0;
    return true;
}

bool watcher_look(Watcher *watcher) {
    bool changed = false;
    for (size_t i = 0; i < watcher->count; i++) {
        const struct stat now = status_of(watcher->files[i].path);
        struct stat *then = &watcher->files[i].status;
        changed |= now.st_ino != then->st_ino || now.st_size != then->st_size ||
                   seconds_between(then->st_ctim, now.st_ctim) != 0;
        *then = now;
    }
    const bool settled = watcher->unsettled && !changed;
    watcher->unsettled = changed;
    return settled;
}

void watcher_free(Watcher *watcher) {
    for (size_t i = 0; i < watcher->count; i++) mem_free(watcher->files[i].path);
    mem_free(watcher->files);
    *watcher = (Watcher){0};
}

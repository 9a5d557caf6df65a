/* Notices when a scene's files are saved. It looks them up by name each time, so it sees a file
 * that is replaced, a link that is turned, and a change made across a network. */
#pragma once

#include "base/common.h"

#include <sys/stat.h>

typedef struct Watched {
    char *path;
    struct stat status; /* zeroed while there is no such file */
} Watched;

typedef struct Watcher { /* zeroed is empty */
    Watched *files;
    size_t count, capacity;
    bool unsettled; /* a file had changed at the last look */
} Watcher;

/* Adds a file unless it is there already. One that was written since `read_at`, when its reading
 * began, counts as changed. False if memory is short. */
bool watcher_add(Watcher *watcher, const char *path, struct timespec read_at);
/* True once after a change, when a look finds the files as the last one did: an editor may empty a
 * file, or move it away, before it writes. */
bool watcher_look(Watcher *watcher);
void watcher_free(Watcher *watcher);

/* Now, on the clock that stamps files. */
struct timespec watcher_now(void);

/* Renders a still on a thread of its own, as `render --at` would, to the first of STEM-0001.png,
 * STEM-0002.png and so on that is free in the current folder. */
#pragma once

#include "cli/work.h"

typedef struct Snapshot Snapshot;

/* Copies what it needs of the work. NULL on failure. */
Snapshot *snapshot_start(const Work *work, const Excerpt *excerpt, Diag *diag);
bool snapshot_is_done(const Snapshot *snapshot);
/* Waits for it, and frees it. If it was saved, adds the file's name. An interrupt cancels it. */
bool snapshot_finish(Snapshot *snapshot, Buffer *name, Diag *diag);

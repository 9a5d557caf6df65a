/* Saved states of a view, so that a jump in time costs what it replays and not all the time before.
 *
 * They are taken at planned times: where the timeline jumps to, or all along for a caller that
 * seeks. So a clip that only plays forward keeps none. */
#pragma once

#include "base/buffer.h"
#include "scene/keys/keys.h"

enum { CHECKPOINT_MEGABYTES = 256 }; /* of all that are kept; one may take half of it */

typedef struct Checkpoint {
    double t;
    Buffer bytes;
} Checkpoint;

typedef struct Checkpoints { /* zeroed is empty */
    Checkpoint *items;       /* in order of time */
    size_t count, capacity;
    bool too_large; /* one did not fit, so no more are taken */

    bool seeking;
    bool planned;
    double spacing; /* between the planned times of a caller that seeks */
    double *times;  /* otherwise the planned times, in order */
    size_t time_count;
} Checkpoints;

/* Does nothing after the first time. False if memory is short. */
bool checkpoints_plan(Checkpoints *checkpoints, const SceneSpec *spec, double duration);
/* For a move from `from` to `to`: the next planned time, at or after the one and before the other,
 * or else infinity. A long move passes over most, so that they only grow dense near its end. */
double checkpoints_due(const Checkpoints *checkpoints, double from, double to);

/* The latest that is not after t, or NULL. */
Checkpoint *checkpoints_find(const Checkpoints *checkpoints, double t);
/* Takes the bytes, and drops others to keep within the budget. False if memory is short. */
bool checkpoints_add(Checkpoints *checkpoints, double t, Buffer bytes);

/* Drops them all, and keeps the plan. */
void checkpoints_clear(Checkpoints *checkpoints);
void checkpoints_free(Checkpoints *checkpoints);

/* The threads that do one stage of a batch, and the one account of its progress. */
#pragma once

#include "base/pool.h"
#include "job/batch/batch.h"

typedef struct Crew Crew;

/* One thread's part in a stage. */
typedef struct Hand {
    Crew *crew;
    Pool *pool;        /* its share of the cores; may be NULL */
    Progress progress; /* for the work on an item */
    double share;      /* of the item in hand */
} Hand;

typedef void CrewTask(void *context, size_t item, Hand *hand);

/* Does items 0 to count - 1, as many at once as the spec asks. False if it was cancelled, or with a
 * failure in diag. */
bool crew_run(const BatchSpec *spec, size_t count, CrewTask *task, void *context, Leg leg,
              Diag *diag);

/* Around whatever tasks share. No progress is reported in between. */
void hand_lock(Hand *hand);
void hand_unlock(Hand *hand);
bool hand_cancelled(Hand *hand);

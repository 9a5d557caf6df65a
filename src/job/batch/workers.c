#include "job/batch/workers.h"

#include <math.h>
#include <pthread.h>
#include <string.h>

struct Crew {
    CrewTask *task;
    void *context;
    Hand *hands;
    size_t count;
    Leg leg;
    pthread_mutex_t lock; /* guards the members below, and every hand's share */
    double done;          /* items, and parts of them */
    bool cancelled;
};

void hand_lock(Hand *hand) { pthread_mutex_lock(&hand->crew->lock); }
void hand_unlock(Hand *hand) { pthread_mutex_unlock(&hand->crew->lock); }

/* The account never goes back, though each pass of an item starts again from 0. */
static bool advance(Hand *hand, double share) {
    Crew *crew = hand->crew;
    hand_lock(hand);
    crew->done += fmax(share - hand->share, 0);
    hand->share = fmax(share, hand->share);
    crew->cancelled = crew->cancelled || !leg_report(&crew->leg, crew->done / (double)crew->count);
    const bool going = !crew->cancelled;
    hand_unlock(hand);
    return going;
}

bool hand_cancelled(Hand *hand) { return !advance(hand, 0); }

/* The passes that come before any drawing are brief beside it. */
static bool report_pass(void *context, const char *stage, double share) {
    static const char *const preludes[] = {"preparing", "simulating", "metering"};
    for (size_t i = 0; i < COUNT_OF(preludes); i++)
        if (!strcmp(stage, preludes[i])) share = 0;
    return advance(context, share);
}

static void do_item(void *context, size_t item, size_t worker) {
    Crew *crew = context;
    Hand *hand = &crew->hands[worker];
    if (hand_cancelled(hand)) return;
    crew->task(crew->context, item, hand);
    advance(hand, 1);
    hand->share = 0;
}

bool crew_run(const BatchSpec *spec, size_t count, CrewTask *task, void *context, Leg leg,
              Diag *diag) {
    if (!count) return true;
    const size_t filling = max_size(spec->cores / max_size(spec->request.threads, 1), 1);
    const size_t size = min_size(spec->jobs ? spec->jobs : filling, count);
    Crew crew = {task, context, NEW(Hand, size), count, leg, .lock = PTHREAD_MUTEX_INITIALIZER};
    if (!crew.hands) return diag_no_memory(diag);
    /* Cores that are left over go to simulating and drawing, whose results do not depend on them.
     */
    for (size_t i = 0; i < size; i++)
        crew.hands[i] = (Hand){.crew = &crew,
                               .pool = pool_create(spec->cores / size),
                               .progress = {report_pass, &crew.hands[i]}};
    Pool *pool = pool_create(size);
    pool_run(pool, count, do_item, &crew);
    pool_destroy(pool);
    for (size_t i = 0; i < size; i++) pool_destroy(crew.hands[i].pool);
    mem_free(crew.hands);
    pthread_mutex_destroy(&crew.lock);
    return !crew.cancelled;
}

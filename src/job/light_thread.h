/* Sums light on a thread of its own, so that a long exposure's simulation need not wait for it. The
 * sums are the same as without it. */
#pragma once

#include "job/clip.h"

typedef struct LightThread LightThread;

/* Replaces `*sink` by one that hands each batch of samples to the thread. NULL, leaving the sink as
 * it is, if a thread would not help or cannot be had. The caller must leave the clip's pool alone
 * until light_thread_finish. */
LightThread *light_thread_start(const Clip *clip, LightSink *sink);
/* Waits for the last batch, and frees the thread, which may be NULL. False if memory ran short. */
bool light_thread_finish(LightThread *thread, Diag *diag);

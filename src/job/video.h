/* The pass that draws frames for videos. */
#pragma once

#include "job/movie_frame.h"
#include "job/plan.h"

/* Opens, feeds and finishes targets that share the frame's framing. `drawn` gets how many of the
 * movie's frames they took. */
bool video_write(MovieFrame *frame, Pool *pool, Targets targets, const Progress *progress,
                 int64_t *drawn, Diag *diag);

/* The pass that draws frames for videos. */
#pragma once

#include "job/plan.h"

/* Opens, feeds and finishes targets that share the frame's framing. `drawn` gets how many of the
 * clip's frames they took. */
bool video_write(Clip *clip, Frame *frame, Targets targets, const Progress *progress,
                 int64_t *drawn, Diag *diag);

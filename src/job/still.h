/* The passes that make one picture. Each opens, feeds and finishes targets of one framing. */
#pragma once

#include "job/plan.h"

enum { EXPOSURE_BUDGET = 72 << 20 }; /* bytes, unless the request says otherwise */

/* A picture of any size in bounded memory: light is gathered a band at a time, each band by running
 * the simulation again, and a band is painted a strip at a time. */
bool still_write(Clip *clip, const Plan *plan, Targets targets, const Progress *progress,
                 Diag *diag);
/* The same pixels from the frame that a video has just used, which has most of the light already.
 */
bool still_write_frame(Clip *clip, Frame *frame, Targets targets, const Progress *progress,
                       Diag *diag);
/* Adds a page to PDFs or SVGs that are open, and leaves them so. */
bool still_add_page(Clip *clip, Targets targets, const Progress *progress, Diag *diag);

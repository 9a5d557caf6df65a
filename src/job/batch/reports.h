/* The two files that describe a batch. Neither holds a time or a place, so they are the same
 * however the batch was run. Check `out->failed`. */
#pragma once

#include "job/batch/batch.h"

void summary_write(const Batch *batch, Buffer *out);
void page_write(const Batch *batch, Buffer *out);

/* The page's style sheet and script. */
extern const char page_style[], page_script[];

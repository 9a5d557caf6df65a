/* Where an H.264 video is cut into chunks, and how each is encoded. Neither depends on the number
 * of threads, so the bytes do not either. */
#pragma once

#include "output/output.h"

typedef struct ChunkPlan { /* zeroed is before the first chunk */
    int64_t first, end;    /* the frames of the latest chunk */
    /* Its encoder should use threads of its own, since too few frames follow it to keep a second
     * core busy with other chunks. */
    bool threaded;
    size_t next_chapter;
    double loads[2]; /* the frames that each of two cores would have had so far */
} ChunkPlan;

/* Plans the chunk that starts at this frame, which may be before the end of the last. Each stretch
 * between chapters is cut into equal chunks, as few as keep key frames KEY_SECONDS apart. */
void chunk_plan_next(ChunkPlan *plan, const OutputOptions *options, int64_t first);
/* The first frame after `frame` at which a chapter starts; INT64_MAX if there is none. Frames may
 * only rise from one call to the next. */
int64_t chunk_plan_chapter_after(ChunkPlan *plan, const OutputOptions *options, int64_t frame);

/* The two files that describe a batch. Neither holds a time or a place, so they are the same
 * however the batch was run. */
#pragma once

#include "job/batch/batch.h"

/* A summary's heading is these two, with the paths that jobs set between them and measures after.
 */
#define SUMMARY_FIRST_COLUMNS "name,scene,label"
#define SUMMARY_RESULT_COLUMNS ",drift,status,error"

/* Check `out->failed`. */
void summary_write(const Batch *batch, Buffer *out);
void page_write(const Batch *batch, Buffer *out);

/* Refuses a folder that has a file of either name which no batch wrote. */
bool reports_check_replaceable(Batch *batch, Diag *diag);

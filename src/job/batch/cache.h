/* What a batch remembers between runs, in a hidden folder beside its outputs.
 *
 * Each entry is a file of its own that appears whole, so processes need no locks. It carries the
 * key that it was made for, and a hash: one that is stale or damaged is simply not there. */
#pragma once

#include "job/batch/batch.h"
#include "job/job.h"

#define CACHE_FOLDER ".marey"

typedef struct CacheKey {
    const char *name; /* of a job */
    const char *kind;
    Hash key;
} CacheKey;

bool cache_put(const Batch *batch, CacheKey entry, const void *bytes, size_t length, Diag *diag);
/* Adds the entry's bytes, if it is there. Check `out->failed`. */
bool cache_get(const Batch *batch, CacheKey entry, Buffer *out);

typedef enum FileCheck { BY_SIZE, BY_CONTENT } FileCheck;

/* Pending unless the job's record is current and its files are as it left them. False if memory is
 * short. */
bool result_recall(const Batch *batch, const BatchJob *job, FileCheck scrutiny, JobResult *out);
bool result_record(const Batch *batch, const BatchJob *job, const JobResult *result, Diag *diag);
/* Reads the files that a render wrote. */
bool result_take_files(JobResult *result, const Outcome *outcome, Diag *diag);
void result_free(JobResult *result);

/* What a batch remembers between runs, in a hidden folder beside its outputs.
 *
 * Each entry is a file of its own that appears whole, so processes need no locks. It carries the
 * key that it was made for, and a hash: one that is stale or damaged is simply not there. */
#pragma once

#include "job/batch/batch.h"

#define CACHE_FOLDER ".marey"

typedef struct CacheKey {
    const char *name; /* of a job */
    const char *kind;
    Hash key;
} CacheKey;

bool cache_put(const Batch *batch, CacheKey entry, const void *bytes, size_t length, Diag *diag);
/* Adds the entry's bytes, if it is there. Check `out->failed`. */
bool cache_get(const Batch *batch, CacheKey entry, Buffer *out);

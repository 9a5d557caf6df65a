/* Values found by a key of bytes. What has not been used lately goes once a budget is passed. */
#pragma once

#include "base/common.h"

enum { CACHE_BUCKETS = 2048 };

typedef struct Cache { /* zeroed is empty */
    struct CacheEntry *buckets[CACHE_BUCKETS];
    size_t bytes, fresh; /* in all, and added in this frame */
    uint64_t frame;
} Cache;

/* NULL if absent. */
void *cache_find(Cache *cache, const void *key, size_t length);
/* Zeroed room for the value of an absent key, or NULL if memory is short. */
void *cache_add(Cache *cache, const void *key, size_t length, size_t size);
/* Over the budget, drops all that was not used since the last call. Nothing else moves a value. */
void cache_next_frame(Cache *cache, size_t budget);
void cache_free(Cache *cache);

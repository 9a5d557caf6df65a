#include "text/cache.h"

#include "base/hash.h"
#include "base/memory.h"

#include <string.h>

typedef struct CacheEntry {
    struct CacheEntry *next;
    uint64_t hash, frame;
    size_t size, length;
    max_align_t value[]; /* the key follows it */
} CacheEntry;

static char *entry_key(CacheEntry *entry) { return (char *)entry->value + entry->size; }
static size_t entry_bytes(const CacheEntry *entry) {
    return sizeof *entry + entry->size + entry->length;
}

void *cache_find(Cache *cache, const void *key, size_t length) {
    const uint64_t hash = hash_bytes(0, key, length);
    for (CacheEntry *entry = cache->buckets[hash % CACHE_BUCKETS]; entry; entry = entry->next) {
        if (entry->hash != hash || entry->length != length) continue;
        if (memcmp(entry_key(entry), key, length) != 0) continue;
        entry->frame = cache->frame;
        return entry->value;
    }
    return NULL;
}

void *cache_add(Cache *cache, const void *key, size_t length, size_t size) {
    CacheEntry *entry = mem_alloc(1, sizeof *entry + size + length);
    if (!entry) return NULL;
    const uint64_t hash = hash_bytes(0, key, length);
    CacheEntry **bucket = &cache->buckets[hash % CACHE_BUCKETS];
    *entry = (CacheEntry){*bucket, hash, cache->frame, size, length};
    memcpy(entry_key(entry), key, length);
    *bucket = entry;
    cache->bytes += entry_bytes(entry);
    cache->fresh += entry_bytes(entry);
    return entry->value;
}

static void drop_older(Cache *cache, uint64_t frame) {
    for (size_t i = 0; i < CACHE_BUCKETS; i++) {
        for (CacheEntry **link = &cache->buckets[i]; *link;) {
            CacheEntry *entry = *link;
            if (entry->frame >= frame) {
                link = &entry->next;
                continue;
            }
            *link = entry->next;
            cache->bytes -= entry_bytes(entry);
            mem_free(entry);
        }
    }
}

void cache_next_frame(Cache *cache, size_t budget) {
    if (cache->bytes > budget) drop_older(cache, cache->frame);
    cache->fresh = 0;
    cache->frame++;
}

void cache_free(Cache *cache) { drop_older(cache, UINT64_MAX); }

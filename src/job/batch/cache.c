#include "job/batch/cache.h"

#include "output/file/file.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { ENTRY_LIMIT = 16 << 20 }; /* bytes */

/* Named by a hash, since the job's own name may leave no room for more. */
static const char *entry_path(const Batch *batch, CacheKey entry, Arena *arena) {
    const char *name = arena_printf(arena, CACHE_FOLDER "/%016" PRIx64 ".%s",
                                    hash_text(0, entry.name), entry.kind);
    return name ? batch_path(batch, arena, name) : NULL;
}

bool cache_put(const Batch *batch, CacheKey entry, const void *bytes, size_t length, Diag *diag) {
    Arena arena = {0};
    Buffer sealed = {0};
    const Hash seal = hash_bytes(entry.key, bytes, length);
    buffer_append(&sealed, bytes, length);
    buffer_append(&sealed, &seal, sizeof seal);
    const char *path = entry_path(batch, entry, &arena);
    const bool ok = path && !sealed.failed ? outfile_save(path, sealed.data, sealed.length, diag)
                                           : diag_no_memory(diag);
    buffer_free(&sealed);
    arena_free(&arena);
    return ok;
}

bool cache_get(const Batch *batch, CacheKey entry, Buffer *out) {
    Arena arena = {0};
    const char *path = entry_path(batch, entry, &arena);
    FILE *file = path ? fopen(path, "rbe") : NULL;
    out->failed |= !path;
    arena_free(&arena);
    if (!file) return false;
    char block[BUFSIZ];
    for (size_t length; !out->failed && out->length < ENTRY_LIMIT &&
                        (length = fread(block, 1, sizeof block, file));)
        buffer_append(out, block, length);
    fclose(file);
    Hash seal;
    if (out->failed || out->length < sizeof seal) return false;
    out->length -= sizeof seal;
    memcpy(&seal, out->data + out->length, sizeof seal);
    out->data[out->length] = '\0';
    return seal == hash_bytes(entry.key, out->data, out->length);
}

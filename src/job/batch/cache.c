#include "job/batch/cache.h"

#include "output/file/file.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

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

/* A job's record is this; then for each file its FileContents and its name; then a failure's cause.
 */
typedef struct Record {
    uint64_t state, file_count;
    int64_t frames;
    double drift;
} Record;

static CacheKey record_entry(const Batch *batch, const BatchJob *job) {
    const Hash shared = job->shares_scales ? batch->scenes[job->scene].shared_key : 0;
    return (CacheKey){job->name, "job", hash_number(job->key, shared)};
}

bool result_record(const Batch *batch, const BatchJob *job, const JobResult *result, Diag *diag) {
    const Record record = {result->state, result->file_count, result->frames, result->drift};
    Buffer bytes = {0};
    buffer_append(&bytes, &record, sizeof record);
    for (size_t i = 0; i < result->file_count; i++) {
        const char *name = path_name(result->files[i].path);
        buffer_append(&bytes, &result->files[i].contents, sizeof(FileContents));
        buffer_append(&bytes, name, strlen(name) + 1);
    }
    if (result->cause) buffer_add(&bytes, result->cause);
    const bool ok =
        bytes.failed ? diag_no_memory(diag)
                     : cache_put(batch, record_entry(batch, job), bytes.data, bytes.length, diag);
    buffer_free(&bytes);
    return ok;
}

/* Leaves the result pending if the bytes are not a record. False if memory is short. */
static bool read_record(const Batch *batch, const Buffer *bytes, JobResult *out) {
    Record record;
    if (bytes->length < sizeof record) return true;
    memcpy(&record, bytes->data, sizeof record);
    if (record.state > JOB_FAILED || record.file_count > bytes->length) return true;
    out->files = NEW(JobFile, record.file_count);
    if (!out->files) return false;
    size_t at = sizeof record;
    while (out->file_count < record.file_count) {
        if (at + sizeof(FileContents) >= bytes->length) return true;
        JobFile *file = &out->files[out->file_count++];
        memcpy(&file->contents, bytes->data + at, sizeof(FileContents));
        const char *name = bytes->data + at + sizeof(FileContents);
        at = min_size(at + sizeof(FileContents) + strlen(name) + 1, bytes->length);
        Arena arena = {0};
        const char *path = batch_path(batch, &arena, name);
        file->path = path ? mem_string(path) : NULL;
        arena_free(&arena);
        if (!file->path) return false;
    }
    out->state = (JobState)record.state;
    out->frames = record.frames;
    out->drift = record.drift;
    if (out->state != JOB_FAILED) return true;
    out->cause = mem_string(bytes->data + at);
    return out->cause != NULL;
}

static bool is_intact(const JobFile *file, FileCheck scrutiny) {
    struct stat status;
    if (stat(file->path, &status) || (uint64_t)status.st_size != file->contents.size) return false;
    FileContents found;
    return scrutiny == BY_SIZE ||
           (hash_file(file->path, &found) && found.hash == file->contents.hash);
}

bool result_recall(const Batch *batch, const BatchJob *job, FileCheck scrutiny, JobResult *out) {
    *out = (JobResult){0};
    Buffer bytes = {0};
    const bool ok = cache_get(batch, record_entry(batch, job), &bytes)
                        ? read_record(batch, &bytes, out)
                        : !bytes.failed;
    buffer_free(&bytes);
    bool current = ok && out->state != JOB_PENDING;
    for (size_t i = 0; current && i < out->file_count; i++)
        current = is_intact(&out->files[i], scrutiny);
    if (!current) result_free(out);
    return ok;
}

bool result_take_files(JobResult *result, const Outcome *outcome, Diag *diag) {
    result->files = NEW(JobFile, outcome->path_count);
    if (!result->files) return diag_no_memory(diag);
    for (size_t i = 0; i < outcome->path_count; i++) {
        JobFile *file = &result->files[result->file_count++];
        file->path = mem_string(outcome->paths[i]);
        if (!file->path) return diag_no_memory(diag);
        if (!hash_file(file->path, &file->contents)) {
            diag_failure(diag, "cannot read \"%s\" back", file->path);
            return diag_hint(diag, "a batch's outputs must be plain files that you may read");
        }
    }
    return true;
}

void result_free(JobResult *result) {
    for (size_t i = 0; i < result->file_count; i++) mem_free(result->files[i].path);
    mem_free(result->files);
    mem_free(result->cause);
    *result = (JobResult){0};
}

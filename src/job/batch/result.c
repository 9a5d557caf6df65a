#include "job/batch/result.h"

#include "base/format.h"
#include "job/batch/cache.h"
#include "output/file/path.h"
#include "sim/probe.h"

#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

enum { KEY_TEXT_SIZE = 17 };

/* A record is this; then each file's FileContents and name; each measure's value, name and unit;
 * each warning; and a failure's cause. Every text ends with a zero. */
typedef struct RecordHead {
    uint64_t state, file_count, measure_count, warning_count;
    int64_t frames;
    double drift;
} RecordHead;

static CacheKey record_entry(const Batch *batch, const BatchJob *job) {
    const Hash shared = job->shares_scales ? batch->scenes[job->scene].shared_key : 0;
    return (CacheKey){job->name, "job", hash_number(job->key, shared)};
}

/* The entry that gives a job's name from its key. */
static CacheKey name_entry(const Batch *batch, const BatchJob *job, char text[KEY_TEXT_SIZE]) {
    const Hash key = record_entry(batch, job).key;
    format_text(text, KEY_TEXT_SIZE, "%016" PRIx64, key);
    return (CacheKey){text, "name", key};
}

/* ---- Writing ---- */

static void put_text(Buffer *bytes, const char *text) {
    buffer_append(bytes, text, strlen(text) + 1);
}

static void write_record(const JobResult *result, Buffer *bytes) {
    const RecordHead head = {result->state,         result->file_count, result->measure_count,
                             result->warning_count, result->frames,     result->drift};
    buffer_append(bytes, &head, sizeof head);
    for (size_t i = 0; i < result->file_count; i++) {
        buffer_append(bytes, &result->files[i].contents, sizeof(FileContents));
        put_text(bytes, path_name(result->files[i].path));
    }
    for (size_t i = 0; i < result->measure_count; i++) {
        buffer_append(bytes, &result->measures[i].value, sizeof(double));
        put_text(bytes, result->measures[i].name);
        put_text(bytes, result->measures[i].unit);
    }
    for (size_t i = 0; i < result->warning_count; i++) put_text(bytes, result->warnings[i]);
    put_text(bytes, result->cause ? result->cause : "");
}

bool result_record(const Batch *batch, const BatchJob *job, const JobResult *result, Diag *diag) {
    Buffer bytes = {0};
    write_record(result, &bytes);
    const bool ok =
        bytes.failed ? diag_no_memory(diag)
                     : cache_put(batch, record_entry(batch, job), bytes.data, bytes.length, diag);
    buffer_free(&bytes);
    if (!ok || result->state != JOB_DONE || !job->numbered) return ok;
    char key[KEY_TEXT_SIZE];
    return cache_put(batch, name_entry(batch, job, key), job->name, strlen(job->name), diag);
}

/* ---- Reading ---- */

typedef struct RecordReader {
    const char *next, *end;
    bool short_of_bytes;
} RecordReader;

static void take_bytes(RecordReader *reader, void *out, size_t size) {
    reader->short_of_bytes |= size > (size_t)(reader->end - reader->next);
    if (reader->short_of_bytes) return;
    memcpy(out, reader->next, size);
    reader->next += size;
}

static const char *take_text(RecordReader *reader) {
    const char *text = reader->next, *zero = memchr(text, 0, (size_t)(reader->end - text));
    reader->short_of_bytes |= !zero;
    if (!zero) return "";
    reader->next = zero + 1;
    return text;
}

static char *path_in_folder(const Batch *batch, const BatchJob *job, const char *name) {
    Arena arena = {0};
    const char *path = job_path(batch, job, &arena, path_name(name));
    char *kept = path ? mem_string(path) : NULL;
    arena_free(&arena);
    return kept;
}

/* Leaves the result pending if the bytes are not a record. False if memory is short. */
static bool read_record(const Batch *batch, const BatchJob *job, const Buffer *bytes,
                        JobResult *out) {
    RecordReader reader = {bytes->data, bytes->data + bytes->length, false};
    RecordHead head = {0};
    take_bytes(&reader, &head, sizeof head);
    if (head.state > JOB_FAILED || head.file_count > bytes->length ||
        head.measure_count > bytes->length || head.warning_count > bytes->length)
        return true;
    out->files = NEW(JobFile, head.file_count);
    out->measures = NEW(JobMeasure, head.measure_count);
    out->warnings = NEW(char *, head.warning_count);
    if (!out->files || !out->measures || !out->warnings) return false;
    while (out->file_count < head.file_count) {
        JobFile *file = &out->files[out->file_count++];
        take_bytes(&reader, &file->contents, sizeof file->contents);
        file->path = path_in_folder(batch, job, take_text(&reader));
        if (!file->path) return false;
    }
    while (out->measure_count < head.measure_count) {
        JobMeasure *measure = &out->measures[out->measure_count++];
        take_bytes(&reader, &measure->value, sizeof measure->value);
        measure->name = mem_string(take_text(&reader));
        measure->unit = mem_string(take_text(&reader));
        if (!measure->name || !measure->unit) return false;
    }
    for (; out->warning_count < head.warning_count; out->warning_count++) {
        out->warnings[out->warning_count] = mem_string(take_text(&reader));
        if (!out->warnings[out->warning_count]) return false;
    }
    const char *cause = take_text(&reader);
    if (reader.short_of_bytes) return true;
    out->state = (JobState)head.state;
    out->frames = head.frames;
    out->drift = head.drift;
    if (out->state != JOB_FAILED) return true;
    out->cause = mem_string(cause);
    return out->cause != NULL;
}

static bool is_intact(const JobFile *file, FileCheck check) {
    struct stat status;
    if (stat(file->path, &status) || (uint64_t)status.st_size != file->contents.size) return false;
    FileContents found;
    return check == BY_SIZE ||
           (hash_file(file->path, NULL, &found) && found.hash == file->contents.hash);
}

bool result_recall(const Batch *batch, const BatchJob *job, FileCheck check, JobResult *out) {
    *out = (JobResult){0};
    Buffer bytes = {0};
    const bool ok = cache_get(batch, record_entry(batch, job), &bytes)
                        ? read_record(batch, job, &bytes, out)
                        : !bytes.failed;
    buffer_free(&bytes);
    bool current = ok && out->state != JOB_PENDING;
    for (size_t i = 0; current && i < out->file_count; i++)
        current = is_intact(&out->files[i], check);
    if (!current) result_free(out);
    return ok;
}

bool result_find_name(const Batch *batch, const BatchJob *job, Buffer *out) {
    char key[KEY_TEXT_SIZE];
    return job->numbered && cache_get(batch, name_entry(batch, job, key), out);
}

/* ---- Filling ---- */

bool result_take_files(JobResult *result, const Outcome *outcome, Diag *diag) {
    result->files = NEW(JobFile, outcome->path_count);
    if (!result->files) return diag_no_memory(diag);
    for (size_t i = 0; i < outcome->path_count; i++) {
        JobFile *file = &result->files[result->file_count++];
        file->path = mem_string(outcome->paths[i]);
        if (!file->path) return diag_no_memory(diag);
        if (!hash_file(file->path, NULL, &file->contents)) {
            diag_failure(diag, "cannot read \"%s\" back", file->path);
            return diag_hint(diag, "a batch's outputs must be plain files that you may read");
        }
    }
    return true;
}

bool result_take_measures(JobResult *result, const Sim *sim) {
    const ProbeList measures = sim_measure_columns(sim);
    result->measures = NEW(JobMeasure, measures.count);
    bool ok = result->measures != NULL;
    for (size_t i = 0; ok && i < measures.count; i++) {
        Buffer unit = {0};
        units_write(probe_info(measures.probes[i])->units, false, &unit);
        const JobMeasure measure = {mem_string(measures.names[i]), mem_string(buffer_text(&unit)),
                                    sim_measure(sim, 0, i)};
        result->measures[result->measure_count++] = measure;
        ok = measure.name && measure.unit && !unit.failed;
        buffer_free(&unit);
    }
    return ok;
}

bool result_take_warnings(JobResult *result, const Diag *said) {
    result->warnings = NEW(char *, said->count);
    if (!result->warnings) return false;
    for (size_t i = 0; i < said->count; i++) {
        if (said->messages[i].severity != SEVERITY_WARNING) continue;
        char *warning = mem_string(said->messages[i].cause);
        if (!warning) return false;
        result->warnings[result->warning_count++] = warning;
    }
    return true;
}

void result_free(JobResult *result) {
    for (size_t i = 0; i < result->file_count; i++) mem_free(result->files[i].path);
    for (size_t i = 0; i < result->measure_count; i++) {
        mem_free(result->measures[i].name);
        mem_free(result->measures[i].unit);
    }
    for (size_t i = 0; i < result->warning_count; i++) mem_free(result->warnings[i]);
    mem_free(result->files);
    mem_free(result->measures);
    mem_free(result->warnings);
    mem_free(result->cause);
    *result = (JobResult){0};
}

/* Jobs whose number has changed, and the files left under their old numbers. */
#include "job/batch/folder.h"
#include "job/batch/result.h"
#include "job/names.h"
#include "output/file/file.h"

#include <stdlib.h>
#include <string.h>

/* ---- Copying ---- */

/* False if the file is no longer what was recorded. A copy that cannot be written is not reported
 * here: the job is rendered instead, and that says why. */
static bool copy_file(const JobFile *from, const char *path) {
    Diag ignored = {0};
    OutFile *copy = outfile_open(path, &ignored);
    FileContents read;
    const bool ok = copy && hash_file(from->path, copy, &read) &&
                    read.size == from->contents.size && read.hash == from->contents.hash &&
                    outfile_finish(copy, &ignored) && outfile_commit(copy, &ignored);
    outfile_destroy(copy);
    diag_free(&ignored);
    return ok;
}

/* Leaves the job pending unless every file could be copied. False if memory is short. */
static bool copy_job(const Batch *batch, BatchJob *job, const char *old_name) {
    BatchJob old = *job;
    old.name = old_name;
    JobResult result;
    Arena arena = {0};
    bool ok = result_recall(batch, &old, BY_SIZE, &result), copied = result.state == JOB_DONE;
    const char *stem = batch_path(batch, &arena, job->name);
    for (size_t i = 0; copied && i < result.file_count; i++) {
        JobFile *file = &result.files[i];
        const char *name = path_name(file->path);
        const char *ending = name + min_size(strlen(old_name), strlen(name));
        const char *path = stem ? arena_printf(&arena, "%s%s", stem, ending) : NULL;
        char *kept = path ? mem_string(path) : NULL;
        ok = kept != NULL;
        copied = ok && copy_file(file, kept);
        mem_free(file->path);
        file->path = kept;
    }
    Diag ignored = {0};
    if (copied && result_record(batch, job, &result, &ignored)) {
        result_free(&job->result);
        job->result = result;
    } else {
        result_free(&result);
    }
    diag_free(&ignored);
    arena_free(&arena);
    return ok;
}

/* Copies the job only if its number has risen, or only if it has fallen. */
static bool reuse_job(const Batch *batch, BatchJob *job, bool risen) {
    Buffer old_name = {0};
    bool ok = true;
    if (job->result.state != JOB_DONE && result_find_name(batch, job, &old_name) &&
        (risen ? strcmp(job->name, buffer_text(&old_name)) > 0
               : strcmp(job->name, buffer_text(&old_name)) < 0))
        ok = copy_job(batch, job, buffer_text(&old_name));
    ok = ok && !old_name.failed;
    buffer_free(&old_name);
    return ok;
}

/* One job's new name may be another's old one. So jobs that moved to a higher number are taken from
 * the last, and the others from the first: each file is read before it is replaced. */
bool batch_reuse(Batch *batch, Shard shard, const Progress *progress, Diag *diag) {
    const ProgressRange range = progress_whole(progress, "reviewing");
    const size_t count = batch->job_count;
    for (size_t turn = 0; turn < 2 * count; turn++) {
        const bool risen = turn < count;
        const size_t i = risen ? count - 1 - turn : turn - count;
        if (!shard_holds(shard, i)) continue;
        if (!reuse_job(batch, &batch->jobs[i], risen)) return diag_no_memory(diag);
        if (!progress_range_report(&range, (double)turn / (double)(2 * count))) return false;
    }
    return true;
}

/* ---- Leftovers ---- */

/* The length of "STEM-0007" at the start of a file's name, or 0. */
static size_t numbered_prefix(const char *name, const char *stem) {
    const size_t length = strlen(stem);
    if (strncmp(name, stem, length) != 0 || name[length] != '-') return 0;
    const size_t digits = strspn(name + length + 1, "0123456789");
    const char after = name[length + 1 + digits];
    return digits >= 4 && (after == '-' || after == '.') ? length + 1 + digits : 0;
}

/* `names` are the jobs', sorted. A segment's file has more after its job's name. */
static bool belongs_to_a_job(const Batch *batch, const char **names, char *name, size_t from) {
    for (char *end = name + from; *end; end++) {
        const char after = *end;
        if (after != '.' && !(after == '-' && batch->spec.request.segments)) continue;
        *end = '\0';
        const bool found = bsearch(&name, names, batch->job_count, sizeof *names, compare_paths);
        *end = after;
        if (found) return true;
    }
    return false;
}

static bool warn_of_scene(const Batch *batch, const BatchScene *scene, const char **names,
                          const FolderListing *listing, Diag *diag) {
    Buffer stem = {0}, name = {0};
    name_add_stem(scene->input->source.name, &stem);
    const char *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < listing->count; i++) {
        buffer_clear(&name);
        buffer_add(&name, path_name(listing->paths[i]));
        const size_t from = numbered_prefix(buffer_text(&name), buffer_text(&stem));
        if (from && !belongs_to_a_job(batch, names, name.data, from) && !count++)
            first = listing->paths[i];
    }
    if (count == 1)
        diag_warning(diag, NOWHERE, "\"%s\" is from a job that is no longer in the batch", first);
    else if (count)
        diag_warning(diag, NOWHERE,
                     "%zu files, such as \"%s\", are from jobs that are no longer in the batch",
                     count, first);
    if (count) diag_hint(diag, "Marey deletes nothing; " SUMMARY_NAME " names the current jobs");
    const bool ok = !stem.failed && !name.failed;
    buffer_free(&stem);
    buffer_free(&name);
    return ok || diag_no_memory(diag);
}

bool batch_warn_of_leftovers(const Batch *batch, Diag *diag) {
    const char **names = NEW(const char *, batch->job_count);
    if (!names) return diag_no_memory(diag);
    for (size_t i = 0; i < batch->job_count; i++) names[i] = batch->jobs[i].name;
    qsort(names, batch->job_count, sizeof *names, compare_paths);
    FolderListing listing;
    const BatchSpec *spec = &batch->spec;
    bool ok = listing_read(&listing, spec->folder, spec->formats, spec->format_count, diag);
    for (const BatchScene *scene = batch->scenes; ok && scene < batch->scenes + batch->scene_count;
         scene++)
        if (scene->first < scene->end && batch->jobs[scene->end - 1].numbered)
            ok = warn_of_scene(batch, scene, names, &listing, diag);
    listing_free(&listing);
    mem_free(names);
    return ok;
}

/* Finding every fault before any job starts. */
#include "job/batch/reports.h"
#include "job/batch/task.h"
#include "job/batch/workers.h"
#include "job/job.h"
#include "output/file/file.h"
#include "output/output.h"
#include "view/lettering.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { ROUND_SIZE = 256 }; /* jobs whose messages are held at once, to be told in order */

/* ---- Names ---- */

typedef struct Name {
    const char *folded;
    const BatchJob *job;
} Name;

/* Equal for names that a file system which ignores case, or the form of accents, takes for one. */
static const char *fold_name(const char *name, Arena *arena) {
    const bool unicode = g_utf8_validate(name, -1, NULL);
    char *lower = unicode ? g_utf8_casefold(name, -1) : g_ascii_strdown(name, -1);
    char *composed = unicode ? g_utf8_normalize(lower, -1, G_NORMALIZE_NFC) : NULL;
    const char *folded = arena_printf(arena, "%s", composed ? composed : lower);
    g_free(lower);
    g_free(composed);
    return folded;
}

static int compare_names(const void *first, const void *second) {
    const Name *a = first, *b = second;
    const int order = strcmp(a->folded, b->folded);
    return order ? order : (a->job > b->job) - (a->job < b->job);
}

static const char *scene_path(const Batch *batch, const BatchJob *job) {
    return batch->scenes[job->scene].input->source.name;
}

/* `rest` is what the second name has beyond the first. Segments add "-01" and so on. */
static bool clashes(const Batch *batch, const char *rest) {
    return !*rest ||
           (batch->spec.request.segments && *rest == '-' && strspn(rest + 1, "0123456789") >= 2);
}

static void check_neighbours(const Batch *batch, const Name *name, const Name *end, Diag *diag) {
    const size_t length = strlen(name->folded);
    for (const Name *next = name + 1; next < end && !strncmp(next->folded, name->folded, length);
         next++) {
        if (!clashes(batch, next->folded + length)) continue;
        diag_error(diag, NOWHERE, "\"%s\" and \"%s\" would both write files called \"%s\"",
                   scene_path(batch, name->job), scene_path(batch, next->job), next->job->name);
        diag_hint(diag, "rename one of them, or leave it out; names must differ by more than case");
        return;
    }
}

static void check_names(const Batch *batch, Diag *diag) {
    Arena arena = {0};
    Name *names = ARENA_NEW(&arena, Name, batch->job_count);
    bool ok = names != NULL;
    for (size_t i = 0; ok && i < batch->job_count; i++) {
        names[i] = (Name){fold_name(batch->jobs[i].name, &arena), &batch->jobs[i]};
        ok = names[i].folded != NULL;
    }
    if (ok) {
        qsort(names, batch->job_count, sizeof *names, compare_names);
        for (size_t i = 0; i < batch->job_count; i++)
            check_neighbours(batch, &names[i], names + batch->job_count, diag);
    } else {
        diag_no_memory(diag);
    }
    arena_free(&arena);
}

/* ---- Inputs ---- */

#define INPUT_FIX "rename the input, or choose another folder with --out-dir"

static void check_reports(Batch *batch, Diag *diag) {
    static const char *const names[] = {SUMMARY_NAME, INDEX_NAME};
    const size_t errors = diag->errors;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *path = batch_path(batch, &batch->arena, names[i]);
        if (!(path ? outfile_check(path, diag) : diag_no_memory(diag))) return;
        input_set_refuse_output(&batch->inputs, path, 0, INPUT_FIX, diag);
    }
    if (diag->errors == errors) reports_check_replaceable(batch, diag);
}

/* ---- Jobs ---- */

static void check_output(const Batch *batch, const BatchJob *job, const char *path, Diag *diag) {
    const OutputFormat *format = output_format(path, NULL);
    if (!strcasecmp(path_name(path), SUMMARY_NAME))
        diag_error(diag, NOWHERE, "\"%s\" would replace the batch's " SUMMARY_NAME,
                   scene_path(batch, job));
    else if (format && format->numbered)
        diag_error(diag, NOWHERE, "the name of \"%s\" would be taken as a pattern for frames",
                   scene_path(batch, job));
    else
        return;
    diag_hint(diag, "rename the scene");
}

typedef struct Round {
    const Batch *batch;
    BatchJob *jobs;
    Diag found[ROUND_SIZE];
    Hash asked_fonts, found_fonts; /* the last that were looked up, under the workers' lock */
} Round;

/* Loading fonts costs more than the rest of a check, and most jobs ask for the same ones. */
static Hash hash_main_fonts(Round *round, const SceneSpec *spec, Worker *worker, Diag *diag) {
    const Text names[] = {spec->style.font, spec->style.maths_font, spec->style.language};
    Hash asked = 0;
    for (size_t i = 0; i < COUNT_OF(names); i++)
        asked = hash_text(asked, names[i].text ? names[i].text : "");
    worker_lock(worker);
    if (round->asked_fonts != asked) {
        Typesetter *typesetter = scene_typesetter(spec, diag);
        round->found_fonts = typesetter ? typesetter_fingerprint(typesetter) : 0;
        round->asked_fonts = typesetter ? asked : 0;
        typesetter_destroy(typesetter);
    }
    const Hash found = round->found_fonts;
    worker_unlock(worker);
    return found;
}

/* Those that any text starts from, and those that the job's own texts have fallen back on. */
static void hash_fonts(Round *round, Movie *movie, BatchJob *job, Worker *worker, Diag *diag) {
    for (size_t i = 0; i < movie->part_count; i++) {
        const Clip *clip = movie_clip(movie, i, diag);
        if (!clip) return;
        job->key = hash_number(job->key, hash_main_fonts(round, &clip->scene->spec, worker, diag));
        job->key = hash_number(job->key, typesetter_used_fingerprint(clip->typesetter));
    }
}

static void check_job(void *context, size_t item, Worker *worker) {
    Round *round = context;
    BatchJob *job = &round->jobs[item];
    Diag *diag = &round->found[item];
    if (job->band) return;
    Task task;
    task_open(&task, round->batch, job, job->name, worker->pool, diag);
    if (task.movie) job_check(task.movie, &task.request, diag);
    if (task.movie && !diag->errors) hash_fonts(round, task.movie, job, worker, diag);
    for (size_t i = 0; i < task.request.output_count; i++) {
        check_output(round->batch, job, task.request.outputs[i], diag);
        if (!diag->errors)
            input_set_refuse_output(&round->batch->inputs, task.request.outputs[i], 0, INPUT_FIX,
                                    diag);
    }
    task_close(&task);
}

static void tell_findings(const BatchJob *job, const Diag *found, Diag *diag) {
    if (found->failures && !found->errors && !found->out_of_memory) return; /* the job's to tell */
    const size_t before = diag->count;
    diag_merge(diag, found);
    if (found->errors && diag->count > before && (job->choice.table || job->choice.split))
        diag_note(diag, "that was found in the job \"%s\"%s", job->name,
                  job->choice.split ? "; --split shows each run alone" : "");
}

bool batch_check(Batch *batch, const Progress *progress, Diag *diag) {
    const Table *table = batch->spec.table;
    bool going = !table || input_set_add(&batch->inputs, &table_file(table)->path, 1) ||
                 diag_no_memory(diag);
    check_names(batch, diag);
    check_reports(batch, diag);
    const double total = (double)batch->job_count;
    for (size_t first = 0; going && first < batch->job_count && !(diag->omitted && diag->errors);
         first += ROUND_SIZE) {
        const size_t count = min_size(batch->job_count - first, ROUND_SIZE);
        const ProgressRange range = {progress, "checking", (double)first / total,
                                     (double)(first + count) / total};
        Round round = {.batch = batch, .jobs = batch->jobs + first};
        going = workers_run(&batch->spec, count, check_job, &round, range, diag);
        for (size_t i = 0; i < count; i++) {
            tell_findings(&round.jobs[i], &round.found[i], diag);
            diag_free(&round.found[i]);
        }
    }
    for (BatchJob *job = batch->jobs; job < batch->jobs + batch->job_count; job++) {
        if (job->band) job->key = job[job->band_count - job->band + 1].key;
        Hash *shared_key = &batch->scenes[job->scene].shared_key;
        if (job->shares_scales) *shared_key = hash_number(*shared_key, job->key);
    }
    return going && diag_ok(diag);
}

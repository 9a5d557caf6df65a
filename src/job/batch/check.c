/* Finding every fault before any job starts. */
#include "job/batch/task.h"
#include "job/batch/workers.h"
#include "job/job.h"
#include "output/file/file.h"
#include "output/output.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <wctype.h>

enum { ROUND_SIZE = 256 }; /* jobs whose messages are held at once, to be told in order */

/* ---- Names ---- */

typedef struct Name {
    const char *folded;
    const BatchJob *job;
} Name;

/* Equal for names that a file system which ignores case takes for one. */
static const char *fold_name(const char *name, locale_t unicode, Arena *arena) {
    Buffer text = {0};
    for (const unsigned char *at = (const unsigned char *)name; *at;) {
        wint_t code = *at++;
        if (code >= 0xC0) code &= code < 0xE0 ? 0x1FU : code < 0xF0 ? 0x0FU : 0x07U;
        for (; (*at & 0xC0) == 0x80; at++) code = code << 6 | (*at & 0x3FU);
        if (code >= 'A' && code <= 'Z') code += 'a' - 'A';
        if (unicode) code = towlower_l(towupper_l(code, unicode), unicode);
        buffer_printf(&text, code < 0x80 ? "%c" : "/%x/", code);
    }
    const char *folded = text.failed ? NULL : arena_string(arena, buffer_text(&text), text.length);
    buffer_free(&text);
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
    const locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    Name *names = ARENA_NEW(&arena, Name, batch->job_count);
    bool ok = names != NULL;
    for (size_t i = 0; ok && i < batch->job_count; i++) {
        names[i] = (Name){fold_name(batch->jobs[i].name, unicode, &arena), &batch->jobs[i]};
        ok = names[i].folded != NULL;
    }
    if (ok) {
        qsort(names, batch->job_count, sizeof *names, compare_names);
        for (size_t i = 0; i < batch->job_count; i++)
            check_neighbours(batch, &names[i], names + batch->job_count, diag);
    } else {
        diag_no_memory(diag);
    }
    if (unicode) freelocale(unicode);
    arena_free(&arena);
}

/* ---- Inputs ---- */

typedef struct InputId {
    FileId id;
    const char *path;
} InputId;

/* Every file that the batch has read. A job itself knows only its own. */
typedef struct Inputs {
    InputId *items;
    size_t count, capacity;
} Inputs;

static bool add_input(Inputs *inputs, const char *path) {
    FileId id;
    if (!file_identify(path, &id)) return true;
    if (!RESERVE(inputs->items, inputs->capacity, inputs->count + 1)) return false;
    inputs->items[inputs->count++] = (InputId){id, path};
    return true;
}

static bool list_inputs(const Batch *batch, Inputs *inputs) {
    for (size_t i = 0; i < batch->scene_count; i++) {
        const Input *input = batch->scenes[i].input;
        for (size_t k = 0; k < input->path_count; k++)
            if (!add_input(inputs, input->paths[k])) return false;
    }
    return !batch->spec.table || add_input(inputs, table_file(batch->spec.table)->path);
}

static void spare_inputs(const Inputs *inputs, const char *path, Diag *diag) {
    FileId id;
    if (!file_identify(path, &id)) return;
    for (size_t i = 0; i < inputs->count; i++) {
        if (!file_id_equal(id, inputs->items[i].id)) continue;
        diag_error(diag, NOWHERE, "the output \"%s\" would replace the input \"%s\"", path,
                   inputs->items[i].path);
        diag_hint(diag, "rename the input, or choose another folder with --out-dir");
        return;
    }
}

static void check_reports(Batch *batch, const Inputs *inputs, Diag *diag) {
    static const char *const names[] = {SUMMARY_NAME, INDEX_NAME};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *path = batch_path(batch, &batch->arena, names[i]);
        if (!(path ? outfile_check(path, diag) : diag_no_memory(diag))) return;
        spare_inputs(inputs, path, diag);
    }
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
    const Inputs *inputs;
    const BatchJob *jobs;
    Diag found[ROUND_SIZE];
} Round;

static void check_job(void *context, size_t item, Worker *worker) {
    Round *round = context;
    const BatchJob *job = &round->jobs[item];
    Diag *diag = &round->found[item];
    Task task;
    task_open(&task, round->batch, job, job->name, worker->pool, diag);
    if (task.scene) job_check(task.scene, &task.request, diag);
    for (size_t i = 0; i < task.request.output_count; i++) {
        check_output(round->batch, job, task.request.outputs[i], diag);
        if (!diag->errors) spare_inputs(round->inputs, task.request.outputs[i], diag);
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
    Inputs inputs = {0};
    bool going = list_inputs(batch, &inputs) || diag_no_memory(diag);
    check_names(batch, diag);
    check_reports(batch, &inputs, diag);
    const double total = (double)batch->job_count;
    for (size_t first = 0; going && first < batch->job_count && !(diag->omitted && diag->errors);
         first += ROUND_SIZE) {
        const size_t count = min_size(batch->job_count - first, ROUND_SIZE);
        const ProgressRange range = {progress, "checking", (double)first / total,
                                     (double)(first + count) / total};
        Round round = {.batch = batch, .inputs = &inputs, .jobs = batch->jobs + first};
        going = workers_run(&batch->spec, count, check_job, &round, range, diag);
        for (size_t i = 0; i < count; i++) {
            tell_findings(&round.jobs[i], &round.found[i], diag);
            diag_free(&round.found[i]);
        }
    }
    mem_free(inputs.items);
    return going && diag_ok(diag);
}

/* Turning scenes into jobs. */
#include "job/batch/batch.h"

#include "job/batch/result.h"
#include "job/names.h"
#include "view/lettering.h"

#include <string.h>

void batch_free(Batch *batch) {
    for (size_t i = 0; i < batch->job_count; i++) result_free(&batch->jobs[i].result);
    for (size_t i = 0; i < batch->scene_count; i++) input_free(batch->scenes[i].input);
    mem_free(batch->jobs);
    mem_free(batch->measures);
    mem_free(batch->scenes);
    arena_free(&batch->arena);
    *batch = (Batch){0};
}

const char *batch_path(const Batch *batch, Arena *arena, const char *name) {
    const char *folder = batch->spec.folder;
    return arena_printf(arena, "%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/",
                        name);
}

const char *job_state_name(JobState state) {
    static const char *const names[] = {
        [JOB_PENDING] = "pending", [JOB_DONE] = "ok", [JOB_FAILED] = "failed"};
    return names[state];
}

static const char *keep_text(Arena *arena, Buffer *text) {
    const char *kept = text->failed ? NULL : arena_string(arena, buffer_text(text), text->length);
    buffer_free(text);
    return kept;
}

/* A label's numbers are set with signs that nobody can type, so a name spells them out. */
static void add_slug(const char *label, Buffer *out) {
    static const char *const spellings[][2] = {
        {"−", " minus "}, {"×10", "e"}, {"⁻", "-"}, {"⁰", "0"}, {"¹", "1"}, {"²", "2"}, {"³", "3"},
        {"⁴", "4"},       {"⁵", "5"},   {"⁶", "6"}, {"⁷", "7"}, {"⁸", "8"}, {"⁹", "9"}};
    Buffer typed = {0};
    while (*label) {
        size_t i = 0;
        while (i < COUNT_OF(spellings) &&
               strncmp(label, spellings[i][0], strlen(spellings[i][0])) != 0)
            i++;
        if (i == COUNT_OF(spellings)) {
            buffer_append(&typed, label++, 1);
        } else {
            buffer_add(&typed, spellings[i][1]);
            label += strlen(spellings[i][0]);
        }
    }
    name_add_slug(buffer_text(&typed), out);
    out->failed |= typed.failed;
    buffer_free(&typed);
}

static bool name_job(Batch *batch, const Scene *scene, BatchJob *job) {
    const BatchScene *owner = &batch->scenes[job->scene];
    const char *label = scene->label ? scene->label : scene->spec.title.text;
    Buffer plain = {0}, name = {0}, slug = {0};
    if (label) scene_plain_text(&scene->spec, label, &plain);
    name_add_stem(owner->input->source.name, &name);
    if (job->numbered) {
        add_slug(buffer_text(&plain), &slug);
        buffer_printf(&name, "-%04zu%s%s", batch->job_count - owner->first + 1,
                      slug.length ? "-" : "", buffer_text(&slug));
        name.failed |= slug.failed;
        buffer_free(&slug);
    }
    job->label = keep_text(&batch->arena, &plain);
    job->name = keep_text(&batch->arena, &name);
    return job->label && job->name;
}

/* Where several set one path, as a sweep and then an `add` do, the last stands. */
static bool keep_settings(Arena *arena, const Scene *scene, BatchJob *job) {
    Setting *settings = ARENA_NEW(arena, Setting, scene->settings.count);
    if (!settings) return false;
    job->settings = settings;
    for (size_t i = 0; i < scene->settings.count; i++) {
        const Setting *setting = LIST_ITEM(scene->settings, Setting, i);
        Setting *kept = settings;
        while (kept->path && strcmp(kept->path, setting->path) != 0) kept++;
        job->setting_count += !kept->path;
        *kept = *setting;
        kept->path = arena_printf(arena, "%s", setting->path);
        kept->value = arena_printf(arena, "%s", setting->value);
        kept->shown = arena_printf(arena, "%s", setting->shown);
        if (!kept->path || !kept->value || !kept->shown) return false;
    }
    return true;
}

static Hash hash_time(Hash hash, Seconds time) {
    return hash_real(hash_number(hash, time.given), time.value);
}

static Hash hash_excerpt(Hash hash, const Excerpt *excerpt) {
    hash = hash_time(hash_time(hash, excerpt->from), excerpt->to);
    return hash_number(hash_time(hash, excerpt->at), excerpt->chapter);
}

/* The resolved scene stands for the files that it came from, so that editing one row of a table
 * leaves the other rows current. */
static bool find_key(const Batch *batch, const Scene *scene, BatchJob *job) {
    const BatchSpec *spec = &batch->spec;
    const Request *request = &spec->request;
    Buffer yaml = {0};
    scene_write_yaml(scene, &yaml);
    Hash key = hash_text(hash_text(0, MAREY_VERSION), buffer_text(&yaml));
    key = hash_text(key, scene->label ? scene->label : "");
    for (size_t i = 0; i < spec->format_count; i++) key = hash_text(key, spec->formats[i]);
    key = hash_excerpt(key, &request->excerpt);
    key = hash_excerpt(key, &batch->scenes[job->scene].input->excerpt);
    key = hash_number(hash_time(key, request->every), request->threads);
    job->key = hash_number(hash_number(key, request->draft), request->segments);
    const bool ok = !yaml.failed;
    buffer_free(&yaml);
    return ok;
}

/* False only if there is no use in going on to the next. */
static bool add_job(Batch *batch, SceneChoice choice, Diag *diag) {
    BatchScene *owner = &batch->scenes[batch->scene_count - 1];
    Scene *scene = scene_load(owner->input->document, &choice, diag);
    if (!scene) return !diag->out_of_memory && diag->errors < DIAG_LIMIT;
    BatchJob job = {.scene = batch->scene_count - 1,
                    .choice = choice,
                    .fps = scene->spec.video.fps,
                    .numbered = scene->label != NULL,
                    .shares_scales = choice.split && scene->label &&
                                     scene->spec.compare.scales == SCALES_SHARED};
    const bool ok = name_job(batch, scene, &job) && keep_settings(&batch->arena, scene, &job) &&
                    (!diag_ok(diag) || find_key(batch, scene, &job)) &&
                    RESERVE(batch->jobs, batch->job_capacity, batch->job_count + 1);
    scene_free(scene);
    if (!ok) return diag_no_memory(diag);
    batch->jobs[batch->job_count++] = job;
    owner->end = batch->job_count;
    return diag->errors < DIAG_LIMIT;
}

static size_t count_rows(const BatchSpec *spec) {
    return spec->table ? table_row_count(spec->table) : 1;
}

static SceneChoice choose_row(const BatchSpec *spec, size_t row) {
    return (SceneChoice){.table = spec->table, .row = row, .split = spec->split};
}

static size_t count_jobs(const Input *input, const SceneChoice *row, Diag *diag) {
    return row->split ? scene_count_runs(input->document, row, diag) : 1;
}

/* Counting is far quicker than loading. A row's faults are told when it is loaded. */
static bool check_job_count(const Batch *batch, const Input *input, Diag *diag) {
    size_t total = batch->job_count;
    for (size_t row = 0; row < count_rows(&batch->spec) && total <= JOB_LIMIT; row++) {
        Diag quiet = {0};
        const SceneChoice choice = choose_row(&batch->spec, row);
        total += count_jobs(input, &choice, &quiet);
        const bool out_of_memory = quiet.out_of_memory;
        diag_free(&quiet);
        if (out_of_memory) return diag_no_memory(diag);
    }
    if (total <= JOB_LIMIT) return true;
    diag_error(diag, NOWHERE, "the batch has more jobs than the limit of %d", JOB_LIMIT);
    return diag_hint(diag, "make it into several batches");
}

bool batch_add(Batch *batch, Input *input, Diag *diag) {
    if (!RESERVE(batch->scenes, batch->scene_capacity, batch->scene_count + 1)) {
        input_free(input);
        return diag_no_memory(diag);
    }
    batch->scenes[batch->scene_count++] =
        (BatchScene){.input = input, .first = batch->job_count, .end = batch->job_count};
    if (!check_job_count(batch, input, diag)) return false;
    for (size_t row = 0; row < count_rows(&batch->spec); row++) {
        SceneChoice choice = choose_row(&batch->spec, row);
        const size_t runs = count_jobs(input, &choice, diag);
        for (; choice.run < runs; choice.run++)
            if (!add_job(batch, choice, diag)) return false;
    }
    return diag_ok(diag);
}

/* Turning scenes into jobs. */
#include "job/batch/batch.h"

#include "job/batch/cache.h"
#include "job/batch/result.h"
#include "job/names.h"
#include "scene/film.h"
#include "view/lettering.h"

#include <string.h>

void batch_free(Batch *batch) {
    for (size_t i = 0; i < batch->job_count; i++) result_free(&batch->jobs[i].result);
    for (size_t i = 0; i < batch->scene_count; i++) input_free(batch->scenes[i].input);
    input_set_free(&batch->inputs);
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

const char *job_path(const Batch *batch, const BatchJob *job, Arena *arena, const char *name) {
    if (job->band) name = arena_printf(arena, CACHE_FOLDER "/%s", name);
    return name ? batch_path(batch, arena, name) : NULL;
}

const char *job_state_name(JobState state) {
    static const char *const names[] = {
        [JOB_PENDING] = "pending", [JOB_DONE] = "ok", [JOB_FAILED] = "failed"};
    return names[state];
}

/* What a batch needs to know of a scene or a film, while that is loaded. */
typedef struct JobSource {
    const SceneSpec *spec; /* a film's first scene's */
    const char *label, *title;
    List settings;
    const NamedFile *files;
    size_t file_count;
    NamedList measures;
    bool is_film;
    Buffer yaml;
} JobSource;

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

static bool name_job(Batch *batch, const JobSource *source, BatchJob *job) {
    const BatchScene *owner = &batch->scenes[job->scene];
    const char *label = source->label ? source->label : source->title;
    Buffer plain = {0}, name = {0}, slug = {0};
    if (label) scene_plain_text(source->spec, label, &plain);
    name_add_stem(owner->input->source.name, &name);
    if (job->numbered) {
        add_slug(buffer_text(&plain), &slug);
        buffer_printf(&name, "-%04zu%s%s", owner->number, slug.length ? "-" : "",
                      buffer_text(&slug));
        name.failed |= slug.failed;
        buffer_free(&slug);
    }
    job->label = keep_text(&batch->arena, &plain);
    job->name = keep_text(&batch->arena, &name);
    return job->label && job->name;
}

/* Where several set one path, as a sweep and then an `add` do, the last stands. */
static bool keep_settings(Arena *arena, const JobSource *source, BatchJob *job) {
    Setting *settings = ARENA_NEW(arena, Setting, source->settings.count);
    if (!settings) return false;
    job->settings = settings;
    for (size_t i = 0; i < source->settings.count; i++) {
        const Setting *setting = LIST_ITEM(source->settings, Setting, i);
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
    hash = hash_time(hash_time(hash_time(hash, excerpt->from), excerpt->to), excerpt->clip_at);
    return hash_number(hash_time(hash, excerpt->at), excerpt->chapter);
}

/* The resolved scene stands for the files that it came from, so that editing one row of a table
 * leaves the other rows current. */
static Hash find_key(const Batch *batch, const JobSource *source, const BatchJob *job) {
    const BatchSpec *spec = &batch->spec;
    const Request *request = &spec->request;
    Hash key = hash_text(hash_text(0, MAREY_VERSION), buffer_text(&source->yaml));
    for (size_t i = 0; i < source->file_count; i++) key = hash_number(key, source->files[i].hash);
    key = hash_text(key, source->label ? source->label : "");
    for (size_t i = 0; i < spec->format_count; i++) key = hash_text(key, spec->formats[i]);
    key = hash_excerpt(key, &request->excerpt);
    key = hash_excerpt(key, &batch->scenes[job->scene].input->excerpt);
    key = hash_text(key, request->columns.text ? request->columns.text : "");
    key = hash_number(hash_time(key, request->every), request->threads);
    const bool flags[] = {request->draft, request->segments, request->handout, request->every_run};
    return HASH_VALUE(key, flags);
}

static bool add_input(Batch *batch, const char *path) {
    const char *kept = arena_printf(&batch->arena, "%s", path);
    return kept && input_set_add(&batch->inputs, &kept, 1);
}

/* The rows of a table mostly name the same files, which are then listed once. */
static bool add_named_files(Batch *batch, const JobSource *source, BatchScene *owner) {
    Hash paths = 0;
    for (size_t i = 0; i < source->file_count; i++)
        if (source->files[i].path) paths = hash_text(paths, source->files[i].path);
    for (size_t i = 0; paths != owner->last_files && i < source->file_count; i++)
        if (source->files[i].path && !add_input(batch, source->files[i].path)) return false;
    owner->last_files = paths;
    return true;
}

static bool add_measure(Batch *batch, const char *name) {
    for (size_t i = 0; i < batch->measure_count; i++)
        if (!strcmp(batch->measures[i], name)) return true;
    const char *kept = arena_printf(&batch->arena, "%s", name);
    if (!kept || !RESERVE(batch->measures, batch->measure_capacity, batch->measure_count + 1))
        return false;
    batch->measures[batch->measure_count++] = kept;
    return true;
}

/* It depends on the scene alone, so that every shard and every later run agrees. Two kinds of still
 * may differ in their cells, so only one kind is made in bands. */
static size_t count_bands(const BatchSpec *spec, const SceneSpec *scene) {
    enum { BAND_ROWS = 32, BAND_LIMIT = 1000 };
    size_t stills = 0;
    for (size_t i = 0; i < spec->format_count; i++)
        stills += !strcmp(spec->formats[i], "png") || !strcmp(spec->formats[i], "pdf") ||
                  !strcmp(spec->formats[i], "svg");
    if (!heatmap_is_given(&scene->heatmap) || stills != 1 || spec->request.handout) return 0;
    const int32_t rows = scene->heatmap.y.count ? scene->heatmap.y.count : scene->still.size.height;
    return rows > BAND_ROWS ? min_size((size_t)(rows + BAND_ROWS - 1) / BAND_ROWS, BAND_LIMIT) : 0;
}

static bool append_job(Batch *batch, BatchJob job) {
    if (!job.name || !RESERVE(batch->jobs, batch->job_capacity, batch->job_count + 1)) return false;
    batch->jobs[batch->job_count++] = job;
    batch->scenes[job.scene].end = batch->job_count;
    return true;
}

static bool append_bands(Batch *batch, const BatchJob *whole) {
    BatchJob job = *whole;
    job.numbered = false;
    for (job.band = 1; job.band <= whole->band_count; job.band++) {
        job.name = arena_printf(&batch->arena, "%s.band-%zu", whole->name, job.band);
        if (!append_job(batch, job)) return false;
    }
    return true;
}

/* False if memory is short. */
static bool add_loaded_job(Batch *batch, SceneChoice choice, const JobSource *source) {
    BatchScene *owner = &batch->scenes[batch->scene_count - 1];
    BatchJob job = {.scene = batch->scene_count - 1,
                    .choice = choice,
                    .fps = source->spec->video.fps,
                    .numbered = source->label && (choice.table || choice.split),
                    .shares_scales = choice.split && source->label &&
                                     source->spec->compare.scales == SCALES_SHARED};
    job.key = find_key(batch, source, &job);
    job.band_count = source->is_film ? 0 : count_bands(&batch->spec, source->spec);
    job.shares_scales &= !job.band_count;
    owner->number++;
    for (size_t i = 0; i < source->measures.count; i++)
        if (!add_measure(batch, source->measures.names[i].text)) return false;
    return !source->yaml.failed && name_job(batch, source, &job) &&
           keep_settings(&batch->arena, source, &job) && add_named_files(batch, source, owner) &&
           append_bands(batch, &job) && append_job(batch, job);
}

static JobSource source_of_scene(const Scene *scene, bool valid) {
    JobSource source = {
        &scene->spec,       scene->label,       scene->spec.title.text,          scene->settings,
        scene->files.files, scene->files.count, .measures = scene->spec.measures};
    if (valid) scene_write_yaml(scene, &source.yaml);
    return source;
}

static JobSource source_of_film(const Film *film) {
    JobSource source = {&film->scenes[0]->spec,         film->label,
                        .settings = film->settings,     .files = film->files,
                        .file_count = film->file_count, .is_film = true};
    film_write_yaml(film, &source.yaml);
    return source;
}

/* False only if there is no use in going on to the next. */
static bool add_job(Batch *batch, SceneChoice choice, Diag *diag) {
    const Document *document = batch->scenes[batch->scene_count - 1].input->document;
    Film *film = document_is_film(document) ? film_load(document, &choice, diag) : NULL;
    Scene *scene = document_is_film(document) ? NULL : scene_load(document, &choice, diag);
    if (film || scene) {
        JobSource source = film ? source_of_film(film) : source_of_scene(scene, diag_ok(diag));
        if (!add_loaded_job(batch, choice, &source)) diag_no_memory(diag);
        buffer_free(&source.yaml);
    }
    film_free(film);
    scene_free(scene);
    return !diag->out_of_memory && diag->errors < DIAG_LIMIT;
}

static size_t count_rows(const BatchSpec *spec) {
    return spec->table ? table_row_count(spec->table) : 1;
}

static SceneChoice choose_row(const BatchSpec *spec, const Input *input, size_t row) {
    return (SceneChoice){.table = spec->table,
                         .row = row,
                         .split = spec->split && !document_is_film(input->document)};
}

static size_t count_jobs(const Input *input, const SceneChoice *row, Diag *diag) {
    return row->split ? scene_count_runs(input->document, row, diag) : 1;
}

/* Counting is far quicker than loading. A row's faults are told when it is loaded. */
static bool check_job_count(const Batch *batch, const Input *input, Diag *diag) {
    size_t total = batch->job_count;
    for (size_t row = 0; row < count_rows(&batch->spec) && total <= JOB_LIMIT; row++) {
        Diag quiet = {0};
        const SceneChoice choice = choose_row(&batch->spec, input, row);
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
    size_t file_count = 0;
    const InputFile *files = document_files(input->document, &file_count);
    bool listed = add_input(batch, input->source.name);
    for (size_t i = 1; i < file_count; i++) listed = listed && add_input(batch, files[i].path);
    if (!listed) return diag_no_memory(diag);
    if (batch->spec.split && document_is_film(input->document))
        diag_warning(diag, NOWHERE, "--split has no effect on the film \"%s\"", input->source.name);
    if (!check_job_count(batch, input, diag)) return false;
    for (size_t row = 0; row < count_rows(&batch->spec); row++) {
        SceneChoice choice = choose_row(&batch->spec, input, row);
        const size_t runs = count_jobs(input, &choice, diag);
        for (; choice.run < runs; choice.run++)
            if (!add_job(batch, choice, diag)) return false;
    }
    return diag_ok(diag);
}

/* From the command line to a batch. */
#include "base/cpu.h"
#include "base/format.h"
#include "cli/batch/batch.h"
#include "cli/batch/slurm.h"
#include "job/batch/folder.h"
#include "output/output.h"

#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

const Option option_out_dir = {"--out-dir", .value = "DIR", .kind = VALUE_FOLDER,
                               .help = "The folder to write to. Required."};
const Option option_format = {"--format", .value = "LIST",
                              .help = "The files that each job writes, as in mp4,png,csv. "
                                      "Default: mp4."};
const Option option_split = {"--split", .help = "Makes a clip of each run of a comparison. The "
                                                "clips of one scene share their scales."};
const Option option_table = {"--table", .value = "FILE", .kind = VALUE_FILE,
                             .help = "Makes a clip of each row of a CSV file, whose header holds "
                                     "paths and \"label\"."};
const Option option_jobs = {
    "--jobs", 'j', "N", .help = "How many jobs run at once. Default: enough to fill the cores."};
const Option option_job_threads = {"--threads", .value = "N",
                                   .help = "The threads of each job's video encoder. Default: 1, "
                                           "so that a video is the same on any number of cores."};
const Option option_shard = {"--shard", .value = "I/N",
                             .help = "Does only the I-th of N fixed shares, counting from 1. "
                                     "Shards may write to one folder at once."};
const Option option_index_only = {"--index-only",
                                  .help = "Starts no job. Joins the bands of heatmaps, and writes "
                                          "summary.csv and index.html for what is there."};
const Option option_slurm = {"--slurm", .help = "Submits a Slurm job array, and a job that writes "
                                                "the index after it."};
const Option option_sbatch = {"--sbatch", .value = "OPTION",
                              .help = "Passes one option to sbatch, as in --sbatch=--time=30. "
                                      "Repeatable."};
const Option option_max_tasks = {"--max-tasks", .value = "N",
                                 .help = "Keeps the job array to N tasks. Default: one for each "
                                         "job, up to the cluster's limit."};
const Option option_wait = {"--wait", .help = "Waits for Slurm to finish, and reports the result."};
const Option option_print_script = {"--print-script",
                                    .help = "Prints the job array's script, and submits nothing."};

static void check_company(const Arguments *arguments, Diag *diag) {
    static const Option *const for_slurm[] = {&option_sbatch, &option_max_tasks, &option_wait,
                                              &option_print_script};
    static const Option *const rivals[][2] = {{&option_slurm, &option_shard},
                                              {&option_slurm, &option_index_only},
                                              {&option_shard, &option_index_only},
                                              {&option_print_script, &option_wait},
                                              {&option_print_script, &option_json}};
    for (size_t i = 0; i < COUNT_OF(for_slurm); i++) {
        if (!arguments_has(arguments, for_slurm[i]) || arguments_has(arguments, &option_slurm))
            continue;
        diag_error(diag, NOWHERE, "%s is only for a batch on Slurm", for_slurm[i]->name);
        diag_hint(diag, "add --slurm, or leave it out");
    }
    for (size_t i = 0; i < COUNT_OF(rivals); i++) {
        if (!arguments_has(arguments, rivals[i][0]) || !arguments_has(arguments, rivals[i][1]))
            continue;
        diag_error(diag, NOWHERE, "%s cannot go with %s", rivals[i][0]->name, rivals[i][1]->name);
        diag_hint(diag, "leave one of them out");
    }
}

static void read_shard(const char *text, Shard *shard, Diag *diag) {
    const char *slash = text + strspn(text, DIGITS);
    const bool formed = *slash == '/' && !slash[1 + strspn(slash + 1, DIGITS)];
    const double index = formed ? parse_double(text, NULL) : 0;
    const double count = formed ? parse_double(slash + 1, NULL) : 0;
    if (index >= 1 && index <= count && count <= JOB_LIMIT) {
        *shard = (Shard){(size_t)index - 1, (size_t)count};
        return;
    }
    diag_error(diag, NOWHERE, "--shard cannot be \"%s\"", text);
    diag_hint(diag, "write I/N, as in 1/4, with I from 1 to N, and N up to the limit of %d",
              JOB_LIMIT);
}

/* Keeps them sorted and distinct, so that the order in which they were named changes nothing. */
static void insert_format(const char **formats, size_t *count, const char *extension) {
    size_t at = 0;
    while (at < *count && strcmp(formats[at], extension) < 0) at++;
    if (at < *count && !strcmp(formats[at], extension)) return;
    for (size_t i = (*count)++; i > at; i--) formats[i] = formats[i - 1];
    formats[at] = extension;
}

static const OutputFormat *find_format(const char *word, Diag *diag) {
    char name[32];
    word += *word == '.';
    const bool plain =
        format_text(name, sizeof name, ".%s", word) < sizeof name && !word[strcspn(word, "./%")];
    Diag found = {0};
    const OutputFormat *format = output_format(plain ? name : ".", &found);
    if (!format) {
        diag_error(diag, NOWHERE, "there is no format \"%s\"", word);
        if (found.count && found.messages[0].fix) diag_hint(diag, "%s", found.messages[0].fix);
    }
    diag_free(&found);
    return format;
}

static bool read_formats(const Arguments *arguments, Batch *batch, Diag *diag) {
    const char *list = arguments_has(arguments, &option_format) ? "" : "mp4";
    for (size_t i = 0; list && i < arguments->given_count; i++)
        if (arguments->given[i].option == &option_format)
            list = arena_printf(&batch->arena, "%s,%s", list, arguments->given[i].value);
    char *words = list ? arena_string(&batch->arena, list, strlen(list)) : NULL, *rest = NULL;
    const char **formats = words ? ARENA_NEW(&batch->arena, const char *, strlen(words)) : NULL;
    if (!formats) return diag_no_memory(diag);
    batch->spec.formats = formats;
    const char *word = strtok_r(words, ", ", &rest);
    if (!word) find_format("", diag);
    for (; word; word = strtok_r(NULL, ", ", &rest)) {
        const OutputFormat *format = find_format(word, diag);
        if (format) insert_format(formats, &batch->spec.format_count, format->extension);
    }
    return true;
}

/* Not every cluster confines a task to the cores that it was given. */
static size_t count_cores(void) {
    const char *granted = getenv("SLURM_CPUS_PER_TASK");
    const size_t cores = min_size(cpu_count(), THREAD_LIMIT);
    const size_t limit = granted ? strtoul(granted, NULL, 10) : 0;
    return limit ? min_size(limit, cores) : cores;
}

static void read_spec(Session *session, Diag *diag) {
    const Arguments *arguments = session->arguments;
    BatchSpec *spec = &session->batch.spec;
    options_request(arguments, &session->batch.arena, &spec->request, diag);
    spec->request.threads = 1;
    arguments_number(arguments, &option_job_threads, THREAD_LIMIT, &spec->request.threads, diag);
    arguments_number(arguments, &option_jobs, THREAD_LIMIT, &spec->jobs, diag);
    spec->cores = count_cores();
    spec->split = arguments_has(arguments, &option_split);
    read_formats(arguments, &session->batch, diag);
    spec->folder = arguments_value(arguments, &option_out_dir);
    if (!spec->folder) {
        diag_error(diag, NOWHERE, "\"marey batch\" needs a folder to write to");
        diag_hint(diag, "add --out-dir DIR");
    }
    const char *shard = arguments_value(arguments, &option_shard);
    if (shard) read_shard(shard, &session->shard, diag);
    const char *table = arguments_value(arguments, &option_table);
    if (table) spec->table = session->table = table_read(table, diag);
}

static void add_scene(Session *session, const char *path, Diag *diag) {
    Input *input = options_read_scene(session->arguments, path, diag);
    if (input) batch_add(&session->batch, input, diag);
}

/* A file that cannot be read may well be a scene, and must be reported. */
static bool holds_no_system(const char *path) {
    Diag ignored = {0};
    Input *input = input_read(path, &ignored);
    const bool none = input && !ignored.out_of_memory && !document_has_system(input->document) &&
                      !document_is_film(input->document);
    input_free(input);
    diag_free(&ignored);
    return none;
}

static void add_folder(Session *session, const char *folder, Diag *diag) {
    FolderListing listing;
    static const char *const extensions[] = {"yaml", "yml"};
    const bool listed = listing_read(&listing, folder, extensions, COUNT_OF(extensions), diag);
    size_t scenes = 0;
    for (size_t i = 0; listed && i < listing.count; i++) {
        if (holds_no_system(listing.paths[i])) {
            diag_note(diag, "\"%s\" is left out, since it has no system", listing.paths[i]);
        } else {
            add_scene(session, listing.paths[i], diag);
            scenes++;
        }
    }
    if (listed && !scenes) {
        diag_error(diag, NOWHERE, "the folder \"%s\" has no scenes", folder);
        diag_hint(diag, "a scene is a *.yaml or *.yml with a \"system\"; subfolders are not read");
    }
    listing_free(&listing);
}

void batch_load(Session *session) {
    const Arguments *arguments = session->arguments;
    Diag *diag = &session->console.diag;
    check_company(arguments, diag);
    slurm_check_options(arguments, diag);
    read_spec(session, diag);
    if (!diag_ok(diag)) return;
    for (size_t i = 0; i < arguments->operand_count; i++) {
        const char *path = arguments->operands[i];
        if (!strcmp(path, "-")) {
            diag_error(diag, NOWHERE, "a batch cannot read a scene from standard input");
            diag_hint(diag, "save it as a file, whose name the outputs then take");
        } else if (is_folder(path)) {
            add_folder(session, path, diag);
        } else {
            add_scene(session, path, diag);
        }
    }
}

#include "cli/options.h"

#include "base/cpu.h"
#include "base/spelling.h"
#include "output/file/path.h"

const Option option_output = {
    "--output", 'o', "FILE", VALUE_FILE,
    "A file to write; give it again for more. The extension picks the format: mp4, webm, mov, gif, "
    "png, pdf, svg, csv, srt or vtt. A name such as frame-%04d.png writes every frame, and - "
    "writes a CSV to stdout."};
const Option option_set = {
    "--set", .value = "PATH=VALUE",
    .help = "Overrides any key of the scene, as in system.links.2.angle=120deg. Repeatable."};
const Option option_size = {"--size", .value = "WxH",
                            .help = "Sets video.size and still.size. A paper, such as A1, sets "
                                    "only the still's."};
const Option option_fps = {"--fps", .value = "N", .help = "Sets video.fps."};
const Option option_duration = {"--duration", .value = "T",
                                .help = "Sets the duration. Times are seconds, or carry a unit."};
const Option option_from = {"--from", .value = "T",
                            .help = "Starts here. The part looks as it does in the whole clip."};
const Option option_to = {"--to", .value = "T", .help = "Stops here."};
const Option option_at = {"--at", .value = "T",
                          .help = "The instant that a still shows. Default: --to, or the end."};
const Option option_clip_at = {
    "--clip-at", .value = "T",
    .help = "Makes a still of the clip after this much playing time, timeline and all."};
const Option option_handout = {"--handout",
                               .help = "Gives a PDF a page for the last frame of each chapter."};
const Option option_allow = {"--allow", .value = "FOLDER", .kind = VALUE_FOLDER,
                             .help = "Lets the scene read tables, images and sounds in or below "
                                     "this folder, as well as its own. Repeatable."};
const Option option_runs_table = {
    "--table", .value = "FILE", .kind = VALUE_FILE,
    .help = "Makes each row of this CSV of overrides a run of the one clip."};
const Option option_every = {"--every", .value = "T|step|run",
                             .help = "The time between rows of CSV. Default: one frame. With run, "
                                     "there is a row for each run, of its measures."};
const Option option_columns = {"--columns", .value = "A,B",
                               .help = "The columns of a CSV, in this order. Default: all."};
const Option option_draft = {"--draft",
                             .help = "Draft quality, at half the width and half the height."};
const Option option_segments = {"--segments",
                                .help = "Writes a clip for each named segment of the timeline, as "
                                        "STEM-01-name.mp4, in place of the whole."};
const Option option_threads = {"--threads", .value = "N", .help = "Default: one for each core."};
const Option option_quiet = {"--quiet", 'q', .help = "Prints only warnings and errors."};
const Option option_json = {"--json", .help = "Prints the result on stdout, as one JSON object."};

static void apply_override(Document *document, const Given *given, Diag *diag) {
    const char *flag = given->option->name, *value = given->value;
    if (given->option == &option_set) {
        document_set(document, flag, value, diag);
    } else if (given->option == &option_allow) {
        document_allow(document, value, diag);
    } else if (given->option == &option_fps) {
        document_set_value(document, flag, "video.fps", value, diag);
    } else if (given->option == &option_duration) {
        document_set_value(document, flag, "duration", value, diag);
    } else if (given->option == &option_size) {
        if (!is_paper(value)) document_set_value(document, flag, "video.size", value, diag);
        document_set_value(document, flag, "still.size", value, diag);
    }
}

Input *options_read_scene(const Arguments *arguments, const char *path, Diag *diag) {
    Input *input = input_read(path, diag);
    for (size_t i = 0; input && i < arguments->given_count; i++)
        apply_override(input->document, &arguments->given[i], diag);
    const char *table = arguments_value(arguments, &option_runs_table);
    if (input && table) document_compare_table(input->document, table, diag);
    return input;
}

/* No text if the option is absent, or memory is short. */
static Text read_text(const Arguments *arguments, const Option *option, Arena *arena, Diag *diag) {
    const char *value = arguments_value(arguments, option);
    if (!value) return (Text){0};
    Source *source = ARENA_NEW(arena, Source, 1);
    if (!source) return diag_no_memory(diag), (Text){0};
    *source = (Source){option->name, value};
    return (Text){value, {source, 1, 1}};
}

static Seconds read_time(const Arguments *arguments, const Option *option, Arena *arena,
                         Diag *diag) {
    const Text text = read_text(arguments, option, arena, diag);
    const char *value = text.text;
    const Location where = text.where;
    if (!value) return (Seconds){0};
    if (option == &option_every && same_word(value, "run")) return (Seconds){.where = where};
    if (option == &option_every && same_word(value, "step")) return (Seconds){true, 0, where};
    Quantity time;
    if (!quantity_parse(text, DIM_TIME, &time, diag)) return (Seconds){0};
    if (option == &option_every && time.value <= 0) {
        diag_error(diag, where, "rows cannot be %g s apart", time.value);
        diag_hint(diag, "give a time above 0, or \"step\" or \"run\" for a row at each of those");
        return (Seconds){0};
    }
    return (Seconds){true, time.value, where};
}

bool options_request(const Arguments *arguments, Arena *arena, Request *request, Diag *diag) {
    const char *size = arguments_value(arguments, &option_size);
    *request = (Request){.draft = arguments_has(arguments, &option_draft),
                         .segments = arguments_has(arguments, &option_segments),
                         .handout = arguments_has(arguments, &option_handout),
                         .size_given = size != NULL,
                         .paper_given = size && is_paper(size),
                         .fps_given = arguments_has(arguments, &option_fps),
                         .threads = min_size(cpu_count(), THREAD_LIMIT)};
    request->excerpt.from = read_time(arguments, &option_from, arena, diag);
    request->excerpt.to = read_time(arguments, &option_to, arena, diag);
    request->excerpt.at = read_time(arguments, &option_at, arena, diag);
    request->excerpt.clip_at = read_time(arguments, &option_clip_at, arena, diag);
    request->every = read_time(arguments, &option_every, arena, diag);
    const char *every = arguments_value(arguments, &option_every);
    request->every_run = every && same_word(every, "run");
    request->columns = read_text(arguments, &option_columns, arena, diag);
    arguments_number(arguments, &option_threads, THREAD_LIMIT, &request->threads, diag);

    const char **outputs = ARENA_NEW(arena, const char *, arguments->given_count);
    if (!outputs) return diag_no_memory(diag);
    request->outputs = outputs;
    for (size_t i = 0; i < arguments->given_count; i++) {
        const Given *given = &arguments->given[i];
        if (given->option != &option_output) continue;
        outputs[request->output_count++] = given->value;
        if (!is_standard_stream(given->value) || !arguments_has(arguments, &option_json)) continue;
        diag_error(diag, NOWHERE, "--json and \"-o -\" would both write to stdout");
        diag_hint(diag, "give the CSV a name");
    }
    return request_check(request, diag) && diag_ok(diag);
}

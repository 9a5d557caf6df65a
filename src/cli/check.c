/* marey check */
#include "cli/console.h"
#include "cli/json.h"
#include "cli/work.h"
#include "job/job.h"
#include "job/schedule.h"

#include <string.h>

static void add_scene_facts(const Clip *clip, Buffer *facts) {
    const SceneSpec *spec = &clip->scene->spec;
    if (is_set(spec->duration))
        buffer_printf(facts, "duration: %g s\n", spec->duration);
    else
        buffer_add(facts, "duration: auto\n");
    if (clip->scene->compared) buffer_printf(facts, "runs: %zu\n", clip->scene->run_count);
    sim_describe(clip->sim, facts);
}

/* The times of a clip are worth simulating for, where a system decides when its scene ends. */
static bool add_facts(Movie *movie, Buffer *facts, Diag *diag) {
    if (!movie->film) add_scene_facts(movie->clip, facts);
    if (!movie->film && !movie->clip->scene->spec.timeline.count) return true;
    if (!movie->schedule.frames && !movie_prepare(movie, NULL, diag)) return false;
    schedule_describe(movie, facts);
    return true;
}

static void add_indented(const char *text, Buffer *out) {
    while (*text) {
        const size_t length = strcspn(text, "\n");
        buffer_printf(out, "  %.*s\n", (int)length, text);
        text += length + (text[length] != '\0');
    }
}

/* `json` is NULL without --json. */
static Status check_scene(const Arguments *arguments, const char *path, Buffer *json) {
    Console console = {.quiet = arguments_has(arguments, &option_quiet)};
    Buffer facts = {0}, text = {0};
    Work work;
    bool ok = work_load(&work, arguments, path, NULL, &console.diag);
    if (ok && !work.request.output_count) job_check_video(work.movie->video, &console.diag);
    ok = ok && add_facts(work.movie, &facts, &console.diag);
    if (facts.failed) diag_no_memory(&console.diag);
    if (json) {
        buffer_add(json, "{\"path\": ");
        json_add_string(json, path);
        buffer_printf(json, ", \"ok\": %s, \"facts\": ", ok ? "true" : "false");
        json_add_string(json, buffer_text(&facts));
        buffer_add(json, ", ");
        json_add_messages(json, &console.diag);
        buffer_add(json, "}");
    } else if (ok && !console.quiet) {
        buffer_printf(&text, "%s: ok\n", path);
        add_indented(buffer_text(&facts), &text);
        console_write(&console, &text);
    }
    buffer_free(&facts);
    buffer_free(&text);
    work_free(&work);
    return console_finish(&console);
}

static Status worse(Status a, Status b) { return a == STATUS_FAILED || b == STATUS_DONE ? a : b; }

static Status run_check(const Arguments *arguments) {
    const bool as_json = arguments_has(arguments, &option_json);
    Buffer json = {0};
    Status status = STATUS_DONE;
    for (size_t i = 0; i < arguments->operand_count; i++) {
        if (as_json) buffer_add(&json, i ? ", " : "{\"scenes\": [");
        status =
            worse(status, check_scene(arguments, arguments->operands[i], as_json ? &json : NULL));
    }
    if (!as_json) return status;
    buffer_printf(&json, "], \"ok\": %s}\n", status == STATUS_DONE ? "true" : "false");
    return worse(status, console_print(&json));
}

const Command check_command = {
    .name = "check",
    .summary = "report every error and warning in scenes, without rendering",
    .description = "Reports every error and warning that shows without simulating, and prints what "
                   "it can tell of each valid scene, such as its equations, its normal modes and "
                   "the playing times of its segments. With "
                   "-o it also checks those outputs, and writes nothing.",
    .operand = "SCENE",
    .operand_kind = VALUE_FILE,
    .fewest = 1,
    .most = SIZE_MAX,
    .options = OPTIONS(&option_output, SCENE_OPTIONS, &option_runs_table, REQUEST_OPTIONS,
                       &option_quiet, &option_json),
    .examples = EXAMPLES("marey check scene.yaml", "marey check --quiet course/*.yaml"),
    .run = run_check,
};

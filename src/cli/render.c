/* marey render */
#include "base/cpu.h"
#include "base/system.h"
#include "cli/console.h"
#include "cli/json.h"
#include "cli/signals.h"
#include "cli/work.h"
#include "job/job.h"
#include "output/file/path.h"
#include "sim/probe.h"

enum { PATHS_NAMED = 6 }; /* in the closing line */

typedef struct RenderResult {
    bool done;
    Outcome outcome;
    double seconds, duration, drift;
    Rate fps;
    Buffer measures; /* the members of a JSON object */
} RenderResult;

static bool show_progress(void *context, const char *stage, double share) {
    Console *console = context;
    if (console->printed < console->diag.count) console_flush(console);
    console_progress(console, stage, share);
    return !signals_interrupted();
}

static void say_closing_line(Console *console, const RenderResult *result) {
    const Outcome *outcome = &result->outcome;
    Buffer line = {0};
    for (size_t i = 0; i < min_size(outcome->path_count, PATHS_NAMED); i++)
        buffer_printf(&line, "%s%s", i ? ", " : "wrote ",
                      is_standard_stream(outcome->paths[i]) ? "stdout" : outcome->paths[i]);
    if (outcome->path_count > PATHS_NAMED)
        buffer_printf(&line, " and %zu more", outcome->path_count - PATHS_NAMED);
    buffer_add(&line, " in ");
    add_time_span(&line, result->seconds);
    double shown = result->duration;
    buffer_add(&line, " (");
    if (outcome->frames) {
        shown = (double)outcome->frames * result->fps.seconds / result->fps.frames;
        buffer_printf(&line, "%lld frame%s, ", (long long)outcome->frames,
                      outcome->frames == 1 ? "" : "s");
    }
    if (outcome->reused_frames)
        buffer_printf(&line, "%lld reused, ", (long long)outcome->reused_frames);
    const double speed = shown / result->seconds;
    buffer_printf(&line, "%.*fx real time)", speed >= 10 ? 0 : speed >= 1 ? 1 : 2, speed);
    if (isfinite(result->drift)) buffer_printf(&line, "; energy drift %.2g", result->drift);
    buffer_add(&line, "\n");
    console_say(console, &line);
    buffer_free(&line);
}

static void print_json(Console *console, const RenderResult *result) {
    Buffer json = {0};
    buffer_printf(&json, "{\"ok\": %s, \"outputs\": ", result->done ? "true" : "false");
    json_add_strings(&json, result->outcome.paths, result->outcome.path_count);
    buffer_printf(&json, ", \"frames\": %lld, \"reused_frames\": %lld, \"duration\": ",
                  result->done ? (long long)result->outcome.frames : 0,
                  result->done ? (long long)result->outcome.reused_frames : 0);
    json_add_number(&json, result->duration);
    buffer_add(&json, ", \"drift\": ");
    json_add_number(&json, result->drift);
    buffer_printf(&json, ", \"measures\": {%s}", buffer_text(&result->measures));
    json.failed |= result->measures.failed;
    buffer_printf(&json, ", \"seconds\": %.3f, ", result->seconds);
    json_add_messages(&json, &console->diag);
    buffer_add(&json, "}\n");
    console_write(console, &json);
    buffer_free(&json);
}

static void add_measures(const Clip *clip, Buffer *json) {
    const Scene *scene = clip->scene;
    for (size_t i = 0; i < sim_measure_count(clip->sim); i++) {
        if (i) buffer_add(json, ", ");
        json_add_string(json, sim_measure_name(clip->sim, i));
        buffer_add(json, scene->compared ? ": [" : ": ");
        for (size_t run = 0; run < scene->run_count; run++) {
            if (run) buffer_add(json, ", ");
            json_add_number(json, sim_measure(clip->sim, run, i));
        }
        if (scene->compared) buffer_add(json, "]");
    }
}

static bool writes_video(const Request *request) {
    for (size_t i = 0; i < request->output_count; i++)
        if (output_format(request->outputs[i], NULL)->kind == OUTPUT_VIDEO) return true;
    return false;
}

static void render(const Arguments *arguments, Console *console, RenderResult *result) {
    Work work;
    if (work_load(&work, arguments, arguments->operands[0], "mp4", &console->diag)) {
        if (writes_video(&work.request)) system_return_large_blocks();
        signals_catch();
        const Progress progress = {show_progress, console};
        result->done =
            job_render(work.movie, &work.request, &progress, &result->outcome, &console->diag);
        const Movie *movie = work.movie;
        result->fps = movie->video->fps;
        result->duration =
            movie->film ? movie_seconds(movie, movie->schedule.frames) : movie->clip->duration;
        result->drift = movie_drift(movie);
        if (result->done && !movie->film && arguments_has(arguments, &option_json))
            add_measures(movie->clip, &result->measures);
    }
    work_free(&work);
}

static Status run_render(const Arguments *arguments) {
    Console console = {.quiet = arguments_has(arguments, &option_quiet)};
    RenderResult result = {.duration = NAN, .drift = NAN};
    const double started = cpu_clock();
    render(arguments, &console, &result);
    result.seconds = cpu_clock() - started;
    if (result.done)
        say_closing_line(&console, &result);
    else if (signals_interrupted() && !result.outcome.path_count)
        diag_failure(&console.diag, "interrupted, so nothing was written");
    else if (diag_ok(&console.diag))
        diag_failure(&console.diag, "the render stopped, and nothing was written");
    if (arguments_has(arguments, &option_json)) print_json(&console, &result);
    outcome_free(&result.outcome);
    buffer_free(&result.measures);
    return console_finish(&console);
}

const Command render_command = {
    .name = "render",
    .summary = "make videos, pictures and data from a scene",
    .description = "Simulates a scene or a film and writes its outputs, which appear whole or not "
                   "at all. SCENE is a YAML file, - for stdin, or a PNG or an MP4 that Marey made. "
                   "With no -o, it writes the scene's name with .mp4 in the current folder.",
    .operand = "SCENE",
    .operand_kind = VALUE_FILE,
    .fewest = 1,
    .most = 1,
    .options = OPTIONS(&option_output, SCENE_OPTIONS, &option_runs_table, REQUEST_OPTIONS,
                       &option_threads, &option_quiet, &option_json),
    .examples =
        EXAMPLES("marey render scene.yaml", "marey render scene.yaml -o clip.mp4 -o last.png",
                 "marey render scene.yaml --draft --from 10 --to 15",
                 "marey render scene.yaml --every 10ms -o signals.csv",
                 "marey render last.png --size 7680x4320 -o poster.png"),
    .run = run_render,
};

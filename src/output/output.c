#include "base/memory.h"
#include "base/spelling.h"
#include "output/image/sequence.h"
#include "output/recipe.h"
#include "output/sink.h"

#include <limits.h>
#include <string.h>

static const OutputFormat formats[] = {
    {"mp4", "MP4", OUTPUT_VIDEO, .recipe = true, .sound = true, .sink = &mp4_sink},
    {"webm", "WebM", OUTPUT_VIDEO, .alpha = true, .sound = true, .sink = &webm_sink},
    {"mov", "MOV", OUTPUT_VIDEO, .alpha = true, .sound = true, .sink = &mov_sink},
    {"gif", "GIF", OUTPUT_VIDEO, .previews = 24, .sink = &gif_sink},
    {"png", "PNG", OUTPUT_STILL, .alpha = true, .recipe = true, .sink = &png_sink},
    {"png", "numbered PNG", OUTPUT_VIDEO, .alpha = true, .numbered = true, .sink = &sequence_sink},
    {"pdf", "PDF", OUTPUT_VECTOR, .alpha = true, .paged = true, .sink = &pdf_sink},
    {"svg", "SVG", OUTPUT_VECTOR, .alpha = true, .sink = &svg_sink},
    {"csv", "CSV", OUTPUT_TABLE, .sink = &csv_sink},
    {"srt", "SRT", OUTPUT_SUBTITLES, .sink = &srt_sink},
    {"vtt", "WebVTT", OUTPUT_SUBTITLES, .sink = &vtt_sink},
};

static const double FPS_LEAST = 0.01, FPS_LIMIT = 1000;
static const double PAGE_PIXELS = 4096 * 4096;

static void hint_formats(const char *extension, Diag *diag) {
    Suggestion suggestion = {.word = extension};
    Buffer names = {0};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (formats[i].numbered) continue;
        suggestion_offer(&suggestion, formats[i].extension);
        buffer_printf(&names, "%s.%s", i ? ", " : "", formats[i].extension);
    }
    if (*extension && suggestion.best)
        diag_hint(diag, "did you mean .%s? the formats are %s", suggestion.best,
                  buffer_text(&names));
    else
        diag_hint(diag, "end the name with one of %s", buffer_text(&names));
    buffer_free(&names);
}

const OutputFormat *output_format(const char *path, Diag *diag) {
    const char *dot = strrchr(path_name(path), '.');
    const char *extension = is_standard_stream(path) ? "csv" : dot ? dot + 1 : "";
    const bool numbered = is_sequence(path);
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (same_word(extension, formats[i].extension) && formats[i].numbered == numbered)
            return &formats[i];
    if (diag) {
        diag_error(diag, NOWHERE, "cannot tell the format of \"%s\" from its extension", path);
        hint_formats(extension, diag);
    }
    return NULL;
}

static bool check_picture(const OutputFormat *format, const OutputOptions *options, Diag *diag) {
    const bool video = format->kind == OUTPUT_VIDEO;
    if (!video && format->kind != OUTPUT_STILL && format->kind != OUTPUT_VECTOR) return true;
    const Size size = options->size;
    const int32_t limit = video ? VIDEO_SIDE_LIMIT : STILL_SIDE_LIMIT;
    if (size.width < 1 || size.height < 1 || size.width > limit || size.height > limit) {
        diag_error(diag, options->size_where, "%s cannot be %dx%d: the limit is %d pixels a side",
                   format->name, size.width, size.height, limit);
        return diag_hint(diag, "keep both sides from 1 to %d", limit);
    }
    if (!video) return true;
    const double fps = options->fps.seconds > 0 ? rate_value(options->fps) : 0;
    if (fps >= FPS_LEAST && fps <= FPS_LIMIT) return true;
    diag_error(diag, NOWHERE, "%s cannot have %g frames a second: the limits are %g and %g",
               format->name, fps, FPS_LEAST, FPS_LIMIT);
    return diag_hint(diag, "to change the pace, give the timeline a \"speed\"");
}

static bool recipe_fits(const OutputOptions *options) {
    return !options->recipe || strlen(options->recipe) <= RECIPE_LIMIT;
}

/* The file that a sink holds open: for a sequence, one beside its frames. */
static const char *first_file(const OutputFormat *format, const char *path,
                              char scratch[PATH_MAX]) {
    return format->numbered && sequence_name(path, 0, scratch) ? scratch : path;
}

bool output_check(const OutputFormat *format, const char *path, const OutputOptions *options,
                  Diag *diag) {
    const size_t faults = diag->errors + diag->failures;
    if (check_picture(format, options, diag) && format->sink->check)
        format->sink->check(format, options, diag);
    if (format->recipe && !recipe_fits(options)) {
        diag_warning(diag, NOWHERE, "the scene is left out of the %s: it is over %d MiB",
                     format->name, RECIPE_LIMIT >> 20);
        diag_hint(diag, "keep the scene's file, to render it again");
    }
    char scratch[PATH_MAX];
    if (path) outfile_check(first_file(format, path, scratch), diag);
    return diag->errors + diag->failures == faults;
}

bool output_replaces(const char *path, const char *other) {
    return same_file(path, other) || (is_sequence(path) && sequence_holds(path, other));
}

Size output_page_size(Size size) {
    const double shrink = sqrt(PAGE_PIXELS / ((double)size.width * size.height));
    if (shrink >= 1) return size;
    return (Size){(int32_t)ceil(size.width * shrink), (int32_t)ceil(size.height * shrink)};
}

Sink *sink_open(const OutputFormat *format, const char *path, const OutputOptions *options,
                Diag *diag) {
    Sink *sink = mem_alloc(1, format->sink->size);
    if (!sink) return diag_no_memory(diag), NULL;
    *sink = (Sink){format, *options, .path = mem_string(path)};
    if (!format->recipe || !recipe_fits(options)) sink->options.recipe = NULL;
    if (!format->alpha) sink->options.transparent = false;
    char scratch[PATH_MAX];
    if (sink->path)
        sink->file = outfile_open(first_file(format, path, scratch), diag);
    else
        diag_no_memory(diag);
    if (sink->file && (!format->sink->open || format->sink->open(sink, diag))) return sink;
    sink_destroy(sink);
    return NULL;
}

static void close_sink(Sink *sink) {
    if (!sink->closed && sink->format->sink->close) sink->format->sink->close(sink);
    sink->closed = true;
}

void sink_destroy(Sink *sink) {
    if (!sink) return;
    close_sink(sink);
    outfile_destroy(sink->file);
    mem_free(sink->path);
    mem_free(sink);
}

bool sink_write(Sink *sink, Buffer *bytes, Diag *diag) {
    if (bytes->failed) return diag_no_memory(diag);
    outfile_write(sink->file, bytes->data, bytes->length);
    buffer_clear(bytes);
    return outfile_ok(sink->file, diag);
}

bool sink_preview(Sink *sink, const Canvas *canvas, Diag *diag) {
    return !sink->format->sink->preview || sink->format->sink->preview(sink, canvas, diag);
}

bool sink_frame(Sink *sink, const Canvas *canvas, Diag *diag) {
    return sink->format->sink->picture(sink, canvas, diag);
}

bool sink_strip(Sink *sink, const Canvas *canvas, Diag *diag) {
    return sink->format->sink->picture(sink, canvas, diag);
}

bool sink_row(Sink *sink, const double *values, Diag *diag) {
    return sink->format->sink->row(sink, values, diag);
}

int64_t sink_reused_frames(const Sink *sink) { return sink->reused_frames; }

bool sink_finish(Sink *sink, Diag *diag) {
    const SinkClass *kind = sink->format->sink;
    if (kind->finish && !kind->finish(sink, diag)) return false;
    if (kind->commit) return true;
    close_sink(sink); /* many may wait for their commit, so none keeps an encoder */
    return outfile_finish(sink->file, diag);
}

bool sink_commit(Sink *sink, Diag *diag) {
    const SinkClass *kind = sink->format->sink;
    return kind->commit ? kind->commit(sink, diag) : outfile_commit(sink->file, diag);
}

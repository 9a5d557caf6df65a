/* index.html: one file that needs no server, and fetches nothing but the clips beside it. */
#include "base/format.h"
#include "base/spelling.h"
#include "job/batch/reports.h"
#include "output/file/path.h"

#include <math.h>
#include <string.h>

/* The files beside this one, compiled in by cmake/Embed.cmake. */
extern const char page_html[], page_css[], page_js[];

/* Safe between tags, and in an attribute within double quotes. */
static void add_text(Buffer *out, const char *text) {
    for (; *text; text++) {
        if (strchr("<>&\"'", *text))
            buffer_printf(out, "&#%d;", *text);
        else
            buffer_append(out, text, 1);
    }
}

static void add_element(Buffer *out, const char *tag, const char *text) {
    buffer_printf(out, "<%s>", tag);
    add_text(out, text);
    buffer_printf(out, "</%s>", tag);
}

static void add_link(Buffer *out, const char *attribute, const char *path) {
    buffer_printf(out, " %s=\"", attribute);
    for (const char *at = path_name(path); *at; at++) {
        const bool letter = (*at | 0x20) >= 'a' && (*at | 0x20) <= 'z';
        buffer_printf(out, letter || strchr("0123456789-._", *at) ? "%c" : "%%%02X",
                      (unsigned char)*at);
    }
    buffer_add(out, "\"");
}

/* ---- Cards ---- */

/* A job has a card for each file that the page can show, which with --segments is several. */
typedef struct Card {
    const BatchJob *job;
    const char *path; /* NULL if it has nothing to show */
    bool video;
    const char
        *segment; /* what the file's name has after the job's, as "02-the-fall.mp4"; or NULL */
} Card;

static bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && same_word(dot + 1, extension);
}

/* What a file's name has after its job's: ".mp4", or "-02-the-fall.mp4". */
static const char *name_ending(const BatchJob *job, const char *path) {
    const char *name = path_name(path);
    return name + min_size(strlen(job->name), strlen(name));
}

static void add_media(const Card *card, Buffer *out) {
    const BatchJob *job = card->job;
    const JobResult *result = &job->result;
    buffer_add(out, "<div class=\"screen\">");
    if (card->video) { /* the script gives it a source only while it is in view */
        const double frame = (double)job->fps.seconds / job->fps.frames;
        buffer_printf(out, "<video muted playsinline data-seconds=\"%.9g\" data-frame=\"%.17g\"",
                      card->segment ? frame : (double)result->frames * frame, frame);
        add_link(out, "data-src", card->path);
        buffer_add(out, "></video>");
    } else if (card->path) {
        buffer_add(out, "<a");
        add_link(out, "href", card->path);
        buffer_add(out, "><img loading=\"lazy\" alt=\"Open at full size\"");
        add_link(out, "src", card->path);
        buffer_add(out, "></a>");
    } else if (result->state == JOB_FAILED) {
        buffer_add(out, "<p><b>Failed</b>");
        add_text(out, result->cause ? result->cause : "");
        buffer_add(out, "</p>");
    } else {
        add_element(out, "p", result->state == JOB_DONE ? "No preview" : "Not rendered yet");
    }
    buffer_add(out, "</div>");
}

/* `number` is what the script sorts by; with NaN it sorts by the text. */
static void add_parameter(const char *name, const char *text, double number, Buffer *out) {
    add_element(out, "dt", name);
    buffer_add(out, "<dd class=\"parameter\"");
    if (isfinite(number)) buffer_printf(out, " data-number=\"%.17g\"", number);
    buffer_add(out, ">");
    add_text(out, text);
    buffer_add(out, "</dd>");
}

static void add_measure(const char *name, double value, int digits, const char *unit, Buffer *out) {
    add_element(out, "dt", name);
    if (isfinite(value)) {
        buffer_printf(out, "<dd data-number=\"%.17g\">%.*g%s", value, digits, value,
                      *unit ? " " : "");
        add_text(out, unit);
    } else {
        buffer_add(out, "<dd data-number=\"\">undefined");
    }
    buffer_add(out, "</dd>");
}

static void add_facts(const Card *card, Buffer *out) {
    const BatchJob *job = card->job;
    const JobResult *result = &job->result;
    buffer_add(out, "<dl>");
    for (const Setting *at = job->settings; at < job->settings + job->setting_count; at++)
        add_parameter(at->path, at->shown, at->number, out);
    if (card->segment) {
        char segment[NAME_MAX + 1];
        format_text(segment, sizeof segment, "%.*s", (int)strcspn(card->segment, "."),
                    card->segment);
        add_parameter("segment", segment, NAN, out);
    }
    for (size_t i = 0; i < result->measure_count; i++) {
        const JobMeasure *measure = &result->measures[i];
        add_measure(measure->name, measure->value, 6, measure->unit, out);
    }
    if (result->state == JOB_DONE && isfinite(result->drift))
        add_measure("energy drift", result->drift, 2, "", out);
    buffer_add(out, "</dl>");
}

static void add_warnings(const JobResult *result, Buffer *out) {
    if (!result->warning_count) return;
    buffer_add(out, "<ul aria-label=\"Warnings\">");
    for (size_t i = 0; i < result->warning_count; i++) add_element(out, "li", result->warnings[i]);
    buffer_add(out, "</ul>");
}

/* A segment's card offers that segment's files, and those of the whole job. */
static void add_downloads(const Card *card, Buffer *out) {
    const JobResult *result = &card->job->result;
    buffer_add(out, "<nav>");
    for (size_t i = 0; i < result->file_count; i++) {
        const char *path = result->files[i].path, *ending = name_ending(card->job, path);
        const bool ours = card->segment && *ending == '-' &&
                          !strncmp(ending + 1, card->segment, strcspn(card->segment, ".") + 1);
        if (!*ending || (card->segment && *ending == '-' && !ours)) continue;
        buffer_add(out, "<a download");
        add_link(out, "href", path);
        buffer_add(out, ">");
        add_text(out, (ours ? strrchr(ending, '.') : ending) + 1);
        buffer_add(out, "</a>");
    }
    buffer_add(out, "</nav>");
}

static void add_card(const Card *card, Buffer *out) {
    const BatchJob *job = card->job;
    buffer_printf(out, "<figure class=\"%s\" title=\"", job_state_name(job->result.state));
    add_text(out, job->name);
    buffer_add(out, "\">");
    add_media(card, out);
    buffer_add(out, "<figcaption><label><input class=\"tick\" type=\"checkbox\" form=\"view\" "
                    "autocomplete=\"off\" name=\"tick\" value=\"");
    add_text(out, card->segment ? path_name(card->path) : job->name);
    buffer_add(out, "\">");
    add_element(out, "h2", *job->label ? job->label : job->name);
    buffer_add(out, "</label>");
    add_facts(card, out);
    add_warnings(&job->result, out);
    add_downloads(card, out);
    buffer_add(out, "</figcaption></figure>\n");
}

/* The cards show the job's files of the first of these kinds that it has. */
static void add_cards(const BatchJob *job, Buffer *out) {
    static const struct {
        const char *extension;
        bool video;
    } kinds[] = {{"mp4", true}, {"webm", true}, {"gif", false}, {"png", false}, {"svg", false}};
    bool found = false;
    for (size_t k = 0; k < COUNT_OF(kinds) && !found; k++)
        for (size_t i = 0; i < job->result.file_count; i++) {
            const char *path = job->result.files[i].path, *ending = name_ending(job, path);
            if (!has_extension(path, kinds[k].extension)) continue;
            add_card(&(Card){job, path, kinds[k].video, *ending == '-' ? ending + 1 : NULL}, out);
            found = true;
        }
    if (!found) add_card(&(Card){.job = job}, out);
}

/* ---- The page ---- */

static void add_counts(const Batch *batch, Buffer *out) {
    size_t counts[JOB_FAILED + 1] = {0};
    for (size_t i = 0; i < batch->job_count; i++)
        counts[batch->jobs[i].result.state] += !batch->jobs[i].band;
    buffer_printf(out, "%zu rendered", counts[JOB_DONE]);
    if (counts[JOB_FAILED]) buffer_printf(out, " · <b>%zu failed</b>", counts[JOB_FAILED]);
    if (counts[JOB_PENDING]) buffer_printf(out, " · %zu pending", counts[JOB_PENDING]);
}

static bool is_slot(const char *text, const char *slot) {
    return !strncmp(text, slot, strlen(slot));
}

static void fill_slot(const Batch *batch, const char *slot, Buffer *out) {
    const bool lone = batch->scene_count == 1;
    if (is_slot(slot, "{{title}}"))
        add_text(out, lone ? path_name(batch->scenes[0].input->source.name) : "Marey batch");
    if (is_slot(slot, "{{style}}")) buffer_add(out, page_css);
    if (is_slot(slot, "{{script}}")) buffer_add(out, page_js);
    if (is_slot(slot, "{{counts}}")) add_counts(batch, out);
    for (size_t i = 0; is_slot(slot, "{{cards}}") && i < batch->job_count; i++)
        if (!batch->jobs[i].band) add_cards(&batch->jobs[i], out);
}

void page_write(const Batch *batch, Buffer *out) {
    const char *rest = page_html;
    for (const char *slot; (slot = strstr(rest, "{{")); rest = slot + strcspn(slot, "}") + 2) {
        buffer_append(out, rest, (size_t)(slot - rest));
        fill_slot(batch, slot, out);
    }
    buffer_add(out, rest);
}

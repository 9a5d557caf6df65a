/* index.html: one file that needs no server, and fetches nothing but the clips beside it. */
#include "base/spelling.h"
#include "job/batch/reports.h"
#include "output/file/path.h"

#include <math.h>
#include <string.h>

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

/* The first file of the first of these kinds that the job has, or NULL. */
static const char *find_file(const JobResult *result, const char *const *extensions) {
    for (; *extensions; extensions++)
        for (size_t i = 0; i < result->file_count; i++) {
            const char *dot = strrchr(result->files[i].path, '.');
            if (dot && same_word(dot + 1, *extensions)) return result->files[i].path;
        }
    return NULL;
}

static void add_media(const BatchJob *job, Buffer *out) {
    static const char *const videos[] = {"mp4", "webm", NULL};
    static const char *const pictures[] = {"gif", "png", "svg", NULL};
    const JobResult *result = &job->result;
    const char *video = find_file(result, videos), *picture = find_file(result, pictures);
    buffer_add(out, "<div class=\"screen\">");
    if (video) { /* the script gives it a source only while it is in view */
        const double frame = (double)job->fps.seconds / job->fps.frames;
        buffer_printf(out, "<video muted playsinline data-seconds=\"%.9g\" data-frame=\"%.9g\"",
                      (double)result->frames * frame, frame);
        add_link(out, "data-src", video);
        buffer_add(out, "></video>");
    } else if (picture) {
        buffer_add(out, "<img loading=\"lazy\" alt=\"\"");
        add_link(out, "src", picture);
        buffer_add(out, ">");
    } else if (result->state == JOB_FAILED) {
        buffer_add(out, "<p><b>Failed</b>");
        add_text(out, result->cause ? result->cause : "");
        buffer_add(out, "</p>");
    } else {
        add_element(out, "p", result->state == JOB_DONE ? "No preview" : "Not rendered yet");
    }
    buffer_add(out, "</div>");
}

static void add_caption(const BatchJob *job, Buffer *out) {
    const JobResult *result = &job->result;
    buffer_add(out, "<figcaption>");
    add_element(out, "h2", *job->label ? job->label : job->name);
    buffer_add(out, "<dl>");
    for (size_t i = 0; i < job->setting_count; i++) {
        add_element(out, "dt", job->settings[i].path);
        add_element(out, "dd", job->settings[i].value);
    }
    if (result->state == JOB_DONE && isfinite(result->drift))
        buffer_printf(out, "<dt>energy drift</dt><dd>%.2g</dd>", result->drift);
    buffer_add(out, "</dl><nav>");
    for (size_t i = 0; i < result->file_count; i++) {
        const char *name = path_name(result->files[i].path);
        buffer_add(out, "<a");
        add_link(out, "href", name);
        buffer_add(out, ">");
        add_text(out, name + min_size(strlen(job->name) + 1, strlen(name)));
        buffer_add(out, "</a>");
    }
    buffer_add(out, "</nav></figcaption>");
}

static void add_title(const Batch *batch, const char *tag, Buffer *out) {
    const bool lone = batch->scene_count == 1;
    add_element(out, tag, lone ? path_name(batch->scenes[0].input->source.name) : "Marey batch");
}

static void add_header(const Batch *batch, Buffer *out) {
    size_t counts[JOB_FAILED + 1] = {0};
    for (size_t i = 0; i < batch->job_count; i++) counts[batch->jobs[i].result.state]++;
    buffer_add(out, "<header>");
    add_title(batch, "h1", out);
    buffer_printf(out, "<p>%zu rendered", counts[JOB_DONE]);
    if (counts[JOB_FAILED]) buffer_printf(out, " · <b>%zu failed</b>", counts[JOB_FAILED]);
    if (counts[JOB_PENDING]) buffer_printf(out, " · %zu pending", counts[JOB_PENDING]);
    buffer_add(out, " · <a href=\"" SUMMARY_NAME "\">" SUMMARY_NAME "</a></p>\n"
                    "<input id=\"filter\" type=\"search\" placeholder=\"Filter\" "
                    "aria-label=\"Filter\">\n"
                    "<label>Size <input id=\"size\" type=\"range\" min=\"220\" max=\"1200\" "
                    "value=\"400\"></label></header>\n");
}

static const char controls[] =
    "<footer id=\"controls\" hidden><button id=\"play\">Play</button>\n"
    "<input id=\"scrub\" type=\"range\" step=\"any\" value=\"0\" aria-label=\"Time\">\n"
    "<span id=\"clock\"></span>\n"
    "<select id=\"speed\" aria-label=\"Speed\"><option value=\"0.25\">¼×<option value=\"0.5\">½×"
    "<option value=\"1\" selected>1×<option value=\"2\">2×</select>\n"
    "<label><input id=\"loop\" type=\"checkbox\"> Loop</label></footer>\n";

void page_write(const Batch *batch, Buffer *out) {
    buffer_add(out, "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n");
    add_title(batch, "title", out);
    buffer_printf(out, "\n<style>\n%s</style>\n", page_style);
    add_header(batch, out);
    buffer_add(out, "<main>\n");
    for (const BatchJob *job = batch->jobs; job < batch->jobs + batch->job_count; job++) {
        buffer_printf(out, "<figure class=\"%s\" title=\"", job_state_name(job->result.state));
        add_text(out, job->name);
        buffer_add(out, "\">");
        add_media(job, out);
        add_caption(job, out);
        buffer_add(out, "</figure>\n");
    }
    buffer_printf(out, "</main>\n%s<script>\n%s</script>\n</html>\n", controls, page_script);
}

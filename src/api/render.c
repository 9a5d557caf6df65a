/* The public interface: files. */
#include "api/library.h"
#include "job/job.h"

#include <string.h>

struct MareyRender {
    Request request;
    const char **outputs;
    size_t capacity;
    Source columns;
    Arena arena;
    bool out_of_memory, null_path;
};

MareyRender *marey_render_create(void) { return NEW(MareyRender, 1); }

void marey_render_destroy(MareyRender *render) {
    if (!render) return;
    mem_free(render->outputs);
    arena_free(&render->arena);
    mem_free(render);
}

void marey_render_add_output(MareyRender *render, const char *path) {
    if (!path) {
        render->null_path = true;
        return;
    }
    const char *copy = arena_string(&render->arena, path, strlen(path));
    if (copy && RESERVE(render->outputs, render->capacity, render->request.output_count + 1))
        render->outputs[render->request.output_count++] = copy;
    else
        render->out_of_memory = true;
}

static Seconds seconds_of(double value) {
    return (Seconds){.given = !isnan(value), .value = value};
}

void marey_render_set_range(MareyRender *render, double from, double to) {
    render->request.excerpt.from = seconds_of(from);
    render->request.excerpt.to = seconds_of(to);
}

void marey_render_set_instant(MareyRender *render, double t) {
    render->request.excerpt.at = seconds_of(t);
}

void marey_render_set_clip_time(MareyRender *render, double seconds) {
    render->request.excerpt.clip_at = seconds_of(seconds);
}

void marey_render_set_row_per_run(MareyRender *render, int per_run) {
    render->request.every_run = per_run != 0;
}

void marey_render_set_columns(MareyRender *render, const char *columns) {
    const char *copy = columns ? arena_string(&render->arena, columns, strlen(columns)) : NULL;
    render->out_of_memory |= columns && !copy;
    render->columns = (Source){"columns", copy};
    render->request.columns = (Text){copy, {&render->columns, 1, 1}};
}

void marey_render_set_segments(MareyRender *render, int segments) {
    render->request.segments = segments != 0;
}

void marey_render_set_handout(MareyRender *render, int handout) {
    render->request.handout = handout != 0;
}

void marey_render_set_row_spacing(MareyRender *render, double every) {
    render->request.every = seconds_of(every);
}

void marey_render_set_draft(MareyRender *render, int draft) { render->request.draft = draft != 0; }

static bool is_whole(const MareyRender *render, Diag *diag) {
    if (!render || render->out_of_memory) return diag_no_memory(diag);
    if (render->null_path) return diag_error(diag, NOWHERE, "an output's path is NULL");
    if (render->request.output_count) return true;
    diag_error(diag, NOWHERE, "the render has no outputs");
    return diag_hint(diag, "call marey_render_add_output first");
}

static void write_outputs(MareyScene *scene, Request request) {
    Diag *diag = &scene->diag;
    if (!movie_ready(scene)) {
        request_check(&request, diag);
        return;
    }
    Outcome outcome = {0};
    if (movie_complete_request(scene->movie, scene->input, &request, diag) &&
        job_check(scene->movie, &request, diag) &&
        !job_render(scene->movie, &request, &scene->progress, &outcome, diag))
        scene_drop_clip(scene);
    outcome_free(&outcome);
}

MareyStatus marey_render(MareyScene *scene, const MareyRender *render) {
    call_begin(scene);
    if (is_whole(render, &scene->diag)) {
        Request request = render->request;
        request.outputs = render->outputs;
        if (request.every_run) request.every = (Seconds){0};
        write_outputs(scene, request);
    }
    return call_end(scene);
}

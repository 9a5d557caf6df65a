#include "cli/work.h"

#include "job/job.h"
#include "job/names.h"
#include "output/file/path.h"

static void add_default_output(Work *work, const char *path, const char *extension, Diag *diag) {
    Buffer stem = {0};
    name_add_stem(is_standard_stream(path) ? "scene" : path, &stem);
    const char **outputs = ARENA_NEW(&work->arena, const char *, 1);
    const char *name = arena_printf(&work->arena, "%s.%s", buffer_text(&stem), extension);
    if (outputs && name && !stem.failed) {
        outputs[0] = name;
        work->request.outputs = outputs;
        work->request.output_count = 1;
    } else {
        diag_no_memory(diag);
    }
    buffer_free(&stem);
}

bool work_load(Work *work, const Arguments *arguments, const char *path, const char *extension,
               Diag *diag) {
    *work = (Work){0};
    options_request(arguments, &work->arena, &work->request, diag);
    if (!work->request.output_count && extension) add_default_output(work, path, extension, diag);
    work->input = options_read_scene(arguments, path, diag);
    if (!work->input) return false;
    work->pool = pool_create(work->request.threads);
    Movie *movie = work->movie = movie_load(work->input, NULL, work->pool, diag);
    if (!movie) return false;
    movie_complete_request(movie, work->input, &work->request, diag);
    return job_check(movie, &work->request, diag) && diag_ok(diag);
}

void work_free(Work *work) {
    movie_destroy(work->movie);
    pool_destroy(work->pool);
    input_free(work->input);
    arena_free(&work->arena);
}

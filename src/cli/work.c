#include "cli/work.h"

#include "job/job.h"
#include "job/names.h"

static void add_default_output(Work *work, const char *path, const char *extension, Diag *diag) {
    Buffer stem = {0};
    name_add_stem(path, &stem);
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
    if (work->input) work->scene = scene_load(work->input->document, NULL, diag);
    if (!work->scene) return false;
    input_complete(work->input, work->scene, &work->request, &work->recipe, diag);
    work->pool = pool_create(work->request.threads);
    work->clip = clip_create(work->scene, work->pool, diag);
    return job_check(work->scene, &work->request, diag) && work->clip && diag_ok(diag);
}

void work_free(Work *work) {
    clip_destroy(work->clip);
    pool_destroy(work->pool);
    if (work->scene) scene_free(work->scene);
    input_free(work->input);
    buffer_free(&work->recipe);
    arena_free(&work->arena);
}

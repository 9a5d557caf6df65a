#include "job/batch/task.h"

static bool name_outputs(Task *task, const Batch *batch, const char *name) {
    const BatchSpec *spec = &batch->spec;
    const char *stem = batch_path(batch, &task->arena, name);
    const char **outputs = ARENA_NEW(&task->arena, const char *, spec->format_count);
    if (!stem || !outputs) return false;
    for (size_t i = 0; i < spec->format_count; i++) {
        outputs[i] = arena_printf(&task->arena, "%s.%s", stem, spec->formats[i]);
        if (!outputs[i]) return false;
    }
    task->request.outputs = outputs;
    task->request.output_count = spec->format_count;
    return true;
}

bool task_open(Task *task, const Batch *batch, const BatchJob *job, const char *name, Pool *pool,
               Diag *diag) {
    *task = (Task){.request = batch->spec.request};
    const Input *input = batch->scenes[job->scene].input;
    if (!name_outputs(task, batch, name)) return diag_no_memory(diag);
    task->movie = movie_load(input, &job->choice, pool, diag);
    return task->movie && movie_complete_request(task->movie, input, &task->request, diag);
}

void task_close(Task *task) {
    movie_destroy(task->movie);
    arena_free(&task->arena);
}

/* The public interface: runs and their measures. */
#include "api/library.h"
#include "base/spelling.h"

#include <string.h>

const char *marey_run_label(const MareyScene *scene, size_t run) {
    return run < marey_run_count(scene) ? scene->scene->runs[run].label : NULL;
}

size_t marey_measure_count(const MareyScene *scene) {
    return scene->clip ? sim_measure_count(scene->clip->sim) : 0;
}

const char *marey_measure_name(const MareyScene *scene, size_t index) {
    return index < marey_measure_count(scene) ? sim_measure_name(scene->clip->sim, index) : NULL;
}

static size_t find_measure(MareyScene *scene, const char *name) {
    Suggestion suggestion = {.word = name};
    for (size_t i = 0; i < marey_measure_count(scene); i++) {
        if (!strcmp(name, marey_measure_name(scene, i))) return i;
        suggestion_offer(&suggestion, marey_measure_name(scene, i));
    }
    diag_error(&scene->diag, NOWHERE, "there is no measure \"%s\"", name);
    if (suggestion.best)
        diag_hint(&scene->diag, "did you mean \"%s\"?", suggestion.best);
    else
        diag_hint(&scene->diag, "define it under the scene's \"measures\"");
    return NO_INDEX;
}

static void read_measure(MareyScene *scene, const char *name, size_t run, double *value) {
    if (run >= marey_run_count(scene)) {
        diag_error(&scene->diag, NOWHERE, "there is no run %zu", run);
        diag_hint(&scene->diag, "they count from 0 to %zu", marey_run_count(scene) - 1);
        return;
    }
    const size_t measure = find_measure(scene, name);
    if (measure == NO_INDEX) return;
    if (clip_prepare(scene->clip, &scene->progress, &scene->diag))
        *value = sim_measure(scene->clip->sim, run, measure);
    else
        scene_drop_clip(scene);
}

MareyStatus marey_read_measure(MareyScene *scene, const char *name, size_t run, double *value) {
    call_begin(scene);
    if (!name || !value) {
        diag_error(&scene->diag, NOWHERE, "the name or the value is NULL");
    } else {
        *value = NAN;
        if (scene_ready(scene)) read_measure(scene, name, run, value);
    }
    return call_end(scene);
}

/* The public interface: scenes and messages. */
#include "api/library.h"

#include "base/cpu.h"

#define NO_MEMORY_TEXT "marey: error: out of memory\n"

const char *marey_version(void) { return MAREY_VERSION; }

/* ---- Messages ---- */

static void free_texts(MareyScene *scene) {
    for (size_t i = 0; i < scene->text_count; i++) buffer_free(&scene->texts[i]);
    mem_free(scene->texts);
    scene->texts = NULL;
    scene->text_count = 0;
}

static bool format_messages(MareyScene *scene) {
    if (!scene->diag.count) return true;
    scene->texts = NEW(Buffer, scene->diag.count);
    if (!scene->texts) return false;
    scene->text_count = scene->diag.count;
    for (size_t i = 0; i < scene->text_count; i++) {
        message_format(&scene->diag.messages[i], &scene->texts[i]);
        if (scene->texts[i].failed) return false;
    }
    return true;
}

static bool relay_progress(void *context, const char *stage, double share) {
    MareyScene *scene = context;
    if (!scene->cancelled && scene->report && scene->report(scene->report_context, stage, share))
        scene->cancelled = true;
    return !scene->cancelled;
}

void call_begin(MareyScene *scene) {
    free_texts(scene);
    diag_free(&scene->diag);
    scene->cancelled = false;
    scene->progress = (Progress){relay_progress, scene};
}

MareyStatus call_end(MareyScene *scene) {
    /* The status comes first: files that were written stay written if their warnings are lost. */
    const MareyStatus status = scene->diag.failures ? MAREY_FAILED
                               : scene->diag.errors ? MAREY_BAD_INPUT
                               : scene->cancelled   ? MAREY_CANCELLED
                                                    : MAREY_OK;
    if (!format_messages(scene)) {
        free_texts(scene);
        diag_no_memory(&scene->diag);
    }
    return status;
}

/* Running out of memory is told last, in words that need none. */
size_t marey_message_count(const MareyScene *scene) {
    return scene->text_count + scene->diag.out_of_memory;
}

MareySeverity marey_message_severity(const MareyScene *scene, size_t index) {
    const Severity severity =
        index < scene->text_count ? scene->diag.messages[index].severity : SEVERITY_ERROR;
    return severity == SEVERITY_NOTE      ? MAREY_NOTE
           : severity == SEVERITY_WARNING ? MAREY_WARNING
                                          : MAREY_ERROR;
}

const char *marey_message_text(const MareyScene *scene, size_t index) {
    if (index < scene->text_count) return buffer_text(&scene->texts[index]);
    return index < marey_message_count(scene) ? NO_MEMORY_TEXT : NULL;
}

/* ---- Scenes ---- */

MareyScene *marey_create(void) { return NEW(MareyScene, 1); }

void scene_drop_clip(MareyScene *scene) {
    frame_destroy(scene->frame);
    clip_destroy(scene->clip);
    pool_destroy(scene->pool);
    if (scene->scene) scene_free(scene->scene);
    scene->frame = NULL;
    scene->probes = NULL;
    scene->clip = NULL;
    scene->pool = NULL;
    scene->scene = NULL;
}

static void drop_input(MareyScene *scene) {
    scene_drop_clip(scene);
    input_free(scene->input);
    scene->input = NULL;
    diag_free(&scene->lasting);
}

void marey_destroy(MareyScene *scene) {
    if (!scene) return;
    drop_input(scene);
    free_texts(scene);
    diag_free(&scene->diag);
    mem_free(scene);
}

static MareyStatus take_input(MareyScene *scene, Input *input) {
    drop_input(scene);
    scene->input = input;
    diag_merge(&scene->lasting, &scene->diag);
    if (scene->lasting.out_of_memory) diag_no_memory(&scene->diag);
    return call_end(scene);
}

static Input *refuse_null(Diag *diag, const char *name) {
    diag_error(diag, NOWHERE, "the %s is NULL", name);
    return NULL;
}

MareyStatus marey_load_file(MareyScene *scene, const char *path) {
    call_begin(scene);
    return take_input(scene,
                      path ? input_read(path, &scene->diag) : refuse_null(&scene->diag, "path"));
}

MareyStatus marey_load_string(MareyScene *scene, const char *yaml, const char *name) {
    call_begin(scene);
    return take_input(scene, yaml ? input_parse(name ? name : "scene", yaml, &scene->diag)
                                  : refuse_null(&scene->diag, "scene's text"));
}

static bool has_input(MareyScene *scene) {
    if (scene->input) return true;
    diag_error(&scene->diag, NOWHERE, "no scene has been loaded");
    return diag_hint(&scene->diag, "call marey_load_file or marey_load_string first");
}

MareyStatus marey_set(MareyScene *scene, const char *path, const char *value) {
    call_begin(scene);
    if (!path || !value)
        refuse_null(&scene->diag, path ? "value" : "path");
    else if (has_input(scene) &&
             document_set_value(scene->input->document, path, path, value, &scene->diag))
        scene_drop_clip(scene);
    return call_end(scene);
}

bool scene_ready(MareyScene *scene) {
    if (scene->clip) return true;
    if (!has_input(scene)) return false;
    Diag *diag = &scene->diag;
    diag_merge(diag, &scene->lasting);
    scene->pool = pool_create(scene->threads ? scene->threads : cpu_count());
    scene->scene = scene_load(scene->input->document, NULL, diag);
    if (scene->scene) scene->clip = clip_create(scene->scene, scene->pool, diag);
    if (scene->clip && diag_ok(diag)) return true;
    scene_drop_clip(scene);
    return false;
}

MareyStatus marey_check(MareyScene *scene) {
    call_begin(scene);
    scene_drop_clip(scene); /* so that its warnings are found again */
    scene_ready(scene);
    return call_end(scene);
}

void marey_set_threads(MareyScene *scene, size_t threads) {
    threads = min_size(threads, THREAD_LIMIT);
    if (threads != scene->threads) scene_drop_clip(scene);
    scene->threads = threads;
}

void marey_set_progress(MareyScene *scene, MareyProgress *progress, void *context) {
    scene->report = progress;
    scene->report_context = context;
}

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
    movie_frame_destroy(scene->movie_frame);
    movie_destroy(scene->movie);
    pool_destroy(scene->pool);
    scene->movie_frame = NULL;
    scene->movie = NULL;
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

/* Applies a change that takes a path. */
static MareyStatus change_document(MareyScene *scene,
                                   bool (*change)(Document *, const char *, Diag *),
                                   const char *path) {
    call_begin(scene);
    if (!path)
        refuse_null(&scene->diag, "path");
    else if (has_input(scene) && change(scene->input->document, path, &scene->diag))
        scene_drop_clip(scene);
    return call_end(scene);
}

MareyStatus marey_allow_folder(MareyScene *scene, const char *folder) {
    return change_document(scene, document_allow, folder);
}

MareyStatus marey_compare_table(MareyScene *scene, const char *path) {
    return change_document(scene, document_compare_table, path);
}

bool movie_ready(MareyScene *scene) {
    if (scene->movie) return true;
    if (!has_input(scene)) return false;
    Diag *diag = &scene->diag;
    diag_merge(diag, &scene->lasting);
    scene->pool = pool_create(scene->threads ? scene->threads : cpu_count());
    scene->movie = movie_load(scene->input, NULL, scene->pool, diag);
    if (!scene->movie || !diag_ok(diag)) {
        scene_drop_clip(scene);
        return false;
    }
    if (!scene->movie->film) {
        scene->clip = scene->movie->clip;
        scene->scene = scene->clip->scene;
    }
    return true;
}

bool scene_ready(MareyScene *scene) {
    if (!movie_ready(scene)) return false;
    if (scene->clip) return true;
    diag_error(&scene->diag, NOWHERE,
               "a film has no signals, measures or simulated time of its own");
    return diag_hint(&scene->diag,
                     "load one of its scenes; or use marey_clip_duration and marey_draw_clip");
}

bool check_pixels(Size size, const unsigned char *pixels, size_t stride, Diag *diag) {
    if (size.width < 1 || size.height < 1 || size.width > STILL_SIDE_LIMIT ||
        size.height > STILL_SIDE_LIMIT) {
        diag_error(diag, NOWHERE, "a frame cannot be %dx%d pixels", size.width, size.height);
        return diag_hint(diag, "give sides from 1 to the limit of %d", STILL_SIDE_LIMIT);
    }
    if (!pixels) return diag_error(diag, NOWHERE, "the buffer of pixels is NULL");
    if (stride >= 4 * (size_t)size.width) return true;
    diag_error(diag, NOWHERE, "a stride of %zu bytes is too short for %d pixels", stride,
               size.width);
    return diag_hint(diag, "a pixel takes 4 bytes");
}

MareyStatus marey_check(MareyScene *scene) {
    call_begin(scene);
    scene_drop_clip(scene); /* so that its warnings are found again */
    movie_ready(scene);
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

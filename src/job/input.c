#include "job/input.h"

#include "output/output.h"
#include "output/recipe.h"
#include "output/sound/reader.h"

#include <string.h>

static Input *input_create(const char *name, Diag *diag) {
    Input *input = NEW(Input, 1);
    if (input) input->source.name = arena_string(&input->arena, name, strlen(name));
    if (input && input->source.name) return input;
    input_free(input);
    diag_no_memory(diag);
    return NULL;
}

void input_free(Input *input) {
    if (!input) return;
    if (input->document) document_free(input->document);
    arena_free(&input->arena);
    mem_free(input);
}

static bool read_yaml(Input *input, Diag *diag) {
    input->document = document_read(input->source.name, diag);
    return input->document != NULL;
}

static bool read_recipe(Input *input, const OutputFormat *format, Diag *diag) {
    const char *path = input->source.name;
    const Location where = {.source = &input->source};
    if (!format->recipe) {
        diag_error(diag, where, "this kind of file (%s) carries no scene", format->name);
        return diag_hint(diag, "give a YAML file, or a PNG or an MP4 that Marey made");
    }
    input->is_recipe = true;
    Buffer text = {0};
    if (recipe_read(path, &text, diag) &&
        (recipe_sound_read(buffer_text(&text), path, &input->arena, &input->sound) ||
         diag_no_memory(diag))) {
        input->document = document_parse(path, buffer_text(&text), text.length, diag);
        input->excerpt = excerpt_read(buffer_text(&text), where);
    }
    buffer_free(&text);
    return input->document != NULL;
}

static Input *ready(Input *input) {
    document_set_sound_reader(input->document, sound_measure);
    return input;
}

Input *input_read(const char *path, Diag *diag) {
    Input *input = input_create(path, diag);
    if (!input) return NULL;
    const OutputFormat *format = is_standard_stream(path) ? NULL : output_format(path, NULL);
    if (format ? read_recipe(input, format, diag) : read_yaml(input, diag)) return ready(input);
    input_free(input);
    return NULL;
}

Input *input_parse(const char *name, const char *text, Diag *diag) {
    Input *input = input_create(name, diag);
    if (!input) return NULL;
    input->document = document_parse(name, text, strlen(text), diag);
    if (input->document) return ready(input);
    input_free(input);
    return NULL;
}

void input_recall(const Input *input, Request *request) {
    const Excerpt *asked = &request->excerpt;
    if (!asked->from.given && !asked->to.given && !asked->at.given && !asked->clip_at.given)
        request->excerpt = input->excerpt;
    request->recipe_sound = input->sound;
}

/* Where a scene comes from: a YAML file, or the recipe in a picture or a video. */
#pragma once

#include "job/request.h"
#include "scene/scene.h"

typedef struct Input {
    Document *document;
    bool is_recipe;
    Excerpt excerpt;          /* what a recipe remembers */
    const RecipeSound *sound; /* NULL unless it is an MP4 with sound */
    Source source;
    Arena arena;
} Input;

/* As document_read and document_parse: lesser faults leave errors, and still give an input. */
Input *input_read(const char *path, Diag *diag);
Input *input_parse(const char *name, const char *text, Diag *diag);
void input_free(Input *input);

/* Gives a request what a recipe remembers. Its excerpt applies unless the request names a time. */
void input_recall(const Input *input, Request *request);

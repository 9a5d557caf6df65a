/* A scene's text as its `style` and `macros` have it set. */
#pragma once

#include "scene/keys/keys.h"
#include "text/text.h"

/* The scene outlives it. NULL on failure. */
Typesetter *scene_typesetter(const SceneSpec *spec, Diag *diag);
/* As text_to_plain, with the scene's macros. */
void scene_plain_text(const SceneSpec *spec, const char *text, Buffer *out);

#include "view/lettering.h"

Typesetter *scene_typesetter(const SceneSpec *spec, Diag *diag) {
    return typesetter_create(spec->style.font, diag);
}

void scene_plain_text(const SceneSpec *spec, const char *text, Buffer *out) {
    (void)spec;
    text_to_plain(text, out);
}

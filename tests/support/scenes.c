#include "support/scenes.h"

#include "base/format.h"
#include "support/check.h"
#include "support/dump.h"

#include <string.h>

enum { OPEN_SCENE_LIMIT = 256 };

/* The document behind each scene that a test holds. */
static struct {
    Scene *scene;
    Document *document;
} open_scenes[OPEN_SCENE_LIMIT];

static Scene *load(Document *document, const char *const *sets, Diag *diag) {
    for (; document && sets && *sets; sets++) document_set(document, "--set", *sets, diag);
    Scene *scene = document ? scene_load(document, NULL, diag) : NULL;
    for (size_t i = 0; scene && i < OPEN_SCENE_LIMIT; i++) {
        if (open_scenes[i].scene) continue;
        open_scenes[i].scene = scene;
        open_scenes[i].document = document;
        return scene;
    }
    assert_null(scene);
    document_free(document);
    return NULL;
}

static Scene *require(Scene *scene, Diag *diag) {
    assert_no_errors(diag);
    assert_non_null(scene);
    diag_free(diag);
    return scene;
}

Scene *scene_try(const char *yaml, const char *const *sets, Diag *diag) {
    return load(document_parse("scene.yaml", yaml, strlen(yaml), diag), sets, diag);
}

Scene *scene_from_text(const char *yaml, const char *const *sets) {
    Diag diag = {0};
    return require(scene_try(yaml, sets, &diag), &diag);
}

Scene *scene_named(const char *name, const char *const *sets) {
    char path[4096];
    format_text(path, sizeof path, "%s/scenes/%s.yaml", SOURCE_DIR, name);
    Diag diag = {0};
    return require(load(document_read(path, &diag), sets, &diag), &diag);
}

void scene_release(Scene *scene) {
    for (size_t i = 0; scene && i < OPEN_SCENE_LIMIT; i++) {
        if (open_scenes[i].scene != scene) continue;
        scene_free(scene);
        document_free(open_scenes[i].document);
        open_scenes[i].scene = NULL;
        return;
    }
}

void assert_refusals(const Refusal *refusals, size_t count) {
    for (const Refusal *refusal = refusals; refusal < refusals + count; refusal++) {
        Diag diag = {0};
        scene_release(scene_try(refusal->yaml, SETS(refusal->set), &diag));
        Buffer text = {0};
        for (size_t i = 0; i < diag.count; i++) message_format(&diag.messages[i], &text);
        const char *all = buffer_text(&text), *fix = strstr(all, "fix: ");
        if (diag.count != 1 || !diag.errors || !strstr(all, refusal->place) ||
            !strstr(diag.messages[0].cause, refusal->cause) || !fix || !strstr(fix, refusal->fix))
            fail_msg("%.300s\nwanted %s %s (%s), and got:\n%s", refusal->yaml, refusal->place,
                     refusal->cause, refusal->fix, all);
        buffer_free(&text);
        diag_free(&diag);
    }
}

void assert_loads_alike(Scene *a, Scene *b) {
    assert_same_scene(a, b);
    scene_release(a);
    scene_release(b);
}

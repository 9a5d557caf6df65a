/* A scene as the renderer shows it, for tests that look at frames. */
#pragma once

#include "draw/item.h"
#include "job/frame.h"
#include "support/scenes.h"

typedef struct RenderedScene {
    Scene *scene;
    Clip *clip;
    Frame *frame;
    Framing framing;
    Diag diag;
    DrawList list;   /* of the moment last shown */
    uint8_t *pixels; /* likewise, as RGB */
} RenderedScene;

/* Takes the scene. Fails the test on any error. */
RenderedScene *rendered_scene_open(Scene *scene, Size size);
void rendered_scene_close(RenderedScene *rendered);

void show_frame(RenderedScene *rendered, int64_t frame);
void show_still(RenderedScene *rendered, double t);

static inline const uint8_t *shown_pixel(const RenderedScene *rendered, int x, int y) {
    return rendered->pixels + 3 * ((size_t)y * (size_t)rendered->framing.size.width + (size_t)x);
}

static inline size_t shown_bytes(const RenderedScene *rendered) {
    return 3 * (size_t)rendered->framing.size.width * (size_t)rendered->framing.size.height;
}

size_t shown_count(const RenderedScene *rendered, DrawKind kind);

/* A scene as the renderer shows it, for tests that look at frames. */
#pragma once

#include "draw/item.h"
#include "job/frame.h"
#include "support/scenes.h"

typedef struct Showing {
    Scene *scene;
    Clip *clip;
    Frame *frame;
    Framing framing;
    Diag diag;
    DrawList list;   /* of the moment last shown */
    uint8_t *pixels; /* likewise, as RGB */
} Showing;

/* Takes the scene. Fails the test on any error. */
Showing *showing_open(Scene *scene, Size size);
void showing_close(Showing *showing);

void show_frame(Showing *showing, int64_t frame);
void show_still(Showing *showing, double t);

static inline const uint8_t *shown_pixel(const Showing *showing, int x, int y) {
    return showing->pixels + 3 * ((size_t)y * (size_t)showing->framing.size.width + (size_t)x);
}

static inline size_t shown_bytes(const Showing *showing) {
    return 3 * (size_t)showing->framing.size.width * (size_t)showing->framing.size.height;
}

size_t shown_count(const Showing *showing, DrawKind kind);

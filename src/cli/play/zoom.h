/* Zooming and panning. A gesture changes the viewport that is wanted, and the frame on show is
 * stretched to match until the scene has been loaded again with that camera. */
#pragma once

#include "cli/play/drag_preview.h"
#include "view/stage/viewport.h"

/* Takes a design pixel p to scale * p + shift. */
typedef struct FrameStretch {
    double scale;
    Vec2 shift;
} FrameStretch;

static inline Vec2 stretch_point(FrameStretch stretch, Vec2 p) {
    return vec_step(stretch.shift, p, stretch.scale);
}

/* What makes a frame drawn through `shown` look as if drawn through `wanted`. */
FrameStretch stretch_between(const Viewport *shown, const Viewport *wanted);

/* Magnifies about a design pixel, which keeps showing the same point. */
void viewport_zoom(Viewport *viewport, Vec2 pixel, double factor);
/* Moves the picture by so many design pixels. */
void viewport_pan(Viewport *viewport, Vec2 pixels);
/* Zooms out, if need be, until the whole preview lies within a box. False if it did already. */
bool viewport_take_in(Viewport *viewport, const DragPreview *preview, Box box);
/* Adds the camera as lines of PATH=VALUE, to a tenth of a pixel. */
void viewport_add_settings(const Viewport *viewport, Buffer *out);

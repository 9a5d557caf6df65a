/* What the window draws over the frame. With nothing to say, it draws nothing. */
#pragma once

#include "cli/play/zoom.h"
#include "raster/canvas/canvas.h"
#include "text/text.h"

typedef struct Overlay {
    Size size;                  /* of the window */
    Window frame;               /* where the frame lies in it */
    Colour backdrop;            /* the frame's background */
    const DragPreview *preview; /* NULL unless a point is being dragged */
    FrameStretch stretch;       /* of the preview */
    const char *clock;          /* beside the bar; NULL hides both */
    double share;               /* of the bar */
    const char *notice;         /* a line; may be empty */
    const char *error;          /* as a terminal would show it; may be empty */
    bool help;
} Overlay;

typedef struct Painter {      /* zeroed is empty */
    Typesetter *prose, *code; /* made when they are first needed */
    DrawList list;
    Buffer words;
} Painter;

/* Fills the painter's list, which lasts until the next call. False if memory is short. */
bool overlay_draw(const Overlay *overlay, Painter *painter);
void painter_free(Painter *painter);

/* Whether a pixel is in the bar's strip of a window, and the share of the bar that it stands for.
 */
bool overlay_on_bar(Size size, Vec2 pixel);
double overlay_bar_share(Size size, Vec2 pixel);

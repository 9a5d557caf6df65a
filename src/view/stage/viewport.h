/* Where the first stage lies in the frame and what it shows, for a window that zooms and pans. */
#pragma once

#include "view/view.h"

typedef struct Viewport {
    Box area;     /* design pixels; empty if the frame has no stage */
    Vec2 centre;  /* m: the point in the middle of the area */
    double scale; /* design pixels in a metre */
    bool follows; /* the camera follows a point, so it cannot be panned */
    bool fitted;  /* the camera's size is `auto`, so it takes in any motion */
} Viewport;

/* As of the moment last advanced to. */
Viewport view_viewport(View *view);

/* What the window shows: the frame in the middle, and the overlay above it. Only the tiles in which
 * either has changed are sent to the display. */
#pragma once

#include "cli/play/display.h"
#include "cli/play/layer.h"
#include "cli/play/zoom.h"

typedef struct Screen { /* zeroed is empty */
    Layer under;        /* the frame and its margins */
    Window frame;       /* where the frame lies; it may overhang while the window shrinks */
    bool stretched;     /* part of `under` is not the frame as it was drawn */
    Canvas *canvas;     /* of the overlay */
    Layer over;
    uint8_t *strip; /* a row of tiles, blended */
} Screen;

/* Blanks it. False if memory is short. */
bool screen_resize(Screen *screen, Size size);
void screen_free(Screen *screen);

/* Takes the tiles that changed. */
void screen_take_frame(Screen *screen, Layer *frame);
/* Then shows an area of that frame stretched, with the background wherever that uncovers. */
void screen_stretch(Screen *screen, const Layer *frame, Box area, FrameStretch stretch,
                    Colour background);
/* False if memory is short. */
bool screen_paint_overlay(Screen *screen, const DrawList *list);
/* Call it between display_begin and display_end. */
void screen_show(Screen *screen, Display *display);

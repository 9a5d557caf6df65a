/* A window, its pixels and its events: all that `play` needs of SDL2. */
#pragma once

#include "base/diag.h"
#include "base/geometry.h"
#include "raster/canvas/canvas.h"

typedef struct Display Display;

/* Keys that type nothing. Those that do are their lower-case character. */
enum { KEY_LEFT = -1, KEY_RIGHT = -2, KEY_HOME = -3, KEY_END = -4, KEY_HELP = -5, KEY_ESCAPE = 27 };

typedef enum EventKind {
    EVENT_OTHER,
    EVENT_CLOSE,
    EVENT_REDRAW, /* the window has lost its pixels, or has another size */
    EVENT_KEY,
    EVENT_MOVE,
    EVENT_PRESS, /* the main button */
    EVENT_RELEASE,
    EVENT_PAN, /* another button is pressed, or the main one with Shift; any release ends it */
    EVENT_WHEEL
} EventKind;

typedef struct Event {
    EventKind kind;
    int32_t key;
    bool shift, repeat;
    Vec2 at;
    double notches; /* of the wheel, away from the user */
} Event;

/* Opens at this size, or as near it as fits the screen. NULL on failure. */
Display *display_open(Size size, Diag *diag);
void display_close(Display *display);

/* False if no event came in that time. */
bool display_wait(Display *display, double seconds, Event *event);
/* Ends a wait. The only call that other threads may make. */
void display_wake(Display *display);

void display_set_title(Display *display, const char *title);
/* Makes the pointer a hand, or the usual arrow. */
void display_set_hand(Display *display, bool hand);

/* To draw: begin, which gives the window's size, put RGBA pixels, and end, which shows them. */
bool display_begin(Display *display, Size *size, Diag *diag);
void display_put(Display *display, Window area, const uint8_t *pixels, size_t stride);
void display_end(Display *display);

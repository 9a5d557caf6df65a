/* One loading of the scene, and the thread that draws its frames.
 *
 * The window posts a request for the frame that it wants, and takes whatever is ready, so it never
 * waits. A request that a newer one replaces is never drawn: that is how frames are dropped. */
#pragma once

#include "cli/play/display.h"
#include "cli/play/layer.h"
#include "cli/play/zoom.h"

/* In the frame's design pixels. */
typedef struct Pointer {
    Vec2 at, pressed_at;
    uint32_t press; /* numbers the press that is being answered; 0 if there is none */
    bool released;
} Pointer;

typedef struct FrameRequest {
    int64_t frame;
    Size space; /* that the frame must fit; nothing is drawn while it is 0 */
    Pointer pointer;
} FrameRequest;

/* What the thread hands to the window. It fills the members in as loading and drawing go on. */
typedef struct RenderedFrame {
    const char *stage; /* how far loading has got */
    double share;
    Diag diag;  /* the window takes these messages away */
    Work *work; /* once read, with or without faults; its movie's clip is the thread's own */
    const Movie *movie; /* once frames can be drawn */
    bool failed;        /* it will draw no more */

    Layer layer; /* empty until the first frame */
    Colour background;
    Viewport viewport;
    FrameRequest answered;
    bool on_point; /* the pointer is over, or its press has hold of, a point that can be dragged */
    DragPreview preview; /* of that press */
} RenderedFrame;

typedef struct RenderThread RenderThread;

/* Loads the scene as the arguments ask, with `settings` (lines of PATH=VALUE) after them; or, given
 * work that is already loaded, takes that over. NULL on failure. */
RenderThread *render_thread_start(const Arguments *arguments, const char *settings, Work *loaded,
                                  Display *display, Diag *diag);
/* Asks it to stop. Once it has, destroying it does not wait. */
void render_thread_stop(RenderThread *render_thread);
bool render_thread_has_stopped(const RenderThread *render_thread);
void render_thread_destroy(RenderThread *render_thread);

void render_thread_request(RenderThread *render_thread, const FrameRequest *request);
/* The result belongs to the caller between these two. */
RenderedFrame *render_thread_lock(RenderThread *render_thread);
void render_thread_unlock(RenderThread *render_thread);

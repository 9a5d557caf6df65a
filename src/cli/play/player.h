/* The window's state. It is all the main thread's. */
#pragma once

#include "cli/console.h"
#include "cli/play/overlay.h"
#include "cli/play/render_thread.h"
#include "cli/play/screen.h"
#include "cli/play/snapshot.h"
#include "cli/play/transport.h"
#include "cli/play/watcher.h"

enum {
    RETIRED_LIMIT = 4
}; /* render threads that are still stopping; a further reload waits for them */

/* What the pointer's button is doing. */
typedef enum Grip {
    GRIP_NONE,
    GRIP_BAR,
    GRIP_PAN,
    GRIP_ASKING, /* the render thread has yet to say whether it is on a point */
    GRIP_POINT
} Grip;

/* A loading that has not shown a frame yet. */
typedef struct Reload {
    RenderThread *render_thread; /* NULL if there is none */
    struct timespec read_at;
    double began;
    bool watched; /* its files are being watched */
    bool retry;   /* of files that could not be read, and may not have changed */
    Diag diag;
    const char *stage;
    double share;
} Reload;

typedef struct Player {
    const Arguments *arguments;
    Console *console; /* its faults end the program; a scene's never reach it */
    Display *display;
    Screen screen;
    Painter painter;
    double now;

    RenderThread *shown; /* the last good scene; NULL until there is one */
    Reload reload;
    RenderThread *retired[RETIRED_LIMIT];
    Watcher watcher;
    double look_at, retry_at; /* when next; `retry_at` is infinite while the files can be read */
    Buffer settings;          /* of the last drag */
    Seconds start;            /* where the next loading begins, if not at the same instant */
    bool releasing;           /* and it plays from there */
    bool stale;               /* the scene needs loading again */

    Viewport viewport; /* of the frame on show */
    Viewport wanted;   /* while `zooming` */
    bool zooming;      /* the scene on show does not have the wanted camera yet */
    double zoom_at;    /* when to load it with that camera; infinite once that has begun */
    Buffer camera;     /* the settings of the last zoom or pan */

    Transport transport;
    double answered_at; /* when the requested frame was last on show, or a new one came */
    Pointer pointer;
    Vec2 pixel;
    Grip grip;
    uint32_t presses;
    Snapshot *snapshot;

    bool help, closing;
    double bar_until, notice_until;
    Buffer notice, error, title;
} Player;

/* Until a new start is ready, the scene on show stands still, with the preview where it was let go.
 */
static inline bool player_awaits_start(const Player *player) {
    return player->releasing && !player->error.length;
}

extern const Option option_loop;

/* Takes the work over, and runs until the window is closed. `read_at` is when its reading began. */
void player_run(const Arguments *arguments, Work *work, struct timespec read_at, Console *console);

/* Shows a line for a while. */
void player_notify(Player *player, const char *format, ...) PRINTF_LIKE(2, 3);
/* Prints messages that do not end the program, and empties `diag`. */
void player_print(const Player *player, Diag *diag);
/* The same for a scene's: its errors show in the window too, until it loads again. */
void player_report(Player *player, Diag *diag);

/* In controls.c. */
void controls_handle(Player *player, const Event *event);
/* Acts on what the render thread has made of a press. */
void controls_follow(Player *player, const RenderedFrame *rendered);
/* Loads the wanted camera, once the gesture has rested. */
void controls_poll_zoom(Player *player);
/* Reports the still that is being saved, waiting for it if need be. */
void controls_finish_still(Player *player);

/* In reload.c. `work` may be NULL, to read the files. */
void reload_begin(Player *player, Work *work);
/* Looks for saves, and shows a loading once it has a frame. */
void reload_poll(Player *player);
void reload_free(Player *player);

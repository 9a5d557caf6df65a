/* What the keys and the pointer do. */
#include "cli/play/player.h"

#define BAR_SECONDS 1.5  /* that the bar stays after it was last of use */
#define CLICK_PIXELS 6.0 /* design pixels: a press that moves less is not a drag */
#define ZOOM_STEP 1.25   /* for a notch of the wheel */
#define REST_SECONDS 0.3 /* without a gesture, before its camera is loaded */
#define NOT_SAVED "The still was not saved; the terminal says why"

static void show_bar(Player *player) { player->bar_until = player->now + BAR_SECONDS; }

static void seek(Player *player, double frame) {
    transport_seek(&player->transport, frame);
    show_bar(player);
}

static void step(Player *player, int direction, bool far) {
    Transport *transport = &player->transport;
    const double frames = far ? fmax(1, round(transport_rate(transport))) : 1;
    transport->playing &= far;
    seek(player, (double)transport_frame(transport) + direction * frames);
}

static void toggle_pause(Player *player) {
    Transport *transport = &player->transport;
    transport->playing = !transport->playing;
    if (transport->playing && transport_frame(transport) == transport_last(transport))
        transport_seek(transport, 0);
    show_bar(player);
}

static void save_still(Player *player) {
    if (!player->shown || player->snapshot) return;
    const Work *work = render_thread_lock(player->shown)->work;
    render_thread_unlock(player->shown);
    Diag diag = {0};
    const int64_t frame = transport_frame(&player->transport);
    Excerpt excerpt = {0};
    if (work->movie->film)
        excerpt.clip_at = (Seconds){.given = true, .value = movie_seconds(work->movie, frame)};
    else
        excerpt.at = (Seconds){.given = true, .value = transport_time(&player->transport, frame)};
    player->snapshot = snapshot_start(work, &excerpt, &diag);
    if (!player->snapshot) player_notify(player, NOT_SAVED);
    player_print(player, &diag);
}

void controls_finish_still(Player *player) {
    Buffer line = {0}, name = {0};
    Diag diag = {0};
    if (snapshot_finish(player->snapshot, &name, &diag)) {
        player_notify(player, "Saved %s", buffer_text(&name));
        buffer_printf(&line, "wrote %s\n", buffer_text(&name));
        console_say(player->console, &line);
    } else {
        player_notify(player, NOT_SAVED);
    }
    player->snapshot = NULL;
    player_print(player, &diag);
    buffer_free(&line);
    buffer_free(&name);
}

static void let_go(Player *player) {
    player->grip = GRIP_NONE;
    player->pointer.press = 0;
    player->pointer.released = false;
}

/* Starts the clip again with these settings in place of the last drag's. */
static void release_with(Player *player, const char *settings) {
    buffer_clear(&player->settings);
    buffer_add(&player->settings, settings);
    if (player->settings.failed) diag_no_memory(&player->console->diag);
    player->start = (Seconds){.given = true};
    player->stale = player->releasing = true;
    player->transport.playing = false;
}

static void print_flags(Player *player, const Buffer *settings) {
    Buffer flags = {0};
    settings_add_flags(buffer_text(settings), &flags);
    console_write(player->console, &flags);
    buffer_free(&flags);
}

/* The viewport for a gesture to change, or NULL if there is no stage. */
static Viewport *begin_zoom(Player *player) {
    if (!player->shown || player->viewport.scale <= 0) return NULL;
    if (!player->zooming) player->wanted = player->viewport;
    player->zooming = true;
    player->zoom_at = player->now + REST_SECONDS;
    return &player->wanted;
}

static void zoom(Player *player, double notches, bool at_pointer) {
    if (player->grip != GRIP_NONE || player_awaits_start(player)) return;
    Viewport *wanted = begin_zoom(player);
    if (!wanted) {
        player_notify(player, "Only a single scene's stage can be zoomed");
        return;
    }
    const bool anchored = at_pointer && box_contains(wanted->area, player->pointer.at);
    viewport_zoom(wanted, anchored ? player->pointer.at : box_centre(wanted->area),
                  pow(ZOOM_STEP, notches));
}

static void load_wanted_camera(Player *player) {
    buffer_clear(&player->camera);
    viewport_add_settings(&player->wanted, &player->camera);
    if (player->camera.failed) diag_no_memory(&player->console->diag);
    print_flags(player, &player->camera);
    player->zoom_at = INFINITY;
    player->stale = true;
}

void controls_poll_zoom(Player *player) {
    if (player->zooming && player->grip == GRIP_NONE && player->now >= player->zoom_at)
        load_wanted_camera(player);
}

static void reset_camera(Player *player) {
    player->stale |= player->camera.length > 0;
    player->zooming = false;
    buffer_clear(&player->camera);
}

/* Those that may repeat while they are held. */
static void press_moving_key(Player *player, const Event *event) {
    const double last = (double)transport_last(&player->transport);
    if (event->key == KEY_LEFT) step(player, -1, event->shift);
    if (event->key == KEY_RIGHT) step(player, 1, event->shift);
    if (event->key == '+' || event->key == '=') zoom(player, 1, false);
    if (event->key == '-') zoom(player, -1, false);
    if (event->key == KEY_HOME) seek(player, 0);
    if (event->key == KEY_END) seek(player, last);
    if (event->key >= '0' && event->key <= '9') seek(player, (last + 1) * (event->key - '0') / 10);
}

static void press_key(Player *player, const Event *event) {
    Transport *transport = &player->transport;
    if (event->key == KEY_ESCAPE) {
        player->help = false;
        let_go(player);
    }
    if (player->grip != GRIP_NONE) return;
    press_moving_key(player, event);
    switch (event->repeat ? 0 : event->key) {
    case ' ': toggle_pause(player); break;
    case 'r':
        transport_seek(transport, 0);
        transport->playing = true;
        break;
    case 'l':
        transport->loops = !transport->loops;
        player_notify(player, "%s", transport->loops ? "Looping" : "Stopping at the end");
        break;
    case 'c': reset_camera(player); break;
    case 's': save_still(player); break;
    case 'u':
        if (player->settings.length) release_with(player, "");
        break;
    case 'h':
    case '/':
    case '?':
    case KEY_HELP: player->help = !player->help; break;
    case 'q': player->closing = true; break;
    default: break;
    }
}

static void move_pointer(Player *player, Vec2 pixel) {
    if (player->pointer.released) return; /* the render thread has yet to answer for that place */
    const Window frame = player->screen.frame;
    const Vec2 before = player->pointer.at;
    player->pixel = pixel;
    if (frame.width)
        player->pointer.at = vec_scale(vec_sub(pixel, (Vec2){frame.x, frame.y}),
                                       1 / view_pixel_scale((Size){frame.width, frame.height}));
    const Vec2 moved = vec_sub(player->pointer.at, before);
    if (player->grip == GRIP_PAN && vec_length(moved) > 0 && begin_zoom(player))
        viewport_pan(&player->wanted, moved);
    if (player->grip == GRIP_BAR)
        seek(player, overlay_bar_share(player->screen.under.size, pixel) *
                         (double)transport_last(&player->transport));
    show_bar(player);
}

static void press_button(Player *player, Vec2 pixel) {
    if (!player->shown || player->grip != GRIP_NONE || player_awaits_start(player)) return;
    const bool on_bar = overlay_on_bar(player->screen.under.size, pixel);
    if (!on_bar && player->zooming)
        return; /* the points are not where the stretched frame has them */
    player->grip = on_bar ? GRIP_BAR : GRIP_ASKING;
    move_pointer(player, pixel);
    if (player->grip == GRIP_BAR) return;
    player->pointer.press = ++player->presses;
    player->pointer.pressed_at = player->pointer.at;
}

static void begin_pan(Player *player, Vec2 pixel) {
    if (!player->shown || player->grip != GRIP_NONE || player_awaits_start(player)) return;
    move_pointer(player, pixel);
    if (player->viewport.follows)
        player_notify(player, "A camera that follows a point cannot be panned");
    else
        player->grip = GRIP_PAN;
}

static void release_button(Player *player, Vec2 pixel) {
    move_pointer(player, pixel);
    if (player->pointer.press)
        player->pointer.released = true;
    else
        let_go(player);
}

void controls_handle(Player *player, const Event *event) {
    switch (event->kind) {
    case EVENT_CLOSE: player->closing = true; break;
    case EVENT_REDRAW: layer_mark_all(&player->screen.under); break;
    case EVENT_KEY: press_key(player, event); break;
    case EVENT_MOVE: move_pointer(player, event->at); break;
    case EVENT_PRESS: press_button(player, event->at); break;
    case EVENT_RELEASE: release_button(player, event->at); break;
    case EVENT_PAN: begin_pan(player, event->at); break;
    case EVENT_WHEEL: zoom(player, event->notches, true); break;
    case EVENT_OTHER: break;
    }
}

void controls_follow(Player *player, const RenderedFrame *rendered) {
    const Pointer *answered = &rendered->answered.pointer;
    if (!player->pointer.press) return;
    if (!rendered->failed && answered->press != player->pointer.press) return;
    const bool held = !rendered->failed && rendered->on_point;
    if (held && !answered->released) {
        player->grip = GRIP_POINT;
        return;
    }
    if (held && vec_length(vec_sub(answered->at, answered->pressed_at)) >= CLICK_PIXELS) {
        print_flags(player, &rendered->preview.settings);
        release_with(player, buffer_text(&rendered->preview.settings));
        Viewport wide = player->viewport;
        if (!wide.fitted && viewport_take_in(&wide, &rendered->preview, wide.area)) {
            *begin_zoom(player) = wide;
            load_wanted_camera(player);
        }
    }
    let_go(player);
}

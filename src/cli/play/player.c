/* The window's loop. */
#include "cli/play/player.h"

#include "base/cpu.h"
#include "base/format.h"
#include "cli/signals.h"
#include "output/file/path.h"

#include <string.h>

#define NOTICE_SECONDS 2.5
#define SLOW_SECONDS 0.5 /* a wait longer than this is explained */
/* The clock waits for a frame that is this late: one ever further ahead would take ever longer. */
#define LATE_SECONDS 0.25
enum { LABEL_SIZE = 96 };

void player_notify(Player *player, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_clear(&player->notice);
    buffer_vprintf(&player->notice, format, arguments);
    va_end(arguments);
    player->notice_until = player->now + NOTICE_SECONDS;
}

void player_print(const Player *player, Diag *diag) {
    Console console = {.diag = *diag, .quiet = player->console->quiet};
    console_finish(&console);
    *diag = (Diag){0};
}

void player_report(Player *player, Diag *diag) {
    if (!diag_ok(diag)) buffer_clear(&player->error);
    size_t warnings = 0;
    for (size_t i = 0; i < diag->count; i++) {
        const Message *message = &diag->messages[i];
        warnings += message->severity == SEVERITY_WARNING;
        if (message->severity >= SEVERITY_ERROR) message_format(message, &player->error);
    }
    if (diag->out_of_memory) buffer_add(&player->error, "marey: error: out of memory\n");
    if (warnings && diag_ok(diag))
        player_notify(player, "%zu warning%s in the terminal", warnings, warnings > 1 ? "s" : "");
    player_print(player, diag);
}

/* The title gives the time only while paused, so that it does not change with every frame. */
static void update_title(Player *player, const RenderedFrame *rendered) {
    const Transport *transport = &player->transport;
    const char *state = player->error.length           ? "error, "
                        : player->reload.render_thread ? "loading, "
                                                       : "";
    Buffer title = {0};
    buffer_printf(&title, "%s (%s", path_name(player->arguments->operands[0]), state);
    if (!rendered)
        buffer_add(&title, "no frame");
    else if (transport->playing)
        buffer_add(&title, "playing");
    else
        buffer_printf(&title, "paused at %.3f s",
                      transport_time(transport, rendered->answered.frame));
    buffer_add(&title, ") - Marey");
    if (strcmp(buffer_text(&title), buffer_text(&player->title)) != 0)
        display_set_title(player->display, buffer_text(&title));
    buffer_free(&player->title);
    player->title = title;
}

static const char *notice_of(const Player *player, char out[LABEL_SIZE]) {
    const Reload *reload = &player->reload;
    if (reload->render_thread && player->now - reload->began > SLOW_SECONDS) {
        format_text(out, LABEL_SIZE, isnan(reload->share) ? "Loading: %s" : "Loading: %s, %.0f%%",
                    reload->stage, 100 * reload->share);
        return out;
    }
    if (player->snapshot) return "Saving a still";
    if (player->now - player->answered_at > SLOW_SECONDS && player->shown) return "Seeking";
    return player->now < player->notice_until ? buffer_text(&player->notice) : "";
}

static bool shows_preview(const Player *player, const RenderedFrame *rendered) {
    return rendered &&
           (player->grip == GRIP_POINT || (player_awaits_start(player) && rendered->preview.count));
}

/* Stretches the stage to the camera that is wanted, or so that a dragged point stays in view. */
static FrameStretch stretch_stage(Player *player, const RenderedFrame *rendered) {
    const Size size = rendered->layer.size;
    const double scale = view_pixel_scale(size);
    const Box frame = {0, 0, size.width / scale, size.height / scale};
    Viewport wanted = player->zooming ? player->wanted : rendered->viewport;
    if (!player->zooming &&
        !(shows_preview(player, rendered) && viewport_take_in(&wanted, &rendered->preview, frame)))
        return (FrameStretch){.scale = 1};
    const FrameStretch stretch = stretch_between(&rendered->viewport, &wanted);
    screen_stretch(&player->screen, &rendered->layer, rendered->viewport.area, stretch,
                   rendered->background);
    return stretch;
}

static bool draw_overlay(Player *player, const RenderedFrame *rendered) {
    const Transport *transport = &player->transport;
    char clock[LABEL_SIZE], notice[LABEL_SIZE];
    Overlay overlay = {.size = player->screen.under.size,
                       .frame = player->screen.frame,
                       .notice = notice_of(player, notice),
                       .error = buffer_text(&player->error),
                       .help = player->help};
    if (rendered && rendered->layer.size.width) overlay.stretch = stretch_stage(player, rendered);
    if (shows_preview(player, rendered)) {
        overlay.preview = &rendered->preview;
        overlay.backdrop = rendered->background;
    } else if (rendered && (player->now < player->bar_until || player->grip == GRIP_BAR)) {
        format_text(clock, sizeof clock, "%.2f s%s  ·  H for help",
                    transport_time(transport, transport_frame(transport)),
                    transport->playing ? "" : ", paused");
        overlay.clock = clock;
        overlay.share =
            (double)transport_frame(transport) / fmax(1, (double)transport_last(transport));
    }
    return overlay_draw(&overlay, &player->painter);
}

/* Takes what the render thread has ready, and tells it what is wanted next. */
static bool consult_render_thread(Player *player, int64_t *frame_shown) {
    RenderedFrame *rendered = render_thread_lock(player->shown);
    player_report(player, &rendered->diag);
    player->viewport = rendered->viewport;
    controls_follow(player, rendered);
    if (rendered->layer.size.width) screen_take_frame(&player->screen, &rendered->layer);
    const FrameRequest request = {transport_frame(&player->transport), player->screen.under.size,
                                  player->pointer};
    const int64_t frame = rendered->answered.frame;
    if (frame == request.frame || frame != *frame_shown || rendered->failed)
        player->answered_at = player->now;
    *frame_shown = frame;
    display_set_hand(player->display, rendered->on_point);
    update_title(player, rendered);
    const bool ok = draw_overlay(player, rendered);
    render_thread_unlock(player->shown);
    if (!player_awaits_start(player)) render_thread_request(player->shown, &request);
    return ok;
}

static bool refresh(Player *player, int64_t *frame_shown) {
    Diag *diag = &player->console->diag;
    Screen *screen = &player->screen;
    Size size;
    if (!display_begin(player->display, &size, diag)) return false;
    if (!size_equal(size, screen->under.size) && !screen_resize(screen, size))
        return diag_no_memory(diag);
    controls_poll_zoom(player);
    reload_poll(player);
    if (!player->shown) update_title(player, NULL);
    const bool drawn =
        player->shown ? consult_render_thread(player, frame_shown) : draw_overlay(player, NULL);
    if (!drawn || !screen_paint_overlay(screen, &player->painter.list)) return diag_no_memory(diag);
    screen_show(screen, player->display);
    display_end(player->display);
    return diag_ok(diag);
}

static bool clock_runs(const Player *player) {
    return player->shown && player->transport.playing &&
           (player->grip == GRIP_NONE || player->grip == GRIP_PAN);
}

/* Sleeps until an event, the next frame or the next look at the files, and moves the clock. */
static void wait_and_handle(Player *player) {
    Transport *transport = &player->transport;
    double seconds = player->stale ? 0.001 : player->look_at - player->now;
    const double left = player->answered_at + LATE_SECONDS - player->now;
    if (clock_runs(player) && left > 0)
        seconds = fmin(seconds, (floor(transport->position) + 1 - transport->position) /
                                    transport_rate(transport));
    Event event;
    bool more = display_wait(player->display, seconds - (cpu_clock() - player->now), &event);
    const double then = player->now;
    player->now = cpu_clock();
    if (clock_runs(player)) transport_run(transport, clamp(left, 0, player->now - then));
    for (; more; more = display_wait(player->display, 0, &event)) controls_handle(player, &event);
}

static void player_free(Player *player) {
    reload_free(player);
    display_close(player->display);
    if (player->snapshot) controls_finish_still(player);
    screen_free(&player->screen);
    painter_free(&player->painter);
    Buffer *texts[] = {&player->settings, &player->camera, &player->notice, &player->error,
                       &player->title};
    for (size_t i = 0; i < COUNT_OF(texts); i++) buffer_free(texts[i]);
}

void player_run(const Arguments *arguments, Work *work, struct timespec read_at, Console *console) {
    const Seconds start = work->request.excerpt.at;
    Player player = {
        .arguments = arguments,
        .console = console,
        .display = display_open(work->movie->video->size, &console->diag),
        .now = cpu_clock(),
        .start = start,
        .transport = {.playing = !start.given, .loops = arguments_has(arguments, &option_loop)}};
    if (!player.display) return;
    signals_catch();
    reload_begin(&player, work);
    player.reload.read_at = read_at;
    int64_t frame_shown = 0;
    while (!player.closing && !signals_interrupted() && refresh(&player, &frame_shown)) {
        wait_and_handle(&player);
        if (player.snapshot && snapshot_is_done(player.snapshot)) controls_finish_still(&player);
    }
    player_free(&player);
}

/* Loads the scene again beside the one on show, which plays on until the new one has a frame. */
#include "cli/play/player.h"

#include <string.h>

#define LOOK_SECONDS 0.05
#define SETTLE_SECONDS 0.02
/* A file that the scene has only now begun to name is not watched until it has been read. */
#define RETRY_SECONDS 0.3

/* Frees those that have stopped, and gives a place for another, or NULL. */
static RenderThread **sweep_retired(Player *player) {
    RenderThread **place = NULL;
    for (size_t i = 0; i < RETIRED_LIMIT; i++) {
        if (player->retired[i] && !render_thread_has_stopped(player->retired[i])) continue;
        render_thread_destroy(player->retired[i]);
        player->retired[i] = NULL;
        place = &player->retired[i];
    }
    return place;
}

static void retire(Player *player, RenderThread *render_thread) {
    if (!render_thread) return;
    RenderThread **place = sweep_retired(player);
    render_thread_stop(render_thread);
    if (place)
        *place = render_thread;
    else
        render_thread_destroy(render_thread);
}

static void abandon(Player *player) {
    retire(player, player->reload.render_thread);
    diag_free(&player->reload.diag);
    player->reload = (Reload){0};
}

void reload_begin(Player *player, Work *work) {
    abandon(player);
    player->reload = (Reload){.read_at = watcher_now(), .began = player->now, .stage = "reading"};
    Buffer settings = {0};
    buffer_printf(&settings, "%s%s", buffer_text(&player->settings), buffer_text(&player->camera));
    if (settings.failed) diag_no_memory(&player->console->diag);
    player->reload.render_thread = render_thread_start(
        player->arguments, buffer_text(&settings), work, player->display, &player->console->diag);
    buffer_free(&settings);
    player->stale = false;
    player->retry_at = INFINITY;
}

static void watch_file(Player *player, const char *path) {
    if (!watcher_add(&player->watcher, path, player->reload.read_at))
        diag_no_memory(&player->console->diag);
}

/* The request lists every file that was read, unless the scene was too faulty to load. */
static void watch_files(Player *player, const Work *work) {
    if (player->reload.watched) return;
    player->reload.watched = true;
    size_t count = 0;
    const InputFile *files = work->input ? document_files(work->input->document, &count) : NULL;
    for (size_t i = 0; i < count; i++) watch_file(player, files[i].path);
    for (size_t i = 0; i < work->request.input_count; i++)
        watch_file(player, work->request.inputs[i]);
}

static bool is_news(const Player *player, const Diag *diag) {
    Buffer text = {0};
    for (size_t i = 0; i < diag->count; i++)
        if (diag->messages[i].severity >= SEVERITY_ERROR) message_format(&diag->messages[i], &text);
    const bool news = strcmp(buffer_text(&text), buffer_text(&player->error)) != 0;
    buffer_free(&text);
    return news;
}

static void fail(Player *player, bool unread) {
    Reload *reload = &player->reload;
    if (!reload->retry || is_news(player, &reload->diag)) {
        player_report(player, &reload->diag);
        if (player->settings.length) player_notify(player, "The drag still applies; U undoes it");
    }
    player->zooming = false;
    if (unread) player->retry_at = player->now + RETRY_SECONDS;
    abandon(player);
}

static void succeed(Player *player, const Transport *transport) {
    if (player->shown && !player->start.given && !player->zooming && player->settings.length)
        player_notify(player, "Reloaded with the dragged start; U undoes it");
    buffer_clear(&player->error);
    player_report(player, &player->reload.diag);
    retire(player, player->shown);
    player->shown = player->reload.render_thread;
    player->reload = (Reload){0};
    player->transport = *transport;
    player->transport.playing |= player->releasing;
    player->answered_at = player->now;
    player->start.given = player->releasing = false;
    player->zooming &= isfinite(player->zoom_at); /* a later gesture is still to be loaded */
}

static void poll_loading(Player *player) {
    Reload *reload = &player->reload;
    RenderedFrame *rendered = render_thread_lock(reload->render_thread);
    const RenderedFrame seen = *rendered;
    rendered->diag = (Diag){0};
    render_thread_unlock(reload->render_thread);

    Diag taken = seen.diag;
    diag_merge(&reload->diag, &taken);
    diag_free(&taken);
    reload->stage = seen.movie ? "drawing" : seen.stage;
    reload->share = seen.movie ? NAN : seen.share;
    if (seen.work) watch_files(player, seen.work);
    if (seen.failed) fail(player, !seen.work || !seen.work->movie);
    if (seen.failed || !seen.movie) return;

    Transport next = transport_carry(&player->transport, seen.movie);
    if (player->start.given) transport_find(&next, 0, player->start.value);
    /* A point that is held belongs to the scene on show. */
    if (seen.layer.size.width && player->grip != GRIP_ASKING && player->grip != GRIP_POINT)
        succeed(player, &next);
    else
        render_thread_request(
            reload->render_thread,
            &(FrameRequest){.frame = transport_frame(&next), .space = player->screen.under.size});
}

void reload_poll(Player *player) {
    if (player->now >= player->look_at) {
        player->stale |= watcher_look(&player->watcher);
        player->look_at = player->now + (player->watcher.unsettled ? SETTLE_SECONDS : LOOK_SECONDS);
    }
    const bool has_place = sweep_retired(player) != NULL, retry = !player->stale;
    if (player->stale && !has_place) return;
    if (player->stale || player->now >= player->retry_at) {
        reload_begin(player, NULL);
        player->reload.retry = retry;
    }
    if (player->reload.render_thread) poll_loading(player);
}

void reload_free(Player *player) {
    abandon(player);
    render_thread_destroy(player->shown);
    for (size_t i = 0; i < RETIRED_LIMIT; i++) render_thread_destroy(player->retired[i]);
    watcher_free(&player->watcher);
}

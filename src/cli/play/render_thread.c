#include "cli/play/render_thread.h"

#include "base/cpu.h"
#include "cli/play/thread.h"
#include "job/frame.h"

#include <stdatomic.h>

/* A frame is abandoned for an earlier one only after this long, so that scrubbing shows some. */
#define PATIENCE_SECONDS 0.25

struct Projector {
    pthread_t thread;
    Display *display;
    atomic_bool stopping, stopped;

    pthread_mutex_t lock;
    pthread_cond_t wished;
    Wish wish;
    Projection projection;

    /* The thread's own. */
    Arguments arguments;
    Arena arena;
    Work work;
    Frame *frame;
    Wish drawn; /* the last that was granted */
    Wish drawing;
    double began;
    size_t held; /* the point that the press has hold of */
};

static bool same_place(Vec2 a, Vec2 b) { return a.x == b.x && a.y == b.y; }

static bool same_picture(const Wish *a, const Wish *b) {
    return a->frame == b->frame && size_equal(a->room, b->room);
}

static bool same_wish(const Wish *a, const Wish *b) {
    return same_picture(a, b) && same_place(a->pointer.at, b->pointer.at) &&
           a->pointer.press == b->pointer.press && a->pointer.released == b->pointer.released;
}

Projection *projector_lock(Projector *projector) {
    pthread_mutex_lock(&projector->lock);
    return &projector->projection;
}

void projector_unlock(Projector *projector) { pthread_mutex_unlock(&projector->lock); }

/* Ends a change to the projection, and hands the messages over with it. */
static void publish(Projector *projector, Diag *diag) {
    diag_merge(&projector->projection.diag, diag);
    projector->projection.failed |= !diag_ok(diag);
    projector_unlock(projector);
    diag_free(diag);
    *diag = (Diag){0};
    display_wake(projector->display);
}

static bool report_loading(void *context, const char *stage, double share) {
    Projector *projector = context;
    Projection *projection = projector_lock(projector);
    projection->stage = stage;
    projection->share = share;
    projector_unlock(projector);
    return !atomic_load(&projector->stopping);
}

static bool report_drawing(void *context, const char *stage, double share) {
    (void)stage, (void)share;
    Projector *projector = context;
    projector_lock(projector);
    const bool useless = projector->wish.frame < projector->drawing.frame ||
                         !size_equal(projector->wish.room, projector->drawing.room);
    projector_unlock(projector);
    return !atomic_load(&projector->stopping) &&
           !(useless && cpu_clock() - projector->began > PATIENCE_SECONDS);
}

static bool load(Projector *projector, Diag *diag) {
    Work *work = &projector->work;
    const Arguments *arguments = &projector->arguments;
    const bool read = work->clip || work_load(work, arguments, arguments->operands[0], NULL, diag);
    projector_lock(projector)->work = work;
    publish(projector, diag);
    if (!read) return false;

    const VideoSpec *video = &work->scene->spec.video;
    const Progress progress = {report_loading, projector};
    const bool ready =
        clip_arrange(work->clip, &(Arrangement){.shape = video->size}, &progress, diag);
    Projection *projection = projector_lock(projector);
    if (ready) {
        projection->timeline = work->clip->timeline;
        projection->fps = video->fps;
        projection->background = view_background(work->clip->view);
    }
    publish(projector, diag);
    return ready;
}

/* The video's layout and light, at the largest size that fits. */
static Framing fit(Size shape, Size room) {
    const double most = fmin((double)room.width / shape.width, (double)room.height / shape.height);
    const double shorter = fmin(shape.width, shape.height);
    const double scale = fmax(floor(most * shorter + 1e-6), 1) / shorter;
    Framing framing = framing_of(
        (Size){(int32_t)lround(shape.width * scale), (int32_t)lround(shape.height * scale)});
    framing.arrangement.shape = shape;
    return framing;
}

static bool draw(Projector *projector, Diag *diag) {
    Clip *clip = projector->work.clip;
    const Framing framing = fit(clip->scene->spec.video.size, projector->drawing.room);
    if (!projector->frame || !framing_equal(&framing, frame_framing(projector->frame))) {
        frame_destroy(projector->frame);
        projector->frame = frame_create(clip, &framing, diag);
        if (!projector->frame) return false;
        projector_lock(projector)->layer.picture.version = 0; /* it was the old canvas's */
        projector_unlock(projector);
    }
    const Moment moment = timeline_moment(clip->timeline, projector->drawing.frame);
    const Progress progress = {report_drawing, projector};
    projector->began = cpu_clock();
    return frame_show(projector->frame, &moment, leg_whole(&progress, "drawing"), diag);
}

/* Whether the pointer is on a point. */
static bool follow_pointer(Projector *projector, Ghost *ghost) {
    const Pointer *pointer = &projector->drawing.pointer;
    View *view = projector->work.clip->view;
    if (!pointer->press) return view_pick(view, pointer->at) != NO_INDEX;
    if (pointer->press != projector->drawn.pointer.press)
        projector->held = view_pick(view, pointer->pressed_at);
    return projector->held != NO_INDEX &&
           ghost_pose(ghost, &projector->work, projector->held, pointer->at);
}

static bool grant(Projector *projector, Diag *diag) {
    const bool redraw = !same_picture(&projector->drawing, &projector->drawn);
    const bool drawn = !redraw || draw(projector, diag);
    Ghost ghost = {0};
    const bool on_point = drawn && follow_pointer(projector, &ghost);
    projector->drawn = drawn ? projector->drawing : (Wish){0};

    Projection *projection = projector_lock(projector);
    if (drawn) {
        const Size size = frame_framing(projector->frame)->size;
        if (!size_equal(size, projection->layer.size) && !layer_reset(&projection->layer, size))
            diag_no_memory(diag);
        else if (redraw)
            layer_update(&projection->layer, frame_canvas(projector->frame));
        ghost_free(&projection->ghost);
        projection->ghost = ghost;
        projection->on_point = on_point;
        projection->granted = projector->drawn;
    }
    const bool ok = diag_ok(diag);
    publish(projector, diag);
    return ok;
}

static bool await_wish(Projector *projector) {
    projector_lock(projector);
    while (!atomic_load(&projector->stopping) && same_wish(&projector->wish, &projector->drawn))
        pthread_cond_wait(&projector->wished, &projector->lock);
    projector->drawing = projector->wish;
    projector_unlock(projector);
    return !atomic_load(&projector->stopping);
}

static void *run(void *context) {
    Projector *projector = context;
    Diag diag = {0};
    for (bool ok = load(projector, &diag); ok && await_wish(projector);)
        ok = grant(projector, &diag);
    frame_destroy(projector->frame);
    atomic_store(&projector->stopped, true);
    return NULL;
}

/* --at only says where to begin, so a scene that is later cut shorter is not at fault. */
static bool copy_arguments(Projector *projector, const Arguments *from, const char *settings) {
    Arguments *to = &projector->arguments;
    *to = (Arguments){.operands = from->operands, .operand_count = from->operand_count};
    size_t room = from->given_count + 1;
    for (const char *at = settings; *at; at++) room += *at == '\n';
    to->given = ARENA_NEW(&projector->arena, Given, room);
    if (!to->given) return false;
    for (size_t i = 0; i < from->given_count; i++)
        if (from->given[i].option != &option_at) to->given[to->given_count++] = from->given[i];
    for (const char *setting; (setting = settings_next(&settings, &projector->arena));)
        to->given[to->given_count++] = (Given){&option_set, setting};
    return !*settings;
}

static void release(Projector *projector) {
    work_free(&projector->work);
    diag_free(&projector->projection.diag);
    layer_free(&projector->projection.layer);
    ghost_free(&projector->projection.ghost);
    arena_free(&projector->arena);
    pthread_cond_destroy(&projector->wished);
    pthread_mutex_destroy(&projector->lock);
    mem_free(projector);
}

Projector *projector_start(const Arguments *arguments, const char *settings, Work *loaded,
                           Display *display, Diag *diag) {
    Projector *projector = NEW(Projector, 1);
    if (!projector) {
        diag_no_memory(diag);
        return NULL;
    }
    *projector = (Projector){.display = display,
                             .lock = PTHREAD_MUTEX_INITIALIZER,
                             .wished = PTHREAD_COND_INITIALIZER,
                             .projection.stage = "reading"};
    if (loaded) {
        projector->work = *loaded;
        *loaded = (Work){0};
    }
    if ((copy_arguments(projector, arguments, settings) || diag_no_memory(diag)) &&
        thread_start(&projector->thread, run, projector, diag))
        return projector;
    release(projector);
    return NULL;
}

void projector_stop(Projector *projector) {
    projector_lock(projector);
    atomic_store(&projector->stopping, true);
    pthread_cond_signal(&projector->wished);
    projector_unlock(projector);
}

bool projector_has_stopped(const Projector *projector) { return atomic_load(&projector->stopped); }

void projector_destroy(Projector *projector) {
    if (!projector) return;
    projector_stop(projector);
    pthread_join(projector->thread, NULL);
    release(projector);
}

void projector_wish(Projector *projector, const Wish *wish) {
    projector_lock(projector);
    if (!same_wish(wish, &projector->wish)) pthread_cond_signal(&projector->wished);
    projector->wish = *wish;
    projector_unlock(projector);
}

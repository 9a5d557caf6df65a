#include "cli/play/render_thread.h"

#include "base/cpu.h"
#include "cli/play/thread.h"
#include "job/movie_frame.h"

#include <stdatomic.h>

/* A frame is abandoned for an earlier one only after this long, so that scrubbing shows some. */
#define PATIENCE_SECONDS 0.25

struct RenderThread {
    pthread_t thread;
    Display *display;
    atomic_bool stopping, stopped;

    pthread_mutex_t lock;
    pthread_cond_t requested;
    FrameRequest request;
    RenderedFrame rendered;

    /* The thread's own. */
    Arguments arguments;
    Arena arena;
    Work work;
    MovieFrame *frame;
    Framing framing;    /* of that frame */
    FrameRequest drawn; /* the last that was answered */
    FrameRequest drawing;
    double began;
    size_t held; /* the point that the press has hold of */
};

static bool same_place(Vec2 a, Vec2 b) { return a.x == b.x && a.y == b.y; }

static bool same_picture(const FrameRequest *a, const FrameRequest *b) {
    return a->frame == b->frame && size_equal(a->space, b->space);
}

static bool same_request(const FrameRequest *a, const FrameRequest *b) {
    return same_picture(a, b) && same_place(a->pointer.at, b->pointer.at) &&
           a->pointer.press == b->pointer.press && a->pointer.released == b->pointer.released;
}

RenderedFrame *render_thread_lock(RenderThread *render_thread) {
    pthread_mutex_lock(&render_thread->lock);
    return &render_thread->rendered;
}

void render_thread_unlock(RenderThread *render_thread) {
    pthread_mutex_unlock(&render_thread->lock);
}

/* Ends a change to the result, and hands the messages over with it. */
static void publish(RenderThread *render_thread, Diag *diag) {
    diag_merge(&render_thread->rendered.diag, diag);
    render_thread->rendered.failed |= !diag_ok(diag);
    render_thread_unlock(render_thread);
    diag_free(diag);
    *diag = (Diag){0};
    display_wake(render_thread->display);
}

static bool report_loading(void *context, const char *stage, double share) {
    RenderThread *render_thread = context;
    RenderedFrame *rendered = render_thread_lock(render_thread);
    rendered->stage = stage;
    rendered->share = share;
    render_thread_unlock(render_thread);
    return !atomic_load(&render_thread->stopping);
}

static bool report_drawing(void *context, const char *stage, double share) {
    (void)stage, (void)share;
    RenderThread *render_thread = context;
    render_thread_lock(render_thread);
    const bool useless = render_thread->request.frame < render_thread->drawing.frame ||
                         !size_equal(render_thread->request.space, render_thread->drawing.space);
    render_thread_unlock(render_thread);
    return !atomic_load(&render_thread->stopping) &&
           !(useless && cpu_clock() - render_thread->began > PATIENCE_SECONDS);
}

static bool report_film(void *context, const char *stage, double share) {
    (void)stage, (void)share;
    return !atomic_load(&((RenderThread *)context)->stopping);
}

static bool load(RenderThread *render_thread, Diag *diag) {
    Work *work = &render_thread->work;
    const Arguments *arguments = &render_thread->arguments;
    const bool read = work->movie || work_load(work, arguments, arguments->operands[0], NULL, diag);
    render_thread_lock(render_thread)->work = work;
    publish(render_thread, diag);
    if (!read) return false;

    Movie *movie = work->movie;
    const Progress progress = {report_loading, render_thread};
    const Arrangement arrangement = {.shape = movie->video->size};
    const bool ready = movie_prepare(movie, &progress, diag) &&
                       (movie->film || clip_arrange(movie->clip, &arrangement, &progress, diag));
    if (ready && movie->schedule.sound_count) diag_note(diag, "the window plays no sound");
    render_thread_lock(render_thread)->movie = ready ? movie : NULL;
    publish(render_thread, diag);
    return ready;
}

/* The video's layout and light, at the largest size that fits. */
static Framing fit(Size shape, Size space) {
    const double most =
        fmin((double)space.width / shape.width, (double)space.height / shape.height);
    const double shorter = fmin(shape.width, shape.height);
    const double scale = fmax(floor(most * shorter + 1e-6), 1) / shorter;
    Framing framing = framing_of(
        (Size){(int32_t)lround(shape.width * scale), (int32_t)lround(shape.height * scale)});
    framing.arrangement.shape = shape;
    return framing;
}

/* NULL on failure, or if the frame was abandoned. */
static const Canvas *draw(RenderThread *render_thread, Diag *diag) {
    Movie *movie = render_thread->work.movie;
    const Framing framing = fit(movie->video->size, render_thread->drawing.space);
    if (!render_thread->frame || !framing_equal(&framing, &render_thread->framing)) {
        movie_frame_destroy(render_thread->frame);
        render_thread->frame = movie_frame_create(movie, &framing, diag);
        if (!render_thread->frame) return NULL;
        render_thread->framing = framing;
        render_thread_lock(render_thread)->layer.picture.version = 0; /* it was the old canvas's */
        render_thread_unlock(render_thread);
    }
    if (movie->clip) view_allow_seeking(movie->clip->view);
    /* A film's survey of a scene cannot be taken up again, so only stopping may interrupt it. */
    const Progress progress = {movie->film ? report_film : report_drawing, render_thread};
    render_thread->began = cpu_clock();
    return movie_frame_show(render_thread->frame, render_thread->drawing.frame,
                            progress_whole(&progress, "drawing"), diag);
}

/* Whether the pointer is on a point. */
static bool follow_pointer(RenderThread *render_thread, DragPreview *preview) {
    const Pointer *pointer = &render_thread->drawing.pointer;
    if (render_thread->work.movie->film) return false; /* no flag can reach into its scenes */
    View *view = render_thread->work.movie->clip->view;
    if (!pointer->press) return view_pick(view, pointer->at) != NO_INDEX;
    if (pointer->press != render_thread->drawn.pointer.press)
        render_thread->held = view_pick(view, pointer->pressed_at);
    return render_thread->held != NO_INDEX &&
           drag_preview_pose(preview, &render_thread->work, render_thread->held, pointer->at);
}

static bool answer(RenderThread *render_thread, Diag *diag) {
    const bool redraw = !same_picture(&render_thread->drawing, &render_thread->drawn);
    const Canvas *canvas = redraw ? draw(render_thread, diag) : NULL;
    const bool drawn = !redraw || canvas;
    DragPreview preview = {0};
    const bool on_point = drawn && follow_pointer(render_thread, &preview);
    render_thread->drawn = drawn ? render_thread->drawing : (FrameRequest){0};

    RenderedFrame *rendered = render_thread_lock(render_thread);
    if (drawn) {
        const Size size = render_thread->framing.size;
        if (!size_equal(size, rendered->layer.size) && !layer_reset(&rendered->layer, size))
            diag_no_memory(diag);
        else if (redraw)
            layer_update(&rendered->layer, canvas);
        drag_preview_free(&rendered->preview);
        rendered->preview = preview;
        const Movie *movie = render_thread->work.movie;
        rendered->background = view_background(movie->clip->view);
        if (!movie->film) rendered->viewport = view_viewport(movie->clip->view);
        rendered->on_point = on_point;
        rendered->answered = render_thread->drawn;
    }
    const bool ok = diag_ok(diag);
    publish(render_thread, diag);
    return ok;
}

static bool await_request(RenderThread *render_thread) {
    render_thread_lock(render_thread);
    while (!atomic_load(&render_thread->stopping) &&
           same_request(&render_thread->request, &render_thread->drawn))
        pthread_cond_wait(&render_thread->requested, &render_thread->lock);
    render_thread->drawing = render_thread->request;
    render_thread_unlock(render_thread);
    return !atomic_load(&render_thread->stopping);
}

static void *run(void *context) {
    RenderThread *render_thread = context;
    Diag diag = {0};
    for (bool ok = load(render_thread, &diag); ok && await_request(render_thread);)
        ok = answer(render_thread, &diag);
    movie_frame_destroy(render_thread->frame);
    atomic_store(&render_thread->stopped, true);
    return NULL;
}

/* --at only says where to begin, so a scene that is later cut shorter is not at fault. */
static bool copy_arguments(RenderThread *render_thread, const Arguments *from,
                           const char *settings) {
    Arguments *to = &render_thread->arguments;
    *to = (Arguments){.operands = from->operands, .operand_count = from->operand_count};
    size_t room = from->given_count + 1;
    for (const char *at = settings; *at; at++) room += *at == '\n';
    to->given = ARENA_NEW(&render_thread->arena, Given, room);
    if (!to->given) return false;
    for (size_t i = 0; i < from->given_count; i++)
        if (from->given[i].option != &option_at) to->given[to->given_count++] = from->given[i];
    for (const char *setting; (setting = settings_next(&settings, &render_thread->arena));)
        to->given[to->given_count++] = (Given){&option_set, setting};
    return !*settings;
}

static void release(RenderThread *render_thread) {
    work_free(&render_thread->work);
    diag_free(&render_thread->rendered.diag);
    layer_free(&render_thread->rendered.layer);
    drag_preview_free(&render_thread->rendered.preview);
    arena_free(&render_thread->arena);
    pthread_cond_destroy(&render_thread->requested);
    pthread_mutex_destroy(&render_thread->lock);
    mem_free(render_thread);
}

RenderThread *render_thread_start(const Arguments *arguments, const char *settings, Work *loaded,
                                  Display *display, Diag *diag) {
    RenderThread *render_thread = NEW(RenderThread, 1);
    if (!render_thread) {
        diag_no_memory(diag);
        return NULL;
    }
    *render_thread = (RenderThread){.display = display,
                                    .lock = PTHREAD_MUTEX_INITIALIZER,
                                    .requested = PTHREAD_COND_INITIALIZER,
                                    .rendered.stage = "reading"};
    if (loaded) {
        render_thread->work = *loaded;
        *loaded = (Work){0};
    }
    if ((copy_arguments(render_thread, arguments, settings) || diag_no_memory(diag)) &&
        thread_start(&render_thread->thread, run, render_thread, diag))
        return render_thread;
    release(render_thread);
    return NULL;
}

void render_thread_stop(RenderThread *render_thread) {
    render_thread_lock(render_thread);
    atomic_store(&render_thread->stopping, true);
    pthread_cond_signal(&render_thread->requested);
    render_thread_unlock(render_thread);
}

bool render_thread_has_stopped(const RenderThread *render_thread) {
    return atomic_load(&render_thread->stopped);
}

void render_thread_destroy(RenderThread *render_thread) {
    if (!render_thread) return;
    render_thread_stop(render_thread);
    pthread_join(render_thread->thread, NULL);
    release(render_thread);
}

void render_thread_request(RenderThread *render_thread, const FrameRequest *request) {
    render_thread_lock(render_thread);
    if (!same_request(request, &render_thread->request))
        pthread_cond_signal(&render_thread->requested);
    render_thread->request = *request;
    render_thread_unlock(render_thread);
}

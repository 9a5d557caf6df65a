#include "support/rendered_scene.h"

#include "support/check.h"

RenderedScene *rendered_scene_open(Scene *scene, Size size) {
    RenderedScene *rendered = NEW(RenderedScene, 1);
    assert_non_null(rendered);
    rendered->scene = scene;
    rendered->framing = framing_of(size);
    rendered->clip = clip_create(scene, NULL, &rendered->diag);
    assert_no_errors(&rendered->diag);
    clip_prepare(rendered->clip, NULL, &rendered->diag);
    assert_no_errors(&rendered->diag);
    rendered->frame = frame_create(rendered->clip, &rendered->framing, &rendered->diag);
    rendered->pixels = mem_alloc(shown_bytes(rendered), 1);
    assert_true(rendered->frame && rendered->pixels);
    return rendered;
}

void rendered_scene_close(RenderedScene *rendered) {
    draw_free(&rendered->list);
    frame_destroy(rendered->frame);
    clip_destroy(rendered->clip);
    scene_release(rendered->scene);
    diag_free(&rendered->diag);
    mem_free(rendered->pixels);
    mem_free(rendered);
}

static void show(RenderedScene *rendered, Moment moment) {
    frame_show(rendered->frame, &moment, (ProgressRange){0}, &rendered->diag);
    assert_no_errors(&rendered->diag);
    Picture picture = {
        PIXELS_RGB8, {rendered->pixels}, .strides = {3 * (size_t)rendered->framing.size.width}};
    canvas_export(frame_canvas(rendered->frame), &picture);
    assert_true(
        framing_draw(&rendered->framing, rendered->clip, false, &rendered->list, &rendered->diag));
}

void show_frame(RenderedScene *rendered, int64_t frame) {
    show(rendered, timeline_moment(rendered->clip->timeline, frame));
}

void show_still(RenderedScene *rendered, double t) {
    show(rendered, still_moment(&rendered->scene->spec, t));
}

size_t shown_count(const RenderedScene *rendered, DrawKind kind) {
    size_t count = 0;
    for (size_t i = 0; i < rendered->list.count; i++) count += rendered->list.items[i].kind == kind;
    return count;
}

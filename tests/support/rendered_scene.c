#include "support/rendered_scene.h"

#include "support/check.h"

Showing *showing_open(Scene *scene, Size size) {
    Showing *showing = NEW(Showing, 1);
    assert_non_null(showing);
    showing->scene = scene;
    showing->framing = framing_of(size);
    showing->clip = clip_create(scene, NULL, &showing->diag);
    assert_no_errors(&showing->diag);
    clip_prepare(showing->clip, NULL, &showing->diag);
    assert_no_errors(&showing->diag);
    showing->frame = frame_create(showing->clip, &showing->framing, &showing->diag);
    showing->pixels = mem_alloc(shown_bytes(showing), 1);
    assert_true(showing->frame && showing->pixels);
    return showing;
}

void showing_close(Showing *showing) {
    draw_free(&showing->list);
    frame_destroy(showing->frame);
    clip_destroy(showing->clip);
    scene_release(showing->scene);
    diag_free(&showing->diag);
    mem_free(showing->pixels);
    mem_free(showing);
}

static void show(Showing *showing, Moment moment) {
    frame_show(showing->frame, &moment, (Leg){0}, &showing->diag);
    assert_no_errors(&showing->diag);
    Picture picture = {
        PIXELS_RGB8, {showing->pixels}, .strides = {3 * (size_t)showing->framing.size.width}};
    canvas_export(frame_canvas(showing->frame), &picture);
    assert_true(
        framing_draw(&showing->framing, showing->clip, false, &showing->list, &showing->diag));
}

void show_frame(Showing *showing, int64_t frame) {
    show(showing, timeline_moment(showing->clip->timeline, frame));
}

void show_still(Showing *showing, double t) {
    show(showing, still_moment(&showing->scene->spec, t));
}

size_t shown_count(const Showing *showing, DrawKind kind) {
    size_t count = 0;
    for (size_t i = 0; i < showing->list.count; i++) count += showing->list.items[i].kind == kind;
    return count;
}

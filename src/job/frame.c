#include "job/frame.h"

#include "raster/canvas/mix.h"
#include "view/heatmap/heatmap.h"

#define CROWDING_HINT "show fewer runs, links, flashes or instants, or leave out the blur"

struct Frame {
    Clip *clip;
    Framing framing;
    ExposureSet exposures;
    DrawList list;
    Canvas *canvas;
    uint64_t turn; /* the clip's, when this frame last took its view; 0 for never */
};

Framing framing_of(Size size) {
    return (Framing){.arrangement = {.shape = size}, .size = size, .scale = view_pixel_scale(size)};
}

bool framing_equal(const Framing *a, const Framing *b) {
    return arrangement_equal(&a->arrangement, &b->arrangement) && a->size.width == b->size.width &&
           a->size.height == b->size.height && a->scale == b->scale &&
           a->transparent == b->transparent;
}

bool framing_draw(const Framing *framing, Clip *clip, bool vector, DrawList *list, Diag *diag) {
    const Colour background = view_background(clip->view);
    draw_begin(list, framing->scale, framing->transparent ? (Colour){0} : background);
    list->vector = vector;
    view_draw(clip->view, list);
    if (!list->crowded) return !list->failed || diag_no_memory(diag);
    if (list->count == DRAW_ITEM_LIMIT) {
        diag_error(diag, NOWHERE, "a frame has more shapes than the limit of %d", DRAW_ITEM_LIMIT);
        return diag_hint(diag, CROWDING_HINT);
    }
    diag_error(diag, NOWHERE, "a frame's letters take more than the limit of %d MB",
               GLYPH_MEGABYTES);
    return diag_hint(diag, "use less text or smaller type, or write a PDF");
}

bool frame_paint(Canvas *canvas, const DrawList *list, const ExposureSet *exposures, Diag *diag) {
    if (canvas_paint(canvas, list, exposures->items, exposures->count)) return true;
    if (!canvas_is_crowded(canvas)) return diag_no_memory(diag);
    diag_error(diag, NOWHERE,
               "sorting a frame's overlapping shapes takes more than the limit of %d MB",
               OVERLAP_MEGABYTES);
    return diag_hint(diag, CROWDING_HINT);
}

static Window whole_window(const Framing *framing) {
    return (Window){0, 0, framing->size.width, framing->size.height};
}

Frame *frame_create(Clip *clip, const Framing *framing, Diag *diag) {
    Frame *frame = NEW(Frame, 1);
    if (frame) {
        *frame = (Frame){.clip = clip, .framing = *framing};
        frame->canvas = canvas_create(whole_window(framing), clip->pool, clip->cpu);
        if (frame->canvas) return frame;
    }
    mem_free(frame);
    diag_no_memory(diag);
    return NULL;
}

void frame_destroy(Frame *frame) {
    if (!frame) return;
    canvas_destroy(frame->canvas);
    draw_free(&frame->list);
    exposures_free(&frame->exposures);
    mem_free(frame);
}

/* Makes the view this frame's, with exposures that hold all the light given off so far. */
static bool hold_view(Frame *frame, const Progress *progress, Diag *diag) {
    Clip *clip = frame->clip;
    if (frame->turn && frame->turn == clip->turn) return true;
    const Framing *framing = &frame->framing;
    if (!clip_arrange(clip, &framing->arrangement, progress, diag)) return false;
    if (frame->exposures.items) {
        /* The canvas knows these exposures, and would not notice new ones. */
        const LightSink sink = exposures_sink(&frame->exposures);
        sink.clear(sink.context);
    } else if (!exposures_create(&frame->exposures, clip, framing->scale, whole_window(framing),
                                 diag)) {
        exposures_free(&frame->exposures);
        return false;
    }
    frame->turn = clip->turn;
    return true;
}

bool frame_show(Frame *frame, const Moment *moment, ProgressRange range, Diag *diag) {
    if (!hold_view(frame, range.progress, diag)) return false;
    Clip *clip = frame->clip;
    const LightSink sink = exposures_sink(&frame->exposures);
    const ProgressCallback on_progress = progress_range_callback(&range);
    Heatmap *heatmap = view_heatmap(clip->view);
    const HeatmapPicture picture = {.scale = frame->framing.scale,
                                    .bottom = frame->framing.size.height,
                                    .t = moment->t,
                                    .moving = !frame->framing.arrangement.still};
    if (!progress_range_report(&range, 0) ||
        !view_advance(clip->view, moment, &sink, &on_progress, diag) ||
        (heatmap && !heatmap_compute(heatmap, picture, &on_progress, diag)) ||
        !framing_draw(&frame->framing, clip, false, &frame->list, diag))
        return false;
    const bool painted = frame_paint(frame->canvas, &frame->list, &frame->exposures, diag);
    return (typesetter_next_frame(clip->typesetter) || diag_no_memory(diag)) && painted;
}

void frame_follow(Frame *frame, uint64_t version) { canvas_follow(frame->canvas, version); }

const Framing *frame_framing(const Frame *frame) { return &frame->framing; }
const Canvas *frame_canvas(const Frame *frame) { return frame->canvas; }

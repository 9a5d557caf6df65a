#include "job/still.h"

#include "job/exposures.h"

#define STAGE "still"
#define EXPOSING_SHARE 0.5 /* of a band's time, for the progress bar */

enum {
    STRIP_PIXELS = 1 << 19, /* 8 MB of canvas */
    STRIP_THREADS = 16      /* a strip grows to occupy up to this many */
};

typedef struct Poster {
    Clip *clip;
    Framing framing;
    Moment moment;
    Targets targets;
    ExposureSet exposures;
    DrawList list;
    Canvas *canvas;
    int32_t strip_height;
} Poster;

static void poster_free(Poster *poster) {
    if (poster->canvas) canvas_destroy(poster->canvas);
    draw_free(&poster->list);
    exposures_free(&poster->exposures);
}

static int32_t least(int32_t a, int32_t b) { return a < b ? a : b; }

static bool feed_strip(Targets targets, const Canvas *canvas, Diag *diag) {
    for (size_t i = 0; i < targets.count; i++)
        if (!sink_strip(targets.items[i]->sink, canvas, diag)) return false;
    return true;
}

/* What the exposures would hold in these rows if every pixel of theirs were lit. */
static double exposure_bytes(const Poster *poster, int32_t top, int32_t bottom) {
    const View *view = poster->clip->view;
    const double scale = poster->framing.scale;
    const Box rows = {0, top / scale, poster->framing.size.width / scale, bottom / scale};
    double bytes = 0;
    for (size_t i = 0; i < view_exposure_count(view); i++) {
        const ExposureSetup *exposure = view_exposure(view, i);
        const Box lit = box_intersect(exposure->area, rows);
        if (box_is_empty(lit)) continue;
        const double planes = exposure->coloured ? 4 : 1;
        bytes += box_width(lit) * box_height(lit) * scale * scale * planes * sizeof(float);
    }
    return bytes;
}

/* As many rows of tiles as the budget allows, and at least one. */
static Window next_band(const Poster *poster, int32_t top, size_t budget) {
    const Size size = poster->framing.size;
    int32_t bottom = top + TILE;
    while (bottom < size.height && exposure_bytes(poster, top, bottom + TILE) <= (double)budget)
        bottom += TILE;
    return (Window){0, top, size.width, least(bottom, size.height) - top};
}

/* The first band brings the whole view to the moment, and draws the list that every band paints. */
static bool expose_band(Poster *poster, Window band, bool vector, ProgressRange range, Diag *diag) {
    Clip *clip = poster->clip;
    if (!exposures_create(&poster->exposures, clip, poster->framing.scale, band, diag))
        return false;
    const LightSink sink = exposures_sink(&poster->exposures);
    const ProgressCallback on_progress = progress_range_callback(&range);
    if (!progress_range_report(&range, 0)) return false;
    view_rewind(clip->view);
    if (band.y > 0) return view_expose(clip->view, poster->moment.t, &sink, &on_progress, diag);
    return view_advance(clip->view, &poster->moment, &sink, &on_progress, diag) &&
           framing_draw(&poster->framing, clip, vector, &poster->list, diag);
}

static bool paint_band(Poster *poster, Window band, ProgressRange range, Diag *diag) {
    for (int32_t done = 0; done < band.height;) {
        const int32_t height = least(poster->strip_height, band.height - done);
        canvas_move(poster->canvas, (Window){0, band.y + done, band.width, height});
        if (!frame_paint(poster->canvas, &poster->list, &poster->exposures, diag)) return false;
        done += height;
        if (!feed_strip(poster->targets, poster->canvas, diag) ||
            !progress_range_report(&range, (double)done / band.height))
            return false;
    }
    return true;
}

/* Rows of tiles are compressed one to a thread, so each thread gets as many. */
static int32_t strip_height(Size size, const Pool *pool) {
    const int32_t threads = (int32_t)min_size(pool_size(pool), STRIP_THREADS);
    const int32_t turns = STRIP_PIXELS / TILE / size.width / threads + 1;
    return least(TILE * turns * threads, size.height);
}

static bool write_bands(Poster *poster, size_t budget, const Progress *progress, Diag *diag) {
    const Clip *clip = poster->clip;
    const Size size = poster->framing.size;
    poster->strip_height = strip_height(size, clip->pool);
    const Window strip = {0, 0, size.width, poster->strip_height};
    poster->canvas = canvas_create(strip, clip->pool, clip->cpu);
    if (!poster->canvas) return diag_no_memory(diag);
    for (int32_t top = 0; top < size.height;) {
        const Window band = next_band(poster, top, budget);
        top += band.height;
        const ProgressRange range =
            progress_part(progress_whole(progress, STAGE), (double)band.y / size.height,
                          (double)top / size.height);
        if (!expose_band(poster, band, false, progress_part(range, 0, EXPOSING_SHARE), diag) ||
            !paint_band(poster, band, progress_part(range, EXPOSING_SHARE, 1), diag))
            return false;
    }
    return true;
}

static Poster poster_of(Clip *clip, Targets targets) {
    return (Poster){.clip = clip,
                    .framing = targets.items[0]->framing,
                    .moment = targets.items[0]->moment,
                    .targets = targets};
}

static bool poster_begin(Poster *poster, const Progress *progress, Diag *diag) {
    return clip_arrange(poster->clip, &poster->framing.arrangement, progress, diag) &&
           targets_open(poster->targets, poster->clip->pool, diag);
}

static bool poster_end(Poster *poster, Diag *diag) {
    return (typesetter_next_frame(poster->clip->typesetter) || diag_no_memory(diag)) &&
           targets_finish(poster->targets, diag);
}

bool still_write(Clip *clip, const Plan *plan, Targets targets, const Progress *progress,
                 Diag *diag) {
    Poster poster = poster_of(clip, targets);
    const size_t budget =
        plan->request->exposure_budget ? plan->request->exposure_budget : EXPOSURE_BUDGET;
    const bool ok = poster_begin(&poster, progress, diag) &&
                    write_bands(&poster, budget, progress, diag) && poster_end(&poster, diag);
    poster_free(&poster);
    return ok;
}

bool still_write_frame(Clip *clip, const Plan *plan, Frame *frame, Targets targets,
                       const Progress *progress, Diag *diag) {
    (void)plan;
    return frame_show(frame, &targets.items[0]->moment, progress_whole(progress, STAGE), diag) &&
           targets_open(targets, clip->pool, diag) &&
           feed_strip(targets, frame_canvas(frame), diag) && targets_finish(targets, diag);
}

bool still_add_page(Clip *clip, Targets targets, const Progress *progress, Diag *diag) {
    Poster poster = poster_of(clip, targets);
    const Size full = poster.framing.size, size = output_page_size(full);
    poster.framing.size = size;
    poster.framing.scale *= view_pixel_scale(size) / view_pixel_scale(full);
    const Window page = {0, 0, size.width, size.height};
    bool ok = clip_arrange(clip, &poster.framing.arrangement, progress, diag) &&
              expose_band(&poster, page, true, progress_whole(progress, STAGE), diag);
    for (size_t i = 0; ok && i < targets.count; i++)
        ok = sink_page(targets.items[i]->sink, &poster.list, poster.exposures.items,
                       poster.exposures.count, diag);
    ok = ok && (typesetter_next_frame(clip->typesetter) || diag_no_memory(diag));
    poster_free(&poster);
    return ok;
}

bool still_write_page(Clip *clip, const Plan *plan, Targets targets, const Progress *progress,
                      Diag *diag) {
    (void)plan;
    return targets_open(targets, clip->pool, diag) &&
           still_add_page(clip, targets, progress, diag) && targets_finish(targets, diag);
}

#include "job/still.h"

#include "job/exposures.h"
#include "job/light_thread.h"
#include "output/vector/vector.h"
#include "view/heatmap/heatmap.h"

#define STAGE "still"
/* Of a band's time, for the progress bar. */
#define EXPOSING_SHARE 0.5
#define MAPPING_SHARE 0.99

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

/* What the exposures would hold in these rows if every pixel of theirs were lit, or a heatmap. */
static double exposure_bytes(const Poster *poster, int32_t top, int32_t bottom) {
    const View *view = poster->clip->view;
    const double scale = poster->framing.scale;
    const Box rows = {0, top / scale, poster->framing.size.width / scale, bottom / scale};
    double bytes = 0;
    if (view_heatmap(poster->clip->view))
        bytes = (double)HEATMAP_CELL_BYTES * poster->framing.size.width * (bottom - top);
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

/* The first band brings the whole view to the moment. The others need only their light. */
static bool gather_light(Poster *poster, Window band, const ProgressCallback *on_progress,
                         Diag *diag) {
    Clip *clip = poster->clip;
    if (!exposures_create(&poster->exposures, clip, poster->framing.scale, band, diag))
        return false;
    LightSink sink = exposures_sink(&poster->exposures);
    sink.copy_state = NULL; /* nothing will go back */
    LightThread *thread = light_thread_start(clip, &sink);
    view_rewind(clip->view);
    const bool ok = band.y ? view_expose(clip->view, poster->moment.t, &sink, on_progress, diag)
                           : view_advance(clip->view, &poster->moment, &sink, on_progress, diag);
    return light_thread_finish(thread, diag) && ok;
}

/* Every band paints the list that the first one draws, but a heatmap's has only the band's cells.
 */
static bool expose_band(Poster *poster, Window band, bool vector, ProgressRange range, Diag *diag) {
    Heatmap *heatmap = view_heatmap(poster->clip->view);
    ProgressRange lighting = progress_part(range, 0, heatmap ? 0 : 1);
    const ProgressCallback on_light = progress_range_callback(&lighting);
    const ProgressCallback on_map = progress_range_callback(&range);
    const HeatmapPicture picture = {poster->framing.scale, band.y, band.y + band.height,
                                    .t = poster->moment.t};
    if (!progress_range_report(&range, 0)) return false;
    if (!heatmap || !band.y) {
        if (!gather_light(poster, band, &on_light, diag)) return false;
        if (band.y) return true;
    }
    return (!heatmap || heatmap_compute(heatmap, picture, &on_map, diag)) &&
           framing_draw(&poster->framing, poster->clip, vector, &poster->list, diag);
}

/* The part of the whole that a band is, for the progress bar. */
static ProgressRange band_range(const Poster *poster, Window band, const Progress *progress) {
    const double height = poster->framing.size.height;
    return progress_part(progress_whole(progress, STAGE), band.y / height,
                         (band.y + band.height) / height);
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
        const ProgressRange range = band_range(poster, band, progress);
        const double share = view_heatmap(clip->view) ? MAPPING_SHARE : EXPOSING_SHARE;
        if (!expose_band(poster, band, false, progress_part(range, 0, share), diag) ||
            !paint_band(poster, band, progress_part(range, share, 1), diag))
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

bool still_write_frame(Clip *clip, Frame *frame, Targets targets, const Progress *progress,
                       Diag *diag) {
    return frame_show(frame, &targets.items[0]->moment, progress_whole(progress, STAGE), diag) &&
           targets_open(targets, clip->pool, diag) &&
           feed_strip(targets, frame_canvas(frame), diag) && targets_finish(targets, diag);
}

static bool add_page(Clip *clip, Target *target, const Progress *progress, Diag *diag) {
    Poster poster = poster_of(clip, (Targets){&target, 1});
    const Size full = poster.framing.size, size = vector_page_size(target->sink);
    poster.framing.size = size;
    poster.framing.scale *= view_pixel_scale(size) / view_pixel_scale(full);
    bool ok = clip_arrange(clip, &poster.framing.arrangement, progress, diag);
    for (int32_t top = 0; ok && top < size.height;) {
        const Window band = view_heatmap(clip->view) ? (Window){0, 0, size.width, size.height}
                                                     : next_band(&poster, top, EXPOSURE_BUDGET);
        top += band.height;
        ok = expose_band(&poster, band, true, band_range(&poster, band, progress), diag) &&
             vector_page_band(target->sink, band, &poster.list, poster.exposures.items,
                              poster.exposures.count, diag);
    }
    ok = ok && (typesetter_next_frame(clip->typesetter) || diag_no_memory(diag));
    poster_free(&poster);
    return ok;
}

bool still_add_page(Clip *clip, Targets targets, const Progress *progress, Diag *diag) {
    for (size_t i = 0; i < targets.count; i++)
        if (!add_page(clip, targets.items[i], progress, diag)) return false;
    return true;
}

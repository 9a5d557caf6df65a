/* From cells to colours. Cells are simulated a chunk at a time, and only their shades are kept. */
#include "view/heatmap/internal.h"

#include "base/hash.h"

enum {
    CHUNK = 1 << 15,      /* cells */
    TRIAL_SIDE = 40,      /* cells each way of the trial that finds the range */
    TRIAL_TIMES = 4,      /* at which it reads a value that changes */
    BORDERED_SIDE = 12,   /* along fewer cells, the ends are as ordinary as the rest */
    KEPT_CELLS = 1 << 22, /* so few are computed whole if bands could share a row of them */
    AHEAD_LIMIT = 64,     /* frames */
    AHEAD_BYTES = 96 << 20,
    STATE_BYTES = 384 << 20
};

#define BORDER_REACH 1.0 /* in lengths of the other cells' range */
#define SAME_TIME 1e-9   /* as a share of it */

static size_t cell_count(const Heatmap *heatmap) {
    return heatmap->grid.x.count * heatmap->grid.y.count;
}

void heatmap_forget_cells(Heatmap *heatmap) {
    FramesAhead *ahead = &heatmap->ahead;
    for (size_t i = 0; i < ahead->state_count; i++) cell_states_destroy(ahead->states[i]);
    mem_free(ahead->states);
    mem_free(ahead->shades);
    mem_free(heatmap->final.values);
    mem_free(heatmap->final.failed);
    *ahead = (FramesAhead){0};
    heatmap->final = (GridValues){0};
    heatmap->shown.count = 0;
}

static Shade shade_of(const Heatmap *heatmap, double value, bool failed) {
    if (isnan(value)) return failed ? SHADE_FAILED : SHADE_UNMET;
    const double share = axis_position(&heatmap->range, value);
    return share > 0 ? (Shade)lround(fmin(share, 1) * (SHADE_STEPS - 1)) : 0;
}

/* Part of a longer piece of work. */
typedef struct ChunkProgress {
    const ProgressCallback *whole;
    double from, length;
} ChunkProgress;

static bool report_chunk(void *context, double share) {
    const ChunkProgress *chunk = context;
    return report_progress(chunk->whole, chunk->from + share * chunk->length);
}

/* Fills in what every job of this map has in common, and does it. */
static bool evaluate(const Heatmap *heatmap, size_t first, CellJob job, ChunkProgress progress,
                     Diag *diag) {
    HeatmapGrid grid = heatmap->grid;
    grid.first = first;
    job.vary = heatmap_vary;
    job.context = &grid;
    job.probes = &heatmap->value.probe;
    job.probe_count = 1;
    return cells_evaluate(heatmap->ctx->sim, &job, &(ProgressCallback){report_chunk, &progress},
                          diag);
}

/* Cells in a row, at one or more times. */
typedef struct ShadeJob {
    size_t first, count;
    const double *times;
    size_t time_count;
    CellStates **states; /* for each chunk; may be NULL */
    Shade *shades;       /* [time][cell] */
} ShadeJob;

static bool shade_cells(const Heatmap *heatmap, ShadeJob job, const ProgressCallback *on_progress,
                        Diag *diag) {
    const size_t room = min_size(job.count, CHUNK) * job.time_count;
    CellJob chunk = {.times = job.times,
                     .time_count = job.time_count,
                     .values = NEW(double, room),
                     .failed = NEW(bool, room)};
    bool ok = chunk.values && chunk.failed;
    if (!ok) diag_no_memory(diag);
    for (size_t done = 0; ok && done < job.count; done += CHUNK) {
        chunk.count = min_size(CHUNK, job.count - done);
        chunk.states = job.states ? job.states[done / CHUNK] : NULL;
        const ChunkProgress progress = {on_progress, (double)done / (double)job.count,
                                        (double)chunk.count / (double)job.count};
        ok = evaluate(heatmap, job.first + done, chunk, progress, diag);
        for (size_t i = 0; ok && i < job.time_count * chunk.count; i++)
            job.shades[i / chunk.count * job.count + done + i % chunk.count] =
                shade_of(heatmap, chunk.values[i], chunk.failed[i]);
    }
    mem_free(chunk.values);
    mem_free(chunk.failed);
    return ok;
}

/* The whole grid's values at these times. The caller frees them, even on failure. */
static bool evaluate_grid(const Heatmap *heatmap, const double *times, size_t time_count,
                          GridValues *out, const ProgressCallback *on_progress, Diag *diag) {
    const size_t count = cell_count(heatmap);
    *out = (GridValues){NEW(double, count *time_count), NEW(bool, count *time_count)};
    if (!out->values || !out->failed) return diag_no_memory(diag);
    const CellJob job = {count, .times = times, .time_count = time_count, .values = out->values,
                         .failed = out->failed};
    return evaluate(heatmap, 0, job, (ChunkProgress){on_progress, 0, 1}, diag);
}

static bool find_final_values(Heatmap *heatmap, const ProgressCallback *on_progress, Diag *diag) {
    if (heatmap->final.values ||
        evaluate_grid(heatmap, &heatmap->duration, 1, &heatmap->final, on_progress, diag))
        return true;
    heatmap_forget_cells(heatmap);
    return false;
}

static void include(Span *span, double value) {
    span->low = fmin(span->low, value);
    span->high = fmax(span->high, value);
}

static bool is_on_border(const HeatmapGrid *grid, size_t cell) {
    const size_t x = cell % grid->x.count, y = cell / grid->x.count % grid->y.count;
    return (grid->x.count >= BORDERED_SIDE && (x == 0 || x + 1 == grid->x.count)) ||
           (grid->y.count >= BORDERED_SIDE && (y == 0 || y + 1 == grid->y.count));
}

/* An axis often ends at a special case, such as a pendulum stood on end, whose value would squeeze
 * all the others into one colour. So the border's values count only if they are near the rest. */
static void note_values(Heatmap *heatmap, GridValues seen, size_t count, Span *span) {
    const bool logarithmic = heatmap->spec->bar.scale == AXIS_LOG;
    Span inner = SPAN_EMPTY;
    for (int pass = 0; pass < 2; pass++) {
        const double reach = BORDER_REACH * (inner.high - inner.low);
        for (size_t i = 0; i < count; i++) {
            const double value = seen.values[i], place = logarithmic ? log(value) : value;
            heatmap->any_failed |= isnan(value) && seen.failed[i];
            heatmap->any_unmet |= isnan(value) && !seen.failed[i];
            if (!isnan(value)) include(&heatmap->seen, value);
            if (!isfinite(place)) continue;
            if (!pass && !is_on_border(&heatmap->grid, i)) include(&inner, place);
            if (pass &&
                (!(reach > 0) || (place >= inner.low - reach && place <= inner.high + reach)))
                include(span, value);
        }
    }
}

/* A coarse map, which does not depend on the size of the output. */
static bool try_cells(Heatmap *heatmap, Span *span, const ProgressCallback *on_progress,
                      Diag *diag) {
    const size_t count = heatmap->value.steady ? 1 : TRIAL_TIMES;
    double times[TRIAL_TIMES];
    for (size_t i = 0; i < count; i++)
        times[i] = heatmap->duration * ((double)(i + 1) / (double)count);
    const int32_t columns = heatmap->spec->x.count, rows = heatmap->spec->y.count;
    GridValues seen = {0};
    const bool ok =
        heatmap_use_grid(heatmap, columns ? min_size((size_t)columns, TRIAL_SIDE) : TRIAL_SIDE,
                         rows ? min_size((size_t)rows, TRIAL_SIDE) : TRIAL_SIDE, diag) &&
        evaluate_grid(heatmap, times, count, &seen, on_progress, diag);
    if (ok) note_values(heatmap, seen, count * cell_count(heatmap), span);
    mem_free(seen.values);
    mem_free(seen.failed);
    return ok;
}

static void review(const Heatmap *heatmap, Span span, Diag *diag) {
    const Location where = heatmap->spec->value.where;
    if (heatmap->any_failed) {
        diag_warning(diag, where, "some of the heatmap's runs fail, and take \"failed_color\"");
        diag_hint(diag, "if they should not, try a smaller integrator.dt");
    }
    if (span.low <= span.high) return;
    diag_warning(diag, where, "no run of a trial map has a value to colour");
    diag_hint(diag, heatmap->any_unmet ? "lengthen \"duration\", or check the condition"
                                       : "with \"scale: log\", values must be above zero");
}

bool heatmap_survey(Heatmap *heatmap, double duration, const ProgressCallback *on_progress,
                    Diag *diag) {
    const HeatmapSpec *spec = heatmap->spec;
    const size_t counted = (size_t)spec->x.count * (size_t)spec->y.count;
    /* A small map of given size is its own trial, and the picture then reuses its values. */
    const bool whole = counted && counted <= KEPT_CELLS / 16;
    Span span = SPAN_EMPTY;
    heatmap_forget_cells(heatmap);
    heatmap->duration = duration;
    heatmap->seen = SPAN_EMPTY;
    heatmap->any_failed = heatmap->any_unmet = false;
    if ((!whole || !heatmap->value.steady) && !try_cells(heatmap, &span, on_progress, diag))
        return false;
    if (whole) {
        if (!heatmap_grid(heatmap, 1, diag) || !find_final_values(heatmap, on_progress, diag))
            return false;
        note_values(heatmap, heatmap->final, counted, &span);
    }
    review(heatmap, span, diag);
    heatmap->range =
        axis_choose(&(AxisNeeds){&spec->bar, span.low, span.high, .snug = true, .most_ticks = 2});
    axis_place(&heatmap->range, 0, 1);
    return true;
}

/* A `first` that is later than t has not happened yet. */
static void shade_from_final(const Heatmap *heatmap, const HeatmapRows *rows) {
    const size_t width = heatmap->grid.x.count, first = rows->first * width;
    for (size_t i = 0; i < rows->count * width; i++) {
        const double value = heatmap->final.values[first + i];
        rows->shades[i] = heatmap->is_first && value > rows->t
                              ? SHADE_UNMET
                              : shade_of(heatmap, value, heatmap->final.failed[first + i]);
    }
}

static bool final_values_serve(const Heatmap *heatmap, double t) {
    return heatmap->final.values && (heatmap->is_first || t == heatmap->duration);
}

bool heatmap_shade_rows(Heatmap *heatmap, const HeatmapRows *rows,
                        const ProgressCallback *on_progress, Diag *diag) {
    const size_t width = heatmap->grid.x.count;
    const ShadeJob job = {rows->first * width, rows->count * width, &rows->t, 1,
                          .shades = rows->shades};
    if (!final_values_serve(heatmap, rows->t)) return shade_cells(heatmap, job, on_progress, diag);
    shade_from_final(heatmap, rows);
    return true;
}

static bool prepare_frames(Heatmap *heatmap) {
    FramesAhead *ahead = &heatmap->ahead;
    if (ahead->shades) return true;
    const size_t cells = cell_count(heatmap), chunks = (cells + CHUNK - 1) / CHUNK;
    ahead->states = NEW(CellStates *, chunks);
    for (; ahead->states && ahead->state_count < chunks; ahead->state_count++) {
        const size_t count = min_size(CHUNK, cells - ahead->state_count * CHUNK);
        ahead->states[ahead->state_count] = cell_states_create(count, STATE_BYTES / chunks);
        if (!ahead->states[ahead->state_count]) break;
    }
    ahead->capacity = min_size(max_size(AHEAD_BYTES / sizeof(Shade) / cells, 1), AHEAD_LIMIT);
    ahead->last = NAN;
    if (ahead->state_count == chunks) ahead->shades = NEW(Shade, ahead->capacity * cells);
    if (!ahead->shades) heatmap_forget_cells(heatmap);
    return ahead->shades != NULL;
}

/* The frame computed in advance for time t, or NO_INDEX. */
static size_t find_frame(const FramesAhead *ahead, double t) {
    const double frame = ahead->count > 1 ? round((t - ahead->start) / ahead->step) : 0;
    const bool found = frame >= 0 && frame < (double)ahead->count &&
                       fabs(ahead->start + frame * ahead->step - t) <= SAME_TIME * t;
    return found ? (size_t)frame : NO_INDEX;
}

static bool compute_frames(Heatmap *heatmap, double t, const ProgressCallback *on_progress,
                           Diag *diag) {
    FramesAhead *ahead = &heatmap->ahead;
    /* Only a pace that has held for two frames is trusted, so a jump wastes nothing. */
    const double step = t - ahead->last;
    const bool steady = step > 0 && fabs(step - ahead->step) <= SAME_TIME * t;
    double times[AHEAD_LIMIT] = {t};
    size_t count = 1;
    for (; steady && count < ahead->capacity && times[count - 1] < heatmap->duration; count++)
        times[count] = fmin(t + (double)count * step, heatmap->duration);
    ahead->start = t;
    ahead->step = step;
    ahead->count = 0;
    const ShadeJob job = {0, cell_count(heatmap), times, count, ahead->states, ahead->shades};
    if (!shade_cells(heatmap, job, on_progress, diag)) return false;
    ahead->count = count;
    return true;
}

static bool shade_frame(Heatmap *heatmap, const HeatmapRows *rows,
                        const ProgressCallback *on_progress, Diag *diag) {
    if (heatmap->is_first)
        return find_final_values(heatmap, on_progress, diag) &&
               heatmap_shade_rows(heatmap, rows, on_progress, diag);
    if (!prepare_frames(heatmap)) return diag_no_memory(diag);
    FramesAhead *ahead = &heatmap->ahead;
    size_t frame = find_frame(ahead, rows->t);
    if (frame == NO_INDEX) {
        if (!compute_frames(heatmap, rows->t, on_progress, diag)) return false;
        frame = 0;
    }
    ahead->last = rows->t;
    const size_t cells = cell_count(heatmap);
    memcpy(rows->shades, ahead->shades + frame * cells, cells * sizeof(Shade));
    return true;
}

/* An image has its top row first, and the grid its bottom row. */
static void make_image(Heatmap *heatmap) {
    uint8_t codes[SHADE_COUNT][4];
    for (size_t i = 0; i < SHADE_COUNT; i++) {
        const Colour colour = heatmap->palette[i];
        const float channels[] = {colour.r, colour.g, colour.b, colour.a};
        for (size_t c = 0; c < 4; c++) codes[i][c] = (uint8_t)lroundf(255 * channels[c]);
    }
    const HeatmapRows *rows = &heatmap->shown;
    const size_t width = heatmap->grid.x.count;
    for (size_t row = 0; row < rows->count; row++) {
        uint8_t *out = heatmap->rgba + 4 * width * (rows->count - 1 - row);
        for (size_t x = 0; x < width; x++)
            memcpy(out + 4 * x, codes[rows->shades[row * width + x]], 4);
    }
    heatmap->image_id =
        hash_bytes(HASH_VALUE(width, codes), rows->shades, rows->count * width * sizeof(Shade));
}

/* The rows of cells under the picture's rows of pixels. */
static HeatmapRows rows_needed(const Heatmap *heatmap, HeatmapPicture picture) {
    const size_t count = heatmap->grid.y.count;
    if (picture.moving || (heatmap->spec->y.count && cell_count(heatmap) <= KEPT_CELLS))
        return (HeatmapRows){0, count, .t = picture.t};
    const Box pixels = heatmap_pixels(heatmap, picture.scale);
    const double rows = (double)count, density = rows / box_height(pixels);
    const double first = clamp(floor((pixels.y1 - picture.bottom) * density), 0, rows);
    const double end = clamp(ceil((pixels.y1 - picture.top) * density), first, rows);
    return (HeatmapRows){(size_t)first, (size_t)(end - first), .t = picture.t};
}

bool heatmap_compute(Heatmap *heatmap, HeatmapPicture picture, const ProgressCallback *on_progress,
                     Diag *diag) {
    if (!heatmap_grid(heatmap, picture.scale, diag)) return false;
    picture.t = fmin(picture.t, heatmap->duration);
    HeatmapRows rows = rows_needed(heatmap, picture), *shown = &heatmap->shown;
    if (rows.first == shown->first && rows.count == shown->count && rows.t == shown->t) return true;
    const size_t cells = rows.count * heatmap->grid.x.count;
    if (cells > HEATMAP_WHOLE_LIMIT) {
        diag_error(diag, heatmap->spec->origin.where,
                   "the heatmap needs %zu cells at once, which is beyond the limit of %d", cells,
                   HEATMAP_WHOLE_LIMIT);
        return diag_hint(diag, "write a PNG with a cell for each pixel, or lower \"count\"");
    }
    shown->count = 0;
    if (!cells) return true;
    if (!RESERVE(shown->shades, heatmap->shade_capacity, cells) ||
        !RESERVE(heatmap->rgba, heatmap->rgba_capacity, 4 * cells))
        return diag_no_memory(diag);
    rows.shades = shown->shades;
    const HeatmapSource source = heatmap->source;
    const bool ok = picture.moving ? shade_frame(heatmap, &rows, on_progress, diag)
                    : source.read  ? source.read(source.context, &heatmap->grid, &rows, diag)
                                   : heatmap_shade_rows(heatmap, &rows, on_progress, diag);
    if (!ok) return false;
    *shown = rows;
    make_image(heatmap);
    return true;
}

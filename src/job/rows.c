#include "job/rows.h"

#include "job/arrange.h"
#include "job/columns.h"
#include "sim/cells.h"
#include "view/heatmap/heatmap.h"
#include "view/lettering.h"

#include <string.h>

#define SAME_TIME 1e-9 /* of the spacing of the rows */
enum { ROWS_PER_REPORT = 256, CELL_VALUES_AT_ONCE = 1 << 18 };

/* Row k falls at k * times / over. As a fraction, so that the third row of 0.1 s is at 0.3 s and
 * not at the double after it, and a row at a frame has that frame's very time. */
typedef struct Spacing {
    double times, over; /* `times` is 0 for every step */
} Spacing;

static Spacing spacing_of(const Plan *plan) {
    const Rate fps = plan->scene->spec.video.fps;
    if (!plan->request->every.given) return (Spacing){fps.seconds, fps.frames};
    const double every = plan->request->every.value;
    double over = 1;
    for (int decimals = 0; decimals <= 9; decimals++, over *= 10)
        if (round(every * over) / over == every) return (Spacing){round(every * over), over};
    return 1 / round(1 / every) == every ? (Spacing){1, round(1 / every)} : (Spacing){every, 1};
}

static double first_time(const Plan *plan) {
    const Seconds from = plan->request->excerpt.from;
    return from.given ? from.value : 0;
}

static double last_time(const Plan *plan) {
    const Seconds to = plan->request->excerpt.to;
    return to.given && to.value < plan->duration ? to.value : plan->duration;
}

void rows_check(const Plan *plan, Diag *diag) {
    const Excerpt *excerpt = &plan->request->excerpt;
    if (plan->request->every_run && !excerpt->remembered &&
        (excerpt->from.given || excerpt->to.given)) {
        diag_warning(diag, excerpt->from.given ? excerpt->from.where : excerpt->to.where,
                     "a row for each run covers the whole of it, whatever this time");
        diag_hint(diag, "give the measures a \"from\" or a \"to\" of their own");
    }
    const Spacing spacing = spacing_of(plan);
    if (spacing.times <= 0 || plan->request->every_run)
        return; /* steps and runs have a limit of their own */
    const double span = last_time(plan) * (double)plan->scene->run_count;
    const double rows = span * spacing.over / spacing.times;
    if (!(rows > CSV_ROW_LIMIT)) return;
    diag_error(diag, plan->request->every.where,
               "the CSV would span %.3g rows, and the limit is %.0f", rows, CSV_ROW_LIMIT);
    diag_hint(diag, "space them at least %.3g s apart with --every", 1.01 * span / CSV_ROW_LIMIT);
}

typedef struct RowWriter {
    Clip *clip;
    const Plan *plan;
    Targets targets;
    CsvColumns columns;
    double *row, *values; /* for each column, and for each probe */
    const char **texts;   /* for each column */

    /* The run in hand. */
    size_t run;
    Buffer label;
    Sim *sim; /* in which it is the first */
    ProgressRange range;
    size_t rows;
} RowWriter;

/* A swept value that is not a number, such as a method, is written as the user wrote it. */
static const char *swept_word(const RunSpec *run, const char *path) {
    for (size_t i = 0; i < run->settings.count; i++)
        if (!strcmp(LIST_ITEM(run->settings, Setting, i)->path, path))
            return LIST_ITEM(run->settings, Setting, i)->value;
    return NULL;
}

/* Fills the columns that are the same in all of a run's rows. */
static bool begin_run(RowWriter *writer, size_t index, Diag *diag) {
    const Scene *scene = writer->clip->scene;
    const RunSpec *run = &scene->runs[writer->run = index];
    const char *label = run->label ? run->label : scene->label;
    buffer_clear(&writer->label);
    if (label) scene_plain_text(&scene->spec, label, &writer->label);
    if (writer->label.failed) return diag_no_memory(diag);
    for (size_t i = 0; i < writer->columns.count; i++) {
        const CsvColumn column = writer->columns.items[i];
        if (column.kind == COLUMN_RUN) writer->row[i] = (double)(index + 1);
        if (column.kind == COLUMN_LABEL) writer->texts[i] = buffer_text(&writer->label);
        if (column.kind != COLUMN_SWEPT) continue;
        const RunAxis *axis = LIST_ITEM(scene->axes, RunAxis, column.index);
        writer->row[i] = axis->values[index / axis->stride % axis->count];
        writer->texts[i] = is_set(writer->row[i]) ? NULL : swept_word(run, axis->path);
    }
    return true;
}

/* With `values` for its formulas. */
static bool send_row(RowWriter *writer, const double *values, Diag *diag) {
    for (size_t i = 0; i < writer->columns.count; i++)
        if (writer->columns.items[i].kind == COLUMN_FORMULA)
            writer->row[i] = values[writer->columns.items[i].index];
    for (size_t i = 0; i < writer->targets.count; i++)
        if (!sink_row(writer->targets.items[i]->sink, writer->row, diag)) return false;
    return true;
}

static bool read_and_send(RowWriter *writer, Sim *sim, size_t run, Diag *diag) {
    for (size_t i = 0; i < writer->columns.probe_count; i++)
        writer->values[i] = probe_value(sim, writer->columns.probes[i], run);
    return send_row(writer, writer->values, diag);
}

static bool write_row(RowWriter *writer, double t, Diag *diag) {
    const double duration = writer->plan->duration;
    return seek_in_strides(writer->sim, t, duration, &writer->range) &&
           read_and_send(writer, writer->sim, 0, diag) &&
           (++writer->rows % ROWS_PER_REPORT ||
            progress_range_report(&writer->range, t / duration));
}

static bool write_spaced_rows(RowWriter *writer, Spacing spacing, Diag *diag) {
    const Plan *plan = writer->plan;
    const double every = spacing.times / spacing.over;
    const double slack = SAME_TIME * fmin(every, plan->duration);
    for (int64_t k = llround(ceil((first_time(plan) - slack) / every));; k++) {
        const double t = (double)k * spacing.times / spacing.over;
        if (t > last_time(plan) + slack || t >= plan->duration - slack) break;
        if (!write_row(writer, t, diag)) return false;
    }
    return last_time(plan) < plan->duration || write_row(writer, plan->duration, diag);
}

static bool write_step_rows(RowWriter *writer, Diag *diag) {
    const Plan *plan = writer->plan;
    Sim *sim = writer->sim;
    if (!seek_in_strides(sim, first_time(plan), plan->duration, &writer->range)) return false;
    for (;;) {
        const double t = sim_time(sim);
        const StepSpan step = sim_step_span(sim, 0);
        const double slack = SAME_TIME * (step.to - step.from);
        if (t > last_time(plan) + slack || t >= plan->duration - slack) break;
        /* The clock also stops between a table's rows, and at the steps of other runs. */
        if (sim_is_sample(sim, 0) ? !write_row(writer, t, diag)
                                  : !progress_range_report(&writer->range, t / plan->duration))
            return false;
        sim_seek(sim, fmin(sim_next_step(sim), plan->duration));
    }
    return last_time(plan) < plan->duration || write_row(writer, plan->duration, diag);
}

static bool write_rows(RowWriter *writer, Diag *diag) {
    sim_rewind(writer->sim);
    const Spacing spacing = spacing_of(writer->plan);
    return spacing.times > 0 ? write_spaced_rows(writer, spacing, diag)
                             : write_step_rows(writer, diag);
}

/* Rows are grouped by run, while the clip's runs share one clock. A run's motion does not depend on
 * the others, so each is simulated again, with only those that its columns name. */
static bool write_run(RowWriter *writer, Diag *diag) {
    Clip *clip = writer->clip;
    const bool alone = clip->scene->run_count == 1;
    writer->sim = alone ? clip_take_sim(clip)
                        : sim_isolate(clip->sim, writer->run, writer->columns.probes,
                                      writer->columns.probe_count, diag);
    const bool ok = writer->sim && write_rows(writer, diag);
    if (ok) sim_warn_of_saturation(writer->sim, diag);
    if (!alone) sim_destroy(writer->sim);
    return ok;
}

static bool write_times(RowWriter *writer, ProgressRange whole, Diag *diag) {
    const size_t count = writer->clip->scene->run_count;
    for (size_t run = 0; run < count; run++) {
        writer->range =
            progress_part(whole, (double)run / (double)count, (double)(run + 1) / (double)count);
        if (!begin_run(writer, run, diag) || !write_run(writer, diag) ||
            !progress_range_report(&writer->range, 1))
            return false;
    }
    return true;
}

/* A signal among the columns is read at the end of the run. */
static bool write_runs(RowWriter *writer, ProgressRange whole, Diag *diag) {
    Clip *clip = writer->clip;
    Sim *sim = clip_take_sim(clip);
    if (!seek_in_strides(sim, clip->duration, clip->duration, &whole)) return false;
    for (size_t run = 0; run < clip->scene->run_count; run++)
        if (!begin_run(writer, run, diag) || !read_and_send(writer, sim, run, diag)) return false;
    return true;
}

static bool lists_cells(const Clip *clip, const Request *request) {
    return request->every_run && heatmap_is_given(&clip->scene->spec.heatmap);
}

/* An axis without a count has a cell for each pixel: of the first still asked for, or else of one
 * that the scene would make. */
static const HeatmapGrid *find_grid(RowWriter *writer, const Progress *progress, Diag *diag) {
    Clip *clip = writer->clip;
    const SceneSpec *spec = &clip->scene->spec;
    Framing framing = framing_of(spec->still.size);
    framing.arrangement.still = spec->timeline.count > 0;
    for (size_t i = writer->plan->count; i-- > 0;)
        if (writer->plan->targets[i].format->kind == OUTPUT_STILL)
            framing = writer->plan->targets[i].framing;
    const bool counted = spec->heatmap.x.count && spec->heatmap.y.count;
    if (!counted && !clip_arrange(clip, &framing.arrangement, progress, diag)) return NULL;
    const HeatmapGrid *grid = heatmap_grid(view_heatmap(clip->view), framing.scale, diag);
    if (!grid || (double)grid->x.count * (double)grid->y.count <= CSV_ROW_LIMIT) return grid;
    diag_error(diag, spec->heatmap.origin.where,
               "the CSV would have a row for each of %zu by %zu cells, and the limit is %.0f",
               grid->x.count, grid->y.count, CSV_ROW_LIMIT);
    return diag_hint(diag, "give the axes a smaller \"count\""), NULL;
}

static bool send_cell(RowWriter *writer, const HeatmapGrid *grid, size_t cell, const double *values,
                      Diag *diag) {
    for (size_t i = 0; i < writer->columns.count; i++) {
        const CsvColumn column = writer->columns.items[i];
        if (column.kind == COLUMN_RUN) writer->row[i] = (double)(cell + 1);
        if (column.kind == COLUMN_LABEL) writer->texts[i] = "";
        if (column.kind == COLUMN_SWEPT)
            writer->row[i] = column.index ? grid->y.values[cell / grid->x.count]
                                          : grid->x.values[cell % grid->x.count];
    }
    return send_row(writer, values, diag);
}

static bool write_cells(RowWriter *writer, const Progress *progress, Diag *diag) {
    const HeatmapGrid *found = find_grid(writer, progress, diag);
    if (!found) return false;
    HeatmapGrid grid = *found;
    const size_t all = grid.x.count * grid.y.count, width = writer->columns.probe_count;
    const size_t most = min_size(all, CELL_VALUES_AT_ONCE / max_size(width, 1));
    CellJob job = {.vary = heatmap_vary,
                   .context = &grid,
                   .probes = writer->columns.probes,
                   .probe_count = width,
                   .times = &writer->clip->duration,
                   .time_count = 1,
                   .values = NEW(double, most *width)};
    bool ok = job.values || diag_no_memory(diag);
    for (grid.first = 0; ok && grid.first < all; grid.first += job.count) {
        job.count = min_size(most, all - grid.first);
        ProgressRange range =
            progress_part(progress_whole(progress, "data"), (double)grid.first / (double)all,
                          (double)(grid.first + job.count) / (double)all);
        const ProgressCallback on_progress = progress_range_callback(&range);
        ok = cells_evaluate(writer->clip->sim, &job, &on_progress, diag);
        for (size_t i = 0; ok && i < job.count; i++)
            ok = send_cell(writer, &grid, grid.first + i, job.values + i * width, diag);
    }
    mem_free(job.values);
    return ok;
}

static bool choose_cell_columns(Clip *clip, const Request *request, Arena *arena, CsvColumns *out,
                                Diag *diag) {
    const HeatmapSpec *spec = &clip->scene->spec.heatmap;
    const char *const paths[] = {spec->x.path.text, spec->y.path.text};
    const Location where = request->columns.text ? request->columns.where : spec->origin.where;
    bool ok = columns_choose(clip, request, paths, COUNT_OF(paths), arena, out, diag);
    if (ok && !request->columns.text && !out->probe_count) /* the map shows no measure */
        ok = columns_add_formula(out, clip->sim, spec->value, arena, diag);
    for (size_t i = 0; ok && i < out->probe_count; i++)
        ok = cells_check(out->probes[i], where, diag);
    return ok;
}

static bool choose_columns(Clip *clip, const Request *request, Arena *arena, CsvColumns *out,
                           Diag *diag) {
    if (lists_cells(clip, request)) return choose_cell_columns(clip, request, arena, out, diag);
    const List axes = clip->scene->axes;
    const char **paths = ARENA_NEW(arena, const char *, axes.count);
    if (!paths) return diag_no_memory(diag);
    for (size_t i = 0; i < axes.count; i++) paths[i] = LIST_ITEM(axes, RunAxis, i)->path;
    return columns_choose(clip, request, paths, axes.count, arena, out, diag);
}

bool rows_check_columns(Clip *clip, const Request *request, Diag *diag) {
    if (request->every_run && !request->columns.text && !sim_measure_count(clip->sim) &&
        !lists_cells(clip, request)) {
        diag_warning(diag, request->every.where, "the scene has no measures to list for each run");
        diag_hint(diag, "add some, as in \"measures: {peak: {max: kinetic}}\"");
    }
    Arena arena = {0};
    CsvColumns columns;
    const bool ok = (!request->columns.text && !request->every_run) ||
                    choose_columns(clip, request, &arena, &columns, diag);
    arena_free(&arena);
    return ok;
}

/* The arrays live as long as the plan, since its sinks point to them. */
static bool open_targets(RowWriter *writer, Arena *arena, Diag *diag) {
    const CsvColumns *columns = &writer->columns;
    writer->row = ARENA_NEW(arena, double, columns->count);
    writer->values = ARENA_NEW(arena, double, columns->probe_count);
    writer->texts = ARENA_NEW(arena, const char *, columns->count);
    if (!writer->row || !writer->values || !writer->texts) return diag_no_memory(diag);
    for (size_t i = 0; i < writer->targets.count; i++) {
        OutputOptions *options = &writer->targets.items[i]->options;
        options->columns = columns->headings;
        options->column_count = columns->count;
        options->texts = writer->texts;
    }
    return targets_open(writer->targets, writer->clip->pool, diag);
}

bool rows_write(Clip *clip, Plan *plan, Targets targets, const Progress *progress, Diag *diag) {
    RowWriter writer = {.clip = clip, .plan = plan, .targets = targets};
    const ProgressRange whole = progress_whole(progress, "data");
    const bool ok = choose_columns(clip, plan->request, &plan->arena, &writer.columns, diag) &&
                    open_targets(&writer, &plan->arena, diag) &&
                    (lists_cells(clip, plan->request) ? write_cells(&writer, progress, diag)
                     : plan->request->every_run       ? write_runs(&writer, whole, diag)
                                                      : write_times(&writer, whole, diag));
    buffer_free(&writer.label);
    return ok && targets_finish(targets, diag);
}

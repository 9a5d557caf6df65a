#include "job/rows.h"

#include "sim/probe.h"

#include <string.h>

#define SAME_TIME 1e-9 /* of the spacing of the rows */
enum { ROWS_PER_REPORT = 256 };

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
    const Spacing spacing = spacing_of(plan);
    if (spacing.times <= 0) return; /* steps have a limit of their own */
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
    const char **names;
    size_t count; /* of columns */
    double *row;

    /* The run in hand. */
    size_t number; /* from 1 */
    Buffer label;
    Sim *sim;
    size_t run;     /* within that sim */
    size_t *places; /* of that sim's columns among the file's; NULL if they are the same */
    double *read;
    ProgressRange range;
    size_t rows;
} RowWriter;

static bool write_row(RowWriter *writer, double t, Diag *diag) {
    const double duration = writer->plan->duration;
    if (!seek_in_strides(writer->sim, t, duration, &writer->range)) return false;
    if (writer->places) {
        sim_read_row(writer->sim, writer->run, writer->read);
        for (size_t i = 0; i < writer->count; i++) writer->row[i] = NAN;
        for (size_t i = 0; i < sim_column_count(writer->sim); i++)
            if (writer->places[i] != NO_INDEX) writer->row[writer->places[i]] = writer->read[i];
    } else {
        sim_read_row(writer->sim, writer->run, writer->row);
    }
    for (size_t i = 0; i < writer->targets.count; i++)
        if (!sink_row(writer->targets.items[i]->sink, writer->number, buffer_text(&writer->label),
                      writer->row, diag))
            return false;
    return ++writer->rows % ROWS_PER_REPORT || progress_range_report(&writer->range, t / duration);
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
        const StepSpan step = sim_step_span(sim, writer->run);
        const double slack = SAME_TIME * (step.to - step.from);
        if (t > last_time(plan) + slack || t >= plan->duration - slack) break;
        /* The clock also stops at the steps of the run that this one is compared with. */
        const bool own_step = fabs(step.to - t) <= slack;
        if (own_step ? !write_row(writer, t, diag)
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

/* Both lists are usually in one order, so each search starts where the last one ended. */
static bool place_columns(RowWriter *writer, Diag *diag) {
    const size_t count = sim_column_count(writer->sim);
    writer->places = NEW(size_t, count);
    writer->read = NEW(double, count);
    if (!writer->places || !writer->read) return diag_no_memory(diag);
    size_t place = 0;
    for (size_t i = 0; i < count; i++) {
        const char *name = sim_column_name(writer->sim, i);
        writer->places[i] = NO_INDEX;
        for (size_t tried = 0; tried < writer->count && writer->places[i] == NO_INDEX; tried++) {
            if (!strcmp(name, writer->names[place])) writer->places[i] = place;
            place = (place + 1) % writer->count;
        }
    }
    return true;
}

/* Rows are grouped by run, while the clip's runs share one clock. A run's motion does not depend on
 * its company, so each is simulated again, with only the run that it is measured from. */
static bool isolate_run(RowWriter *writer, SimRun runs[2], Diag *diag) {
    const Clip *clip = writer->clip;
    const size_t index = writer->number - 1, reference = clip->scene->runs[index].reference;
    writer->run = reference != NO_INDEX && reference != index;
    if (writer->run) {
        runs[0] = sim_run_of(&clip->scene->runs[reference]);
        runs[0].reference = NO_INDEX;
    }
    runs[writer->run] = sim_run_of(&clip->scene->runs[index]);
    runs[writer->run].reference = reference == NO_INDEX ? NO_INDEX : 0;

    Diag repeated = {0}; /* its notes and warnings have been given already */
    ProgressRange waiting = progress_part(writer->range, 0, 0);
    const ProgressCallback on_progress = progress_range_callback(&waiting);
    double duration = clip->duration;
    writer->sim = sim_create(runs, writer->run + 1, NULL, clip->cpu, &repeated);
    const bool ok = writer->sim && sim_prepare(writer->sim, &duration, &on_progress, &repeated);
    if (!ok) diag_merge(diag, &repeated);
    diag_free(&repeated);
    return ok && place_columns(writer, diag);
}

static bool write_run(RowWriter *writer, Diag *diag) {
    const Scene *scene = writer->clip->scene;
    const char *label = scene->runs[writer->number - 1].label;
    buffer_clear(&writer->label);
    if (label) text_to_plain(label, &writer->label);
    if (writer->label.failed) return diag_no_memory(diag);
    if (scene->run_count == 1) {
        writer->sim = clip_take_sim(writer->clip);
        return write_rows(writer, diag);
    }
    SimRun runs[2];
    const bool ok = isolate_run(writer, runs, diag) && write_rows(writer, diag);
    if (writer->sim) sim_destroy(writer->sim);
    mem_free(writer->places);
    mem_free(writer->read);
    writer->places = NULL;
    writer->read = NULL;
    return ok;
}

/* The names live as long as the plan, since its sinks point to them. */
static bool name_columns(RowWriter *writer, Arena *arena, Diag *diag) {
    const Sim *sim = writer->clip->sim;
    writer->count = sim_column_count(sim);
    writer->names = ARENA_NEW(arena, const char *, writer->count);
    writer->row = ARENA_NEW(arena, double, writer->count);
    if (!writer->names || !writer->row) return diag_no_memory(diag);
    for (size_t i = 0; i < writer->count; i++) writer->names[i] = sim_column_name(sim, i);
    for (size_t i = 0; i < writer->targets.count; i++) {
        OutputOptions *options = &writer->targets.items[i]->options;
        options->columns = writer->names;
        options->column_count = writer->count;
        options->labelled = writer->clip->scene->compared;
    }
    return true;
}

bool rows_write(Clip *clip, Plan *plan, Targets targets, const Progress *progress, Diag *diag) {
    RowWriter writer = {.clip = clip, .plan = plan, .targets = targets};
    bool ok = name_columns(&writer, &plan->arena, diag) && targets_open(targets, clip->pool, diag);
    const double runs = (double)clip->scene->run_count;
    for (size_t run = 0; ok && run < clip->scene->run_count; run++) {
        writer.number = run + 1;
        writer.range = progress_part(progress_whole(progress, "data"), (double)run / runs,
                                     (double)(run + 1) / runs);
        ok = write_run(&writer, diag) && progress_range_report(&writer.range, 1);
    }
    buffer_free(&writer.label);
    return ok && targets_finish(targets, diag);
}

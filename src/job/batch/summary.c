/* summary.csv: a row for each job. */
#include "job/batch/reports.h"
#include "output/table/csv.h"

#include <math.h>
#include <string.h>

/* The paths that any job sets, in the order that they first appear. */
typedef struct Columns {
    const char **names;
    size_t count, capacity;
} Columns;

static bool add_column(Columns *columns, const char *name) {
    for (size_t i = 0; i < columns->count; i++)
        if (!strcmp(columns->names[i], name)) return true;
    if (!RESERVE(columns->names, columns->capacity, columns->count + 1)) return false;
    columns->names[columns->count++] = name;
    return true;
}

static void add_cell(Buffer *out, const char *text) {
    buffer_add(out, ",");
    if (text && *text) csv_add_text(out, text);
}

/* No spreadsheet takes a number with a unit, such as "-10 deg", for a formula that does harm. */
static void add_value(Buffer *out, const char *value) {
    const char *rest = value + (*value == '-');
    const size_t digits = strspn(rest, "0123456789.");
    rest += digits;
    if (*rest == 'e') rest += 1 + strspn(rest + 1, "+-0123456789");
    if (digits && !rest[strspn(rest, " /abcdefghijklmnopqrstuvwxyzN°")])
        buffer_printf(out, ",%s", value);
    else
        add_cell(out, value);
}

static const char *setting_of(const BatchJob *job, const char *path) {
    for (size_t i = 0; i < job->setting_count; i++)
        if (!strcmp(job->settings[i].path, path)) return job->settings[i].value;
    return "";
}

static double measure_of(const JobResult *result, const char *name) {
    for (size_t i = 0; i < result->measure_count; i++)
        if (!strcmp(result->measures[i].name, name)) return result->measures[i].value;
    return NAN;
}

static void add_row(const Batch *batch, const BatchJob *job, const Columns *paths, Buffer *out) {
    const JobResult *result = &job->result;
    csv_add_text(out, job->name);
    add_cell(out, path_name(batch->scenes[job->scene].input->source.name));
    add_cell(out, job->label);
    for (size_t i = 0; i < paths->count; i++) add_value(out, setting_of(job, paths->names[i]));
    buffer_add(out, ",");
    if (result->state == JOB_DONE) csv_add_number(out, result->drift);
    add_cell(out, job_state_name(result->state));
    add_cell(out, result->cause);
    for (size_t i = 0; i < batch->measure_count; i++) {
        buffer_add(out, ",");
        csv_add_number(out, measure_of(result, batch->measures[i]));
    }
    buffer_add(out, "\n");
}

void summary_write(const Batch *batch, Buffer *out) {
    Columns paths = {0};
    for (const BatchJob *job = batch->jobs; job < batch->jobs + batch->job_count; job++)
        for (size_t i = 0; i < job->setting_count; i++)
            out->failed |= !add_column(&paths, job->settings[i].path);
    buffer_add(out, SUMMARY_FIRST_COLUMNS);
    for (size_t i = 0; i < paths.count; i++) add_cell(out, paths.names[i]);
    buffer_add(out, SUMMARY_RESULT_COLUMNS);
    for (size_t i = 0; i < batch->measure_count; i++) add_cell(out, batch->measures[i]);
    buffer_add(out, "\n");
    for (size_t i = 0; i < batch->job_count; i++)
        if (!batch->jobs[i].band) add_row(batch, &batch->jobs[i], &paths, out);
    mem_free(paths.names);
}

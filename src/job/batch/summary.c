/* summary.csv, and putting both reports in place. */
#include "job/batch/reports.h"
#include "output/file/file.h"
#include "output/table/csv.h"

#include <string.h>

/* The paths that any job sets, in the order that they first appear. */
typedef struct Columns {
    const char **paths;
    size_t count, capacity;
} Columns;

static bool add_column(Columns *columns, const char *path) {
    for (size_t i = 0; i < columns->count; i++)
        if (!strcmp(columns->paths[i], path)) return true;
    if (!RESERVE(columns->paths, columns->capacity, columns->count + 1)) return false;
    columns->paths[columns->count++] = path;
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

static const char *value_of(const BatchJob *job, const char *path) {
    for (size_t i = job->setting_count; i--;) /* the last to set it stands */
        if (!strcmp(job->settings[i].path, path)) return job->settings[i].value;
    return "";
}

static void add_row(const Batch *batch, const BatchJob *job, const Columns *columns, Buffer *out) {
    const JobResult *result = &job->result;
    csv_add_text(out, job->name);
    add_cell(out, path_name(batch->scenes[job->scene].input->source.name));
    add_cell(out, job->label);
    for (size_t i = 0; i < columns->count; i++) add_value(out, value_of(job, columns->paths[i]));
    buffer_add(out, ",");
    if (result->state == JOB_DONE) csv_add_number(out, result->drift);
    add_cell(out, job_state_name(result->state));
    add_cell(out, result->cause);
    buffer_add(out, "\n");
}

void summary_write(const Batch *batch, Buffer *out) {
    Columns columns = {0};
    for (const BatchJob *job = batch->jobs; job < batch->jobs + batch->job_count; job++)
        for (size_t i = 0; i < job->setting_count; i++)
            out->failed |= !add_column(&columns, job->settings[i].path);
    buffer_add(out, "name,scene,label");
    for (size_t i = 0; i < columns.count; i++) add_cell(out, columns.paths[i]);
    buffer_add(out, ",drift,status,error\n");
    for (size_t i = 0; i < batch->job_count; i++) add_row(batch, &batch->jobs[i], &columns, out);
    mem_free(columns.paths);
}

static bool save(Batch *batch, const char *name, void (*write)(const Batch *, Buffer *),
                 Diag *diag) {
    Buffer text = {0};
    write(batch, &text);
    const char *path = batch_path(batch, &batch->arena, name);
    const bool ok = path && !text.failed ? outfile_save(path, text.data, text.length, diag)
                                         : diag_no_memory(diag);
    buffer_free(&text);
    return ok;
}

/* Shards that end together may replace one another's reports with older ones. So each looks again
 * after writing, and whichever writes last has seen everything. */
bool batch_publish(Batch *batch, Shard own, Diag *diag) {
    if (!batch_refresh(batch, own, NULL, diag)) return false;
    for (bool changed = true; changed;) {
        changed = false;
        if (!save(batch, SUMMARY_NAME, summary_write, diag) ||
            !save(batch, INDEX_NAME, page_write, diag) ||
            !batch_refresh(batch, own, &changed, diag))
            return false;
    }
    return true;
}

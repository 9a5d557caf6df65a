/* Putting a batch's reports in place, and never over a user's own files. */
#include "job/batch/reports.h"

#include "job/batch/cache.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

/* ---- Whose a file is ---- */

bool batch_may_replace(Batch *batch, const char *name, bool (*is_ours)(const Batch *, char *start),
                       Diag *diag) {
    enum { START_SIZE = 1 << 18 };
    const char *path = batch_path(batch, &batch->arena, name);
    if (!path) return diag_no_memory(diag);
    struct stat status;
    if (stat(path, &status) || !S_ISREG(status.st_mode) || !status.st_size) return true;
    char *start = NEW(char, START_SIZE);
    if (!start) return diag_no_memory(diag);
    FILE *file = fopen(path, "rb");
    const bool ours = file && fread(start, 1, START_SIZE - 1, file) && is_ours(batch, start);
    if (file) fclose(file);
    mem_free(start);
    if (ours) return true;
    diag_error(diag, NOWHERE, "the batch would replace \"%s\", which is not as a batch wrote it",
               path);
    return diag_hint(diag, "rename that file, or choose another folder with --out-dir");
}

static bool starts_with(const char *text, const char *start) {
    return !strncmp(text, start, strlen(start));
}

/* Every release's page opens so, and has its style sheet straight after the title. */
static bool is_our_page(const Batch *batch, char *start) {
    (void)batch;
    return starts_with(start, "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n") &&
           strstr(start, "</title>\n<style>\n:root { color-scheme: dark; --card: 400px;");
}

/* The columns of measures could be a user's own notes, so the cache lists each set of them. */
static CacheKey measures_entry(const char *columns) { return (CacheKey){columns, "columns", 0}; }

/* Cuts the text at the end of its heading, and gives what follows the fixed columns, or NULL. */
static const char *measure_columns(char *summary) {
    summary[strcspn(summary, "\r\n")] = '\0';
    const char *results = strstr(summary, SUMMARY_RESULT_COLUMNS);
    const bool formed = starts_with(summary, SUMMARY_FIRST_COLUMNS ",") && results;
    return formed ? results + strlen(SUMMARY_RESULT_COLUMNS) : NULL;
}

static bool names_only_measures(const Batch *batch, const char *columns) {
    for (size_t length; *columns++ == ','; columns += length) {
        length = strcspn(columns, ",");
        size_t i = 0;
        while (i < batch->measure_count && (strlen(batch->measures[i]) != length ||
                                            strncmp(batch->measures[i], columns, length) != 0))
            i++;
        if (i == batch->measure_count) return false;
    }
    return !columns[-1];
}

static bool is_our_summary(const Batch *batch, char *start) {
    const char *columns = measure_columns(start);
    Buffer entry = {0};
    const bool ours = columns && (names_only_measures(batch, columns) ||
                                  cache_get(batch, measures_entry(columns), &entry));
    buffer_free(&entry);
    return ours;
}

bool reports_check_replaceable(Batch *batch, Diag *diag) {
    const bool summary = batch_may_replace(batch, SUMMARY_NAME, is_our_summary, diag);
    return batch_may_replace(batch, INDEX_NAME, is_our_page, diag) && summary;
}

/* ---- Writing ---- */

static bool save(Batch *batch, const char *name, const Buffer *text, Diag *diag) {
    const char *path = batch_path(batch, &batch->arena, name);
    return path && !text->failed ? outfile_save(path, text->data, text->length, diag)
                                 : diag_no_memory(diag);
}

static bool save_reports(Batch *batch, Diag *diag) {
    Buffer summary = {0}, page = {0};
    summary_write(batch, &summary);
    page_write(batch, &page);
    bool ok = save(batch, SUMMARY_NAME, &summary, diag) && save(batch, INDEX_NAME, &page, diag);
    const char *columns = ok ? measure_columns(summary.data) : NULL;
    if (columns && *columns) ok = cache_put(batch, measures_entry(columns), "", 0, diag);
    buffer_free(&summary);
    buffer_free(&page);
    return ok;
}

/* Shards that end together may replace one another's reports with older ones. So each looks again
 * after writing, and whichever writes last has seen everything. */
bool batch_publish(Batch *batch, Shard own, Diag *diag) {
    if (!batch_refresh(batch, own, NULL, diag)) return false;
    for (bool changed = true; changed;) {
        changed = false;
        if (!save_reports(batch, diag) || !batch_refresh(batch, own, &changed, diag)) return false;
    }
    return true;
}

#include "output/table/csv.h"

#include "output/sink.h"
#include "output/table/decimal.h"

#include <string.h>

enum { WRITE_SIZE = 1 << 16 };

typedef struct CsvSink {
    Sink sink;
    Buffer pending;
} CsvSink;

static bool is_number(const char *text) {
    char *end;
    parse_double(text, &end);
    return !*end && !text[strspn(text, "+-.0123456789eE")];
}

static bool looks_like_formula(const char *text) {
    const char first = text[strspn(text, " \t\r\n")];
    return first && strchr("=+-@", first) && !is_number(text);
}

void csv_add_text(Buffer *out, const char *text) {
    /* Some spreadsheets split at semicolons or tabs, and some readers trim blanks. */
    const bool quoted =
        strpbrk(text, "\",;\t\r\n") || (*text && (*text == ' ' || text[strlen(text) - 1] == ' '));
    if (quoted) buffer_add(out, "\"");
    if (looks_like_formula(text)) buffer_add(out, "'");
    for (const char *quote; (quote = strchr(text, '"')); text = quote + 1) {
        buffer_append(out, text, (size_t)(quote - text));
        buffer_add(out, "\"\"");
    }
    buffer_add(out, text);
    if (quoted) buffer_add(out, "\"");
}

void csv_add_number(Buffer *out, double value) {
    char digits[EXACT_SIZE];
    if (isfinite(value)) buffer_append(out, digits, decimal_write(digits, value));
}

static bool csv_open(Sink *sink, Diag *diag) {
    Buffer *out = &((CsvSink *)sink)->pending;
    const OutputOptions *options = &sink->options;
    for (size_t i = 0; i < options->column_count; i++) {
        if (i) buffer_add(out, ",");
        csv_add_text(out, options->columns[i]);
    }
    buffer_add(out, "\n");
    return !out->failed || diag_no_memory(diag);
}

static bool csv_row(Sink *sink, const double *values, Diag *diag) {
    Buffer *out = &((CsvSink *)sink)->pending;
    const OutputOptions *options = &sink->options;
    for (size_t i = 0; i < options->column_count; i++) {
        if (i) buffer_append(out, ",", 1);
        if (options->texts && options->texts[i])
            csv_add_text(out, options->texts[i]);
        else
            csv_add_number(out, values[i]);
    }
    buffer_append(out, "\n", 1);
    return (out->length < WRITE_SIZE && !out->failed) || sink_write(sink, out, diag);
}

static bool csv_finish(Sink *sink, Diag *diag) {
    return sink_write(sink, &((CsvSink *)sink)->pending, diag);
}

static void csv_close(Sink *sink) { buffer_free(&((CsvSink *)sink)->pending); }

const SinkClass csv_sink = {sizeof(CsvSink), .open = csv_open, .row = csv_row, .finish = csv_finish,
                            .close = csv_close};

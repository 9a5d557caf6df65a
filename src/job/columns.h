/* The columns of a CSV: the usual ones, or those that --columns names. */
#pragma once

#include "job/clip.h"
#include "job/request.h"
#include "sim/probe.h"

enum { COLUMN_LIST_LIMIT = 1000 };

typedef enum ColumnKind { COLUMN_RUN, COLUMN_LABEL, COLUMN_SWEPT, COLUMN_FORMULA } ColumnKind;

typedef struct CsvColumn {
    ColumnKind kind;
    size_t index; /* of the axis, or of the probe */
} CsvColumn;

typedef struct CsvColumns {
    const char **headings;
    CsvColumn *items;
    size_t count;
    const Probe **probes;
    size_t probe_count;
} CsvColumns;

/* `swept` holds the paths that vary from row to row of `--every run`, with NULL for listed runs. */
bool columns_choose(Clip *clip, const Request *request, const char *const *swept,
                    size_t swept_count, Arena *arena, CsvColumns *out, Diag *diag);
/* The usual columns have space for one more. */
bool columns_add_formula(CsvColumns *columns, Sim *sim, Text formula, Arena *arena, Diag *diag);

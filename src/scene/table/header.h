/* Finding where a table of numbers starts, among titles and notes, and reading its headings. */
#pragma once

#include "base/memory.h"
#include "scene/table/cells.h"
#include "schema/samples.h"

typedef struct SampleHeader {
    SampleColumn columns[COLUMN_LIMIT]; /* without values */
    double scales[COLUMN_LIMIT];        /* the size of each column's unit, in SI */
    size_t count;
    CellReader rows; /* at the first row of numbers */
} SampleHeader;

/* `out` is zeroed. Strings go into the arena. */
bool header_read(const Source *source, Arena *arena, SampleHeader *out, Diag *diag);

/* Delimited text, as spreadsheets write it, cut into cells. */
#pragma once

#include "base/diag.h"

typedef struct CellReader {
    const char *at;
    Location where; /* of `at` */
    char delimiter;
} CellReader;

typedef enum CellEnd { CELL_NEXT, CELL_ROW_END, CELL_UNCLOSED } CellEnd;

/* Replaces `text` with the next cell, less its quotes and the space around it. */
CellEnd cell_read(CellReader *reader, Buffer *text, Location *where);

/* Delimited text, as spreadsheets and programs write it, cut into cells. */
#pragma once

#include "base/diag.h"

enum { COLUMN_LIMIT = 256 };

typedef struct CellReader {
    const char *at;
    Location where;  /* of `at` */
    char delimiter;  /* a space stands for any run of spaces and tabs */
    bool spans_rows; /* the last cell's quotes held both a line break and the delimiter */
} CellReader;

typedef enum CellEnd { CELL_NEXT, CELL_ROW_END, CELL_UNCLOSED } CellEnd;

/* Replaces `text` with the next cell, less its quotes and the space around it. */
CellEnd cell_read(CellReader *reader, Buffer *text, Location *where);
/* Reports a CELL_UNCLOSED. Returns false. */
bool refuse_unclosed(Location where, Diag *diag);

/* Moves past the mark that NumPy (#) or MATLAB (%) puts before a header. False if there is none. */
bool cells_skip_comment_mark(CellReader *reader);
/* Moves to the start of the next line. */
void cells_skip_line(CellReader *reader);

/* Cuts a unit in square or round brackets off the end of a heading, and returns it; or NULL. */
char *heading_cut_unit(char *heading);

/* How a number marks its decimals. */
typedef enum DecimalMark { MARK_POINT = 1, MARK_COMMA = 2 } DecimalMark;

/* The comma or point after the digits that the text starts with, if more digits follow it. */
const char *find_decimal_mark(const char *text);
/* The DecimalMark that a number shows. One such as 1,500 could part thousands, and shows none. */
unsigned decimal_mark(const char *text);
/* False, with an error, if the number's mark could part thousands and the `marks` that the table's
 * other numbers show do not settle it. */
bool check_decimal_mark(Text number, unsigned marks, Diag *diag);

/* False, with an error, if a cell that should hold a number looks like a date, a time of day, a
 * range, or a spreadsheet's error. */
bool check_number_cell(Text cell, Diag *diag);

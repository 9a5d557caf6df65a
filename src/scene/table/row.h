/* What a table holds, and one row of it as overrides. */
#pragma once

#include "scene/override.h"
#include "scene/table/table.h"

enum { COLUMN_LIMIT = 256 };

typedef enum ColumnRole { ROLE_UNNAMED, ROLE_IGNORED, ROLE_LABEL, ROLE_PATH } ColumnRole;

typedef struct TableColumn {
    ColumnRole role;
    Path path;
    const char *unit; /* may be NULL */
} TableColumn;

/* Only those that hold something. */
typedef struct TableCell {
    const TableColumn *column;
    Text text;
} TableCell;

/* How a number marks its decimals. One such as 1,500 could be either, and shows nothing. */
typedef enum DecimalMark { MARK_POINT = 1, MARK_COMMA = 2 } DecimalMark;

struct Table {
    Arena arena;
    InputFile file;
    TableColumn columns[COLUMN_LIMIT];
    TableCell *cells;
    size_t cell_count, cell_capacity;
    size_t *row_ends; /* in `cells` */
    size_t row_count, row_capacity;
    char delimiter;
    unsigned marks; /* the Marks that its numbers show */
};

/* The Mark that a number shows, or 0. */
unsigned decimal_mark(const char *text);

/* The tree with the row's cells set, or NULL. `settings` gets them as Settings. */
const Node *table_apply(Builder *builder, const Table *table, size_t row, const Node *tree,
                        const char **label, List *settings);

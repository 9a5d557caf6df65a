/* What a table holds, and one row of it as overrides. */
#pragma once

#include "scene/override.h"
#include "scene/table/cells.h"
#include "scene/table/table.h"

typedef enum ColumnRole {
    ROLE_UNNAMED,
    ROLE_ROW_NUMBERS,
    ROLE_IGNORED,
    ROLE_LABEL,
    ROLE_PATH
} ColumnRole;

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

struct Table {
    Arena arena;
    InputFile file;
    TableColumn columns[COLUMN_LIMIT];
    TableCell *cells;
    size_t cell_count, cell_capacity;
    size_t *row_ends; /* in `cells` */
    size_t row_count, row_capacity;
    char delimiter;
    unsigned marks; /* the DecimalMarks that its numbers show */
};

/* The tree with the row's cells set, or NULL. `settings` gets them as Settings. */
const Node *table_apply(const OverrideContext *context, const Table *table, size_t row,
                        const Node *tree, const char **label, List *settings);

/* The tree with a listed run for each row, or if it lists runs already, for each of those in each
 * row. `written` is the tree before any override. NULL on failure. */
const Node *table_as_runs(Builder *builder, const Table *table, const Node *tree,
                          const Node *written);

/* A spreadsheet of overrides: a header of paths and `label`, then one row for each output. */
#pragma once

#include "scene/document.h"

typedef struct Table Table; /* constant once read */

/* NULL on failure. The cells are judged by scene_load, against the scene that they are used on. */
Table *table_read(const char *path, Diag *diag);
Table *table_parse(const char *name, const char *bytes, size_t length, Diag *diag);
void table_free(Table *table);

/* At least 1. */
size_t table_row_count(const Table *table);
const InputFile *table_file(const Table *table);

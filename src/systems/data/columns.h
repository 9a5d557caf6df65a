/* A table's columns, once the scene has renamed some and computed others. */
#pragma once

#include "expr/symbols.h"
#include "schema/samples.h"
#include "schema/schema.h"

typedef struct DataSpec {
    Origin origin;
    FileSpec file;
    NamedList columns; /* Text */
} DataSpec;

typedef struct DataColumns {
    SampleColumn clock;
    SampleColumn *signals; /* the table's that are left, in its order; then the scene's */
    size_t count;
    bool names_symbols; /* a formula names something of the scene's, so runs may differ */
} DataColumns;

/* `symbols` may be NULL. */
bool columns_make(const DataSpec *spec, const Symbols *symbols, Arena *arena, DataColumns *out,
                  Diag *diag);

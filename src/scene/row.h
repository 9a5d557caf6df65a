/* One row of a table, as overrides. */
#pragma once

#include "scene/table.h"
#include "schema/node.h"
#include "schema/schema.h"

/* The tree with the row's cells set, or NULL. `settings` gets them as Settings. */
const Node *table_apply(Builder *builder, const Table *table, size_t row, const Node *tree,
                        const char **label, List *settings);

/* Makes lists and mappings of the items that were read, and finds where YAML misread them. */
#pragma once

#include "scene/yaml/syntax.h"
#include "schema/node.h"

/* A node as it was read: for an alias, `start` is where the alias stands. */
typedef struct YamlItem {
    const Node *node;
    YamlPosition start;
    const char *end;
    bool bare; /* a scalar without quotes */
} YamlItem;

/* A mapping's keys and values alternate, and its merges are made. NULL on failure. */
const Node *collection_make(Builder *builder, NodeKind kind, bool bracketed, YamlItem *pieces,
                            size_t count, Location where);

/* Reports "WHAT than the limit of N". Returns false. */
bool refuse_yaml_limit(Diag *diag, Location where, const char *what, int limit);

/* Changes to a scene's tree. Each gives the new tree, or NULL with the reason reported. */
#pragma once

#include "scene/document.h"
#include "schema/path.h"

/* A path that an override may take: any but into `extends`. */
bool override_path(Builder *builder, Text text, Path *out);

/* One override: of a sweep, a run or a row. */
typedef struct Change {
    const Path *path;
    const Node *value; /* NULL if `source` is to make it, once the field is known */
    Edit source;
    bool added;  /* the value is an offset */
    bool common; /* to every run, and so not worth naming in a label */
    int digits;  /* that a label needs to tell the number from its neighbours; 0 for all */
    /* Filled in as it is made. */
    const Node *result;
    FieldType type;
    Dimension dimension;
} Change;

/* Makes overrides that were given together, and reports the faults of them all. Those that change
 * a kind go first, since the kind decides which keys there are. */
const Node *override_all(Builder *builder, const Node *tree, Change *changes, size_t count);

/* The value of an argument or a cell: the very text, unless the field takes brackets and the text
 * starts with one. */
const Node *override_value(Builder *builder, const Field *field, Text text);

const Node *document_tree(const Document *document);

/* Changes to a scene's tree. Each gives the new tree, or NULL with the reason reported. */
#pragma once

#include "scene/parameters.h"

/* A path that an override may take: any but into `extends`. */
bool override_path(Builder *builder, Text text, Path *out);

/* What overrides are made with. */
typedef struct OverrideContext {
    Builder *builder;
    const Field *root;      /* of a scene, or of a film */
    Parameters *parameters; /* of the tree before the overrides */
} OverrideContext;

/* One override: of a sweep, a run or a row. */
typedef struct Change {
    const Path *path;
    const Node *value; /* NULL if `source` is to make it, once the field is known */
    Edit source;
    bool added; /* the value is an offset */
    bool swept;
    bool common; /* to every run, and so not worth naming in a label */
    int digits;  /* that a label needs to tell the number from its neighbours; 0 for all */
    /* Filled in as it is made. */
    const Node *result;
    FieldType type;
    Dimension dimension;
    Quantity given; /* the value as a number; its `unit` is NULL if it is not one */
    Quantity total; /* likewise the result, which for an offset is the sum */
} Change;

/* Makes overrides that were given together, and reports the faults of them all. Those that change
 * a parameter or a kind go first, since the others depend on them. */
const Node *override_all(const OverrideContext *context, const Node *tree, Change *changes,
                         size_t count);

/* Reads the keys of a mapping such as a run's `set`, which messages call `name`, as paths. */
Path *override_paths(Builder *builder, const Node *mapping, const char *name);
/* Reports a path that repeats an earlier one, and warns of one that undoes it. */
bool override_check_order(const Path *earlier, const Path *later, Diag *diag);
/* Fills a Change for each entry of that mapping, and returns how many. */
size_t override_list(const Node *mapping, const Path *paths, bool added, Change *out);

/* The value of an argument or a cell: the very text, unless the field takes brackets and the text
 * starts with one. */
const Node *override_value(Builder *builder, const Field *field, Text text);

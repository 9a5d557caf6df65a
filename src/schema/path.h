/* Paths such as system.links.2.angle, and the trees that come of changing what they name. */
#pragma once

#include "schema/node.h"
#include "schema/schema.h"

enum { PATH_DEPTH_LIMIT = 16 };

typedef struct Path {
    Text whole;
    const Text *steps;
    size_t count;
    uint32_t names; /* a bit for each step that is a name of the user's, whose letter case counts */
} Path;

/* `root` describes the trees that it is a path into. */
bool path_parse(Builder *builder, const Field *root, Text text, Path *out);
static inline bool path_step_is_name(const Path *path, size_t step) {
    return path->names >> step & 1;
}
/* NO_INDEX unless the step is all digits. */
size_t step_number(const char *step);
/* In a mapping whose keys are paths, the entry for this one; or NULL. */
const Entry *path_entry(const Field *root, const Node *mapping, const char *path);
/* Whether replacing `outer` replaces all of `inner`. */
bool path_covers(const Path *outer, const Path *inner);

/* Gives the node to put in place of `old`, which is NULL if absent; or reports, and gives NULL.
 * `field` may not outlive the call. */
typedef struct Edit {
    const Node *(*make)(void *context, Builder *builder, const Field *field, const Node *old);
    void *context;
} Edit;

/* The tree, which `field` describes, with the edit made wherever the path leads. NULL on failure.
 */
const Node *path_edit(Builder *builder, const Field *field, const Node *tree, const Path *path,
                      Edit edit);

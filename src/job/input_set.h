/* The files that a render has read, which none of its outputs may replace. */
#pragma once

#include "base/diag.h"
#include "output/file/path.h"

typedef struct KnownInput {
    FileId id;
    const char *path;
} KnownInput;

typedef struct InputSet { /* zeroed is empty */
    KnownInput *items;
    size_t count, capacity;
} InputSet;

/* The paths outlive the set. False if memory is short. */
bool input_set_add(InputSet *set, const char *const *paths, size_t count);
void input_set_free(InputSet *set);

/* Reports an error, with this fix, if writing `output` would replace one of the files, by any name
 * or link. `frames` counts the files of a pattern such as f-%d.png, and is otherwise unused. */
void input_set_refuse_output(const InputSet *set, const char *output, size_t frames,
                             const char *fix, Diag *diag);

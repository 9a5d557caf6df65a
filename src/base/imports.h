/* Takes functions from a shared library while the program runs, for libraries that are slow to
 * load and that most commands do not need. */
#pragma once

#include "base/common.h"

/* A function's name, and the offset of its pointer in a struct. */
typedef struct Import {
    const char *name;
    size_t offset;
} Import;

/* Loads the library for good, since those that it loads in turn may leave handlers behind, and
 * fills the struct `table`. Returns NULL, or why it failed: that text lasts until the next call. */
const char *import_functions(const char *library, const Import *imports, size_t count, void *table);

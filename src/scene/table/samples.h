/* Reading a table of measured or computed numbers, as people's programs write them. */
#pragma once

#include "base/memory.h"
#include "schema/samples.h"

enum { SAMPLE_LIMIT = 50000000 }; /* lines times columns */

/* NULL on failure. The bytes must be terminated and outlive it. Messages call them `name`. */
const Samples *samples_read(Arena *arena, const char *name, const char *bytes, size_t length,
                            Diag *diag);

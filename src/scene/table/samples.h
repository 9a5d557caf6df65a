/* Reading a table of measured or computed numbers, as people's programs write them. */
#pragma once

#include "base/memory.h"
#include "schema/samples.h"

/* NULL on failure. The bytes must be terminated and outlive it. Messages call them `name`. */
const Samples *samples_read(Arena *arena, const char *name, const char *bytes, size_t length,
                            Diag *diag);

/* File names made from other names. */
#pragma once

#include "base/buffer.h"
#include "base/memory.h"

/* Adds a file's own name, without its folder or its extension. */
void name_add_stem(const char *path, Buffer *out);
/* Adds text as part of a file's name: its letters and digits in lower case, with one hyphen for
 * whatever lies between them, cut to a readable length. May add nothing. */
void name_add_slug(const char *text, Buffer *out);
/* "talk.mp4" gives "talk-02-the-fall.mp4", and "f-%d.png" gives "f-02-the-fall-%d.png". NULL if
 * memory is short. */
const char *name_segment(Arena *arena, const char *path, size_t number, size_t count,
                         const char *name);

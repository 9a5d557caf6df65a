/* Decodes a PNG that a scene names. */
#pragma once

#include "base/diag.h"
#include "base/memory.h"
#include "draw/list.h"

enum { IMAGE_SIDE_LIMIT = 16384, IMAGE_MEGAPIXELS = 32 /* of all a scene's images together */ };

/* The pixels live in the arena. `pixels` counts those decoded so far, against the limit. */
bool image_decode(DrawImage *out, Text name, const char *bytes, size_t length, size_t *pixels,
                  Arena *arena, Diag *diag);

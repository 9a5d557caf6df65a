/* Compresses parts of one deflate stream separately, so that threads can share the work. */
#pragma once

#include "base/buffer.h"

typedef struct Deflater Deflater; /* for one thread at a time */

/* NULL if memory is short. */
Deflater *deflater_create(void);
void deflater_destroy(Deflater *deflater);

/* Adds blocks that end on a whole byte and leave the stream open, so that more can follow. */
void deflater_add(Deflater *deflater, const uint8_t *bytes, size_t length, Buffer *out);

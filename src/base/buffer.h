/* A growing string. Running out of memory sets `failed`, so check once, at the end. */
#pragma once

#include "base/common.h"

#include <stdarg.h>

typedef struct Buffer { /* zeroed is empty */
    char *data;         /* terminated, or NULL before the first addition */
    size_t length, capacity;
    bool failed;
} Buffer;

void buffer_append(Buffer *buffer, const void *bytes, size_t length);
void buffer_add(Buffer *buffer, const char *text);
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
/* Never NULL. */
const char *buffer_text(const Buffer *buffer);
/* Empties it, and keeps the memory and `failed`. */
void buffer_clear(Buffer *buffer);
void buffer_free(Buffer *buffer);

#include "base/buffer.h"

#include "base/format.h"
#include "base/memory.h"

#include <string.h>

static bool make_room(Buffer *buffer, size_t extra) {
    if (!buffer->failed && !RESERVE(buffer->data, buffer->capacity, buffer->length + extra + 1))
        buffer->failed = true;
    return !buffer->failed;
}

void buffer_append(Buffer *buffer, const void *bytes, size_t length) {
    if (!make_room(buffer, length)) return;
    if (length) memcpy(buffer->data + buffer->length, bytes, length);
    buffer->length += length;
    buffer->data[buffer->length] = '\0';
}

void buffer_add(Buffer *buffer, const char *text) { buffer_append(buffer, text, strlen(text)); }

void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    const size_t length = format_list(NULL, 0, format, arguments);
    if (make_room(buffer, length))
        buffer->length += format_list(buffer->data + buffer->length, length + 1, format, again);
    va_end(again);
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

const char *buffer_text(const Buffer *buffer) { return buffer->data ? buffer->data : ""; }

void buffer_clear(Buffer *buffer) {
    buffer->length = 0;
    if (buffer->data) buffer->data[0] = '\0';
}

void buffer_free(Buffer *buffer) {
    mem_free(buffer->data);
    *buffer = (Buffer){0};
}

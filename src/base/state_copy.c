#include "base/state_copy.h"

#include "base/memory.h"

#include <string.h>

void copy_bytes(StateCopy *copy, void *data, size_t size) {
    if (copy->failed || !size) return;
    if (copy->restoring) {
        memcpy(data, copy->bytes->data + copy->read, size);
        copy->read += size;
    } else if (size > copy->limit - copy->bytes->length) {
        copy->failed = true;
    } else {
        buffer_append(copy->bytes, data, size);
        copy->failed = copy->bytes->failed;
    }
}

void copy_grown(StateCopy *copy, void *items, size_t *count, size_t *capacity, size_t size) {
    size_t length = *count;
    COPY_VALUE(copy, length);
    if (copy->failed || (length && !mem_reserve(items, capacity, length, size))) {
        copy->failed = true;
        return;
    }
    *count = length;
    void *data;
    memcpy(&data, items, sizeof data);
    copy_bytes(copy, data, length * size);
}

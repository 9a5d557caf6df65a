/* Saves the state of an object to bytes, and restores it to the same object.
 *
 * The object lists what changes as its clock moves in one function, which serves both directions:
 *
 *     void trace_copy_state(Trace *trace, StateCopy *copy) {
 *         COPY_VALUE(copy, trace->last_time);
 *         COPY_GROWN(copy, trace->points, trace->count, trace->capacity);
 *     }
 *
 * Running out of memory sets `failed`, after which no call changes anything. An object whose
 * restoring failed must be rewound before it is used. */
#pragma once

#include "base/buffer.h"

typedef struct StateCopy {
    Buffer *bytes;
    size_t limit; /* of the bytes, when saving; passing it sets `failed` */
    bool restoring;
    size_t read; /* bytes restored so far */
    bool failed;
} StateCopy;

void copy_bytes(StateCopy *copy, void *data, size_t size);
/* An array that RESERVE grows. `items` is the address of its pointer. */
void copy_grown(StateCopy *copy, void *items, size_t *count, size_t *capacity, size_t size);

/* NOLINTBEGIN(bugprone-sizeof-expression): pointers, and arrays of them, are meant */
#define COPY_VALUE(copy, value) copy_bytes(copy, &(value), sizeof(value))
#define COPY_ITEMS(copy, items, count) copy_bytes(copy, items, (count) * sizeof *(items))
#define COPY_GROWN(copy, items, count, capacity)                                                   \
    copy_grown(copy, &(items), &(count), &(capacity), sizeof *(items))
/* NOLINTEND(bugprone-sizeof-expression) */

/* What every file needs. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))

/* An index that names nothing. */
#define NO_INDEX SIZE_MAX

static inline size_t min_size(size_t a, size_t b) { return a < b ? a : b; }
static inline size_t max_size(size_t a, size_t b) { return a > b ? a : b; }

/* Lets long work report how far it is (0 to 1) and be stopped: `report` returns false to cancel. */
typedef struct ProgressCallback {
    bool (*report)(void *context, double share);
    void *context;
} ProgressCallback;

static inline bool report_progress(const ProgressCallback *on_progress, double share) {
    return !on_progress || !on_progress->report || on_progress->report(on_progress->context, share);
}

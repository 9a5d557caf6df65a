/* The signals that a sim's models have between them, each under its full name. */
#pragma once

#include "model/model.h"

/* The signals that no model need supply. They come first in a table. */
typedef enum CommonSignal {
    SIGNAL_T,
    SIGNAL_KINETIC,
    SIGNAL_POTENTIAL,
    SIGNAL_ENERGY,
    SIGNAL_WORK,
    SIGNAL_DRIFT,
    SIGNAL_SEPARATION,
    SIGNAL_LYAPUNOV,
    COMMON_COUNT
} CommonSignal;

static inline bool compares_runs(size_t signal) {
    return signal == SIGNAL_SEPARATION || signal == SIGNAL_LYAPUNOV;
}

typedef struct TableSignal {
    const char *name;
    const SignalInfo *info;
    size_t number; /* in its family: 2 for theta2; otherwise 0 */
} TableSignal;

/* Finds names among an array of TableSignal. */
typedef struct SignalTable {
    TableSignal *signals;
    size_t count;
    size_t *buckets; /* each holds an index plus 1, or 0 */
    size_t bucket_count;
} SignalTable;

#define NO_PLACE UINT32_MAX

/* Where one model's values lie. */
typedef struct SignalLayout {
    uint32_t *places; /* for each signal of the table, that of its value; or NO_PLACE */
    uint32_t *rates;  /* for each value, the place of the value that is its rate; or NO_PLACE */
    size_t value_count;
} SignalLayout;

/* The order is that of a CSV: each family where it is first met, with its largest count. */
bool signal_table_build(SignalTable *table, const Model *const *models, size_t count, Arena *arena);
/* NO_INDEX if there is none of that name. */
size_t signal_table_find(const SignalTable *table, const char *name);

/* Whether one layout serves both. */
bool same_signals(const Model *a, const Model *b);
/* NULL if memory is short. */
const SignalLayout *signal_layout(const SignalTable *table, const Model *model, Arena *arena);

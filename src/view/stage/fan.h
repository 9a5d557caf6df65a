/* Saves work on a large fan of linkages, whose neighbouring runs either nearly coincide or lie far
 * apart. The runs are read at the clock. */
#pragma once

#include "view/layout/cell.h"

/* Of each run's lines. */
double fan_opacity(const ViewContext *ctx, const Cell *cell);

/* Whether the runs have spread so far that merging their lines would change nothing visible. */
bool fan_is_spread(const ViewContext *ctx, const Cell *cell, const DrawList *list);

/* Runs that follow one another in drawing order, and lie within a small share of a pixel. */
typedef struct FanBundle {
    size_t first_seen; /* those before it are hidden by the rest */
    size_t end;
} FanBundle;

/* The bundle that starts at this place in the order. It is that run alone in any other picture. */
FanBundle fan_bundle(const ViewContext *ctx, const Cell *cell, size_t start, const DrawList *list);

static inline bool cell_is_fan(const ViewContext *ctx, const Cell *cell) {
    return ctx->runs.fan && cell->shown_count > 1;
}

/* The first run is drawn last, on top; in a fan, the end of the colour map that stands out most. */
static inline const ShownRun *run_in_order(const ViewContext *ctx, const Cell *cell, size_t i) {
    const bool last_on_top = cell_is_fan(ctx, cell) && !ctx->theme.light;
    return &cell->shown_runs[last_on_top ? i : cell->shown_count - 1 - i];
}

/* A map with a run for each cell, in the stage's place.
 *
 * Create it, survey it and arrange it, as the view does. Then for each picture, or each band of a
 * poster, compute it and draw it. */
#pragma once

#include "scene/vary.h"
#include "view/context.h"
#include "view/layout/room.h"

typedef struct Heatmap Heatmap;

enum {
    HEATMAP_WHOLE_LIMIT = 1 << 25, /* cells held at once: a frame of a clip, or a vector page */
    HEATMAP_CELL_BYTES = 6         /* that a still holds for each cell of a band */
};

/* For a scene that has one. Reports its faults, without simulating. NULL on failure. */
Heatmap *heatmap_create(ViewContext *ctx, Diag *diag);
void heatmap_destroy(Heatmap *heatmap);

/* Fixes the range of the colours. False on failure, or with nothing in diag if cancelled. */
bool heatmap_survey(Heatmap *heatmap, double duration, const ProgressCallback *on_progress,
                    Diag *diag);

/* With the text hidden it has no axes and no colour bar, and fills all the area it is given. */
bool heatmap_is_bare(const Heatmap *heatmap);
RoomWanted heatmap_room_wanted(const Heatmap *heatmap);
bool heatmap_arrange(Heatmap *heatmap, Box area, Diag *diag);

/* What the next heatmap_draw must show. */
typedef struct HeatmapPicture {
    double scale;        /* output pixels in a design pixel */
    int32_t top, bottom; /* the rows of output pixels that will be painted */
    double t;
    bool moving; /* later times will follow, as in a clip */
} HeatmapPicture;

/* False on failure, or with nothing in diag if cancelled. */
bool heatmap_compute(Heatmap *heatmap, HeatmapPicture picture, const ProgressCallback *on_progress,
                     Diag *diag);
void heatmap_draw(Heatmap *heatmap, DrawList *list);

/* The cells: x varies fastest, and both axes start at their `from`. */
typedef struct HeatmapGrid {
    const Variation *variation;
    RunAxis x, y;
    size_t first; /* the cell that heatmap_vary calls 0 */
} HeatmapGrid;

/* The cells of the arranged map at this scale. The result lasts until the next call. If both axes
 * have a `count`, the map need not be arranged. NULL on failure. */
const HeatmapGrid *heatmap_grid(Heatmap *heatmap, double scale, Diag *diag);
/* A CellJob's `vary`, whose context is a HeatmapGrid. */
bool heatmap_vary(const void *grid, size_t cell, Arena *arena, SimRun *run, Diag *diag);

/* A cell's colour, as its place in the map's palette. */
typedef uint16_t Shade;
enum { SHADE_STEPS = 1024, SHADE_UNMET = SHADE_STEPS, SHADE_FAILED, SHADE_COUNT };

/* Whole rows of the grid last asked for, at one time. */
typedef struct HeatmapRows {
    size_t first, count;
    double t;
    Shade *shades;
} HeatmapRows;

/* Simulates the rows and fills in their shades. */
bool heatmap_shade_rows(Heatmap *heatmap, const HeatmapRows *rows,
                        const ProgressCallback *on_progress, Diag *diag);

/* Supplies rows that were simulated elsewhere. */
typedef struct HeatmapSource {
    bool (*read)(void *context, const HeatmapGrid *grid, const HeatmapRows *rows, Diag *diag);
    void *context;
} HeatmapSource;

/* Stills then take their cells from it. A zeroed source has them simulated again. */
void heatmap_set_source(Heatmap *heatmap, HeatmapSource source);

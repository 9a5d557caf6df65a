/* What the files of the heatmap share. */
#pragma once

#include "sim/cells.h"
#include "view/heatmap/heatmap.h"
#include "view/plot/axis.h"
#include "view/plot/quantity.h"

/* One side of the map. */
typedef struct HeatmapSide {
    const HeatmapAxisSpec *spec;
    double from, to; /* SI */
    Dimension dimension;
    AxisUnits units;
    const char *title;
    Axis axis;
} HeatmapSide;

/* A value for each cell. */
typedef struct GridValues {
    double *values; /* NULL until they are computed */
    bool *failed;
} GridValues;

/* The next frames of a clip. Making a cell's run costs more than stepping it through one frame, so
 * several are computed at once, at the pace of the last two. */
typedef struct FramesAhead {
    Shade *shades; /* [frame][cell] */
    size_t count, capacity;
    double start, step;  /* frame i is at start + i * step */
    double last;         /* the time last asked for */
    CellStates **states; /* for each chunk of cells */
    size_t state_count;
} FramesAhead;

struct Heatmap {
    ViewContext *ctx;
    const HeatmapSpec *spec;
    PlotQuantity value;
    bool is_first; /* the value is a `first` measure, and so tells when it was met */
    const char *title;
    HeatmapSide x, y;
    Colour palette[SHADE_COUNT];
    HeatmapSource source;

    /* From the survey. */
    double duration;
    Axis range; /* places a value from 0 to 1 */
    Span seen;  /* which may reach beyond it */
    bool any_unmet, any_failed;

    /* As arranged, in design pixels. */
    Box area, frame, bar;
    Axis bar_axis;
    double text_size;

    HeatmapGrid grid;
    Arena grid_arena;
    GridValues final; /* at the end of the duration */
    FramesAhead ahead;

    /* As last computed. */
    HeatmapRows shown;
    size_t shade_capacity, rgba_capacity;
    uint8_t *rgba;
    uint64_t image_id;
};

/* The map's frame, moved to whole output pixels. */
static inline Box heatmap_pixels(const Heatmap *heatmap, double scale) {
    const Box f = heatmap->frame;
    const Vec2 corner = {round(f.x0 * scale), round(f.y0 * scale)};
    return (Box){corner.x, corner.y, fmax(round(f.x1 * scale), corner.x + 2),
                 fmax(round(f.y1 * scale), corner.y + 2)};
}

/* Makes `grid` have so many values each way, and forgets all that was computed for another. */
bool heatmap_use_grid(Heatmap *heatmap, size_t columns, size_t rows, Diag *diag);
void heatmap_forget_cells(Heatmap *heatmap);

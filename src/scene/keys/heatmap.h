/* The scene's `heatmap` mapping. */
#pragma once

#include "scene/keys/plot.h"

enum { HEATMAP_COUNT_LIMIT = 65536 }; /* values along one axis */

/* A key of the scene, swept along one side of the map. */
typedef struct HeatmapAxisSpec {
    Origin origin;
    Text path, from, to;
    int32_t count; /* 0 for a value at each pixel */
    AxisScale scale;
    Text title;
} HeatmapAxisSpec;

typedef struct HeatmapSpec {
    Origin origin;
    HeatmapAxisSpec x, y;
    Text value;   /* absent if the scene has no heatmap */
    AxisSpec bar; /* the colour bar's title, scale and ends */
    PaletteSpec map;
    Colour unmet_colour, failed_colour;
} HeatmapSpec;

extern const Schema heatmap_schema;

static inline bool heatmap_is_given(const HeatmapSpec *spec) { return spec->value.text != NULL; }

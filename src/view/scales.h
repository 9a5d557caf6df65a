/* What a survey finds: a plain value, from which camera, colours, arrows and axes are fixed. */
#pragma once

#include "view/plots.h"

typedef struct Scales {
    Box bounds;
    PlotRanges plots;
} Scales;

/* Widens `scales` so that it serves the other clip too. The order of merging does not matter. */
void scales_merge(Scales *scales, const Scales *other);

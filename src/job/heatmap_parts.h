/* A heatmap's still, computed in parts that may run on different machines, and then joined.
 *
 * A part is some rows of cells. Its file starts with eight numbers of 64 bits: the format's mark, a
 * hash of the axes' values, the time's bits, the columns, the rows, the part's first row, its
 * number of rows, and a hash of what follows. Then comes a Shade of 16 bits for each cell, bottom
 * row first. All are little-endian. */
#pragma once

#include "job/plan.h"

/* Computes part `part` (from 0) of `parts`, for the request's first still or page, into a file that
 * appears whole or not at all. A part may have no rows. */
bool heatmap_write_part(Clip *clip, const Request *request, size_t part, size_t parts,
                        const char *path, const Progress *progress, Diag *diag);

typedef struct HeatmapParts {
    const char *const *paths; /* of every part, in order */
    size_t count;
} HeatmapParts;

/* Makes the clip's stills take their cells from these files, which gives the same picture as
 * simulating them. A damaged or foreign file fails the render. `parts` outlives the clip's use. */
void heatmap_use_parts(Clip *clip, HeatmapParts *parts);

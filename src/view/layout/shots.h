/* The cameras that segments of the timeline move to. A shot is one such camera.
 *
 * An exposure belongs to one camera, so each shot that stands still has exposures of its own, which
 * gather light from the start. The light fades out before the camera moves, and in again after. */
#pragma once

#include "view/layout/cell.h"
#include "view/view.h"

enum { SHOT_LIMIT = 16 }; /* different cameras in one timeline */

typedef struct Shot {
    const ShotSpec *spec;
    Selector followed;
    size_t first_cell; /* of those that hold its exposures; NO_INDEX if it has none */
} Shot;

typedef struct Shots {
    Shot items[SHOT_LIMIT];
    size_t count;
    size_t *in_force; /* for each segment: its shot, or NO_INDEX for the scene's own camera */
} Shots;

bool shots_init(Shots *shots, ViewContext *ctx, Diag *diag);
/* Adds the cells that hold the shots' exposures after the view's own, which have been placed, and
 * which have room for as many again for each shot. Returns the number of cells in all. */
size_t shots_add_cells(View *view);

/* Whether a shot has a say in the camera of the view's cell `index` at the moment. */
bool shots_active(const View *view, size_t index);
/* Turns a copy of that cell from the scene's own camera to the one of the moment. */
void shots_aim(View *view, size_t index, Cell *cell);
/* The cell whose exposure the view's cell `index` shows at the moment, and how strongly. */
size_t shots_exposure(const View *view, size_t index, double *opacity);

/* A stage: a box of the frame, the camera that looks through it, and who is on it. */
#pragma once

#include "view/context.h"

typedef enum CellKind {
    CELL_STAGE,   /* the one stage, or one of a grid */
    CELL_INSTANT, /* one picture of a contact sheet */
    CELL_INSET
} CellKind;

typedef struct Cell {
    CellKind kind;
    Box area;
    Vec2 label_at; /* of a grid's or a sheet's cell: the left end of the baseline */
    TextStyle label;
    bool label_in_parts; /* a line for each part between commas */
    Transform transform; /* a camera that follows a point moves its origin */
    const ShownRun *shown_runs;
    size_t shown_count;
    const StageScales *scales;
    double detail;  /* shrinks strokes in a small cell; at most 1 */
    double reach;   /* shrinks arrows, so that they do not crowd the system out; at most `detail` */
    double instant; /* what a sheet's cell shows; otherwise infinite */
} Cell;

/* Sets the cell's transform and reach, from its area, detail and scales, and the scene's camera.
 * `room` is the pixels to keep clear around the motion. */
void camera_aim(Cell *cell, const CameraSpec *camera, bool follows, double room);
/* The height in pixels that an aimed cell needs. */
double camera_height(const Cell *cell, double room);

/* Moves the transform so that a point is in the middle of the cell. */
static inline void cell_centre_on(Cell *cell, Vec2 point) {
    const Vec2 middle = box_centre(cell->area);
    const double scale = cell->transform.scale;
    cell->transform.origin = (Vec2){middle.x - scale * point.x, middle.y + scale * point.y};
}

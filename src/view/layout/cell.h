/* A cell: a box of the frame, the camera that looks through it, and the runs that it shows. */
#pragma once

#include "view/context.h"

typedef enum CellKind {
    CELL_STAGE,   /* the one stage, or one of a grid */
    CELL_INSTANT, /* one picture of a contact sheet */
    CELL_INSET,
    CELL_CLOSE_UP /* holds the exposure of a segment's camera, and is never drawn itself */
} CellKind;

typedef struct Cell {
    CellKind kind;
    Box area;
    Transform transform; /* a camera that follows a point moves its origin */
    const ShownRun *shown_runs;
    size_t shown_count;
    const StageScales *scales;
    double detail;  /* shrinks strokes in a small cell; at most 1 */
    double reach;   /* shrinks arrows, so that they do not crowd the system out; at most `detail` */
    double instant; /* what a sheet's cell shows; otherwise infinite */
} Cell;

/* Moves the transform so that a point is in the middle of the cell. */
static inline void cell_centre_on(Cell *cell, Vec2 point) {
    const Vec2 middle = box_centre(cell->area);
    const double scale = cell->transform.scale;
    cell->transform.origin = (Vec2){middle.x - scale * point.x, middle.y + scale * point.y};
}

/* Cells in rows and columns: a grid of runs or a contact sheet, and the text that names them. */
#pragma once

#include "view/layout/cell.h"

typedef struct GridLabel {
    const char *text;
    TextStyle style;
    Vec2 at;
    Colour colour;
} GridLabel;

typedef struct Grid {
    Arena arena;
    GridLabel *labels;
    size_t label_count;
    double smallest; /* type of its labels */
    bool failed;     /* for want of memory */
} Grid;

/* The width and height of the motion's box in each of `count` cells that share an area, if that box
 * has the shape of `motion`. A quick estimate of what grid_arrange will make. */
Vec2 grid_estimate(const ViewContext *ctx, size_t count, bool sheet, Vec2 area, Vec2 motion);
/* Places the cells in the area, aims their cameras and places their labels. */
void grid_arrange(Grid *grid, ViewContext *ctx, Cell *cells, size_t count, Box area);
void grid_draw(const Grid *grid, const ViewContext *ctx, DrawList *list);
void grid_free(Grid *grid);

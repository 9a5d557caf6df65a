/* Fits the whole motion, arrows included, into a cell. */
#pragma once

#include "view/layout/cell.h"

/* Sets the cell's detail, reach and transform, from its area and scales. It changes nothing else,
 * so it may be tried on any number of cells. */
void camera_fit(const ViewContext *ctx, Cell *cell, const CameraSpec *camera);
/* The width and height in pixels that the motion covers in a fitted cell, with its margin. */
Vec2 camera_extent(const ViewContext *ctx, const Cell *cell);

/* Whether the scene has anything but an exposure for a stage to show. */
bool stage_has_content(const ViewContext *ctx);

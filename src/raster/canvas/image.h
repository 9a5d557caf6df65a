/* Lays an image on a tile. */
#pragma once

#include "raster/canvas/cover.h"

/* `cover` holds the share of each pixel that the image covers. */
void paint_image(Tile *tile, const Cover *cover, const PlacedImage *image, float opacity,
                 bool opaque);

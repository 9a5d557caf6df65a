/* Turns an exposure's sums of light into colour on the canvas. */
#pragma once

#include "draw/item.h"
#include "raster/exposure/exposure.h"

/* Lays the light of one lit tile over `tile`. `cover` is each pixel's share within the clip. */
void exposure_develop(const ExposureBuffer *exposure, const DrawExposure *shown, Colour colour,
                      int32_t column, int32_t row, const float *cover, Tile *tile, bool opaque);

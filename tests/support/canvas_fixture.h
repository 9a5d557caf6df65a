/* A display list, painted and read back. */
#pragma once

#include "raster/canvas/canvas.h"

/* Every plane has padding after each row, filled with a byte that export must leave alone. */
Picture picture_make(PixelFormat format, Window window);
void picture_free(Picture *picture);
/* Padding included. */
void assert_same_picture(const Picture *a, const Picture *b, Window window);
/* The code of one channel. For YUV420's chroma, x and y count chroma samples. */
unsigned picture_code(const Picture *picture, size_t channel, int32_t x, int32_t y);

/* Paints on a new canvas, and brings the picture up to date. */
void paint_afresh(Picture *picture, Window window, const DrawList *list,
                  ExposureBuffer *const *exposures, size_t exposure_count, unsigned cpu);

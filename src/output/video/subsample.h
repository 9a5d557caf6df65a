/* 8-bit 4:2:0 with alpha, made from the canvas's 10-bit 4:4:4. */
#pragma once

#include "output/sink.h"

/* Makes the 4:4:4 picture in between. Its memory is one block, at the first plane. */
bool subsample_allocate(Picture *full, Size size);
/* As canvas_export, for a PIXELS_YUV420 picture with alpha as a fourth plane. */
void subsample_export(const Canvas *canvas, Picture *full, Picture *picture);

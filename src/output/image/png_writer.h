/* Writes PNGs from a canvas, one after another into one file.
 *
 * libpng writes the chunks, but would compress on one thread. So each row of tiles is compressed
 * on its own, as a band, and the bands are joined into one zlib stream. */
#pragma once

#include "output/sink.h"

typedef struct PngWriter PngWriter;

/* The arguments outlive it. NULL if memory is short. */
PngWriter *png_writer_create(const OutputOptions *options, OutFile *file);
void png_writer_destroy(PngWriter *writer);

/* Adds the canvas's window. One at the top starts a picture, and one that reaches the foot ends
 * it. When the same canvas gives whole pictures, bands that have not changed are reused. */
bool png_writer_add(PngWriter *writer, const Canvas *canvas, Diag *diag);
/* Whether the last picture is complete. */
bool png_writer_done(const PngWriter *writer);

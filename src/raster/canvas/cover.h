/* The share of each pixel of one tile that a shape covers. Shapes are moved to the tile's corner in
 * double precision, so that however far they stretch, floats serve from there on. */
#pragma once

#include "draw/item.h"
#include "raster/canvas/line.h"

typedef struct Cover {
    _Alignas(64) float shares[TILE_PIXELS]; /* only those in `rows` mean anything */
    Extent rows;
    Vec2 corner; /* of the tile */
    const Kernels *kernels;
} Cover;

/* These replace what the cover held. */
void cover_circle(Cover *cover, const DrawCircle *circle, bool filled);
void cover_box(Cover *cover, Box box);
void cover_polygon(Cover *cover, const Vec2 *corners, size_t count);
void cover_glyph(Cover *cover, const Glyph *glyph);

/* Lines start from a clear cover, and each joins those before it. */
void cover_clear(Cover *cover);
void cover_line(Cover *cover, const StrokeSegment *line);
void cover_segment(Cover *cover, const DrawList *list, const DrawPath *path, size_t segment);

/* Keeps what lies within the box. */
void cover_clip(Cover *cover, Box clip);

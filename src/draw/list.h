/* The display list: a frame as shapes, in painting order.
 *
 * Callers give design pixels (a shorter side of 1080, y down), and the list keeps output pixels,
 * so nothing above this layer depends on the size of the output. Running out of memory sets
 * `failed`. Shapes that are not finite, or cannot be seen, are dropped. */
#pragma once

#include "draw/light.h"

/* Coverage from 0 to 255, at output resolution. */
typedef struct Mask {
    uint64_t id; /* never reused for other pixels: frames are compared by it */
    int32_t width, height, stride;
    const uint8_t *pixels;
} Mask;

/* A glyph keeps its identity for vector output; the mask is only a cache. */
typedef struct Glyph {
    const Mask *mask;        /* NULL in a list for vector output; read only while painting */
    int32_t mask_x, mask_y;  /* the output pixel of the mask's top left */
    const struct Face *face; /* the text layer's */
    uint32_t index;
    float x, y, size; /* output pixels */
} Glyph;

typedef struct Stroke {
    double width;
    Colour colour;
    double dash, gap; /* 0 for a solid line; the round ends of the dashes stand out into the gaps */
} Stroke;

enum { DRAW_ITEM_LIMIT = 2000000 };

typedef struct DrawItem DrawItem; /* in draw/item.h */

typedef struct DrawList { /* zeroed is empty */
    double scale;         /* output pixels in a design pixel */
    Colour background;    /* may be transparent */
    bool vector;          /* for PDF or SVG: glyphs need no masks */
    bool failed;
    bool crowded; /* it failed for holding too many items, or too large glyphs */
    Box clip;
    DrawItem *items;
    size_t count, capacity;
    /* What the polylines refer to. */
    Vec2 *points;
    size_t point_count, point_capacity;
    double *values;
    size_t value_count, value_capacity;
    Box *stretches;
    size_t stretch_count, stretch_capacity;
} DrawList;

/* Starts a frame, keeping the memory of the last. */
void draw_begin(DrawList *list, double scale, Colour background);
void draw_free(DrawList *list);

/* Confines the items that follow, in place of any earlier clip. */
void draw_clip(DrawList *list, Box box);
void draw_unclip(DrawList *list);

/* A line with round ends. */
void draw_capsule(DrawList *list, Vec2 from, Vec2 to, double width, Colour colour);
void draw_disc(DrawList *list, Vec2 centre, double radius, Colour colour);
/* `radius` is to the middle of the stroke. */
void draw_ring(DrawList *list, Vec2 centre, double radius, double width, Colour colour);
void draw_box(DrawList *list, Box box, Colour colour);
/* A box that shades from left to right. */
void draw_ramp(DrawList *list, Box box, Colour left, Colour right);
void draw_triangle(DrawList *list, Vec2 a, Vec2 b, Vec2 c, Colour colour);
/* Round joins and ends, covered once where it overlaps itself. A NaN point lifts the pen, and a
 * point alone between two lifts is a dot. Growing at its end redraws only that end. */
void draw_polyline(DrawList *list, const Vec2 *points, size_t count, Stroke stroke);
/* A solid polyline with an opacity for each point. */
void draw_trail(DrawList *list, const Vec2 *points, const float *opacities, size_t count,
                Stroke stroke);
void draw_glyph(DrawList *list, const Glyph *glyph, Colour colour);
/* The exposure numbered `exposure` as it stands at time t. A coloured exposure uses only the
 * colour's opacity. */
void draw_exposure(DrawList *list, size_t exposure, ExposureTone tone, Colour colour,
                   double luminosity, double t);

/* Motion blur. Each phase is painted over what lay there before the first, and the results are
 * averaged. Call draw_phase before each phase's items, and draw_phases_end after the last. */
void draw_phase(DrawList *list);
void draw_phases_end(DrawList *list);

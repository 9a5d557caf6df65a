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

typedef struct DrawImage {
    uint64_t id; /* changes whenever the pixels do: frames are compared by it */
    int32_t width, height;
    const uint8_t
        *rgba;   /* rows without gaps, top first, straight alpha; read only while painting */
    bool smooth; /* enlarged by interpolation; otherwise its pixels keep hard edges */
} DrawImage;

/* How shapes combine with what lies below. Ramps, images and exposures are always laid over it. */
typedef enum DrawBlend {
    BLEND_OVER,
    BLEND_ERASE, /* back to the list's background, even a transparent one; only opacity counts */
    /* Neighbouring items with one of these are combined first, and together cover no more of a
     * pixel than the one that covers most. So lines that coincide keep their smooth edges. */
    BLEND_MERGE,   /* each over the last */
    BLEND_ADD,     /* as lights, toward white */
    BLEND_SUBTRACT /* as inks, toward black */
} DrawBlend;

enum { DRAW_ITEM_LIMIT = 2000000 };

typedef struct DrawItem DrawItem; /* in draw/item.h */

typedef struct DrawList { /* zeroed is empty */
    double scale;         /* output pixels in a design pixel */
    Colour background;    /* may be transparent */
    bool vector;          /* for PDF or SVG: glyphs need no masks */
    bool for_plotter;     /* it holds a whole path, so an SVG of it is in millimetres */
    bool failed;
    bool crowded; /* it failed for holding too many items, or too large glyphs */
    Box clip;
    double opacity;
    DrawBlend blend;
    DrawItem *items;
    size_t count, capacity;
    /* What the polylines and polygons refer to. */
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
/* Multiplies the opacity of each item that follows by `opacity`, in place of any earlier factor.
 * Returns that one, for the caller to put back. */
double draw_set_opacity(DrawList *list, double opacity);
/* Likewise, for how they combine. */
DrawBlend draw_set_blend(DrawList *list, DrawBlend blend);

/* A line with round ends. */
void draw_capsule(DrawList *list, Vec2 from, Vec2 to, double width, Colour colour);
void draw_disc(DrawList *list, Vec2 centre, double radius, Colour colour);
/* `radius` is to the middle of the stroke. */
void draw_ring(DrawList *list, Vec2 centre, double radius, double width, Colour colour);
void draw_box(DrawList *list, Box box, Colour colour);
/* A box that shades from left to right. */
void draw_ramp(DrawList *list, Box box, Colour left, Colour right);
/* Filled. It may be concave, but its outline must not cross itself. */
void draw_polygon(DrawList *list, const Vec2 *corners, size_t count, Colour colour);
void draw_triangle(DrawList *list, Vec2 a, Vec2 b, Vec2 c, Colour colour);
/* Round joins and ends, covered once where it overlaps itself. A NaN point lifts the pen, and a
 * point alone between two lifts is a dot. Growing at its end redraws only that end. */
void draw_polyline(DrawList *list, const Vec2 *points, size_t count, Stroke stroke);
/* A solid polyline with an opacity for each point. */
void draw_trail(DrawList *list, const Vec2 *points, const float *opacities, size_t count,
                Stroke stroke);
void draw_glyph(DrawList *list, const Glyph *glyph, Colour colour);
/* Stretched to fill the box. Quickest when each of its pixels falls on one of the output's. */
void draw_image(DrawList *list, const DrawImage *image, Box box, double opacity);
/* The exposure numbered `exposure` as it stands at time t. A coloured exposure uses only the
 * colour's opacity. */
void draw_exposure(DrawList *list, size_t exposure, ExposureTone tone, Colour colour,
                   double luminosity, double t);

/* Motion blur. Each phase is painted over what lay there before the first, and the results are
 * averaged. Call draw_phase before each phase's items, and draw_phases_end after the last. */
void draw_phase(DrawList *list);
void draw_phases_end(DrawList *list);

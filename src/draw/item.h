/* What a display list holds, for those who paint it. Every length here is in output pixels. */
#pragma once

#include "draw/list.h"

/* A shape with a coordinate beyond this counts as not finite. */
#define DRAW_FARTHEST 1e15

typedef enum DrawKind {
    DRAW_CAPSULE,
    DRAW_DISC, /* `circle` */
    DRAW_RING, /* `circle` */
    DRAW_BOX,  /* `box` */
    DRAW_RAMP, /* `box` */
    DRAW_POLYGON,
    DRAW_POLYLINE, /* `path`; trails too */
    DRAW_GLYPH,
    DRAW_IMAGE,
    DRAW_EXPOSURE,
    DRAW_PHASE, /* these two are only marks; the end of the list also ends the phases */
    DRAW_PHASES_END
} DrawKind;

typedef struct DrawCapsule {
    Vec2 from, to;
    double width;
} DrawCapsule;

typedef struct DrawCircle {
    Vec2 centre;
    double radius, width; /* a disc has no width */
} DrawCircle;

typedef struct DrawBox {
    Box box;
    Colour right; /* of a ramp, whose left is the item's colour */
} DrawBox;

/* Segment i of a path joins points i and i + 1. */
enum { PATH_STRETCH = 32 }; /* segments that share a bounding box */

typedef struct DrawPath {
    size_t first, count;  /* in the list's points */
    size_t first_value;   /* in its values; NO_INDEX if solid and of one opacity */
    size_t first_stretch; /* in its stretches */
    double width;
    double dash, gap; /* both 0 if solid; the pattern starts again after each lift of the pen */
} DrawPath;

typedef struct DrawPolygon {
    size_t first, count; /* in the list's points */
} DrawPolygon;

typedef struct PlacedImage {
    DrawImage source;
    Box box;
} PlacedImage;

typedef struct DrawExposure {
    size_t index;
    ExposureTone tone;
    double luminosity, t;
} DrawExposure;

struct DrawItem {
    DrawKind kind;
    DrawBlend blend;
    Colour colour;
    Box clip;   /* infinite if there is none */
    Box bounds; /* of the shape, within the clip; the clip for an exposure or a maskless glyph */
    union {
        DrawCapsule capsule;
        DrawCircle circle;
        DrawBox box;
        DrawPolygon polygon;
        PlacedImage image;
        DrawPath path;
        Glyph glyph;
        DrawExposure exposure;
    };
};

static inline const Vec2 *polygon_corners(const DrawList *list, const DrawPolygon *polygon) {
    return list->points + polygon->first;
}

/* A lift of the pen is NaN in both coordinates. */
static inline const Vec2 *path_points(const DrawList *list, const DrawPath *path) {
    return list->points + path->first;
}

/* For each point of a trail, a factor on the colour's opacity; otherwise NULL. */
static inline const double *path_opacities(const DrawList *list, const DrawPath *path) {
    return path->first_value == NO_INDEX || path->gap > 0 ? NULL : list->values + path->first_value;
}

/* For each point of a dashed line, how far the pen has gone since it came down; otherwise NULL. */
static inline const double *path_distances(const DrawList *list, const DrawPath *path) {
    return path->gap > 0 ? list->values + path->first_value : NULL;
}

/* Makes `copy` equal to `list`, keeping its memory. False if memory is short. */
bool draw_copy(DrawList *copy, const DrawList *list);

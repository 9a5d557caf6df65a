/* The keys of the scene's own shapes. */
#pragma once

#include "schema/schema.h"

typedef enum ShapeKind {
    SHAPE_ROD,
    SHAPE_SPRING,
    SHAPE_LINE,
    SHAPE_ARROW,
    SHAPE_WALL,
    SHAPE_CIRCLE,
    SHAPE_BLOCK,
    SHAPE_CURVE,
    SHAPE_IMAGE
} ShapeKind;

typedef enum FrameCorner {
    CORNER_TOP_LEFT,
    CORNER_TOP_RIGHT,
    CORNER_BOTTOM_LEFT,
    CORNER_BOTTOM_RIGHT
} FrameCorner;

/* Every kind fills this struct. What a kind lacks is zero: its texts are NULL. */
typedef struct ShapeSpec {
    Origin origin;
    Text name, label;
    Colour colour;
    bool dashed;
    List ends; /* PlaceSpec */
    PlaceSpec centre;
    List size; /* Varying */
    Varying tension, radius, angle;
    Text coordinates[3]; /* of a curve */
    Varying from, to;
    FileSpec file;
    FrameCorner corner;
} ShapeSpec;

enum { SHAPE_LIMIT = 1000 };

/* An item of `shapes`: a Variant whose params are a ShapeSpec. */
extern const Field shape_item;

ShapeKind shape_kind(Variant shape);

/* Whether an image stands in a corner of the frame, rather than on the stage. */
static inline bool shape_is_logo(const ShapeSpec *shape) {
    return origin_has(&shape->origin, "corner");
}

/* The keys that frame the system and annotate it. */
#pragma once

#include "schema/schema.h"

typedef struct CameraSpec {
    Origin origin;
    Vec2 centre;
    double width, height;
    double azimuth, elevation;
    Text follow;
} CameraSpec;

typedef struct ForcesSpec {
    Origin origin;
    double tension, compression;
    bool key, reactions;
} ForcesSpec;

typedef enum ArrowKind {
    ARROW_VELOCITY,
    ARROW_ACCELERATION,
    ARROW_WEIGHT,
    ARROW_CONSTRAINT
} ArrowKind;

typedef struct ArrowSpec {
    Origin origin;
    ArrowKind kind;
    List vector; /* Text: formulas. If there are any, `kind` means nothing */
    Text point, label, name;
    double scale;
    Colour colour;
} ArrowSpec;

typedef struct TrailSpec {
    Origin origin;
    Text point, name;
    double length; /* unset for the whole path */
    double width;
    Colour colour;
} TrailSpec;

typedef struct LabelSpec {
    Origin origin;
    Text text, point, name;
    Vec2 at;
    double from, to;
    Colour colour;
} LabelSpec;

typedef struct InsetSpec {
    Origin origin;
    Text point;
    Vec2 centre;
    double zoom;
} InsetSpec;

typedef struct StrobeSpec {
    Origin origin;
    double every, from, to, opacity;
} StrobeSpec;

typedef enum FanBlend { FAN_OVER, FAN_ADD } FanBlend;

typedef struct FanSpec {
    Origin origin;
    double width, opacity;
    FanBlend blend;
} FanSpec;

/* Whether the scene asks for a fan, however few its runs. */
static inline bool fan_is_chosen(const FanSpec *fan) {
    return is_set(fan->width) || is_set(fan->opacity) || fan->blend != FAN_OVER;
}

enum { ARROW_LIMIT = 16 };

extern const Schema camera_schema, forces_schema, inset_schema, strobe_schema, fan_schema;
extern const Field arrow_item, trail_item, label_item;

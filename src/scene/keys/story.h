/* The keys that narrate: the board, readouts, captions and the timeline. */
#pragma once

#include "schema/schema.h"

/* The row for the `Text name` of anything that a segment can show and hide. */
#define NAME_FIELD(Type)                                                                           \
    { FIELD("name", FIELD_TEXT, Type, name), .help = "For a segment's `show` and `hide`." }

typedef struct BoardLineSpec {
    Origin origin;
    Text text, name;
    Colour colour;
} BoardLineSpec;

enum { BOARD_LIMIT = 32 };

typedef struct ReadoutSpec {
    Origin origin;
    Text value, label, format, unit, name;
} ReadoutSpec;

typedef struct CaptionSpec {
    Origin origin;
    Text text;
    double from, to;
} CaptionSpec;

/* A segment's camera. What is unset is as the scene's own camera has it. */
typedef struct ShotSpec {
    Origin origin;
    Vec2 centre;
    double width, height;
    Text follow;
} ShotSpec;

typedef enum CameraChange { CAMERA_GIVEN, CAMERA_KEPT, CAMERA_SCENE } CameraChange;
typedef enum HoldKind { HOLD_GIVEN, HOLD_AUDIO } HoldKind;

/* With a title it is a card; otherwise with `hold` a pause; otherwise it plays. */
typedef struct SegmentSpec {
    Origin origin;
    double from, until, speed, hold;
    Text title, subtitle, caption, name;
    List show, hide; /* Text */
    HoldKind hold_kind;
    FileSpec audio;
    CameraChange camera_change;
    ShotSpec camera;
} SegmentSpec;

static inline bool segment_stands_still(const SegmentSpec *segment) {
    return is_set(segment->hold) || segment->hold_kind == HOLD_AUDIO || segment->title.text;
}

extern const Field board_item, readout_item, caption_item, segment_item;

/* The latest simulated time that a timeline (of SegmentSpec) names; NaN if it plays to the end, or
 * names none. */
double timeline_latest_time(List timeline);

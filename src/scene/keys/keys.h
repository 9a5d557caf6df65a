/* A scene's top-level keys, as bound. */
#pragma once

#include "model/definitions.h"
#include "scene/keys/embedded.h"
#include "scene/keys/heatmap.h"
#include "scene/keys/light.h"
#include "scene/keys/output.h"
#include "scene/keys/plot.h"
#include "scene/keys/shapes.h"
#include "scene/keys/stage.h"
#include "scene/keys/story.h"
#include "scene/keys/style.h"
#include "systems/registry.h"

enum { SCENE_FORMAT = 1, EXTENDS_LIMIT = 16, READOUT_LIMIT = 8, RUN_LIMIT = 100000 };

#define DEFAULT_DURATION 20.0

typedef enum CompareLayout { LAYOUT_OVERLAY, LAYOUT_GRID } CompareLayout;
typedef enum ScaleSharing { SCALES_SHARED, SCALES_SEPARATE } ScaleSharing;

/* An item of `runs`. Its overrides are mappings from paths to values. */
typedef struct RunItem {
    Origin origin;
    Text label;
    const Node *set, *add;
    bool show;
    Colour colour;
} RunItem;

typedef enum RangeScale { RANGE_LINEAR, RANGE_LOG } RangeScale;

/* A value of `sweep`, when it is a mapping. The swept key decides the ends' dimension. */
typedef struct RangeSpec {
    Origin origin;
    Text from, to;
    int32_t count;
    RangeScale scale;
} RangeSpec;

typedef struct CompareSpec {
    Origin origin;
    List runs; /* RunItem; Scene has the runs that these and the sweep make */
    const Node *sweep;
    CompareLayout layout;
    int32_t columns; /* of a grid; 0 for auto */
    ScaleSharing scales;
    PaletteSpec map; /* colours runs when they outnumber the series colours */
    bool legend;
    FanSpec fan;
} CompareSpec;

typedef enum ScaleBar { SCALE_BAR_GIVEN, SCALE_BAR_OFF, SCALE_BAR_ON, SCALE_BAR_AUTO } ScaleBar;

typedef struct SceneSpec {
    Origin origin;
    int32_t format;
    List extends; /* Text; empty once loaded */
    Text title, subtitle, label;
    NamedList parameters, signals; /* Text */
    NamedList points, measures;    /* PointSpec, MeasureSpec */
    double duration;               /* once loaded, unset only where the system decides */
    Variant system;
    IntegratorSpec integrator;
    Switch exposure_switch, inset_switch, strobe_switch;
    ExposureSpec exposure;
    CameraSpec camera;
    ForcesSpec forces;
    List shapes;                 /* Variant, of ShapeSpec */
    List arrows, trails, labels; /* ArrowSpec, TrailSpec, LabelSpec */
    bool angles;
    ScaleBar scale_bar;
    double scale_bar_length;
    InsetSpec inset;
    StrobeSpec strobe;
    List plots, readouts, captions, timeline; /* PlotSpec, ReadoutSpec, CaptionSpec, SegmentSpec */
    List board;                               /* BoardLineSpec */
    NamedList macros;                         /* Text */
    FileSpec audio;
    HeatmapSpec heatmap;
    CompareSpec compare;
    StyleSpec style;
    VideoSpec video;
    StillSpec still;
    NamedList embedded; /* EmbeddedSpec */
} SceneSpec;

extern const Schema scene_schema;
extern const Field scene_field, range_field; /* the two mappings that no table lists */

/* The items of the scene's `plots`. */
#pragma once

#include "scene/keys/light.h"

enum { PLOT_LIMIT = 4, PLOT_SERIES_LIMIT = 12, PLOT_LINE_LIMIT = 12 };

typedef enum PlotType { PLOT_CURVES, PLOT_BARS } PlotType;
typedef enum AxisScale { AXIS_LINEAR, AXIS_LOG } AxisScale;
typedef enum AngleWrap { WRAP_AUTO, WRAP_ALWAYS, WRAP_NEVER } AngleWrap;
typedef enum UnitChoice { UNIT_GIVEN, UNIT_AUTO, UNIT_NONE } UnitChoice;
typedef enum DotChoice { DOTS_GIVEN, DOTS_AUTO } DotChoice;
typedef enum Crossing { CROSSING_RISING, CROSSING_FALLING, CROSSING_BOTH } Crossing;

typedef struct SeriesSpec {
    Origin origin;
    Text value, label;
    Colour colour;
    bool dashed, dots;
    DotChoice dot_choice;
} SeriesSpec;

typedef struct TheorySpec {
    Origin origin;
    Text value, label;
    Colour colour;
} TheorySpec;

/* Has one of `x`, `y` and `when`. */
typedef struct LineSpec {
    Origin origin;
    double x, y;
    Text when, label;
    Colour colour;
} LineSpec;

typedef struct FitSpec {
    Origin origin;
    double from, to; /* NaN for no limit */
    Text label;
} FitSpec;

typedef struct AxisSpec {
    Text title;
    AxisScale scale;
    double min, max;
} AxisSpec;

typedef struct PlotSpec {
    Origin origin;
    Text name;
    PlotType type;
    List series; /* SeriesSpec */
    Text x;
    AxisSpec x_axis, y_axis;
    Text unit;
    UnitChoice unit_choice;
    bool degrees;
    AngleWrap wrap;
    double from, window;
    bool field;
    Text section;
    Crossing crossing;
    List lines, theory; /* LineSpec, TheorySpec */
    Switch fit_switch;
    FitSpec fit;
} PlotSpec;

extern const Field plot_item;

/* Reports ends that are in the wrong order, or that a log axis cannot reach. */
void check_axis_ends(const Origin *origin, const AxisSpec *axis, const char *min, const char *max,
                     Diag *diag);

/* Whether the horizontal axis is time. */
bool plot_is_timed(const PlotSpec *plot);

/* One axis of a plot: its range, its round ticks and their text. */
#pragma once

#include "base/buffer.h"
#include "scene/keys/plot.h"

enum { TICK_LIMIT = 12 };

typedef enum AxisUnits { UNITS_PLAIN, UNITS_RADIANS, UNITS_DEGREES } AxisUnits;

/* What an axis must show. */
typedef struct AxisNeeds {
    const AxisSpec *spec;
    double low, high; /* of the data; low > high if there is none */
    double magnitude; /* variation that is tiny beside this counts as none */
    bool snug;        /* the data's ends are the axis's: time, or one whole turn */
    bool from_zero;
    AxisUnits units;
    size_t most_ticks;
} AxisNeeds;

typedef enum TickStyle { TICKS_DECIMAL, TICKS_PI, TICKS_DECADES, TICKS_ONE_TWO_FIVE } TickStyle;

typedef struct Axis {
    bool log;
    double low, high; /* SI */
    TickStyle style;
    double factor; /* from SI to what the ticks show */
    double step;   /* between ticks, in what they show, or in decades */
    /* A value lies at origin + scale * (the value, or its log10). */
    double origin, scale;
} Axis;

Axis axis_choose(const AxisNeeds *needs);
/* Puts its low and high ends at these design pixels. */
void axis_place(Axis *axis, double low, double high);

/* NaN where the axis has no place for the value. */
static inline double axis_position(const Axis *axis, double value) {
    if (axis->log) value = value > 0 ? log10(value) : NAN;
    return axis->origin + axis->scale * value;
}

double axis_value(const Axis *axis, double position);

/* The ticks from `low` to `high`, which a scrolling axis moves. Returns their count. */
size_t axis_ticks(const Axis *axis, double low, double high, double ticks[TICK_LIMIT]);
void axis_write_tick(const Axis *axis, double tick, Buffer *out);

/* The scene's `points` and `measures`, which apply to any system. */
#pragma once

#include "schema/schema.h"

enum { SCENE_POINT_LIMIT = 300, MEASURE_LIMIT = 64 };

typedef struct PointSpec {
    Origin origin;
    List at; /* Text: two formulas, or three */
    bool show;
} PointSpec;

typedef enum MeasureKind {
    MEASURE_MAX,
    MEASURE_MIN,
    MEASURE_MEAN,
    MEASURE_RMS,
    MEASURE_FINAL,
    MEASURE_FIRST,
    MEASURE_COUNT,
    MEASURE_PERIOD,
    MEASURE_LYAPUNOV /* the one that has no formula */
} MeasureKind;

typedef struct MeasureSpec {
    Origin origin;
    Text formulas[MEASURE_LYAPUNOV]; /* that of its kind is set */
    bool lyapunov;
    Text from, to; /* formulas of each run's constants; absent for the whole duration */
} MeasureSpec;

MeasureKind measure_kind(const MeasureSpec *spec);

/* What all the runs of a scene share. */
typedef struct Definitions {
    NamedList points, measures; /* PointSpec, MeasureSpec */
    Projection projection;      /* of points that have three coordinates */
} Definitions;

/* The items of the two mappings. */
extern const Field point_item, measure_item;

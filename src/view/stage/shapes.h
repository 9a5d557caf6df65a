/* The scene's own shapes. They become parts of each run's figure, after the system's, so the same
 * code frames them, records them and draws them. The arrows that formulas give are read here too.
 */
#pragma once

#include "draw/list.h"
#include "scene/keys/shapes.h"
#include "scene/keys/stage.h"
#include "sim/probe.h"
#include "view/runs.h"
#include "view/stage/curve.h"

typedef struct ShapeNumber {
    const Probe *probe; /* NULL for a constant */
    double constant;    /* NaN if the key is absent */
} ShapeNumber;

typedef struct ShapePlace {
    const char *name;            /* of a point; or NULL */
    const Probe *coordinates[3]; /* z may be NULL */
    bool steady;                 /* its coordinates do not change with time */
} ShapePlace;

typedef struct StageShape {
    const ShapeSpec *spec;
    ShapeKind kind;
    ShapePlace places[2]; /* its ends; or its centre; or a curve's formulas */
    ShapeNumber tension, angle, from, to;
    ShapeNumber size[2]; /* or a radius */
    DrawImage image;
    size_t label; /* among the stage's texts, or NO_INDEX */
    bool steady;  /* nothing about it changes with time */
    CurveFaults faults;
    bool seen; /* it has had a place at some time */
} StageShape;

typedef struct StageShapes {
    StageShape *items;
    size_t count;
    ShapePlace vectors[ARROW_LIMIT]; /* for each arrow; all NULL unless it has a `vector` */
    size_t vector_count;             /* 0 if none has */
    Projection projection;
    size_t labelled; /* shapes that have a label */
    bool spatial;    /* something here has three coordinates */
} StageShapes;

enum { LABELLED_SHAPE_LIMIT = 64 };

/* Compiles the context's shapes, and reports all their faults. */
bool shapes_init(ViewContext *ctx, Diag *diag);

/* The first of these runs that has the points which the shape names. It carries the label. */
const ShownRun *shape_run(const ViewContext *ctx, const StageShape *shape, const ShownRun *runs,
                          size_t count);

/* The run's figure with the shapes added, in the arena; NULL if memory is short. The clock is at 0.
 * It shares what it can with `earlier`, another run's, which may be NULL. */
const Figure *shapes_extend_figure(StageShapes *shapes, Sim *sim, size_t run, const Figure *earlier,
                                   Arena *arena);
/* Fills in the shapes' share of a pose of that figure, at the clock. */
void shapes_extend_pose(StageShapes *shapes, Sim *sim, size_t run, const Figure *figure,
                        PoseDetail detail, Pose *pose);

/* The shape behind a part of such a figure, or NULL for one of the system's. */
static inline StageShape *shape_of_part(const StageShapes *shapes, const Figure *figure,
                                        size_t part) {
    const size_t first = figure->part_count - shapes->count;
    return part < first ? NULL : &shapes->items[part - first];
}

/* The value of an arrow's `vector`, in a pose with POSE_MOTION. */
static inline Vec2 shapes_vector(const StageShapes *shapes, const Figure *figure, const Pose *pose,
                                 size_t arrow) {
    return pose->vertices[figure->vertex_count - shapes->vector_count + arrow];
}

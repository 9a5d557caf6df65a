/* Draws a run's figure: its parts and its points. */
#pragma once

#include "view/stage/fan.h"

/* Working memory for lines in pixels. Zeroed is empty. */
typedef struct PointScratch {
    Vec2 *points;
    size_t capacity;
} PointScratch;

/* Makes room for `count` points. Otherwise the list has failed, and this returns NULL. */
Vec2 *scratch_points(PointScratch *scratch, size_t count, DrawList *list);

/* One run in one cell at one instant. */
typedef struct RunPicture {
    const ViewContext *ctx;
    const Cell *cell;
    const ShownRun *shown;
    const Pose *pose; /* of `shown->figure`, with linkage_detail */
    PointScratch *scratch;
    DrawList *list;
} RunPicture;

/* The parts that stand still. Those that the cell's runs share are drawn for the first alone. */
void draw_scenery(const RunPicture *picture);
/* All else. Below an opacity of 1 it is a ghost, with no rim to hide what lies behind. */
void draw_linkage(const RunPicture *picture, double opacity);
/* As draw_linkage, for one of a fan whose lines need no merging. */
void draw_spread_linkage(const RunPicture *picture, double opacity);
/* A fan leaves its pivots for this, after all its runs. */
void draw_pivots(const RunPicture *picture);

static inline PoseDetail linkage_detail(const Cell *cell) {
    return cell->shown_count > 1 ? POSE_POINTS : POSE_FORCES;
}

/* Where a point is drawn. */
Vec2 point_pixel(const RunPicture *picture, size_t point);
/* Of a point as drawn, in pixels. */
double point_radius(const ViewContext *ctx, const Cell *cell, const ShownRun *shown, size_t point);
/* How far from a point, in pixels, a ray leaves all that is drawn on it: a bob, a block, a ball.
 * `along` is a unit vector on the screen. */
double point_clearance(const RunPicture *picture, size_t point, Vec2 along);
/* The unit vector on the screen from a supported point toward the ground. */
Vec2 support_direction(const ShownRun *shown, size_t point);

static inline Colour force_colour(const ViewContext *ctx, const Cell *cell, double tension) {
    const double pull = cell->scales->tension, push = cell->scales->compression;
    return theme_force(&ctx->theme, isnan(tension) ? 0 : tension, pull > 0 ? pull : INFINITY,
                       push > 0 ? push : INFINITY);
}

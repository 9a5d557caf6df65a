/* Draws a system: its guides, links and bobs. */
#pragma once

#include "view/layout/cell.h"

/* Working room for lines in pixels. Zeroed is empty. */
typedef struct PointScratch {
    Vec2 *points;
    size_t capacity;
} PointScratch;

void draw_guides(const ViewContext *ctx, const Cell *cell, PointScratch *pen, DrawList *list);

/* Below an opacity of 1 it is a ghost, with no casing to hide what lies behind. */
void draw_linkage(const ViewContext *ctx, const Cell *cell, const ShownRun *shown, const Pose *pose,
                  double opacity, PointScratch *pen, DrawList *list);

/* What a pose must hold for draw_linkage. */
static inline PoseDetail linkage_detail(const Cell *cell) {
    return cell->shown_count > 1 ? POSE_POINTS : POSE_FORCES;
}

/* Of a point as drawn, in pixels. */
double point_radius(const ViewContext *ctx, const Cell *cell, const ShownRun *shown, size_t point);

static inline Colour force_colour(const ViewContext *ctx, const Cell *cell, double tension) {
    const double pull = cell->scales->tension, push = cell->scales->compression;
    return theme_force(&ctx->theme, tension, pull > 0 ? pull : INFINITY,
                       push > 0 ? push : INFINITY);
}

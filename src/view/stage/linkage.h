/* Draws a system: its guides, links and bobs. */
#pragma once

#include "view/layout/cell.h"

/* Working room for lines in pixels. Zeroed is empty. */
typedef struct Pen {
    Vec2 *points;
    size_t capacity;
} Pen;

void draw_guides(const Cast *cast, const Cell *cell, Pen *pen, DrawList *list);

/* Below an opacity of 1 it is a ghost, with no casing to hide what lies behind. */
void draw_linkage(const Cast *cast, const Cell *cell, const Actor *actor, const Pose *pose,
                  double opacity, Pen *pen, DrawList *list);

/* What a pose must hold for draw_linkage. */
static inline PoseDetail linkage_detail(const Cell *cell) {
    return cell->actor_count > 1 ? POSE_POINTS : POSE_FORCES;
}

/* Of a point as drawn, in pixels. */
double point_radius(const Cast *cast, const Cell *cell, const Actor *actor, size_t point);

static inline Colour force_colour(const Cast *cast, const Cell *cell, double tension) {
    const double pull = cell->scales->tension, push = cell->scales->compression;
    return theme_force(&cast->theme, tension, pull > 0 ? pull : INFINITY,
                       push > 0 ? push : INFINITY);
}

/* What annotates a pose: arrows, torques, angles and labels. */
#pragma once

#include "view/layout/cell.h"
#include "view/stage/tags.h"
#include "view/timeline.h"

typedef struct Arrow {
    const ArrowSpec *spec;
    Selector points;
    LiveText label;
    Colour colour;
} Arrow;

typedef struct Label {
    const LabelSpec *spec;
    Selector point;
    LiveText text;
} Label;

typedef struct Marks {
    Arrow arrows[ARROW_LIMIT];
    Label *labels;
    size_t arrow_count, label_count;
} Marks;

bool marks_init(Marks *marks, ViewContext *ctx, Diag *diag);

static inline bool arrow_is_force(const Arrow *arrow) {
    return arrow->spec->kind == ARROW_WEIGHT || arrow->spec->kind == ARROW_CONSTRAINT;
}

/* In SI units, from a pose with POSE_MOTION. */
Vec2 arrow_vector(const Arrow *arrow, const Figure *figure, const Pose *pose, size_t point);

static inline Colour torque_colour(const ViewContext *ctx) { return theme_series(&ctx->theme, 2); }
/* How far round the arc goes for the torque that the key names. */
#define TORQUE_SWEEP (1.5 * PI)

static inline PoseDetail marks_detail(const Marks *marks, const ViewContext *ctx) {
    return marks->arrow_count || ctx->spec->angles ? POSE_MOTION : POSE_FORCES;
}

/* Draws the strokes, and adds their texts to the tags. */
void marks_draw(const Marks *marks, ViewContext *ctx, const Cell *cell, const ShownRun *shown,
                const Pose *pose, Tags *tags, DrawList *list);
void marks_add_labels(const Marks *marks, ViewContext *ctx, const Cell *cell, const Moment *moment,
                      Tags *tags);

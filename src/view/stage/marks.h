/* What annotates a pose: arrows, torques, angles and labels. */
#pragma once

#include "view/stage/linkage.h"
#include "view/stage/tags.h"
#include "view/timeline.h"

/* Beyond this many points, only the tip's arrow is labelled, and no angle is drawn. */
enum { FEW_POINTS = 8 };
/* Pixels. An arrow whose scale is `auto` is cut short at this length. */
#define LONGEST_ARROW 300.0

typedef struct Arrow {
    const ArrowSpec *spec;
    Selector points;
    size_t label;        /* among the stage's texts */
    Dimension dimension; /* DIM_ANY if unknown */
    Colour colour;
} Arrow;

typedef struct Label {
    const LabelSpec *spec;
    Selector point;
    size_t text; /* among the stage's texts */
} Label;

typedef struct Marks {
    Arrow arrows[ARROW_LIMIT];
    Label *labels;
    size_t arrow_count, label_count;
} Marks;

bool marks_init(Marks *marks, ViewContext *ctx, Diag *diag);

/* Arrows of one dimension share a scale. One whose units are unknown is taken for a force. */
static inline Dimension arrow_group(const Arrow *arrow) {
    return arrow->dimension == DIM_ANY ? DIM_FORCE : arrow->dimension;
}

/* Of the arrow with this index, in SI units, from a pose of `shown->figure` with POSE_MOTION. */
Vec2 arrow_vector(const Marks *marks, size_t index, const ViewContext *ctx, const ShownRun *shown,
                  const Pose *pose, size_t point);

/* Whether the guides' and supports' forces are drawn, on a stage that one run has to itself. */
bool marks_show_reactions(const Marks *marks, const ViewContext *ctx);

static inline bool reaction_is_load(const Figure *figure, size_t reaction) {
    return reaction + figure->load_count >= figure->reaction_count;
}

static inline Colour reaction_colour(const ViewContext *ctx) {
    return theme_series(&ctx->theme, 4);
}
static inline Colour torque_colour(const ViewContext *ctx) { return theme_series(&ctx->theme, 2); }
/* How far round the arc goes for the torque that the key names. */
#define TORQUE_SWEEP (1.5 * PI)

static inline PoseDetail marks_detail(const Marks *marks, const ViewContext *ctx) {
    return marks->arrow_count || ctx->spec->angles ? POSE_MOTION : POSE_FORCES;
}

/* One run being annotated. */
typedef struct Marking {
    const Marks *marks;
    ViewContext *ctx;
    RunPicture picture; /* its pose has marks_detail */
    Tags *tags;
    const char *const *texts; /* the stage's, as a sheet recorded them; NULL to read the clock */
} Marking;

/* One of the stage's texts. Valid until the context's words are next used. */
const char *marking_text(const Marking *m, size_t text);
double marking_text_size(const Marking *m);
/* Whether symbols would bury the linkage. */
bool linkage_is_tiny(const Cell *cell, const ShownRun *shown);

/* Draws angles, torques and arrows, and adds their texts to the tags. */
void marks_draw(const Marking *m);

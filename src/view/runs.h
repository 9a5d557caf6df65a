/* The runs that are drawn, and what the stage has measured of each. */
#pragma once

#include "base/diag.h"
#include "model/pose.h"
#include "scene/keys/stage.h"

typedef struct ViewContext ViewContext;

enum {
    FAN_RUNS = 12,         /* more runs than this on one stage are drawn as a fan */
    ENSEMBLE_RUNS = 64,    /* more runs than this are watched in strides, not at every step */
    FIGURE_MEGABYTES = 256 /* of the shapes of all the runs */
};

typedef struct PointFittings {
    size_t body; /* the block, ball, wheel or pulley that is centred on it, or NO_INDEX */
    Vec2 pull;   /* the sum, over time and its links, of the unit vectors along those */
    double pull_weight;
    bool supported;
} PointFittings;

typedef struct ShownRun {
    size_t run;
    const Figure *figure;    /* with the scene's shapes */
    PointFittings *fittings; /* for each point; NULL if the figure has no body or support */
    double *longest;         /* m, for each part, if it is a spring; NULL if there is none */
    double heaviest;         /* kg */
    double link_length;      /* m, the mean of its rods; infinite without any */
    size_t rod_count;
    bool has_bobs;   /* or blocks as large */
    bool true_sizes; /* it has a wheel, ball or block whose size is in metres */
} ShownRun;

/* Which of the scene's runs are drawn, and how they are told apart. */
typedef struct SceneRuns {
    ShownRun *shown;
    size_t shown_count;
    Colour *colours; /* for each run, shown or not */
    bool *ok;        /* for each run: false once the survey has seen it blow up */
    bool mapped;     /* they take their colours from a map */
    bool grid, fan;
} SceneRuns;

/* What the runs' figures have in common. Zeroed is empty. */
typedef struct RunFigures {
    Arena arena;
    Pose pose;     /* working memory for shown_pose */
    bool *differs; /* for each part of the first shown run: some other has it elsewhere */
    bool same_scenery, has_supports, has_bodies;
    bool arrow_seen[ARROW_LIMIT]; /* the survey has found it a length */
} RunFigures;

/* Builds and measures the runs' figures, with the sim prepared and at its start. */
bool measure_shown_runs(ViewContext *ctx, Diag *diag);

/* A pose of `shown->figure` at the clock. Valid until the next call on the context's sim. */
const Pose *shown_pose(ViewContext *ctx, const ShownRun *shown, PoseDetail detail);

/* Whether a part stands still, and so is drawn once, under the light. */
bool part_is_scenery(const ViewContext *ctx, const Figure *figure, size_t part);
/* Whether every shown run has this piece of scenery, in the same place. */
bool scenery_is_shared(const ViewContext *ctx, const Figure *figure, size_t part);

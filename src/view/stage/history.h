/* What a frame shows of earlier instants: trails, strobe images, motion blur and contact sheets.
 * Each is recorded at times of its own, which do not depend on the frames. */
#pragma once

#include "view/stage/trails.h"
#include "view/timeline.h"

/* Poses of every shown run at evenly spaced times. */
typedef struct PoseHistory {
    Pose *poses; /* for each instant, for each shown run */
    size_t count, taken;
    double first, interval;
    PoseDetail detail;
} PoseHistory;

typedef struct History {
    Arena arena;
    PoseHistory strobe, blur, sheet;
    const char **sheet_texts; /* for each instant of the sheet, each of the stage's texts */
    Trails trails;
} History;

/* Reports what is wrong with the scene's trails. */
void history_check(const ViewContext *ctx, Diag *diag);
/* `sheet` instants are spread from 0 to `sheet_end`. */
bool history_arrange(History *history, const ViewContext *ctx, size_t sheet, double sheet_end,
                     Diag *diag);
void history_free(History *history);

void history_copy_state(History *history, StateCopy *copy);
void history_rewind(History *history);
/* Prepares to move to a moment, passing over what it will not show. */
void history_aim(History *history, const Moment *moment);
/* The next time at which something must be recorded; infinite if there is none. */
double history_next(const History *history);
/* Records what is due by `t`, at which the clock stands. */
bool history_record(History *history, ViewContext *ctx, double t);
/* Says why that failed. Returns false. */
bool history_report(const History *history, const ViewContext *ctx, Diag *diag);

static inline double pose_history_time(const PoseHistory *recorded, size_t index) {
    return recorded->first + recorded->interval * (double)index;
}

static inline const Pose *pose_history_pose(const PoseHistory *recorded, const ViewContext *ctx,
                                            size_t index, const ShownRun *shown) {
    return &recorded->poses[index * ctx->runs.shown_count + (size_t)(shown - ctx->runs.shown)];
}

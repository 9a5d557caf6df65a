/* The sentences at the foot of the frame: the scene's timed captions, and the timeline's. */
#pragma once

#include "view/context.h"
#include "view/timeline.h"

enum { LANE_LIMIT = 3 };

/* Captions that can show at once stand in different lanes, so none moves when another appears. */
typedef struct Caption {
    LiveText text;
    double from, to;
    size_t segment; /* that it belongs to, or NO_INDEX for a timed one */
    size_t lane;
} Caption;

typedef struct Captions {
    Caption *items;
    size_t count;
    Box lanes[LANE_LIMIT]; /* the first is the lowest */
    double smallest;       /* type, as arranged; 0 if none has room */
} Captions;

bool captions_init(Captions *captions, ViewContext *ctx, Diag *diag);
/* Takes room upward from the foot of `area`, and returns where it ends. A still has none of the
 * timeline's. */
double captions_arrange(Captions *captions, ViewContext *ctx, Box area, bool still);
void captions_move(Captions *captions, double down);
void captions_draw(const Captions *captions, ViewContext *ctx, const Moment *moment,
                   DrawList *list);

/* As view_cues. */
bool captions_to_cues(const Captions *captions, ViewContext *ctx, const Timeline *timeline,
                      Arena *arena, const Cue **cues, size_t *count,
                      const ProgressCallback *on_progress, Diag *diag);

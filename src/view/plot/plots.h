/* The plots beside the stage. They watch the sim at every tick, and draw what they have seen. */
#pragma once

#include "base/state_copy.h"
#include "scene/scene.h"
#include "sim/sim.h"
#include "text/text.h"
#include "view/layout/room.h"
#include "view/theme.h"
#include "view/visibility.h"

typedef struct Plots Plots;

/* What a survey finds: a plain value, which clips on shared scales merge. */
typedef struct PlotRanges {
    Box boxes[PLOT_LIMIT];
} PlotRanges;

void plot_ranges_clear(PlotRanges *ranges);
void plot_ranges_merge(PlotRanges *ranges, const PlotRanges *other);

/* Reports every fault in the scene's plots. The arguments outlive it. `colours` has one for each
 * run. NULL on failure. */
Plots *plots_create(const Scene *scene, Sim *sim, const Theme *theme, const Colour *colours,
                    Typesetter *typesetter, Diag *diag);
void plots_destroy(Plots *plots);

/* Whether some plot has a curve of the run. */
bool plots_show_run(const Plots *plots, size_t run);

/* A tick of the survey, which starts again whenever the clock is at 0. `ok` has a flag for each
 * run, false for one that will blow up. */
void plots_survey(Plots *plots, const bool *ok, PlotRanges *ranges);

/* What one plot asks of the layout. */
RoomWanted plots_room_wanted(const Plots *plots, size_t index);
/* Lets the timeline fade named plots. It outlives them. */
void plots_set_visibility(Plots *plots, const Visibility *visibility);

/* Fixes the axes, and lays the plots out so that all their text lies within `area`. Forgets what
 * has been sampled. */
bool plots_arrange(Plots *plots, const PlotRanges *ranges, double duration, Box area, Diag *diag);

/* Of the ticks, titles and keys, as arranged; in design pixels. */
double plots_smallest_type(Plots *plots);

/* Forgets what has been sampled, as the sim goes back to the start. */
void plots_rewind(Plots *plots);
void plots_copy_state(Plots *plots, StateCopy *copy);
/* A tick: t = 0, then each step (a stride, in an ensemble); never a frame. False if memory is
 * short. */
bool plots_sample(Plots *plots);
/* Draws the plots as at the clock, which may lie after the last tick. Changes nothing sampled. */
void plots_draw(Plots *plots, DrawList *list);

/* What a survey finds: a plain value, from which camera, colours, arrows and axes are fixed. */
#pragma once

#include "view/plot/plots.h"

/* Arrows keep their length in pixels whatever the camera, so bounds come in levels: bounds[i] holds
 * the points whose arrows stick out by up to i * LEVEL_PIXELS that way. */
enum { BOUNDS_LEVELS = 17, LEVEL_PIXELS = 25 };

typedef struct StageScales {
    Box bounds[BOUNDS_LEVELS];   /* metres; from the followed point, if there is one */
    double tension, compression; /* N at full colour; 0 if that sign never occurs */
} StageScales;

typedef struct Span {
    double low, high;
    bool fractional; /* some value was not a whole number */
} Span;

#define SPAN_EMPTY ((Span){INFINITY, -INFINITY, false})

enum { REACTION_ARROW = ARROW_LIMIT }; /* the guides' forces follow the scene's arrows */

typedef struct Scales {
    StageScales stage;
    /* The value of an arrow 100 pixels long; 0 if it has no length. */
    double arrows[ARROW_LIMIT + 1];
    double torque;          /* that a full arc shows */
    bool support_reactions; /* some reaction that is drawn has no sign */
    Span colour_by;
    Span readouts[READOUT_LIMIT];
    PlotRanges plots;
} Scales;

void stage_scales_clear(StageScales *scales);
void scales_clear(Scales *scales);
/* Widens `scales` so that it serves the other clip too. The order of merging does not matter. */
void scales_merge(Scales *scales, const Scales *other);

/* The nearest of 1, 1.5, 2, 3, 4, 5, 6 and 8 times a power of ten; 0 stays 0. */
double round_number(double value);
/* The largest of 1, 2 and 5 times a power of ten that does not exceed a positive value. */
double round_down(double value);

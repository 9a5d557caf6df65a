/* The title and subtitle, and the timeline's title cards. */
#pragma once

#include "view/overlay/readouts.h"

typedef struct Heading {
    LiveText title, subtitle;
} Heading;

typedef struct Titles {
    Heading main;
    Heading *cards; /* for each segment of the timeline */
    TextStyle title_style, subtitle_style;
    Vec2 title_at, subtitle_at;
} Titles;

bool titles_init(Titles *titles, ViewContext *ctx, Diag *diag);
/* The baseline that the title shares with the first readout. */
double titles_baseline(const ViewContext *ctx, Box area);
/* Takes room at the top left of `area`, beside the readouts, and returns where it ends. */
double titles_arrange(Titles *titles, ViewContext *ctx, Box area, ReadoutRoom readouts);
void titles_draw(const Titles *titles, ViewContext *ctx, DrawList *list);

/* How much of the picture a title card hides at this moment, from 0 to 1. */
double titles_card_cover(const Titles *titles, const Moment *moment);
void titles_draw_card(const Titles *titles, ViewContext *ctx, const Moment *moment, Box frame,
                      DrawList *list);

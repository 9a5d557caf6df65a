/* The title, the subtitle and the scene's label; and the timeline's title cards. */
#pragma once

#include "view/overlay/readouts.h"

typedef struct Heading {
    LiveText title, subtitle;
} Heading;

/* Where a line of the header is set. */
typedef struct HeaderLine {
    TextStyle style;
    Vec2 at;
    double size; /* after shrinking; 0 if there is no such line */
} HeaderLine;

typedef struct Titles {
    Heading main;
    Heading *cards;         /* for each segment of the timeline */
    const char *label_text; /* NULL unless the scene has a label that no text of its own shows */
    HeaderLine title, subtitle, label;
} Titles;

bool titles_init(Titles *titles, ViewContext *ctx, Diag *diag);
/* Whether the header has any of its lines. */
bool titles_present(const Titles *titles);
/* The baseline that the title shares with the first readout. */
double titles_baseline(const ViewContext *ctx, Box area);
/* Takes room at the top left of `area`, beside the readouts, and returns where it ends. */
double titles_arrange(Titles *titles, ViewContext *ctx, Box area, ReadoutRoom readouts);
void titles_draw(const Titles *titles, ViewContext *ctx, DrawList *list);

/* How much of the picture a title card hides at this moment, from 0 to 1. */
double titles_card_cover(const Titles *titles, const Moment *moment);
void titles_draw_card(const Titles *titles, ViewContext *ctx, const Moment *moment, Box frame,
                      DrawList *list);

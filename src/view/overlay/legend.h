/* The keys under the stage: runs, force colours, arrows, torque, the lamp's colours and length. */
#pragma once

#include "view/survey/survey.h"

typedef enum SwatchKind {
    SWATCH_NONE,
    SWATCH_DOT,
    SWATCH_FORCES,
    SWATCH_MAP,
    SWATCH_ARROW,
    SWATCH_TORQUE,
    SWATCH_BAR
} SwatchKind;

/* Text, a swatch, then text. */
typedef struct Key {
    SwatchKind kind;
    const char *before, *after;
    double size, swatch; /* of the type; the swatch's width */
    Colour colour;
    PaletteSpec map;
    double low, high;      /* SWATCH_FORCES: the ends of the ramp, from -1 to 1 */
    double metres;         /* of the scale bar; 0 in any other key */
    Text name;             /* of what it explains, with which it fades */
    double text_widths[2]; /* of `before` and `after` */
    /* As arranged. */
    double shrink;
    Vec2 at;
} Key;

typedef struct Legend {
    Arena arena;
    Key *keys;
    size_t count, capacity;
    bool failed;
} Legend;

/* Reports faults in the runs' labels. */
void legend_check(const ViewContext *ctx, Diag *diag);

#define LEGEND_SHARE 0.5 /* of its area's height, at most; beyond that it shrinks */

/* Chooses the keys for a cell, which is NULL if there is no stage. */
void legend_choose(Legend *legend, ViewContext *ctx, Observers parts, const Cell *cell);
/* What the keys need in rows of a width; and the width below which one would be too small. */
double legend_height(const Legend *legend, const ViewContext *ctx, double width);
double legend_least_width(const Legend *legend, const ViewContext *ctx);
/* Lays the keys out in rows at the foot of `area`, and returns where the rest of it ends. */
double legend_arrange(Legend *legend, const ViewContext *ctx, Box area);
void legend_move(Legend *legend, double down);
/* Its smallest type, as arranged; 0 if it has no keys. */
double legend_smallest(const Legend *legend);
/* `zoom` is the scale of the moment's camera over that of the scene's. */
void legend_draw(const Legend *legend, ViewContext *ctx, double zoom, DrawList *list);
void legend_free(Legend *legend);

/* Adds a length in a unit that suits it: "20 cm". */
void write_length(Buffer *out, double metres);
void draw_scale_bar(DrawList *list, Vec2 left, double length, Colour colour);

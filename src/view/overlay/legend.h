/* The keys under the stage: runs, force colours, arrows, torque, the lamp's colours and length. */
#pragma once

#include "view/survey/survey.h"

typedef enum SwatchKind {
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
    double low, high; /* SWATCH_FORCES: the ends of the ramp, from -1 to 1 */
    double before_width, width;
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

/* Chooses the keys for a cell, and lays them out in rows up from the foot of `area`. Returns where
 * they end. Their height does not depend on the cell's camera. */
double legend_arrange(Legend *legend, ViewContext *ctx, Observers parts, const Cell *cell,
                      Box area);
void legend_draw(const Legend *legend, const ViewContext *ctx, DrawList *list);
void legend_free(Legend *legend);

/* Adds a length in a unit that suits it: "20 cm". */
void write_length(Buffer *out, double metres);
void draw_scale_bar(DrawList *list, Vec2 left, double length, Colour colour);

/* The inside of a View, shared by the files that arrange it, move it and draw it. */
#pragma once

#include "view/checkpoints.h"
#include "view/overlay/captions.h"
#include "view/overlay/legend.h"
#include "view/overlay/titles.h"
#include "view/stage/history.h"
#include "view/stage/linkage.h"
#include "view/visibility.h"

struct View {
    ViewContext ctx;
    Visibility visibility;
    Marks marks;
    Lamps lamps;
    Titles titles;
    Readouts readouts;
    Captions captions;
    Plots *plots;            /* NULL if there are none, or they are hidden */
    struct Heatmap *heatmap; /* NULL if there is none */
    Selector magnified;      /* the point that the inset follows */

    /* As arranged. */
    PageSetup page;
    Box frame;
    size_t sheet;
    Cell *cells; /* the inset, if there is one, is the last */
    size_t cell_count;
    Legend legend;
    History history;

    /* Where it has got to. */
    enum { CLOCK_LOST, CLOCK_LIGHT_ONLY, CLOCK_WHOLE } clock;
    double tick; /* the next */
    size_t until_report;
    Moment moment;
    Checkpoints checkpoints;
    PointScratch pen;
};

static inline Observers view_observers(const View *view) {
    return (Observers){&view->marks, &view->lamps, &view->readouts, view->plots};
}

/* What a cell of a grid is labelled with, in the working room. */
const char *cell_label(ViewContext *ctx, const Cell *cell, size_t run);

/* Draws a cell and all that is in it. */
void stage_draw(View *view, size_t index, DrawList *list);
/* The cell with its camera where it is at the clock. */
Cell stage_cell(View *view, size_t index);

/* The inside of a View, shared by the files that arrange it, move it and draw it. */
#pragma once

#include "view/checkpoints.h"
#include "view/heatmap/heatmap.h"
#include "view/layout/grid.h"
#include "view/layout/panels.h"
#include "view/layout/shots.h"
#include "view/overlay/board.h"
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
    Board board;
    Shots shots;
    Plots *plots;       /* NULL if there are none, or they are hidden */
    Heatmap *heatmap;   /* NULL if there is none */
    Selector magnified; /* the point that the inset follows */

    /* As arranged. */
    PageSetup page;
    Box frame;
    size_t sheet;
    Cell *cells; /* an inset is the last of `cell_count`; those of the shots follow */
    size_t cell_count;
    Grid grid;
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

/* The frame without its bleed and margins. */
Box view_page_box(const View *view);
bool view_has_inset(const View *view);
/* Takes the inset's square out of the stage. */
Box take_inset(Box *stage);

/* Draws a cell and all that is in it. */
void stage_draw(View *view, size_t index, DrawList *list);
/* The cell with its camera where it is at the clock. */
Cell stage_cell(View *view, size_t index);

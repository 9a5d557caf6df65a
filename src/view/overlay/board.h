/* The board: lines of text and equations, each of which keeps its place whether it is shown or not.
 */
#pragma once

#include "view/context.h"

typedef struct BoardLine {
    LiveText text;
    bool centred; /* it is one displayed equation */
    /* As arranged. */
    TextStyle style;
    Vec2 at;
} BoardLine;

typedef struct Board {
    BoardLine lines[BOARD_LIMIT];
    size_t count;
    double smallest; /* its type, as arranged */
} Board;

bool board_init(Board *board, ViewContext *ctx, Diag *diag);

typedef struct BoardRoom {
    double width, height;
    double smallest; /* type, where an equation had to shrink to the width */
} BoardRoom;

/* What the lines take at their full size, wrapped to a width. */
BoardRoom board_measure(Board *board, ViewContext *ctx, double width);
/* Centres the lines in the area, in smaller type if need be. */
void board_arrange(Board *board, ViewContext *ctx, Box area);
void board_draw(const Board *board, ViewContext *ctx, DrawList *list);

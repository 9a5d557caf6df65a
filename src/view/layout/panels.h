/* Shares the room between the header and the captions among the stage, the board and the plots. */
#pragma once

#include "view/view.h"

typedef enum PanelKind { PANEL_STAGE, PANEL_BOARD, PANEL_PLOTS, PANEL_COUNT } PanelKind;

#define PANEL_GAP 36.0

typedef struct Panels {
    bool present[PANEL_COUNT];
    Box areas[PANEL_COUNT];  /* the stage's holds its legend too, or else a heatmap */
    double fit[PANEL_COUNT]; /* the share of the least room it needs that each has, up to 1 */
} Panels;

/* Tries every way of cutting the body into the panels that are `present`, and fills in the rest for
 * the way that serves them best. The view's cells have been made, and its legend's keys chosen. */
void panels_divide(Panels *panels, View *view, Box body);

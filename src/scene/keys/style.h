/* The scene's `style` mapping. */
#pragma once

#include "schema/schema.h"

typedef enum ThemeName { THEME_DARK, THEME_LIGHT } ThemeName;
typedef enum Part { PART_LINKAGE, PART_TEXT, PART_PLOTS } Part;

/* Unset colours are the theme's. */
typedef struct ColoursSpec {
    Origin origin;
    Colour text, secondary, grid, bob, tension, zero, compression, ink;
    List series; /* Colour */
} ColoursSpec;

/* Design pixels. */
typedef struct Sizes {
    Origin origin;
    double title, subtitle, caption, readout, label, plot_title, tick;
    double link, bob, curve;
} Sizes;

typedef struct StyleSpec {
    Origin origin;
    ThemeName theme;
    Colour background;
    List hide; /* Part */
    Text font;
    ColoursSpec colours;
    Sizes sizes;
} StyleSpec;

extern const Schema style_schema;

bool style_hides(const StyleSpec *style, Part part);

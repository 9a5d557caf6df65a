/* The scene's `style` mapping. */
#pragma once

#include "schema/schema.h"

typedef enum ThemeName { THEME_DARK, THEME_LIGHT } ThemeName;
typedef enum HiddenPart {
    HIDE_LINKAGE,
    HIDE_TEXT,
    HIDE_PLOTS,
    HIDE_LABEL,
} HiddenPart;

/* Unset colours are the theme's. */
typedef struct ColoursSpec {
    Origin origin;
    Colour text, secondary, grid, bob, tension, zero, compression, ink;
    List series; /* Colour */
} ColoursSpec;

/* Design pixels. */
typedef struct Sizes {
    Origin origin;
    double title, subtitle, caption, board, readout, label, plot_title, tick;
    double link, bob, curve;
} Sizes;

typedef struct StyleSpec {
    Origin origin;
    ThemeName theme;
    Colour background;
    List hide;    /* HiddenPart */
    double stage; /* its share of the room; unset for auto */
    Text font, maths_font, language;
    ColoursSpec colours;
    Sizes sizes;
} StyleSpec;

extern const Schema style_schema;

bool style_hides(const StyleSpec *style, HiddenPart part);

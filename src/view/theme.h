/* The colours and sizes in force: a theme's, under the scene's overrides. */
#pragma once

#include "scene/keys/light.h"
#include "scene/keys/style.h"

enum { SERIES_LIMIT = 16 };

typedef struct Theme {
    bool light;
    Colour background, grid, text, secondary, bob, tension, zero, compression, ink;
    Colour series[SERIES_LIMIT];
    size_t series_count;
    Sizes sizes;
} Theme;

Theme theme_from_style(const StyleSpec *style);

/* Repeats after series_count. */
Colour theme_series(const Theme *theme, size_t index);
/* `share` runs from 0 to 1, over the part of the map that stands out from the background. */
Colour theme_map(const Theme *theme, PaletteSpec map, double share);
/* The colour of one of `count` runs or lamps. A cyclic map stops short of its first colour. */
Colour theme_map_item(const Theme *theme, PaletteSpec map, size_t index, size_t count);
/* As theme_map, but over the whole map, for areas of colour. */
Colour theme_whole_map(const Theme *theme, PaletteSpec map, double share);
/* A link's colour. The scales are the forces, both positive, that saturate it. */
Colour theme_force(const Theme *theme, double force, double tension_scale,
                   double compression_scale);

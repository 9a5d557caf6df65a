/* The scene's `exposure` mapping. */
#pragma once

#include "schema/schema.h"

/* A mapping that `false` can switch off. */
typedef enum Switch { SWITCH_ON, SWITCH_OFF } Switch;

typedef enum ColourMap { MAP_PLASMA, MAP_VIRIDIS, MAP_INFERNO, MAP_FORCE } ColourMap;
extern const char *const colour_map_names[];

typedef struct LampSpec {
    Origin origin;
    Text point;
    Colour colour;
} LampSpec;

typedef struct ColourBySpec {
    Origin origin;
    Text signal; /* absent: the lamps keep their colours */
    ColourMap map;
    double from, to;
} ColourBySpec;

typedef struct ExposureSpec {
    Origin origin;
    double sigma, reach, luminosity, halo, fade;
    Colour colour;
    double from, to;
    List lamps; /* LampSpec */
    ColourBySpec colour_by;
} ExposureSpec;

extern const Schema exposure_schema;

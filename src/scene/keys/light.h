/* The scene's `exposure` mapping. */
#pragma once

#include "schema/schema.h"

/* A mapping that `false` can switch off. */
typedef enum Switch { SWITCH_ON, SWITCH_OFF } Switch;

typedef enum MapName {
    MAP_PLASMA,
    MAP_VIRIDIS,
    MAP_INFERNO,
    MAP_FORCE,
    MAP_RAINBOW,
    MAP_TWILIGHT,
    MAP_LISTED /* the user's own colours */
} MapName;

extern const char *const colour_map_names[];

static inline MapName map_name(PaletteSpec map) {
    return map.colours.count ? MAP_LISTED : (MapName)map.choice;
}

/* Starts the row of a `map` key. */
#define MAP_FIELD(Type, member, name)                                                              \
    FIELD("map", FIELD_PALETTE, Type, member), .choices = colour_map_names, .fallback = (name)

typedef enum ToneChoice { TONE_CHOICE_CLAMP, TONE_CHOICE_FILM } ToneChoice;

typedef struct LampSpec {
    Origin origin;
    Text point;
    Colour colour;
} LampSpec;

typedef struct ColourBySpec {
    Origin origin;
    Text signal; /* absent: the lamps keep their colours */
    PaletteSpec map;
    double from, to;
    bool key;
} ColourBySpec;

typedef struct ExposureSpec {
    Origin origin;
    double sigma, reach, luminosity, halo, fade;
    ToneChoice tone;
    double stops, grain;
    Colour colour;
    double from, to;
    List lamps; /* LampSpec */
    ColourBySpec colour_by;
} ExposureSpec;

extern const Schema exposure_schema;

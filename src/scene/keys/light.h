/* The scene's `exposure` mapping. */
#pragma once

#include "schema/schema.h"

/* A mapping that `false` can switch off. */
typedef enum Switch { SWITCH_ON, SWITCH_OFF } Switch;

typedef enum MapName {
    MAP_LISTED, /* the user's own colours */
    MAP_PLASMA,
    MAP_VIRIDIS,
    MAP_INFERNO,
    MAP_FORCE,
    MAP_RAINBOW,
    MAP_TWILIGHT
} MapName;

enum { MAP_NAMES = MAP_TWILIGHT, MAP_COLOUR_LIMIT = 256 };

/* Colours for the numbers from 0 to 1. */
typedef struct ColourMap {
    int word;     /* 0, or 1 + its place in colour_map_words */
    List colours; /* Colour, if it is listed */
} ColourMap;

/* The names, and then each with " reversed". */
extern const char *const colour_map_words[];
extern const char *const colour_map_names[];
extern const Field map_colour_item;

static inline bool map_is_reversed(ColourMap map) { return map.word > MAP_NAMES; }
static inline MapName map_name(ColourMap map) {
    return (MapName)(map_is_reversed(map) ? map.word - MAP_NAMES : map.word);
}

/* Starts the row of a `map` key, whose member is a ColourMap. */
#define MAP_FIELD(Type, member, name)                                                              \
    .key = "map", .type = FIELD_LIST,                                                              \
    .offset = offsetof(Type, member) + offsetof(ColourMap, colours), .item = &map_colour_item,     \
    .bounds = BETWEEN(2, MAP_COLOUR_LIMIT), .fallback = (name), .words = colour_map_words,         \
    .word_offset = offsetof(Type, member) + offsetof(ColourMap, word)
#define MAP_HELP "A map's name, with or without `reversed`, or a list of colours to blend."

typedef enum ToneChoice { TONE_CHOICE_CLAMP, TONE_CHOICE_FILM } ToneChoice;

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

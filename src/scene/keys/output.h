/* The scene's `video` and `still` mappings. */
#pragma once

#include "base/encoding.h"
#include "schema/schema.h"

typedef struct VideoSpec {
    Origin origin;
    Size size;
    Rate fps;
    Quality quality;
    Codec codec;
    double blur; /* the share of a frame for which the shutter is open; 0 for none */
    double loop; /* seconds over which the end fades into the first frame; 0 for none */
    VideoTarget target;
    bool transparent;
    bool recipe;
} VideoSpec;

typedef enum Depth { DEPTH_8, DEPTH_16 } Depth;

typedef struct StillSpec {
    Origin origin;
    Size size; /* pixels; the loader turns `auto` into the video's */
    Depth depth;
    double dpi;
    double margin, bleed; /* metres on paper; the margin is unset for `auto` */
    bool transparent;
    bool recipe;
    int32_t sheet; /* instants on a contact sheet; 0 for one picture */
} StillSpec;

extern const Schema video_schema, still_schema;

/* Whether a size is written as paper ("A1", "60x40 cm"), which only a still can have. */
bool is_paper(const char *text);

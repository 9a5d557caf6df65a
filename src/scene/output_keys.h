/* The scene's `video` and `still` mappings. */
#pragma once

#include "schema/schema.h"

typedef struct VideoSpec {
    Origin origin;
    Size size;
    Rate fps;
    double blur; /* the share of a frame for which the shutter is open; 0 for none */
} VideoSpec;

typedef struct StillSpec {
    Origin origin;
    Size size;
    int32_t sheet; /* instants on a contact sheet; 0 for one picture */
} StillSpec;

extern const Schema video_schema, still_schema;

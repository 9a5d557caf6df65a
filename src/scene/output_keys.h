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
    bool transparent;
    bool recipe;
} VideoSpec;

/* What stands for a still's size. The papers follow SIZE_AUTO. */
typedef enum SizeWord { SIZE_GIVEN, SIZE_AUTO } SizeWord;
typedef enum Orientation { ORIENTATION_LANDSCAPE, ORIENTATION_PORTRAIT } Orientation;
typedef enum Depth { DEPTH_8, DEPTH_16 } Depth;

typedef struct StillSpec {
    Origin origin;
    Size size; /* only if given in pixels: ask still_size */
    SizeWord size_word;
    Orientation orientation;
    Depth depth;
    double dpi; /* unset for auto: ask still_dpi */
    bool transparent;
    bool recipe;
    int32_t sheet; /* instants on a contact sheet; 0 for one picture */
} StillSpec;

extern const Schema video_schema, still_schema;

/* In pixels, whether it was given so, as paper, or left to the video. */
Size still_size(const StillSpec *still, const VideoSpec *video);
double still_dpi(const StillSpec *still);
/* Whether the text names a size that only a still can have, such as "A1". */
bool is_paper(const char *text);

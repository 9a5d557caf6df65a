/* The scenes of scenes/, compiled in by cmake/BundleScenes.cmake. */
#pragma once

#include <stddef.h>

typedef struct BundledScene {
    const char *name; /* the file's name without .yaml */
    const char *text;
} BundledScene;

extern const BundledScene bundled_scenes[]; /* sorted by name */
extern const size_t bundled_scene_count;

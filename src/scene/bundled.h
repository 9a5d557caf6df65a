/* The scenes of scenes/, compiled in by cmake/Embed.cmake. */
#pragma once

#include <stddef.h>

typedef struct BundledScene {
    const char *name; /* its path under scenes/, without .yaml: "twins", "course/kepler" */
    const char *text;
} BundledScene;

extern const BundledScene bundled_scenes[]; /* folder by folder, each sorted by name */
extern const size_t bundled_scene_count;

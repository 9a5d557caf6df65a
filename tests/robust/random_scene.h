/* Scenes made up from a seed. */
#pragma once

#include "scene/scene.h"

/* Adds a small scene that is valid, and whose motion is tame. */
void random_scene(uint64_t *seed, Buffer *yaml);
/* Adds PATH=VALUE, which takes one of the scene's real numbers to an end of its range. */
void random_extreme(uint64_t *seed, const Scene *scene, Buffer *assignment);

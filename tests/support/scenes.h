/* Scenes for tests. Each function fails the test on any error, unless it takes a Diag. */
#pragma once

#include "scene/scene.h"

/* Overrides, as for --set: SETS("duration=2", "system.links.1.angle=10deg"). NULL is none. */
#define SETS(...) WORDS(__VA_ARGS__)

Scene *scene_from_text(const char *yaml, const char *const *sets);
/* scenes/NAME.yaml */
Scene *scene_named(const char *name, const char *const *sets);
/* For faulty scenes: NULL, or a scene with defaults in place of the faults. Messages call the text
 * scene.yaml. */
Scene *scene_try(const char *yaml, const char *const *sets, Diag *diag);
/* Frees a scene from any of these, and its document. NULL is allowed. */
void scene_release(Scene *scene);

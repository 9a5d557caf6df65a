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

/* A faulty scene, and three parts of the message that it must get. */
typedef struct Refusal {
    const char *yaml;
    const char *place, *cause, *fix; /* "scene.yaml:2:9:" */
    const char *set;                 /* an override, or NULL */
} Refusal;

/* Each gets that error and no other. */
void assert_refusals(const Refusal *refusals, size_t count);
/* Both load without errors, to the same scene. Releases them. */
void assert_loads_alike(Scene *a, Scene *b);

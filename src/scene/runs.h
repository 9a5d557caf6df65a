/* Binding the keys that each run has for itself. */
#pragma once

#include "scene/parameters.h"
#include "scene/scene.h"
#include "schema/bind.h"

typedef enum RunKey { RUN_SYSTEM, RUN_INTEGRATOR, RUN_EXPOSURE, RUN_KEY_COUNT } RunKey;

extern const char *const run_keys[RUN_KEY_COUNT + 1];

typedef struct RunBinder {
    Binder binder;
    Parameters *parameters;
    const Scene *scene;
    bool steady[RUN_KEY_COUNT]; /* as the scene writes it, the key names no parameter that varies */
} RunBinder;

/* The scene's own run, before any comparison changes it. */
RunSpec run_of_scene(const Scene *scene);

/* Binds whatever the run's tree, or the values of its parameters, make different from the scene.
 * `run` starts as run_of_scene, and stays usable even on failure. */
bool run_bind(RunBinder *binder, const Node *tree, RunSpec *run);

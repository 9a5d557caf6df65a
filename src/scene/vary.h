/* Runs made one at a time from numbers, as the cells of a heatmap are. Paths here must lie under
 * system, integrator or parameters. */
#pragma once

#include "scene/scene.h"

/* The values that a sweep of the path over the range would take, with their labels. */
bool scene_range_axis(const Scene *scene, Text path, const RangeSpec *range, Arena *arena,
                      RunAxis *out, Diag *diag);

enum { VARIATION_PATH_LIMIT = 2 };

typedef struct Variation Variation; /* constant once created; the scene must outlive it */

/* NULL on failure. It lives in the arena. */
const Variation *variation_create(const Scene *scene, const Text *paths, size_t count, Arena *arena,
                                  Diag *diag);

/* The scene's run with an SI value at each path, just as --set would give it. It has no label, and
 * lives in the arena. Any number of threads may call this at once. */
bool variation_run(const Variation *variation, const double *values, Arena *arena, RunSpec *out,
                   Diag *diag);

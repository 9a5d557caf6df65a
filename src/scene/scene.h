/* A scene, loaded and overridden: everything that one clip needs. */
#pragma once

#include "scene/keys.h"

/* One run of a clip. A scene without `compare` has one. */
typedef struct RunSpec {
    const char
        *label; /* the user's, or made from what varies; may hold maths; NULL for a lone run */
    Variant system;
    const IntegratorSpec *integrator;
    const ExposureSpec *exposure; /* NULL if switched off; runs that do not vary it share one */
    bool show;
    Colour colour;    /* unset unless the user chose one */
    size_t reference; /* the run that its separation is measured from, or NO_INDEX */
} RunSpec;

typedef struct Scene {
    SceneSpec spec;
    const RunSpec *runs;
    size_t run_count;
    bool compared; /* it has `runs` or a `sweep` */
} Scene;

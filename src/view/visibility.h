/* How visible each named thing is, as the timeline's segments show and hide it. */
#pragma once

#include "view/timeline.h"

/* A segment's `show` or `hide` of a name. */
typedef struct VisibilityChange {
    const char *name;
    size_t segment;
    bool shows;
} VisibilityChange;

typedef struct Visibility {    /* zeroed shows everything */
    VisibilityChange *changes; /* by name, then by segment */
    size_t count;
    const Moment *moment; /* the one being drawn */
} Visibility;

/* Reports a `show` or `hide` that names nothing. The moment outlives it. */
bool visibility_init(Visibility *visibility, const SceneSpec *spec, const Moment *moment,
                     Arena *arena, Diag *diag);

/* The opacity, from 0 to 1, of whatever has this name. It is 1 for a thing without a name, for a
 * NULL `visibility`, and in a still. */
double visibility_of(const Visibility *visibility, Text name);

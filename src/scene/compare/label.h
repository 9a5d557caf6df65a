/* Short labels for runs and rows, made from what sets them apart. */
#pragma once

#include "scene/override.h"

/* Adds "mass 2 = 0.1 kg, rk4", after a comma if `out` is not empty. */
void label_changes(const Change *changes, size_t count, Buffer *out);
/* Adds what a label calls the path: "mass 2", "crank mass", or a name of the user's as maths. */
void label_path(const Path *path, Buffer *out);
/* Adds the result of a change that is a number, rounded, in the unit written: "10.1 deg". */
void label_total(const Change *change, Buffer *out);

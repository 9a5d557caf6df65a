/* Short labels for runs and rows, made from what sets them apart. */
#pragma once

#include "scene/override.h"

/* Adds "mass 2 = 0.1 kg, rk4", after a comma if `out` is not empty. */
void label_changes(const Change *changes, size_t count, Buffer *out);

/* The items of the scene's `plots`. */
#pragma once

#include "schema/schema.h"

enum { PLOT_LIMIT = 4 };

extern const Field plot_item;

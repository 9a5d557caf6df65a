/* Any planar mechanism, built from points, rods, bodies, wheels, springs, strings, walls and
 * motors. */
#pragma once

#include "model/model.h"

extern const ModelClass mechanism_class;

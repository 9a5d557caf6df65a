/* What a part of the picture asks of the layout. Lengths are in design pixels. */
#pragma once

#include "base/geometry.h"

typedef struct RoomWanted {
    Vec2 least; /* the smallest box in which it can still be read */
    Vec2 ideal; /* a box of the shape that suits it, beyond which more room helps little */
} RoomWanted;

/* Type shrinks no further than this without a warning, unless `style.sizes` asks for less. */
#define SMALLEST_TYPE 24.0

static inline double least_type(double size) { return fmin(size, SMALLEST_TYPE); }

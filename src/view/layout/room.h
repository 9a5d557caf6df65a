/* What a part of the picture asks of the layout. Lengths are in design pixels. */
#pragma once

#include "base/geometry.h"

typedef struct RoomWanted {
    Vec2 least; /* the smallest box in which it can still be read */
    Vec2 ideal; /* a box of the shape that suits it, beyond which more room helps little */
} RoomWanted;

/* The keys of `compare.sweep`, and the values that each takes. */
#pragma once

#include "scene/override.h"

typedef struct SweepAxis {
    Path path;
    size_t count;
    const Node *values; /* a list or a lone value; NULL for a range */
    RangeSpec range;
    const Symbols *symbols; /* that the range may name */
    size_t index;           /* of the value being made */
    Change *change;         /* that it is for */
} SweepAxis;

bool axis_read(const OverrideContext *context, Entry entry, SweepAxis *axis);
/* Prepares the change to the value at `index`. It refers to the axis until it has been made. */
void axis_change(SweepAxis *axis, size_t index, Change *change);

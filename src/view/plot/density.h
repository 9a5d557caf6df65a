/* Dots and lines too many to draw one by one, summed into an image with a cell to a design pixel.
 * A cell has the mean colour of what fell on it, and is the more opaque the more that was. */
#pragma once

#include "base/state_copy.h"
#include "draw/list.h"

typedef struct DensityCell {
    float weight, r, g, b; /* the colours are weighted sums */
} DensityCell;

typedef struct Density { /* zeroed is empty */
    Box box;
    int32_t width, height;
    DensityCell *cells;
    uint8_t *rgba;         /* an alpha of 0 marks a cell that has changed */
    double faintest, full; /* the opacity of a weight of 1, and the weight that is opaque */
    uint64_t id, coloured_id;
} Density;

/* Empties it. `weight` is about how much it will hold in the end: the area of all its dots and
 * lines. False if memory is short. */
bool density_start(Density *density, Box frame, double weight);
void density_free(Density *density);
void density_copy_state(Density *density, StateCopy *copy);

void density_add_dot(Density *density, Vec2 at, double radius, Colour colour);
void density_add_line(Density *density, Vec2 from, Vec2 to, double width, Colour colour);

void density_draw(Density *density, double opacity, DrawList *list);

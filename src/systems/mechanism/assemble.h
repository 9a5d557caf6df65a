/* Fitting a mechanism together from a sketch. Motors and rolling take no part in this, since they
 * count from wherever the mechanism starts. */
#pragma once

#include "systems/mechanism/solver.h"

/* Sets the modes for assembly, judging from the coordinates which side of each wall a point is on.
 */
void begin_assembly(Solver *solver);

/* Moves the coordinates until the rows hold and nothing overlaps. If that cannot be, it returns
 * false, and leaves them where the sum of the squares of the closed rows' values is least. */
bool fit_together(Solver *solver);

/* From a fitted position, moves through others to bring the coordinates nearest to `goal`, by
 * these `weights`. A coordinate whose goal is NaN prefers to stay as it is. `kept` is working
 * memory, a number for each free coordinate. */
void approach(Solver *solver, const double *goal, const double *weights, double *kept);

/* `luminosity: auto`, from a trial exposure on a grid that does not depend on the output's size. */
#pragma once

#include "job/clip.h"

/* Fills a luminosity for each group of the arranged view's exposures that has light; the others
 * stay 0. Moves the clock. */
bool meter_light(Clip *clip, Size shape, ProgressRange range, double *luminosities, Diag *diag);

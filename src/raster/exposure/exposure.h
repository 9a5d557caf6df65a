/* An exposure: light summed, unclamped, into float planes that are allocated by tile. */
#pragma once

#include "base/pool.h"
#include "base/state_copy.h"
#include "draw/light.h"
#include "raster/tile.h"

typedef struct ExposureBuffer ExposureBuffer;

/* `scale` is output pixels in a design pixel. NULL if memory is short. */
ExposureBuffer *exposure_create(const ExposureSetup *spec, double scale, Window window, Pool *pool,
                                unsigned cpu);
void exposure_destroy(ExposureBuffer *exposure);
void exposure_clear(ExposureBuffer *exposure);
void exposure_copy_state(ExposureBuffer *exposure, StateCopy *copy);

/* Samples come in order of time. The sums do not depend on the window, the threads, the CPU or
 * how the samples are divided among calls. False if memory is short. */
bool exposure_expose(ExposureBuffer *exposure, const LightSample *samples, size_t count);

/* The E that `share` of the lit pixels of these exposures lie below, at time t; 0 if none is lit.
 */
double exposure_percentile(ExposureBuffer *const *exposures, size_t count, double share, double t);

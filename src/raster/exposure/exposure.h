/* An exposure: light summed, unclamped, into float planes that are allocated by tile. */
#pragma once

#include "base/pool.h"
#include "draw/light.h"
#include "raster/tile.h"

typedef struct Film Film;

/* `scale` is output pixels in a design pixel. NULL if memory is short. */
Film *film_create(const FilmSpec *spec, double scale, Window window, Pool *pool, unsigned cpu);
void film_destroy(Film *film);
void film_clear(Film *film);

/* Samples come in order of time. The sums do not depend on the window, the threads, the CPU or
 * how the samples are divided among calls. False if memory is short. */
bool film_expose(Film *film, const LightSample *samples, size_t count);

/* The E that `share` of the lit pixels of these films lie below, at time t; 0 if none is lit. */
double film_percentile(Film *const *films, size_t count, double share, double t);

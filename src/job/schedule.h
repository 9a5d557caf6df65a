/* Puts a movie's parts, chapters and recordings on one clock. */
#pragma once

#include "job/movie.h"

/* Fills in the parts' timelines and frames, and then the schedule. If the duration of some part is
 * not known yet, it only reports what faults it can, and leaves the schedule without frames. */
bool schedule_make(Movie *movie, Diag *diag);

/* Adds the length of the clip, and a line for each scene and segment with its playing time. */
void schedule_describe(const Movie *movie, Buffer *out);

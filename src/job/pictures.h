/* Stills and handouts of a movie: finds the clip and the moment for the passes of still.h. Each
 * function opens, feeds and finishes targets of one framing. */
#pragma once

#include "job/plan.h"

bool pictures_write_raster(Movie *movie, const Plan *plan, Targets targets,
                           const Progress *progress, Diag *diag);
/* PDF and SVG. */
bool pictures_write_pages(Movie *movie, const Plan *plan, Targets targets, const Progress *progress,
                          Diag *diag);

/* Gives a vector page its light a band at a time, so that a poster's need not fit in memory. */
#pragma once

#include "output/output.h"

/* The size in pixels to draw a page at: a PDF's own, and for an SVG output_page_size. */
Size vector_page_size(const Sink *sink);

/* Adds to a page, from a list with `vector` set, drawn at vector_page_size. Bands span the page's
 * width and go from the top down, each starting on a multiple of TILE. Every band has the same
 * list, of the whole page; its exposures need cover only the band. The last band ends the page. */
bool vector_page_band(Sink *sink, Window band, const DrawList *list,
                      ExposureBuffer *const *exposures, size_t count, Diag *diag);

/* A buffer for each exposure of the arranged view, all over one window of the frame. */
#pragma once

#include "job/clip.h"
#include "raster/exposure/exposure.h"

typedef struct ExposureSet { /* zeroed is empty */
    ExposureBuffer **items;
    size_t count;
} ExposureSet;

/* Replaces what `exposures` held. `scale` is output pixels in a design pixel. */
bool exposures_create(ExposureSet *exposures, const Clip *clip, double scale, Window window,
                      Diag *diag);
void exposures_free(ExposureSet *exposures);
/* For view_advance and view_expose. */
LightSink exposures_sink(ExposureSet *exposures);

/* A film for each exposure of the arranged view, all over one window of the frame. */
#pragma once

#include "job/clip.h"
#include "raster/exposure/exposure.h"

typedef struct Films { /* zeroed is empty */
    Film **items;
    size_t count;
} Films;

/* Replaces what `films` held. `scale` is output pixels in a design pixel. */
bool films_create(Films *films, const Clip *clip, double scale, Window window, Diag *diag);
void films_free(Films *films);
/* For view_advance and view_expose. */
LightSink films_sink(Films *films);

/* What joining clips needs of canvases: cross-fades, and passing from one canvas to another. */
#pragma once

#include "raster/canvas/canvas.h"

/* Makes `out` show `from` with this share of `to` over it. All three have one window, and are all
 * opaque or all not. `out` is never painted, and may be `from`. False if memory is short. */
bool canvas_mix(Canvas *out, const Canvas *from, const Canvas *to, double share);
/* Marks every tile as changed since `version`, so that a picture that was exported from another
 * canvas can go on from this one. */
void canvas_follow(Canvas *canvas, uint64_t version);

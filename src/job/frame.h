/* A clip's picture at any moment. Moving forward costs only what changed; moving back replays from
 * the start. Several frames may show one clip, though each change between them is a replay too. */
#pragma once

#include "job/arrange.h"
#include "job/exposures.h"
#include "raster/canvas/canvas.h"

/* How a clip is put into pixels. */
typedef struct Framing {
    Arrangement arrangement;
    Size size;
    double scale; /* output pixels in a design pixel */
    bool transparent;
} Framing;

/* The plain framing for a size. */
Framing framing_of(Size size);
bool framing_equal(const Framing *a, const Framing *b);

/* Starts the list, and draws the moment that the clip's view was last advanced to. Call
 * typesetter_next_frame once the list has been painted. */
bool framing_draw(const Framing *framing, Clip *clip, bool vector, DrawList *list, Diag *diag);
/* As canvas_paint, and says why if it fails. */
bool frame_paint(Canvas *canvas, const DrawList *list, const ExposureSet *exposures, Diag *diag);

typedef struct Frame Frame;

/* The clip outlives it. NULL on failure. */
Frame *frame_create(Clip *clip, const Framing *framing, Diag *diag);
void frame_destroy(Frame *frame);

/* Paints the moment, after surveying and metering if those are still to do. */
bool frame_show(Frame *frame, const Moment *moment, ProgressRange range, Diag *diag);

/* As canvas_follow. */
void frame_follow(Frame *frame, uint64_t version);

const Framing *frame_framing(const Frame *frame);
const Canvas *frame_canvas(const Frame *frame);

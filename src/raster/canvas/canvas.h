/* Paints display lists in tiles, and only the tiles that changed. */
#pragma once

#include "draw/list.h"
#include "raster/exposure/exposure.h"

typedef struct Canvas Canvas;

/* The window's corner lies on a multiple of TILE. NULL if memory is short. */
Canvas *canvas_create(Window window, Pool *pool, unsigned cpu);
void canvas_destroy(Canvas *canvas);
Window canvas_window(const Canvas *canvas);
/* Moves to another window, no larger than the first: the next band of a poster. */
void canvas_move(Canvas *canvas, Window window);

/* Brings the canvas to this frame; the result is what a new canvas would show. `exposures` are
 * those that the list numbers, and cover at least the window. False if memory is short. */
bool canvas_paint(Canvas *canvas, const DrawList *list, ExposureBuffer *const *exposures,
                  size_t exposure_count);

/* Notes of which shapes touch which tiles, about 8 bytes each. They bound a paint's time too. */
enum { OVERLAP_MEGABYTES = 256 };
/* Whether the paint that just failed needed more of those. */
bool canvas_is_crowded(const Canvas *canvas);

/* Counts up with each paint that changes something. */
uint64_t canvas_version(const Canvas *canvas);
/* The version at which each tile last changed, row by row. */
const uint64_t *canvas_tile_versions(const Canvas *canvas);

/* Alpha is straight, samples are in the host's byte order, and YUV is BT.709 in limited range. */
typedef enum PixelFormat {
    PIXELS_RGB8,
    PIXELS_RGBA8,
    PIXELS_RGB16,
    PIXELS_RGBA16,
    PIXELS_YUV420,    /* 8 bits, chroma sited left; both sides even */
    PIXELS_YUVA444_10 /* 10 bits in 16 */
} PixelFormat;

/* Someone else's memory, the size of the canvas's window. */
typedef struct Picture {
    PixelFormat format;
    uint8_t *planes[4];
    size_t strides[4]; /* bytes */
    bool dither;       /* RGB8 and RGBA8: against banding in gradients; flat colours stay flat */
    uint64_t version;  /* of the canvas, when this was last brought up to date; 0 for never */
} Picture;

/* Converts the tiles that changed since the picture's version, on the canvas's pool. A format
 * without alpha shows the frame over black. */
void canvas_export(const Canvas *canvas, Picture *picture);

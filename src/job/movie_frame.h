/* A movie's picture at any frame, cross-fades included. As with a Frame, moving forward is cheap.
 * In a film, coming to another scene costs that scene's survey. */
#pragma once

#include "job/frame.h"
#include "job/movie.h"

typedef struct MovieFrame MovieFrame;

/* The movie has been prepared, and outlives it. NULL on failure. */
MovieFrame *movie_frame_create(Movie *movie, const Framing *framing, Diag *diag);
void movie_frame_destroy(MovieFrame *frame);

/* Paints a frame, and gives the canvas that shows it until the next call. That is not always the
 * same canvas, but its versions carry on as if it were. NULL on failure, or if cancelled. */
const Canvas *movie_frame_show(MovieFrame *frame, int64_t index, ProgressRange range, Diag *diag);
/* The Frame of the scene that was painted last, or NULL. */
Frame *movie_frame_of_scene(const MovieFrame *frame);

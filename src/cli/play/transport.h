/* Where in the clip the window is, and how that moves with the clock. */
#pragma once

#include "job/movie.h"

typedef struct Transport {
    /* NULL until one has loaded, and until then nothing moves. Only its parts and schedule are
     * read, which the render thread no longer changes. */
    const Movie *movie;
    double position; /* in frames */
    bool playing, loops;
} Transport;

int64_t transport_frame(const Transport *transport);
/* The simulated time that a frame shows. */
double transport_time(const Transport *transport, int64_t frame);
/* Frames a second. */
static inline double transport_rate(const Transport *transport) {
    return transport->movie ? 1 / movie_seconds(transport->movie, 1) : 1;
}
int64_t transport_last(const Transport *transport);

/* Goes to the nearest frame that there is. */
void transport_seek(Transport *transport, double frame);
/* Goes to the first frame of that scene of the film, or of the lone scene, at or after t. */
void transport_find(Transport *transport, size_t part, double t);
/* Plays on. At the end it pauses, unless it loops. */
void transport_run(Transport *transport, double seconds);
/* The same instant of the simulation in another loading of the scene. */
Transport transport_carry(const Transport *transport, const Movie *movie);

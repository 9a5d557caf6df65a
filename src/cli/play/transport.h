/* Where in the clip the window is, and how that moves with the clock. */
#pragma once

#include "view/timeline.h"

typedef struct Transport {
    const Timeline *timeline; /* NULL until a scene has loaded; then nothing moves */
    Rate fps;
    double position; /* in frames */
    bool playing, loops;
} Transport;

int64_t transport_frame(const Transport *transport);
/* The simulated time of that frame. */
double transport_time(const Transport *transport);
/* Frames a second. */
static inline double transport_rate(const Transport *transport) {
    return transport->timeline ? (double)transport->fps.frames / transport->fps.seconds : 1;
}
int64_t transport_last(const Transport *transport);

/* Goes to the nearest frame that there is. */
void transport_seek(Transport *transport, double frame);
/* Plays on. At the end it pauses, unless it loops. */
void transport_run(Transport *transport, double seconds);
/* The same instant of the simulation in another loading of the scene. */
Transport transport_carry(const Transport *transport, const Timeline *timeline, Rate fps);

#include "cli/play/transport.h"

int64_t transport_frame(const Transport *transport) { return (int64_t)transport->position; }

double transport_time(const Transport *transport, int64_t frame) {
    if (!transport->movie) return 0;
    const MoviePart *part = &transport->movie->parts[movie_part_at(transport->movie, frame)];
    const int64_t shown = frame < part->end ? frame : part->end - 1; /* a cross-fade leaves it */
    return timeline_moment(part->timeline, shown - part->first).t;
}

int64_t transport_last(const Transport *transport) {
    return transport->movie ? transport->movie->schedule.frames - 1 : 0;
}

void transport_seek(Transport *transport, double frame) {
    transport->position = clamp(round(frame), 0, (double)transport_last(transport));
}

void transport_find(Transport *transport, size_t part, double t) {
    const MoviePart *found = &transport->movie->parts[part];
    const int64_t frame = found->first + timeline_find(found->timeline, 0, t);
    transport_seek(transport, (double)(frame < found->end ? frame : found->end - 1));
}

void transport_run(Transport *transport, double seconds) {
    if (!transport->playing || !transport->movie) return;
    const double end = (double)transport_last(transport) + 1;
    transport->position += seconds * transport_rate(transport);
    if (transport->position < end) return;
    transport->position = transport->loops ? fmod(transport->position, end) : end - 1;
    transport->playing = transport->loops;
}

Transport transport_carry(const Transport *transport, const Movie *movie) {
    Transport next = {movie, 0, transport->playing, transport->loops};
    if (!transport->movie) return next;
    const int64_t frame = transport_frame(transport);
    const size_t old_part = movie_part_at(transport->movie, frame);
    const size_t part = min_size(old_part, movie->part_count - 1);
    const double t = transport_time(transport, frame);
    /* Holds and replays show one instant many times, so try the same place in the scene first. */
    const double seconds =
        movie_seconds(transport->movie, frame - transport->movie->parts[old_part].first);
    transport_seek(&next, (double)(movie->parts[part].first + movie_frame_near(movie, seconds)));
    if (fabs(transport_time(&next, transport_frame(&next)) - t) > 0.5 / transport_rate(&next))
        transport_find(&next, part, t);
    return next;
}

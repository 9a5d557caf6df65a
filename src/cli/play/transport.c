#include "cli/play/transport.h"

int64_t transport_frame(const Transport *transport) { return (int64_t)transport->position; }

double transport_time(const Transport *transport) {
    return transport->timeline ? timeline_moment(transport->timeline, transport_frame(transport)).t
                               : 0;
}

int64_t transport_last(const Transport *transport) {
    return transport->timeline ? timeline_frame_count(transport->timeline) - 1 : 0;
}

void transport_seek(Transport *transport, double frame) {
    transport->position = clamp(round(frame), 0, (double)transport_last(transport));
}

void transport_run(Transport *transport, double seconds) {
    if (!transport->playing || !transport->timeline) return;
    const double end = (double)transport_last(transport) + 1;
    transport->position += seconds * transport_rate(transport);
    if (transport->position < end) return;
    transport->position = transport->loops ? fmod(transport->position, end) : end - 1;
    transport->playing = transport->loops;
}

Transport transport_carry(const Transport *transport, const Timeline *timeline, Rate fps) {
    Transport next = {timeline, fps, 0, transport->playing, transport->loops};
    const double t = transport_time(transport);
    /* Holds and replays show one instant many times, so try the same place in the clip first. */
    transport_seek(&next, (double)transport_frame(transport) * transport_rate(&next) /
                              transport_rate(transport));
    if (fabs(transport_time(&next) - t) > 0.5 / transport_rate(&next))
        transport_seek(&next, (double)timeline_find(timeline, 0, t));
    return next;
}

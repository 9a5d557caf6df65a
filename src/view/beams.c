/* Samples each lamp's path. E is an integral over time, taken by the trapezoid rule on the steps,
 * each divided until its nodes are half a sigma apart. A node is given off once the clock has
 * passed it, so where frames fall changes neither the samples nor their order. */
#include "view/lamps.h"

#include <stdlib.h>

enum { NODE_LIMIT = 4096, BATCH = 8192 };

/* The halo is a second Gaussian, this many times the variance, on nodes HALO_SPACING sigmas apart.
 */
static const double HALO_VARIANCE = 37, HALO_SPACING = 3;
/* Seconds: a slow lamp still brightens smoothly. Both stretch in very long runs. */
static const double NODE_SECONDS = 0.002, HALO_SECONDS = 0.016, STRETCH_AFTER = 1e4;

typedef struct PendingSample {
    LightSample sample;
    size_t plate, order;
} PendingSample;

static Colour mapped_colour(const Lamp *lamp, const Cast *cast) {
    const ColourMap map = lamp->spec->colour_by.map;
    const Span span = lamp_span(lamp, cast);
    const double value = lamp_signal(lamp, cast->sim);
    if (map == MAP_FORCE) return theme_force(&cast->theme, value, fabs(span.high), fabs(span.low));
    return theme_map(&cast->theme, map,
                     span.high == span.low ? 0.5 : (value - span.low) / (span.high - span.low));
}

void lamps_rewind(Lamps *lamps, const Cast *cast) {
    for (size_t i = 0; i < lamps->plate_count; i++) lamps->plates[i].count = 0;
    for (size_t i = 0; i < lamps->beam_count; i++) {
        Beam *beam = &lamps->beams[i];
        const Lamp *lamp = beam->lamp;
        *beam = (Beam){.lamp = lamp,
                       .plate = beam->plate,
                       .closes = beam->closes,
                       .colour = lamp_is_mapped(lamp) ? mapped_colour(lamp, cast) : lamp->colour,
                       .end = sim_pose(cast->sim, lamp->run, POSE_POINTS)->points[lamp->point]};
    }
}

static void give_off(Lamps *lamps, const Beam *beam, Vec2 at, double t, double seconds,
                     double sigma) {
    if (lamps->pending_count == lamps->pending_capacity &&
        !RESERVE(lamps->pending, lamps->pending_capacity, lamps->pending_count + 1)) {
        lamps->failed = true;
        return;
    }
    const size_t order = lamps->pending_count++;
    lamps->pending[order] =
        (PendingSample){{at, t, (float)seconds, (float)sigma, beam->colour}, beam->plate, order};
}

static double stretch(const Cast *cast) {
    return cast->duration > STRETCH_AFTER ? cast->duration / STRETCH_AFTER : 1;
}

/* Gathers light until the lamp has moved on, then gives it off from its mean position. */
static void feed_halo(Lamps *lamps, const Cast *cast, Beam *beam, Vec2 at, double t, double seconds,
                      bool last) {
    const ExposureSpec *spec = beam->lamp->spec;
    if (beam->halo.seconds == 0) beam->halo.first = at;
    beam->halo.moment = vec_step(beam->halo.moment, at, seconds);
    beam->halo.seconds += seconds;
    const Vec2 moved = vec_sub(at, beam->halo.first);
    const double spacing =
        HALO_SPACING * spec->sigma / lamps->plates[beam->plate].spec.transform.scale;
    if (!last && vec_dot(moved, moved) < spacing * spacing &&
        beam->halo.seconds < HALO_SECONDS * stretch(cast))
        return;
    give_off(lamps, beam, vec_scale(beam->halo.moment, 1 / beam->halo.seconds), t,
             beam->halo.seconds * spec->halo / HALO_VARIANCE, spec->sigma * sqrt(HALO_VARIANCE));
    beam->halo.moment = (Vec2){0, 0};
    beam->halo.seconds = 0;
}

static size_t count_nodes(const Beam *beam, const FilmSpec *film, const Cast *cast) {
    const double sigma = beam->lamp->spec->sigma;
    const double pixels = vec_length(vec_sub(beam->end, beam->start)) * film->transform.scale;
    const double by_path = pixels / (sigma / 2);
    const double by_time =
        (beam->step.to - beam->step.from) / (NODE_SECONDS * stretch(cast)) - 1e-6;
    if (by_path <= 1 && by_time <= 1) return 1;
    const double glow = film->reach * sigma * sqrt(HALO_VARIANCE);
    const bool near = box_contains(box_grow(film->area, 2 * pixels + glow),
                                   transform_point(film->transform, beam->start));
    return (size_t)clamp(ceil(near ? fmax(by_path, by_time) : by_time), 1, NODE_LIMIT);
}

static void shine_beam(Lamps *lamps, const Cast *cast, Beam *beam, double now) {
    const Lamp *lamp = beam->lamp;
    const StepSpan step = sim_step_span(cast->sim, lamp->run);
    if (step.to > beam->step.to && step.from < now) {
        beam->step = step;
        beam->start = beam->end;
        beam->end = sim_point_at(cast->sim, lamp->run, lamp->point, step.to);
        beam->nodes = count_nodes(beam, &lamps->plates[beam->plate].spec, cast);
        beam->next = 0;
    }
    if (beam->next == beam->nodes) return;
    const double gap = (beam->step.to - beam->step.from) / (double)beam->nodes;
    for (; beam->next < beam->nodes; beam->next++) {
        const double t = beam->step.from + gap * (double)beam->next;
        if (t >= now) return;
        const double opens =
            t - beam->carried > lamp->spec->from ? t - beam->carried : lamp->spec->from;
        const bool last = t + gap / 2 >= beam->closes;
        const double seconds = (last ? beam->closes : t + gap / 2) - opens;
        beam->carried = gap / 2;
        if (seconds <= 0) continue;
        const Vec2 at =
            beam->next ? sim_point_at(cast->sim, lamp->run, lamp->point, t) : beam->start;
        give_off(lamps, beam, at, t, seconds, lamp->spec->sigma);
        if (lamp->spec->halo > 0) feed_halo(lamps, cast, beam, at, t, seconds, last);
    }
}

static int compare_pending(const void *left, const void *right) {
    const PendingSample *a = left, *b = right;
    if (a->sample.t != b->sample.t) return a->sample.t < b->sample.t ? -1 : 1;
    return a->order < b->order ? -1 : 1;
}

static bool flush_plate(Lamps *lamps, size_t index, const LightSink *sink) {
    Plate *plate = &lamps->plates[index];
    const size_t count = plate->count;
    plate->count = 0;
    return !count || sink->expose(sink->context, index, plate->samples, count);
}

static bool deal_out(Lamps *lamps, const LightSink *sink) {
    const size_t count = lamps->pending_count;
    lamps->pending_count = 0;
    for (size_t i = 1; i < count; i++) {
        if (lamps->pending[i].sample.t >= lamps->pending[i - 1].sample.t) continue;
        qsort(lamps->pending, count, sizeof *lamps->pending, compare_pending);
        break;
    }
    for (size_t i = 0; i < count; i++) {
        Plate *plate = &lamps->plates[lamps->pending[i].plate];
        if (plate->count == plate->capacity &&
            !RESERVE(plate->samples, plate->capacity, plate->count + 1))
            return false;
        plate->samples[plate->count++] = lamps->pending[i].sample;
        if (plate->count == BATCH && !flush_plate(lamps, lamps->pending[i].plate, sink))
            return false;
    }
    return true;
}

bool lamps_shine(Lamps *lamps, const Cast *cast, bool at_step, const LightSink *sink) {
    const double now = sim_time(cast->sim);
    for (size_t i = 0; i < lamps->beam_count; i++) {
        Beam *beam = &lamps->beams[i];
        shine_beam(lamps, cast, beam, now);
        if (at_step && lamp_is_mapped(beam->lamp)) beam->colour = mapped_colour(beam->lamp, cast);
    }
    return deal_out(lamps, sink) && !lamps->failed;
}

bool lamps_flush(Lamps *lamps, const LightSink *sink) {
    for (size_t i = 0; i < lamps->plate_count; i++)
        if (!flush_plate(lamps, i, sink)) return false;
    return true;
}

#include "view/stage/tracer.h"

#include "base/memory.h"

static bool add_vertex(PathTracer *tracer, TimedPoint point) {
    if (!RESERVE(tracer->vertices, tracer->capacity, tracer->count + 1)) return false;
    tracer->vertices[tracer->count++] = point;
    tracer->segment = (TracerSegment){.last = point};
    return true;
}

static Vec2 from_start(const PathTracer *tracer, Vec2 point) {
    return vec_sub(point, tracer->vertices[tracer->count - 1].at);
}

/* Whether the segment can end here: it has not bent, nor turned back. */
static bool continues(const TracerSegment *segment, Vec2 way, double tolerance) {
    return segment->farthest == 0 ||
           (vec_cross(segment->low, way) >= 0 && vec_cross(way, segment->high) >= 0 &&
            vec_length(way) >= segment->farthest - tolerance / 2);
}

static void narrow(TracerSegment *segment, Vec2 way, double tolerance) {
    const double distance = vec_length(way);
    if (distance <= tolerance) return;
    const double sine = tolerance / distance;
    const Vec2 ahead = vec_scale(way, sqrt(1 - sine * sine)),
               aside = vec_scale(vec_left(way), sine);
    const Vec2 low = vec_sub(ahead, aside), high = vec_add(ahead, aside);
    if (segment->farthest == 0 || vec_cross(segment->low, low) > 0) segment->low = low;
    if (segment->farthest == 0 || vec_cross(high, segment->high) > 0) segment->high = high;
    segment->farthest = fmax(segment->farthest, distance);
}

bool tracer_add(PathTracer *tracer, TimedPoint point, double tolerance) {
    TracerSegment *segment = &tracer->segment;
    const bool broken = !isfinite(point.at.x + point.at.y);
    if (broken) point.at = (Vec2){NAN, NAN};
    if (!tracer->count || isnan(segment->last.at.x)) {
        segment->last = point;
        return broken || add_vertex(tracer, point);
    }
    if (broken) return add_vertex(tracer, segment->last) && add_vertex(tracer, point);
    if (!continues(segment, from_start(tracer, point.at), tolerance) &&
        !add_vertex(tracer, segment->last))
        return false;
    narrow(segment, from_start(tracer, point.at), tolerance);
    segment->last = point;
    return true;
}

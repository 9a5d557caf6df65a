/* The mass matrix. Every part's velocity is linear in the rates of the coordinates, so it is
 * constant. */
#include "systems/mechanism/build.h"

enum { ENTRIES_OF_A_BAR = 8 };

static void add_entry(Mechanism *mechanism, size_t row, size_t column, double value) {
    if (value != 0) mechanism->masses[mechanism->mass_count++] = (MassEntry){row, column, value};
}

static void add_particle(Mechanism *mechanism, size_t slot, double mass) {
    add_entry(mechanism, slot, slot, mass);
    add_entry(mechanism, slot + 1, slot + 1, mass);
}

/* A rigid body on two points. `centre` is in shares of the distance between them, and `turning` is
 * its moment of inertia over that distance squared. */
static void add_bar(Mechanism *mechanism, size_t from, size_t to, double mass, Vec2 centre,
                    double turning) {
    const Vec2 rest = {1 - centre.x, centre.y};
    const double direct = mass * (centre.x - vec_dot(centre, centre)) - turning;
    add_particle(mechanism, from, mass * vec_dot(rest, rest) + turning);
    add_particle(mechanism, to, mass * vec_dot(centre, centre) + turning);
    add_entry(mechanism, from, to, direct);
    add_entry(mechanism, from + 1, to + 1, direct);
    add_entry(mechanism, from, to + 1, -mass * centre.y);
    add_entry(mechanism, from + 1, to, mass * centre.y);
}

typedef struct PlateMoments {
    Vec2 centre;
    double spread; /* the mean square distance from the centre */
} PlateMoments;

/* The corner of the convex hull that follows this one, counter-clockwise. */
static Vec2 next_corner(const Vec2 *points, size_t count, Vec2 corner) {
    Vec2 best = corner;
    for (size_t i = 0; i < count; i++) {
        const Vec2 edge = vec_sub(best, corner), other = vec_sub(points[i], corner);
        const double turn = vec_cross(edge, other),
                     straight = 1e-12 * vec_length(edge) * vec_length(other);
        if (turn < -straight || (turn <= straight && vec_dot(other, other) > vec_dot(edge, edge)))
            best = points[i];
    }
    return best;
}

/* Of a uniform plate that fills the points' convex hull, or of a bar if they lie in a line. */
static PlateMoments plate_moments(const Vec2 *points, size_t count) {
    Vec2 first = points[0], last = points[0];
    for (size_t i = 1; i < count; i++) {
        if (points[i].x < first.x || (points[i].x == first.x && points[i].y < first.y))
            first = points[i];
        if (points[i].x > last.x) last = points[i];
    }
    double area = 0, second_moment = 0;
    Vec2 first_moment = {0, 0}, corner = first;
    for (size_t i = 0; i < count; i++) {
        const Vec2 next = next_corner(points, count, corner);
        const Vec2 a = vec_sub(corner, first), b = vec_sub(next, first);
        if (b.x == 0 && b.y == 0) break;
        const double triangle = vec_cross(a, b) / 2;
        area += triangle;
        first_moment = vec_step(first_moment, vec_add(a, b), triangle / 3);
        second_moment += triangle * (vec_dot(a, a) + vec_dot(a, b) + vec_dot(b, b)) / 6;
        corner = next;
    }
    const Vec2 span = vec_sub(last, first);
    if (area <= 1e-9 * vec_dot(span, span))
        return (PlateMoments){vec_step(first, span, 0.5), vec_dot(span, span) / 12};
    const Vec2 centre = vec_scale(first_moment, 1 / area);
    return (PlateMoments){vec_add(first, centre), second_moment / area - vec_dot(centre, centre)};
}

static double add_body(Mechanism *mechanism, Member *body) {
    const BodySpec *spec = (const BodySpec *)body->spec;
    Vec2 shape[MECHANISM_THROUGH_LIMIT] = {{0, 0}};
    for (size_t i = 0; i < body->point_count; i++) shape[i] = drawn_shares(mechanism, body, i);
    const PlateMoments plate = plate_moments(shape, body->point_count);
    body->centre =
        is_set(spec->centre.x) ? vec_scale(spec->centre, 1 / body->length) : plate.centre;
    const double turning = is_set(spec->inertia) ? spec->inertia / (body->length * body->length)
                                                 : spec->mass * plate.spread;
    add_bar(mechanism, slot_of(mechanism, body, 0), slot_of(mechanism, body, 1), spec->mass,
            body->centre, turning);
    return spec->mass;
}

static double add_strand(Mechanism *mechanism, const Member *strand) {
    const StrandSpec *spec = (const StrandSpec *)strand->spec;
    const double mass = spec->mass / spec->pieces;
    for (size_t i = 0; i + 1 < strand->point_count; i++)
        add_bar(mechanism, slot_of(mechanism, strand, i), slot_of(mechanism, strand, i + 1), mass,
                (Vec2){0.5, 0}, mass / 12);
    return spec->mass;
}

static double add_wheel(Mechanism *mechanism, const Member *wheel) {
    static const double SHARES[] = {[WHEEL_DISC] = 0.5, [WHEEL_HOOP] = 1, [WHEEL_SPHERE] = 0.4};
    const WheelSpec *spec = (const WheelSpec *)wheel->spec;
    add_particle(mechanism, slot_of(mechanism, wheel, 0), spec->mass);
    add_entry(mechanism, wheel->slot, wheel->slot,
              spec->form == WHEEL_GIVEN ? spec->inertia / (spec->radius * spec->radius)
                                        : SHARES[spec->form] * spec->mass);
    return spec->mass;
}

bool build_masses(MechanismBuilder *builder) {
    Mechanism *mechanism = builder->mechanism;
    const size_t massive = mechanism->first_member[MEMBER_STRING];
    const size_t bars = massive + mechanism->point_count - mechanism->spec->points.count;
    mechanism->masses =
        ALLOCATE(builder, MassEntry, 2 * mechanism->point_count + ENTRIES_OF_A_BAR * bars);
    if (!mechanism->masses) return false;
    for (size_t i = 0; i < mechanism->point_count; i++) {
        add_particle(mechanism, mechanism->points[i].slot, mechanism->points[i].mass);
        mechanism->total_mass += mechanism->points[i].mass;
    }
    for (size_t i = 0; i < massive; i++) {
        Member *member = &mechanism->members[i];
        mechanism->total_mass += member->kind == MEMBER_BODY    ? add_body(mechanism, member)
                                 : member->kind == MEMBER_WHEEL ? add_wheel(mechanism, member)
                                                                : add_strand(mechanism, member);
    }
    return true;
}

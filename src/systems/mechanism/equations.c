/* The rows that each part of a mechanism adds. */
#include "systems/mechanism/build.h"

#include <string.h>

static const double RIGID =
    1e-6; /* the compliance of all but rods and strings, whose own is near 1 */
static const double TIGHTEST_BEND = 0.75; /* a ball's radius over that of the wall's curve */

enum { ROWS_OF_A_GUIDE = 4, MOST_COLUMNS = 2 * MECHANISM_THROUGH_LIMIT };

typedef struct ColumnList {
    size_t items[MOST_COLUMNS], count;
} ColumnList;

static void add_point(ColumnList *columns, size_t point) {
    columns->items[columns->count++] = 2 * point;
    columns->items[columns->count++] = 2 * point + 1;
}

static void list_points(ColumnList *columns, const size_t *points, size_t count) {
    columns->count = 0;
    for (size_t i = 0; i < count; i++) add_point(columns, points[i]);
}

static bool add_row(MechanismBuilder *builder, MechanismRow row, const ColumnList *columns) {
    Mechanism *mechanism = builder->mechanism;
    if (!(row.columns = ALLOCATE(builder, size_t, columns->count))) return false;
    memcpy(row.columns, columns->items, columns->count * sizeof *row.columns);
    row.count = columns->count;
    row.first = mechanism->gradient_size;
    if (row.compliance == 0) row.compliance = RIGID;
    if (row.sign == 0) row.sign = 1;
    mechanism->gradient_size += row.count;
    mechanism->rows[mechanism->row_count++] = row;
    return true;
}

/* Rods, strings and bodies */

/* With a sign of -1, the force is the tension. */
static bool add_length(MechanismBuilder *builder, const Member *member, const size_t *points,
                       size_t count, double length) {
    const Mechanism *mechanism = builder->mechanism;
    MechanismRow row = {ROW_LENGTH, LAW_HOLDS, .sign = -1, .target = length, .member = member};
    if (member->kind != MEMBER_BODY) row.compliance = length / mechanism->size;
    if (member->kind == MEMBER_STRING) {
        row.law = LAW_PUSHES;
        row.coefficient = ((const StringSpec *)member->spec)->restitution;
    }
    bool all_fixed = true;
    for (size_t i = 0; i < count; i++) all_fixed &= mechanism->points[points[i]].role == ROLE_FIXED;
    if (all_fixed) row.law = LAW_IDLE;
    ColumnList columns;
    list_points(&columns, points, count);
    return add_row(builder, row, &columns);
}

static bool add_rod(MechanismBuilder *builder, const Member *rod) {
    const size_t pieces = rod->point_count - 1;
    for (size_t i = 0; i < pieces; i++)
        if (!add_length(builder, rod, rod->points + i, 2, rod->length / (double)pieces))
            return false;
    return true;
}

static bool add_body(MechanismBuilder *builder, const Member *body) {
    bool ok = add_length(builder, body, body->points, 2, body->length);
    for (size_t i = 2; i < body->point_count; i++) {
        ColumnList columns;
        list_points(&columns, (size_t[]){body->points[i], body->points[0], body->points[1]}, 3);
        MechanismRow row = {ROW_RIVET, LAW_HOLDS, .member = body,
                            .place = drawn_shares(builder->mechanism, body, i)};
        for (row.axis = 0; ok && row.axis < 2; row.axis++) ok = add_row(builder, row, &columns);
    }
    return ok;
}

static bool check_rigid(MechanismBuilder *builder, const Member *member, Reference name) {
    if (member->kind != MEMBER_ROD || member->point_count == 2) return true;
    diag_error(builder->diag, name.name.where, "rod \"%s\" is in pieces, so it is not rigid",
               member->name);
    return diag_hint(builder->diag, "name a rod without \"pieces\"");
}

/* Guides and contacts */

/* The row along the track of the last row added. A wheel rubs or rolls with its rim. */
static bool add_grip(MechanismBuilder *builder, RowLaw law, double friction, ColumnList *columns) {
    const Mechanism *mechanism = builder->mechanism;
    MechanismRow row = mechanism->rows[mechanism->row_count - 1];
    row.kind = ROW_ALONG;
    row.spins = row.point->wheel && row.member && row.member->kind == MEMBER_WALL;
    row.from_start = law == LAW_HOLDS;
    row.law = law;
    row.target = 0;
    row.normal = mechanism->row_count - 1;
    row.coefficient = friction;
    if (row.spins) columns->items[columns->count++] = row.point->wheel->slot;
    const bool ok = add_row(builder, row, columns);
    columns->count -= row.spins;
    return ok;
}

static bool add_stops(MechanismBuilder *builder, MechanismRow guide, const ColumnList *columns) {
    if (guide.track && guide.track->wire && guide.track->wire->closed) return true;
    guide.kind = ROW_ALONG;
    guide.law = LAW_PUSHES;
    guide.target = 0;
    if (!add_row(builder, guide, columns)) return false;
    guide.sign = -1;
    guide.target = guide.track ? guide.track->length : guide.length;
    return add_row(builder, guide, columns);
}

static bool add_slide(MechanismBuilder *builder, size_t index) {
    Mechanism *mechanism = builder->mechanism;
    const MechanismPoint *point = &mechanism->points[index];
    const Reference name = point->spec->slides_on.reference;
    MechanismRow row = {ROW_ACROSS, LAW_HOLDS, .track = point->guide, .point = point};
    ColumnList columns;
    list_points(&columns, &index, 1);
    if (point->guide) {
        row.foot = mechanism->foot_count++;
    } else {
        Member *bar = member_named(mechanism, name);
        if (!check_rigid(builder, bar, name)) return false;
        for (size_t i = 0; i < bar->point_count; i++) {
            if (bar->points[i] != index) continue;
            diag_error(builder->diag, name.name.where,
                       "\"%s\" cannot slide on \"%s\", which holds it", point->name, bar->name);
            return diag_hint(builder->diag, "add another point to slide there");
        }
        add_point(&columns, bar->points[0]);
        add_point(&columns, bar->points[1]);
        bar->slotted = true;
        row.member = bar;
        row.length = bar->length;
    }
    const double friction = point->spec->dry_friction;
    return add_row(builder, row, &columns) &&
           (friction == 0 || add_grip(builder, LAW_RUBS, friction, &columns)) &&
           add_stops(builder, row, &columns);
}

static const Member *wall_rolled_on(const Mechanism *mechanism, const Member *wheel) {
    const Reference *name = wheel ? &((const WheelSpec *)wheel->spec)->rolls_on : NULL;
    if (!name || !name->name.text) return NULL;
    return &mechanism->members[mechanism->first_member[MEMBER_WALL] + name->index];
}

static bool add_rolling(MechanismBuilder *builder, const Member *wheel) {
    const Mechanism *mechanism = builder->mechanism;
    const Member *wall = wall_rolled_on(mechanism, wheel);
    if (!wall) return true;
    if (wall->track->wire) {
        diag_error(builder->diag, origin_of(wheel->spec, "rolls_on"),
                   "\"rolls_on\" takes a straight wall, with \"ends\"");
        return diag_hint(builder->diag,
                         "remove it, and give wall \"%s\" \"dry_friction: 1\": the "
                         "wheel then rolls wherever it grips",
                         wall->name);
    }
    const MechanismRow row = {
        ROW_ACROSS,           LAW_HOLDS,      .target = wheel->length,
        .track = wall->track, .member = wall, .point = &mechanism->points[wheel->points[0]]};
    ColumnList columns;
    list_points(&columns, wheel->points, 1);
    return add_row(builder, row, &columns) && add_grip(builder, LAW_HOLDS, 0, &columns) &&
           add_stops(builder, row, &columns);
}

static bool check_bends(MechanismBuilder *builder, const Member *wall,
                        const MechanismPoint *point) {
    const Wire *wire = wall->track->wire;
    for (size_t i = 1; wire && point->radius > 0 && i + 1 < TRACK_SAMPLES; i++) {
        const WirePoint on = wire_at(wire, wire->length * (double)i / (TRACK_SAMPLES - 1));
        if (on.curvature * point->radius <= TIGHTEST_BEND) continue;
        diag_error(builder->diag, wall->where,
                   "wall \"%s\" bends too tightly for \"%s\" at [%.3g, %.3g]", wall->name,
                   point->name, on.position.x, on.position.y);
        return diag_hint(builder->diag, "ease the bend, or make the radius less than %.2g m",
                         TIGHTEST_BEND / on.curvature);
    }
    return true;
}

static bool add_wall(MechanismBuilder *builder, const Member *wall) {
    Mechanism *mechanism = builder->mechanism;
    const WallSpec *spec = (const WallSpec *)wall->spec;
    for (size_t i = 0; i < mechanism->point_count; i++) {
        const MechanismPoint *point = &mechanism->points[i];
        if (point->role != ROLE_FREE || wall_rolled_on(mechanism, point->wheel) == wall) continue;
        const MechanismRow row = {ROW_ACROSS,
                                  LAW_PUSHES,
                                  .target = point->radius,
                                  .track = wall->track,
                                  .foot = mechanism->foot_count,
                                  .on_wall = true,
                                  .coefficient = spec->restitution,
                                  .member = wall,
                                  .point = point};
        mechanism->foot_count += wall->track->wire != NULL;
        ColumnList columns;
        list_points(&columns, &i, 1);
        if (!check_bends(builder, wall, point) || !add_row(builder, row, &columns)) return false;
        if (spec->dry_friction > 0 && !add_grip(builder, LAW_RUBS, spec->dry_friction, &columns))
            return false;
    }
    return true;
}

static bool collides(const MechanismPoint *point) { return point->spec && point->spec->radius > 0; }

static bool add_pairs(MechanismBuilder *builder, size_t index) {
    const Mechanism *mechanism = builder->mechanism;
    const MechanismPoint *point = &mechanism->points[index];
    for (size_t i = 0; i < index; i++) {
        const MechanismPoint *other = &mechanism->points[i];
        if (!collides(other) || (point->role != ROLE_FREE && other->role != ROLE_FREE)) continue;
        const MechanismRow row = {ROW_LENGTH,
                                  LAW_PUSHES,
                                  .target = point->spec->radius + other->spec->radius,
                                  .coefficient = mechanism->spec->restitution,
                                  .point = other,
                                  .partner = point};
        ColumnList columns;
        list_points(&columns, (size_t[]){i, index}, 2);
        if (!add_row(builder, row, &columns)) return false;
    }
    return true;
}

/* Motors */

static void add_turning(ColumnList *columns, const Member *member) {
    if (member->kind == MEMBER_WHEEL) {
        columns->items[columns->count++] = member->slot;
    } else {
        add_point(columns, member->points[0]);
        add_point(columns, member->points[1]);
    }
}

static bool add_motor(MechanismBuilder *builder, const Member *motor) {
    const MotorSpec *spec = (const MotorSpec *)motor->spec;
    MechanismRow row = {ROW_TURN, spec->torque.text ? LAW_IMPOSED : LAW_HOLDS,
                        .length = motor->turns->length, .from_start = true, .member = motor};
    if (!check_rigid(builder, motor->turns, spec->turns)) return false;
    ColumnList columns = {.count = 0};
    add_turning(&columns, motor->turns);
    if (motor->against) {
        if (!check_rigid(builder, motor->against, spec->against)) return false;
        add_turning(&columns, motor->against);
        row.length = fmin(row.length, motor->against->length);
    }
    return add_row(builder, row, &columns);
}

/* All together */

static bool add_member(MechanismBuilder *builder, Member *member) {
    member->row = builder->mechanism->row_count;
    switch (member->kind) {
    case MEMBER_ROD: return add_rod(builder, member);
    case MEMBER_BODY: return add_body(builder, member);
    case MEMBER_WHEEL: return add_rolling(builder, member);
    case MEMBER_STRING:
        return add_length(builder, member, member->points, member->point_count, member->length);
    case MEMBER_WALL: return add_wall(builder, member);
    case MEMBER_MOTOR: return add_motor(builder, member);
    default: return true;
    }
}

static bool slides(const MechanismPoint *point) { return point->spec && point_slides(point->spec); }

static bool allocate_rows(MechanismBuilder *builder) {
    Mechanism *mechanism = builder->mechanism;
    size_t rows = 0, moving = 0, balls = 0;
    for (size_t i = 0; i < mechanism->point_count; i++) {
        const MechanismPoint *point = &mechanism->points[i];
        rows += slides(point) ? ROWS_OF_A_GUIDE : 0;
        moving += point->role == ROLE_FREE;
        balls += collides(point);
    }
    for (size_t i = 0; i < mechanism->member_count; i++) {
        const Member *member = &mechanism->members[i];
        rows += member->kind == MEMBER_WHEEL  ? ROWS_OF_A_GUIDE
                : member->kind == MEMBER_BODY ? 2 * member->point_count
                : member->kind == MEMBER_ROD  ? member->point_count - 1
                                              : 1;
    }
    const size_t on_walls = moving * mechanism->spec->walls.count, pairs = balls * (balls - 1) / 2;
    const Location where = origin_of(&mechanism->spec->origin, "points");
    if (on_walls + pairs > MECHANISM_CONTACT_LIMIT) {
        diag_error(builder->diag, where, "%zu pairs could touch, and the limit is %d",
                   on_walls + pairs, MECHANISM_CONTACT_LIMIT);
        return diag_hint(builder->diag,
                         "each free point counts with each wall, and each point that "
                         "has a radius with each other one");
    }
    if (rows > MECHANISM_ROW_LIMIT) {
        diag_error(builder->diag, where, "the parts pass the limit of %d constraints",
                   MECHANISM_ROW_LIMIT);
        return diag_hint(builder->diag, "use fewer bodies, or give each fewer points");
    }
    mechanism->ball_count = balls;
    mechanism->rows = ALLOCATE(builder, MechanismRow, rows + 2 * on_walls + pairs);
    return mechanism->rows != NULL;
}

bool build_rows(MechanismBuilder *builder) {
    Mechanism *mechanism = builder->mechanism;
    if (!allocate_rows(builder)) return false;
    bool ok = true;
    for (size_t i = 0; i < mechanism->member_count; i++)
        ok &= add_member(builder, &mechanism->members[i]);
    for (size_t i = 0; ok && i < mechanism->point_count; i++) {
        const MechanismPoint *point = &mechanism->points[i];
        ok = (!slides(point) || add_slide(builder, i)) &&
             (!collides(point) || add_pairs(builder, i));
    }
    return ok;
}

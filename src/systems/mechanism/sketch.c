/* The points and the members of a mechanism, as the scene draws them. */
#include "systems/bead/shapes.h"
#include "systems/mechanism/build.h"

#include <string.h>

static const double FARTHEST = 1e12;        /* metres, and metres a second */
static const double SHORTEST_MEMBER = 1e-6; /* of the size */

/* Formulas and tracks */

static NameAnswer resolve_variable(void *context, const NameUse *use, NameBinding *out,
                                   Diag *diag) {
    (void)diag;
    const char *variable = context;
    if (strcmp(use->name, variable) != 0 || use->subscript || use->order) return NAME_DEFAULT;
    out->slot = 0;
    out->units = units_of(*variable == 't' ? DIM_TIME : DIM_NONE);
    return NAME_BOUND;
}

static void report_other_name(void *context, const NameUse *use, Suggestion *nearest, Diag *diag) {
    const char *variable = context;
    diag_error(diag, use->where, "this formula is in %s and parameters, and has no \"%s\"",
               variable, use->name);
    if (nearest->best)
        diag_hint(diag, "did you mean \"%s\"?", nearest->best);
    else if (*variable == 't')
        diag_hint(diag, "to respond to the motion, use a \"force\" or a \"torque\"");
    else
        diag_hint(diag, "u runs from 0 at the first end to 1 at the second");
}

const Formula *compile_in(MechanismBuilder *builder, Text text, const char *variable) {
    char name[] = {*variable, 0};
    const NameResolver names = {builder->symbols, resolve_variable, report_other_name, name,
                                variable};
    return formula_parse(builder->arena, text, &names, builder->diag);
}

const Track *build_wire_track(MechanismBuilder *builder, Variant shape) {
    Track *track = ALLOCATE(builder, Track, 1);
    Wire *wire = ALLOCATE(builder, Wire, 1);
    Vec2 *samples = ALLOCATE(builder, Vec2, TRACK_SAMPLES);
    if (!track || !wire || !samples ||
        !wire_build(shape, builder->symbols, builder->arena, wire, builder->diag))
        return NULL;
    FigurePart outline;
    if (!wire_trace(wire, builder->arena, &outline)) {
        diag_no_memory(builder->diag);
        return NULL;
    }
    for (size_t i = 0; i < TRACK_SAMPLES; i++)
        samples[i] = wire_at(wire, wire->length * (double)i / (TRACK_SAMPLES - 1)).position;
    *track = (Track){.wire = wire,
                     .length = wire->length,
                     .outline = outline.path,
                     .outline_count = outline.path_count,
                     .samples = samples};
    return track;
}

static const Track *build_wall_track(MechanismBuilder *builder, const WallSpec *wall) {
    if (wall->wire.schema) return build_wire_track(builder, wall->wire);
    const Vec2 *ends = wall->ends.items, span = vec_sub(ends[1], ends[0]);
    const double length = vec_length(span);
    if (!(length > 0 && vec_length(ends[0]) + length < FARTHEST)) {
        diag_error(builder->diag, origin_of(&wall->origin, "ends"),
                   "the ends of a wall must differ, and lie within %g m", FARTHEST);
        diag_hint(builder->diag, "a floor is \"ends: [[-2, 0], [2, 0]]\"");
        return NULL;
    }
    Track *track = ALLOCATE(builder, Track, 1);
    if (track) *track = (Track){NULL, ends[0], vec_scale(span, 1 / length), length, ends, 2, NULL};
    return track;
}

/* Points */

static bool read_path(MechanismBuilder *builder, MechanismPoint *point) {
    const MechanismPointSpec *spec = point->spec;
    for (size_t axis = 0; axis < 2; axis++)
        point->path[axis] = compile_in(builder, *LIST_ITEM(spec->path, Text, axis), "t");
    if (!point->path[0] || !point->path[1]) return false;
    const double t = 0;
    const Jet x = formula_derivatives(point->path[0], &t),
              y = formula_derivatives(point->path[1], &t);
    point->drawn = (Vec2){x.value, y.value};
    if (!isfinite(x.value + x.first + x.second + y.value + y.first + y.second)) {
        diag_error(builder->diag, origin_of(&spec->origin, "path"),
                   "this path has no finite place, speed and acceleration at t = 0");
        return diag_hint(builder->diag, "look for a division by t, or a root of t");
    }
    if (vec_length(vec_sub(spec->at, point->drawn)) > 1e-6 * vec_length(point->drawn)) {
        diag_warning(builder->diag, origin_of(&spec->origin, "at"),
                     "\"at\" has no effect: the path of \"%s\" starts at [%g, %g]", point->name,
                     x.value, y.value);
        diag_hint(builder->diag,
                  "remove \"at\", or add it to the path, which is not relative to it");
    }
    return true;
}

static bool read_point(MechanismBuilder *builder, size_t index) {
    Mechanism *mechanism = builder->mechanism;
    const NamedList points = mechanism->spec->points;
    const MechanismPointSpec *spec = LIST_ITEM(points, MechanismPointSpec, index);
    MechanismPoint *point = &mechanism->points[index];
    *point = (MechanismPoint){
        .name = points.names[index].text,
        .where = points.names[index].where,
        .spec = spec,
        .role = spec->fixed        ? ROLE_FIXED
                : spec->path.count ? ROLE_DRIVEN
                                   : ROLE_FREE,
        .drawn = spec->at,
        .mass = spec->mass,
        .drag = spec->drag,
        .radius = spec->radius,
    };
    if (point->role == ROLE_DRIVEN && !read_path(builder, point)) return false;
    if (vec_length(point->drawn) > FARTHEST || vec_length(spec->velocity) > FARTHEST) {
        diag_error(builder->diag, point->where,
                   "the place and the velocity of a point are limited to %g m and m/s", FARTHEST);
        return diag_hint(builder->diag, "check the units of \"at\" and \"velocity\"");
    }
    const Variant wire = spec->slides_on.variant;
    if (!wire.schema) return true;
    const char *shape = wire.schema->name;
    if (named_find(mechanism->spec->rods, shape) != NO_INDEX ||
        named_find(mechanism->spec->bodies, shape) != NO_INDEX) {
        diag_error(builder->diag, origin_of(&spec->origin, "slides_on"),
                   "\"%s\" is both a shape of wire and the name of a part", shape);
        return diag_hint(builder->diag, "give the part another name");
    }
    return (point->guide = build_wire_track(builder, wire)) != NULL;
}

/* Members */

typedef struct MemberGroup {
    NamedList list;
    size_t item_size;
} MemberGroup;

static MemberGroup group_of(const MechanismSpec *spec, MemberKind kind) {
    const MemberGroup groups[] = {
        {spec->rods, sizeof(StrandSpec)},    {spec->bodies, sizeof(BodySpec)},
        {spec->wheels, sizeof(WheelSpec)},   {spec->springs, sizeof(StrandSpec)},
        {spec->strings, sizeof(StringSpec)}, {spec->walls, sizeof(WallSpec)},
        {spec->motors, sizeof(MotorSpec)}};
    return groups[kind];
}

static bool is_strand(const Member *member) {
    return member->kind == MEMBER_ROD || member->kind == MEMBER_SPRING;
}

static size_t joint_count(const Member *member) {
    return is_strand(member) ? (size_t)((const StrandSpec *)member->spec)->pieces - 1 : 0;
}

/* Names the members, and counts the points. */
static bool list_members(MechanismBuilder *builder) {
    Mechanism *mechanism = builder->mechanism;
    size_t *first = mechanism->first_member;
    for (MemberKind kind = 0; kind < MEMBER_KIND_COUNT; kind++)
        first[kind + 1] = first[kind] + group_of(mechanism->spec, kind).list.count;
    mechanism->member_count = first[MEMBER_KIND_COUNT];
    mechanism->members = ALLOCATE(builder, Member, mechanism->member_count);
    mechanism->point_count = mechanism->spec->points.count;
    for (MemberKind kind = 0; mechanism->members && kind < MEMBER_KIND_COUNT; kind++) {
        const MemberGroup group = group_of(mechanism->spec, kind);
        for (size_t i = 0; i < group.list.count; i++) {
            Member *member = &mechanism->members[first[kind] + i];
            const void *spec = (const char *)group.list.items + i * group.item_size;
            *member = (Member){kind, group.list.names[i].text, group.list.names[i].where, spec,
                               .first_joint = mechanism->point_count};
            mechanism->point_count += joint_count(member);
            if (mechanism->point_count <= MECHANISM_POINT_LIMIT) continue;
            diag_error(builder->diag, origin_of(member->spec, "pieces"),
                       "these pieces pass the limit of %d points", MECHANISM_POINT_LIMIT);
            return diag_hint(builder->diag, "use fewer");
        }
    }
    return mechanism->members != NULL;
}

static bool name_joints(MechanismBuilder *builder, const Member *strand) {
    for (size_t i = 0; i < joint_count(strand); i++) {
        const char *name = arena_printf(builder->arena, "%s.%zu", strand->name, i + 1);
        if (!name) return diag_no_memory(builder->diag);
        builder->mechanism->points[strand->first_joint + i] =
            (MechanismPoint){.name = name, .where = strand->where, .drawn = {NAN, NAN}};
    }
    return true;
}

/* NO_INDEX, with an error, for a joint that does not exist. */
static size_t point_named(MechanismBuilder *builder, const Reference *reference) {
    if (reference->group == GROUP_POINTS) return reference->index;
    const Mechanism *mechanism = builder->mechanism;
    const MemberKind kind = reference->group == GROUP_ROD_JOINTS ? MEMBER_ROD : MEMBER_SPRING;
    const Member *strand = &mechanism->members[mechanism->first_member[kind] + reference->index];
    const size_t joints = joint_count(strand);
    if (reference->part >= 1 && reference->part <= joints)
        return strand->first_joint + reference->part - 1;
    diag_error(builder->diag, reference->name.where, "there is no point \"%s\"",
               reference->name.text);
    if (joints)
        diag_hint(builder->diag,
                  "the joints of \"%s\" are %s.1 to %s.%zu, and its ends have their own names",
                  strand->name, strand->name, strand->name, joints);
    else
        diag_hint(builder->diag, "\"%s\" has joints only if it has \"pieces\"", strand->name);
    return NO_INDEX;
}

static List point_names_of(const Member *member) {
    switch (member->kind) {
    case MEMBER_ROD:
    case MEMBER_SPRING: return ((const StrandSpec *)member->spec)->ends;
    case MEMBER_BODY: return ((const BodySpec *)member->spec)->points;
    case MEMBER_WHEEL: return (List){&((const WheelSpec *)member->spec)->centre, 1};
    case MEMBER_STRING: return ((const StringSpec *)member->spec)->through;
    default: return (List){0};
    }
}

static bool find_points(MechanismBuilder *builder, Member *member) {
    const List names = point_names_of(member);
    const size_t joints = joint_count(member);
    size_t *points = ALLOCATE(builder, size_t, names.count + joints);
    if (!points) return false;
    for (size_t i = 0; i < names.count; i++) {
        const Reference *name = LIST_ITEM(names, Reference, i);
        if ((points[i] = point_named(builder, name)) == NO_INDEX) return false;
        /* A string may come back to a pulley, and a rope may be a loop. */
        for (size_t k = member->kind == MEMBER_STRING && i ? i - 1 : 0; k < i && joints < 2; k++) {
            if (points[k] != points[i]) continue;
            diag_error(builder->diag, name->name.where, "%s \"%s\" names \"%s\" twice",
                       member_kind_name(member->kind), member->name, name->name.text);
            return diag_hint(builder->diag, "name another point");
        }
    }
    if (joints) points[joints + 1] = points[1];
    for (size_t i = 0; i < joints; i++) points[i + 1] = member->first_joint + i;
    member->points = points;
    member->point_count = names.count + joints;
    return true;
}

static bool is_placed(const Mechanism *mechanism, size_t point) {
    return is_set(mechanism->points[point].drawn.x);
}

/* A strand may end on another's joint, so each waits until its ends are placed. */
static bool lay_strands(MechanismBuilder *builder) {
    Mechanism *mechanism = builder->mechanism;
    for (bool first_pass = true;; first_pass = false) {
        const Member *waiting = NULL;
        bool progress = false;
        for (size_t i = 0; i < mechanism->member_count; i++) {
            Member *strand = &mechanism->members[i];
            if (!is_strand(strand)) continue;
            if (first_pass) strand->length = NAN;
            if (is_set(strand->length)) continue;
            if (!is_placed(mechanism, strand->points[0]) ||
                !is_placed(mechanism, strand->points[far_end(strand)])) {
                waiting = strand;
                continue;
            }
            if (!lay_strand(builder, strand)) return false;
            progress = true;
        }
        if (!waiting) return true;
        if (progress) continue;
        diag_error(builder->diag, origin_of(waiting->spec, "ends"),
                   "\"%s\" ends on a joint whose own place depends on it", waiting->name);
        return diag_hint(builder->diag, "end it on one of the \"points\"");
    }
}

static Vec2 drawn_span(const Mechanism *mechanism, const Member *member, size_t from, size_t to) {
    return vec_sub(mechanism->points[member->points[to]].drawn,
                   mechanism->points[member->points[from]].drawn);
}

Vec2 drawn_shares(const Mechanism *mechanism, const Member *body, size_t point) {
    if (point < 2) return (Vec2){(double)point, 0};
    const Vec2 base = drawn_span(mechanism, body, 0, 1),
               arm = drawn_span(mechanism, body, 0, point);
    return vec_scale((Vec2){vec_dot(base, arm), vec_cross(base, arm)}, 1 / vec_dot(base, base));
}

static bool read_wheel(MechanismBuilder *builder, Member *wheel) {
    Mechanism *mechanism = builder->mechanism;
    const size_t index = (size_t)(wheel - mechanism->members);
    MechanismPoint *centre = &mechanism->points[wheel->points[0]];
    if (centre->wheel) {
        diag_error(builder->diag, origin_of(wheel->spec, "center"),
                   "\"%s\" is already the centre of wheel \"%s\"", centre->name,
                   centre->wheel->name);
        return diag_hint(builder->diag, "give each wheel a point of its own");
    }
    centre->wheel = wheel;
    centre->radius = wheel->length = ((const WheelSpec *)wheel->spec)->radius;
    wheel->slot = 2 * (mechanism->point_count + index - mechanism->first_member[MEMBER_WHEEL]);
    return true;
}

static bool read_motor(MechanismBuilder *builder, Member *motor) {
    const MotorSpec *spec = (const MotorSpec *)motor->spec;
    motor->turns = member_named(builder->mechanism, spec->turns);
    if (spec->against.name.text) motor->against = member_named(builder->mechanism, spec->against);
    if (motor->against == motor->turns) {
        diag_error(builder->diag, spec->against.name.where,
                   "a motor cannot turn a part against itself");
        return diag_hint(builder->diag, "remove \"against\" to mount it on the ground");
    }
    motor->speed = is_set(spec->speed) ? spec->speed : 0;
    if (!spec->angle.text) return true;
    if (!(motor->angle = compile_in(builder, spec->angle, "t"))) return false;
    const double t = 0;
    const Jet start = formula_derivatives(motor->angle, &t);
    if (fabs(start.value) < 1e-12 && isfinite(start.first + start.second)) return true;
    diag_error(
        builder->diag, spec->angle.where,
        "\"angle\" is the turn since the start, so at t = 0 it must be 0, with finite rates; "
        "it is %g",
        start.value);
    return diag_hint(builder->diag,
                     "write 1 - cos(t) for cos(t), and sketch the starting position");
}

static bool read_member(MechanismBuilder *builder, Member *member) {
    const Mechanism *mechanism = builder->mechanism;
    switch (member->kind) {
    case MEMBER_WHEEL: return read_wheel(builder, member);
    case MEMBER_MOTOR: return read_motor(builder, member);
    case MEMBER_WALL:
        return (member->track = build_wall_track(builder, (const WallSpec *)member->spec)) != NULL;
    case MEMBER_BODY: member->length = ((const BodySpec *)member->spec)->length; break;
    case MEMBER_STRING: member->length = ((const StringSpec *)member->spec)->length; break;
    default: return true;
    }
    if (is_set(member->length)) return true;
    member->length = 0;
    for (size_t i = 0; i < far_end(member); i++)
        member->length += vec_length(drawn_span(mechanism, member, i, i + 1));
    return true;
}

/* Size */

/* Tracks count for less, since a long floor says little about what moves on it. */
static double measure_size(const Mechanism *mechanism) {
    Box box = BOX_EMPTY;
    double size = 0;
    for (size_t i = 0; i < mechanism->point_count; i++) {
        const MechanismPoint *point = &mechanism->points[i];
        box = box_include(box, point->drawn);
        size = fmax(size, point->guide ? point->guide->length / 10 : point->radius);
    }
    for (size_t i = 0; i < mechanism->member_count; i++) {
        const Member *member = &mechanism->members[i];
        size = fmax(size, member->track ? member->track->length / 10 : member->length);
    }
    size = fmax(size, vec_length((Vec2){box_width(box), box_height(box)}));
    return size > 0 ? size : 1;
}

static bool check_apart(MechanismBuilder *builder, const Member *member) {
    const Mechanism *mechanism = builder->mechanism;
    if (member->kind != MEMBER_ROD && member->kind != MEMBER_BODY && member->kind != MEMBER_STRING)
        return true;
    const double least = SHORTEST_MEMBER * mechanism->size;
    const bool may_meet = member->kind == MEMBER_STRING || joint_count(member);
    if (member->length >= least &&
        (may_meet || vec_length(drawn_span(mechanism, member, 0, 1)) >= least))
        return true;
    diag_error(builder->diag, member->where,
               "%s \"%s\" has no length, or under a millionth of the mechanism's size",
               member_kind_name(member->kind), member->name);
    return diag_hint(
        builder->diag,
        "sketch \"%s\" and \"%s\" apart; parts that meet at a hinge name the same point",
        mechanism->points[member->points[0]].name,
        mechanism->points[member->points[far_end(member)]].name);
}

bool read_sketch(MechanismBuilder *builder) {
    Mechanism *mechanism = builder->mechanism;
    if (!list_members(builder)) return false;
    mechanism->points = ALLOCATE(builder, MechanismPoint, mechanism->point_count);
    if (!mechanism->points) return false;
    Member *members = mechanism->members;
    const size_t count = mechanism->member_count;
    bool ok = true;
    for (size_t i = 0; i < mechanism->spec->points.count; i++) ok &= read_point(builder, i);
    for (size_t i = 0; i < count; i++)
        ok &= name_joints(builder, &members[i]) && find_points(builder, &members[i]);
    if (!ok || !lay_strands(builder)) return false;
    for (size_t i = 0; i < mechanism->point_count; i++) mechanism->points[i].slot = 2 * i;
    for (size_t i = 0; i < count; i++) ok &= read_member(builder, &members[i]);
    if (!ok) return false;
    mechanism->size = measure_size(mechanism);
    for (size_t i = 0; i < count; i++) ok &= check_apart(builder, &members[i]);
    return ok;
}

/* A figure's points are the mechanism's own, then the centres of the bodies that have mass. */
#include "systems/mechanism/figure.h"

#include "base/maths.h"
#include "systems/mechanism/build.h"
#include "systems/mechanism/rows.h"
#include "systems/mechanism/signals.h"
#include "systems/mechanism/step.h"

enum { PARTS_OF_A_POINT = 4 }; /* a guide, a support, a pulley, and a ball or a block */

/* What a part of the figure shows: a piece of a member, or a point. */
struct PartSource {
    const Member *member;
    size_t piece;
    const MechanismPoint *point;
};

/* How the members use a point. */
typedef struct PointUse {
    bool hinged, pulley;
} PointUse;

typedef struct FigureMaker {
    Mechanism *mechanism;
    PointInfo *points;
    FigurePart *parts;
    PartSource *sources;
    PointUse *uses;
} FigureMaker;

static bool shows_centre(const Member *member) {
    return member->kind == MEMBER_BODY && ((const BodySpec *)member->spec)->mass > 0;
}

/* A crank: a rigid part that turns about a point that does not. */
static bool shows_angle(const Mechanism *mechanism, const Member *member) {
    return member->kind <= MEMBER_BODY && far_end(member) == 1 &&
           mechanism->points[member->points[0]].role != ROLE_FREE &&
           mechanism->points[member->points[1]].role == ROLE_FREE;
}

/* The figure */

static void add_part(FigureMaker *maker, FigurePart part, PartSource source) {
    const size_t index = maker->mechanism->model.figure.part_count++;
    maker->parts[index] = part;
    maker->sources[index] = source;
}

static void add_member(FigureMaker *maker, const Member *member) {
    static const PartKind KINDS[] = {PART_ROD,    PART_PLATE,  PART_WHEEL,
                                     PART_SPRING, PART_STRING, PART_WALL};
    FigurePart part = {
        .kind = KINDS[member->kind], .name = member->name, .slotted = member->slotted};
    const size_t *points = member->points, count = member->point_count;
    for (size_t i = 0; i < count; i++) {
        if (member->kind == MEMBER_STRING && i > 0 && i + 1 < count)
            maker->uses[points[i]].pulley = true;
        if (member->kind <= MEMBER_WHEEL) maker->uses[points[i]].hinged = true;
    }
    if (count) part.from = points[0], part.to = points[far_end(member)];
    switch (member->kind) {
    case MEMBER_ROD:
    case MEMBER_SPRING:
        part.loaded = true;
        part.length = member->length / (double)(count - 1);
        if (count > 2) part.kind = PART_ROD, part.piece = true;
        for (size_t i = 0; i + 1 < count; i++) {
            part.from = points[i], part.to = points[i + 1];
            add_part(maker, part, (PartSource){.member = member, .piece = i});
        }
        return;
    case MEMBER_BODY: part.via = points + 2, part.via_count = count - 2; break;
    case MEMBER_WHEEL: part.radius = member->length; break;
    case MEMBER_STRING:
        part.via = points + 1, part.via_count = count - 2;
        part.length = member->length, part.loaded = true;
        break;
    default: part.path = member->track->outline, part.path_count = member->track->outline_count;
    }
    add_part(maker, part, (PartSource){.member = member});
}

static bool is_block(const MechanismPoint *point, PointUse use) {
    if (point->spec->shape != POINT_SHAPE_AUTO) return point->spec->shape == POINT_SHAPE_BLOCK;
    return use.hinged && !point->wheel && point_slides(point->spec);
}

static PointKind add_point(FigureMaker *maker, size_t index) {
    const MechanismPoint *point = &maker->mechanism->points[index];
    const PointUse use = maker->uses[index];
    if (!point->spec) return POINT_HIDDEN;
    const PartSource source = {.point = point};
    const double radius = point->spec->radius;
    const bool block = is_block(point, use),
               pulley = use.pulley && !point->wheel && !block && radius == 0;
    FigurePart part = {.name = point->name, .from = index, .to = index};
    if (point->guide)
        add_part(maker,
                 (FigurePart){PART_GUIDE, .path = point->guide->outline,
                              .path_count = point->guide->outline_count},
                 source);
    if (point->role == ROLE_FIXED) part.kind = PART_SUPPORT, add_part(maker, part, source);
    if (pulley) part.kind = PART_PULLEY, add_part(maker, part, source);
    if (block)
        part.kind = PART_BLOCK, part.size = (Vec2){2 * radius, 2 * radius};
    else
        part.kind = PART_BALL, part.radius = radius;
    const bool solid = block || (radius > 0 && !point->wheel);
    if (solid) add_part(maker, part, source);
    if (point->role == ROLE_FIXED) return POINT_PIVOT;
    if (solid) return block && use.hinged ? POINT_PIN : POINT_HIDDEN;
    return point->mass > 0 && !point->wheel && !pulley ? POINT_BOB : POINT_PIN;
}

static void make_figure(FigureMaker *maker) {
    Mechanism *mechanism = maker->mechanism;
    Figure *figure = &mechanism->model.figure;
    *figure = (Figure){.points = maker->points,
                       .parts = maker->parts,
                       .point_count = mechanism->point_count,
                       .torque_count = mechanism->spec->motors.count,
                       .gravity = mechanism->spec->gravity};
    for (size_t i = 0; i < mechanism->first_member[MEMBER_MOTOR]; i++) {
        const Member *member = &mechanism->members[i];
        add_member(maker, member);
        figure->angle_count += shows_angle(mechanism, member);
        if (shows_centre(member))
            maker->points[figure->point_count++] =
                (PointInfo){POINT_CENTRE, 0, member->name, ((const BodySpec *)member->spec)->mass};
    }
    for (size_t i = 0; i < mechanism->point_count; i++) {
        const MechanismPoint *point = &mechanism->points[i];
        maker->points[i] = (PointInfo){add_point(maker, i), 0, point->name, point->mass};
        figure->reaction_count += point->supported;
        figure->load_count += point->force[0].formula != NULL;
    }
    figure->reaction_count += figure->load_count;
    /* Between fixed ends, the tip is the middle joint. */
    figure->tip = (mechanism->spec->points.count + mechanism->point_count - 1) / 2;
    for (size_t i = 0; i < mechanism->spec->points.count; i++)
        if (mechanism->points[i].role != ROLE_FIXED) figure->tip = i;
}

bool build_figure(MechanismBuilder *builder) {
    Mechanism *mechanism = builder->mechanism;
    const size_t most = mechanism->member_count + mechanism->point_count +
                        PARTS_OF_A_POINT * mechanism->spec->points.count;
    FigureMaker maker = {
        mechanism,
        ALLOCATE(builder, PointInfo, mechanism->point_count + mechanism->spec->bodies.count),
        ALLOCATE(builder, FigurePart, most), ALLOCATE(builder, PartSource, most),
        NEW(PointUse, mechanism->point_count)};
    const bool ok = maker.points && maker.parts && maker.sources && maker.uses;
    if (ok) make_figure(&maker);
    mechanism->part_sources = maker.sources;
    mem_free(maker.uses);
    return ok || diag_no_memory(builder->diag);
}

/* A pose */

/* Spreads positions, velocities or accelerations over the figure's points. */
static void spread(const Mechanism *mechanism, const double *x, Vec2 *out) {
    for (size_t i = 0; i < mechanism->point_count; i++)
        *out++ = vec_at(x, mechanism->points[i].slot);
    for (size_t i = mechanism->first_member[MEMBER_BODY]; i < mechanism->first_member[MEMBER_WHEEL];
         i++) {
        const Member *body = &mechanism->members[i];
        if (shows_centre(body))
            *out++ = place_on_bar(vec_at(x, slot_of(mechanism, body, 0)),
                                  vec_at(x, slot_of(mechanism, body, 1)), body->centre);
    }
}

/* A block lies along its guide, or else along the nearest wall that it could land on. */
static double block_rotation(Solver *solver, const MechanismPoint *point) {
    const Mechanism *mechanism = solver->mechanism;
    Vec2 tangent = {1, 0};
    double nearest = INFINITY;
    for (size_t i = 0; i < mechanism->row_count; i++) {
        const MechanismRow *row = &mechanism->rows[i];
        if (row->point != point || row->kind != ROW_ACROSS || solver->modes[i] == MODE_BEHIND)
            continue;
        row_evaluate(solver, i);
        const RowValue *now = &solver->values[i];
        const double gap = row->on_wall ? now->value + fmax(now->beyond, 0) : -INFINITY;
        if (gap >= nearest) continue;
        nearest = gap - GAP_OF_TOUCH * mechanism->size;
        tangent = row_tangent(solver, i);
    }
    return maths_atan2(tangent.y, tangent.x);
}

static size_t motor_point(const Mechanism *mechanism, const Member *motor) {
    const Member *turns = motor->turns, *against = motor->against;
    for (size_t i = 0; i < turns->point_count; i++) {
        const size_t point = turns->points[i];
        if (!against && mechanism->points[point].role != ROLE_FREE) return point;
        for (size_t k = 0; against && k < against->point_count; k++)
            if (against->points[k] == point) return point;
    }
    return turns->points[0];
}

static void pose_forces(const Solver *solver, const double *found, Pose *out) {
    const Mechanism *mechanism = solver->mechanism;
    const Figure *figure = &mechanism->model.figure;
    for (size_t i = 0; i < figure->part_count; i++) {
        const PartSource *source = &mechanism->part_sources[i];
        out->tensions[i] = figure->parts[i].loaded
                               ? piece_tension(solver, found, source->member, source->piece)
                               : 0;
    }
    Reaction *reaction = out->reactions,
             *load = reaction + (figure->reaction_count - figure->load_count);
    for (size_t i = 0; i < mechanism->spec->points.count; i++) {
        const MechanismPoint *point = &mechanism->points[i];
        if (point->supported)
            *reaction++ =
                (Reaction){i, vec_at(found + mechanism->layout.supports, point->slot), NAN};
        if (point->force[0].formula) *load++ = (Reaction){i, point_force(solver, point), NAN};
    }
    for (size_t i = 0; i < figure->torque_count; i++) {
        const size_t index = mechanism->first_member[MEMBER_MOTOR] + i;
        out->torques[i] =
            (Torque){motor_point(mechanism, &mechanism->members[index]),
                     signal_value(solver, found, (SignalSource){MEASURAND_TORQUE, 0, index})};
    }
}

static void pose_motion(const Solver *solver, const double *found, Pose *out) {
    const Mechanism *mechanism = solver->mechanism;
    spread(mechanism, solver->v, out->velocities);
    spread(mechanism, found + mechanism->layout.accelerations, out->accelerations);
    pose_infer_constraints(out, &mechanism->model.figure);
    Angle *angle = out->angles;
    for (size_t i = 0; i < mechanism->first_member[MEMBER_WHEEL]; i++) {
        const Member *member = &mechanism->members[i];
        if (!shows_angle(mechanism, member)) continue;
        const Vec2 span = member_span(mechanism, member, solver->q);
        *angle++ = (Angle){out->points[member->points[0]], 0, maths_atan2(span.x, -span.y),
                           member->angle_symbol};
    }
}

void mechanism_pose(const Model *model, double *scratch, double t, const double *y,
                    PoseDetail detail, Pose *out) {
    const Mechanism *mechanism = (const Mechanism *)model;
    Solver solver;
    solver_start(&solver, mechanism, scratch, t, y);
    solver_recall(&solver);
    spread(mechanism, solver.q, out->points);
    for (size_t i = 0; i < model->figure.part_count; i++) {
        const PartSource *source = &mechanism->part_sources[i];
        const PartKind kind = model->figure.parts[i].kind;
        out->rotations[i] = kind == PART_WHEEL
                                ? solver.q[source->member->slot] / source->member->length
                            : kind == PART_BLOCK ? block_rotation(&solver, source->point)
                                                 : 0;
    }
    if (detail < POSE_FORCES) return;
    const double *found = solver_observe(&solver);
    pose_forces(&solver, found, out);
    if (detail >= POSE_MOTION) pose_motion(&solver, found, out);
}

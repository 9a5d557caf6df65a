/* A bead on a wire: its keys, its start, and what it shows. */
#include "systems/bead/bead.h"

#include "base/maths.h"
#include "systems/bead/motion.h"
#include "systems/bead/shapes.h"

typedef struct BeadSpec {
    Origin origin;
    double gravity, mass, friction;
    Variant wire;
    double angle, at, speed;
    WireEnds ends;
    Constraint constraint;
    double gain, damping;
} BeadSpec;

typedef struct Bead {
    Slider slider;
    const BeadSpec *spec;
    PointInfo point;
    FigurePart guide;
    double start[PLANE_COUNT + HELD_COUNT];
} Bead;

#define AUTO .fallback = "auto", .words = WORDS("auto")

static const Field fields[] = {
    {FIELD("gravity", FIELD_REAL, BeadSpec, gravity), .fallback = "9.80665",
     .dimension = DIM_ACCELERATION, .bounds = BETWEEN(0, 1e9), .help = "Downward."},
    {FIELD("mass", FIELD_REAL, BeadSpec, mass), .fallback = "1", .dimension = DIM_MASS,
     .bounds = BETWEEN(1e-12, 1e12), .help = "Of the bead."},
    {FIELD("friction", FIELD_REAL, BeadSpec, friction), .fallback = "0", .dimension = DIM_DRAG,
     .bounds = NON_NEGATIVE, .help = "The force against the motion, for each unit of speed."},
    {FIELD("wire", FIELD_VARIANT, BeadSpec, wire), .fallback = "circle", .kinds = &wire_kinds,
     .help = "The curve that it slides on."},
    {FIELD("angle", FIELD_REAL, BeadSpec, angle), AUTO, .dimension = DIM_ANGLE,
     .bounds = BETWEEN(-1e6, 1e6),
     .help = "Its start on a circle, counter-clockwise from the bottom. `auto` follows `at`."},
    {FIELD("at", FIELD_REAL, BeadSpec, at), AUTO, .bounds = BETWEEN(0, 1),
     .help = "Its start on any wire, as a share of the length. `auto` follows `angle`, or without "
             "that is 0."},
    {FIELD("speed", FIELD_REAL, BeadSpec, speed), .fallback = "0", .dimension = DIM_SPEED,
     .bounds = BETWEEN(-1e12, 1e12),
     .help = "At the start; negative against the wire's direction."},
    {FIELD("ends", FIELD_CHOICE, BeadSpec, ends), .fallback = "hold",
     .choices = WORDS("hold", "release"),
     .help = "An open end stops the bead dead, and then holds it or lets it slide back."},
    {FIELD("constraint", FIELD_CHOICE, BeadSpec, constraint), .fallback = "exact",
     .choices = WORDS("exact", "none", "spring", "baumgarte", "projection"),
     .help = "`exact` moves along the wire. The others move in the plane under the wire's force, "
             "and name what corrects the drift away from it."},
    {FIELD("gain", FIELD_REAL, BeadSpec, gain), AUTO, .dimension = DIM_STIFFNESS,
     .bounds = NON_NEGATIVE,
     .help = "The stiffness of `spring` and `baumgarte`. `auto` is 1/dt, in SI units."},
    {FIELD("damping", FIELD_REAL, BeadSpec, damping), AUTO, .dimension = DIM_DRAG,
     .bounds = NON_NEGATIVE,
     .help = "What `baumgarte` adds against motion across the wire. `auto` is critical damping."},
};

enum { SIGNAL_X, SIGNAL_Y, SIGNAL_VX, SIGNAL_VY, SIGNAL_SPEED, SIGNAL_NORMAL, SIGNAL_OFFSET };

static const SignalInfo signal_table[] = {
    [SIGNAL_X] = {SIGNAL("x", "Horizontal position", "x", DIM_LENGTH), .rate = "vx"},
    [SIGNAL_Y] = {SIGNAL("y", "Height", "y", DIM_LENGTH), .rate = "vy"},
    [SIGNAL_VX] = {SIGNAL("vx", "Horizontal velocity", "v_x", DIM_SPEED)},
    [SIGNAL_VY] = {SIGNAL("vy", "Vertical velocity", "v_y", DIM_SPEED)},
    [SIGNAL_SPEED] = {SIGNAL("speed", "Speed", "v", DIM_SPEED)},
    [SIGNAL_NORMAL] = {SIGNAL("normal", "Wire's force", "N", DIM_FORCE)},
    [SIGNAL_OFFSET] = {SIGNAL("offset", "Distance from the wire", "\\delta", DIM_LENGTH)},
};

static bool has_spring(Constraint constraint) {
    return constraint == CONSTRAINT_SPRING || constraint == CONSTRAINT_BAUMGARTE;
}

static void check(const void *bound, Diag *diag) {
    const BeadSpec *spec = bound;
    if (is_set(spec->angle) && is_set(spec->at)) {
        diag_error(diag, origin_of(&spec->origin, "at"),
                   "\"at\" and \"angle\" both give the start");
        diag_hint(diag, "keep one, and remove the other or set it to auto");
    }
    if (is_set(spec->gain) && !has_spring(spec->constraint)) {
        diag_warning(diag, origin_of(&spec->origin, "gain"),
                     "\"gain\" has no effect with this constraint");
        diag_hint(diag, "it belongs to constraint: spring and constraint: baumgarte");
    }
    if (is_set(spec->damping) && spec->constraint != CONSTRAINT_BAUMGARTE) {
        diag_warning(diag, origin_of(&spec->origin, "damping"),
                     "\"damping\" has no effect without constraint: baumgarte");
        diag_hint(diag, "to slow the bead, use \"friction\"");
    }
}

static void choose_correction(const BeadSpec *spec, double dt, Slider *slider) {
    if (!has_spring(spec->constraint)) return;
    /* While the step is being sought, the bead is too near the wire for a spring to matter. */
    slider->gain = is_set(spec->gain) ? spec->gain : is_set(dt) ? 1 / dt : 0;
    if (spec->constraint == CONSTRAINT_BAUMGARTE)
        slider->damping =
            is_set(spec->damping) ? spec->damping : 2 * sqrt(slider->gain * spec->mass);
}

static bool set_start(Bead *bead, Diag *diag) {
    const BeadSpec *spec = bead->spec;
    const Wire *wire = &bead->slider.wire;
    if (is_set(spec->angle) && wire->radius == 0) {
        diag_error(diag, origin_of(&spec->origin, "angle"), "only a circle takes \"angle\"");
        return diag_hint(diag, "remove it or set it to auto, and give \"at\", the share of the "
                               "wire's length from 0 to 1");
    }
    if (wire->closed && spec->ends != ENDS_HOLD)
        diag_warning(diag, origin_of(&spec->origin, "ends"),
                     "\"ends\" has no effect on a closed wire");
    const double distance = is_set(spec->angle) ? spec->angle * wire->radius
                            : is_set(spec->at)  ? spec->at * wire->length
                                                : 0;
    slider_place(&bead->slider, distance, spec->speed, bead->start);
    return true;
}

static Model outline_model(const Bead *bead) {
    static const bool is_angle = true;
    const Slider *slider = &bead->slider;
    const bool exact = slider->constraint == CONSTRAINT_EXACT;
    double reach = 0;
    for (size_t i = 0; i < bead->guide.path_count; i++)
        reach = fmax(reach, vec_length(bead->guide.path[i]));
    if (slider->wire.radius > 0) reach = slider->wire.radius;
    return (Model){
        .class = &bead_class,
        .size = exact ? EXACT_COUNT : PLANE_COUNT,
        .held = HELD_COUNT,
        .coordinates = exact ? 1 : 2,
        .is_angle = exact && slider->wire.closed ? &is_angle : NULL,
        .guard_count = !slider->wire.closed,
        .phase = exact ? EXACT_WORK : PLANE_WORK,
        .freedom = exact,
        .start = bead->start,
        .energy_scale = slider->gravity * slider->mass * reach,
        .built_in = true,
        .has_energy = true,
        .keeps_energy = true,
        .figure = {.points = &bead->point,
                   .point_count = 1,
                   .parts = &bead->guide,
                   .part_count = 1,
                   .force_name = "normal force",
                   .reaction_count = 1,
                   .angle_count = slider->wire.radius > 0,
                   .gravity = slider->gravity},
        .signals = signal_table,
        .signal_count = COUNT_OF(signal_table),
    };
}

/* A wire is slow to measure, so runs that have the same one share it. */
static bool lay_wire(Bead *bead, const ModelSetup *setup, Arena *arena, Diag *diag) {
    const Bead *earlier = (const Bead *)setup->earlier;
    const Variant shape = ((const BeadSpec *)setup->params)->wire;
    Wire *wire = &bead->slider.wire;
    if (earlier && wire_serves(&earlier->slider.wire, earlier->spec->wire, shape, setup->symbols)) {
        *wire = earlier->slider.wire;
        bead->guide = earlier->guide;
        return true;
    }
    return wire_build(shape, setup->symbols, arena, wire, diag) &&
           (wire_trace(wire, arena, &bead->guide) || diag_no_memory(diag));
}

static bool build(Bead *bead, const ModelSetup *setup, Arena *arena, Diag *diag) {
    const BeadSpec *spec = setup->params;
    Slider *slider = &bead->slider;
    *slider = (Slider){.constraint = spec->constraint,
                       .ends = spec->ends,
                       .mass = spec->mass,
                       .gravity = spec->gravity,
                       .friction = spec->friction};
    const Wire *wire = &slider->wire;
    if (!lay_wire(bead, setup, arena, diag)) return false;
    slider->pitch = wire->radius > 0 ? wire->radius : wire->closed ? wire->length / (2 * PI) : 1;
    choose_correction(spec, setup->dt, slider);
    bead->spec = spec;
    bead->point = (PointInfo){POINT_BOB, 0, "bead", spec->mass};
    slider->model = outline_model(bead);
    return set_start(bead, diag);
}

static const Model *create(const ModelSetup *setup, Arena *arena, Diag *diag) {
    Bead *bead = ARENA_NEW(arena, Bead, 1);
    if (!bead) return diag_no_memory(diag), NULL;
    return build(bead, setup, arena, diag) ? &bead->slider.model : NULL;
}

static const char *refuses(const Model *model, Method method) {
    const bool refused = method_is_implicit(method) && !model->freedom;
    return refused ? "it needs coordinates and momenta, which only \"constraint: exact\" has"
                   : NULL;
}

static void signals(const Model *model, double *scratch, double t, const double *y, double *out) {
    (void)scratch, (void)t;
    const Motion now = slider_motion((const Slider *)model, y);
    out[SIGNAL_X] = now.position.x;
    out[SIGNAL_Y] = now.position.y;
    out[SIGNAL_VX] = now.velocity.x;
    out[SIGNAL_VY] = now.velocity.y;
    out[SIGNAL_SPEED] = vec_length(now.velocity);
    out[SIGNAL_NORMAL] = now.normal;
    out[SIGNAL_OFFSET] = fabs(now.foot.offset);
}

static void pose(const Model *model, double *scratch, double t, const double *y, PoseDetail detail,
                 Pose *out) {
    (void)scratch, (void)t;
    const Slider *slider = (const Slider *)model;
    const Motion now = slider_motion(slider, y);
    out->points[0] = now.position;
    if (detail < POSE_FORCES) return;
    out->reactions[0] =
        (Reaction){0, vec_scale(vec_left(now.foot.on.tangent), now.normal), now.normal};
    if (detail < POSE_MOTION) return;
    out->velocities[0] = now.velocity;
    out->accelerations[0] = now.acceleration;
    pose_infer_constraints(out, &model->figure);
    if (model->figure.angle_count)
        out->angles[0] =
            (Angle){{0, 0}, 0, fold_angle(now.foot.distance / slider->wire.radius), "\\theta"};
}

static double distance_to(Vec2 position, Vec2 target) {
    return vec_length(vec_sub(position, target));
}

static bool drag(const Model *model, double *scratch, const double *y, size_t point, Vec2 target,
                 Buffer *settings) {
    (void)scratch, (void)y, (void)point;
    const Bead *bead = (const Bead *)model;
    const Wire *wire = &bead->slider.wire;
    if (wire->radius > 0 && !is_set(bead->spec->at))
        buffer_printf(settings, "system.angle=%.2fdeg\n",
                      maths_atan2(target.x, -target.y) / PI * 180);
    else
        buffer_printf(settings, "system.at=%.5f\n",
                      wire_minimise(wire, distance_to, target) / wire->length);
    buffer_add(settings, "system.speed=0\n");
    return true;
}

static double height_of(Vec2 position, Vec2 target) { return position.y - target.y; }

static void describe(const Model *model, Buffer *out) {
    const Slider *slider = (const Slider *)model;
    const Wire *wire = &slider->wire;
    buffer_printf(out, "wire: %s, %.6g m long\n", wire->closed ? "closed" : "open", wire->length);
    const double bottom = wire_minimise(wire, height_of, (Vec2){0, 0});
    const WirePoint lowest = wire_at(wire, bottom);
    const double stiffness = slider->gravity * lowest.curvature * lowest.tangent.x;
    const bool hollow = fabs(lowest.tangent.y) < 1e-6 &&
                        stiffness * wire->size > 1e-4 * slider->gravity &&
                        (wire->closed || (bottom > 0 && bottom < wire->length * (1 - 1e-6)));
    if (hollow)
        buffer_printf(out, "period of small swings at its lowest point: %.6g s\n",
                      2 * PI / sqrt(stiffness));
    if (slider->gain > 0) buffer_printf(out, "gain: %.6g N/m\n", slider->gain);
    if (slider->damping > 0) buffer_printf(out, "damping: %.6g N s/m\n", slider->damping);
}

const ModelClass bead_class = {
    .schema = {"bead", "A bead that slides on a fixed wire.", FIELDS(BeadSpec, fields),
               .check = check},
    .create = create,
    .derivative = slider_derivative,
    .energy = slider_energy,
    .signals = signals,
    .pose = pose,
    .after_step = slider_after_step,
    .refuses = refuses,
    .guards = slider_overshoot,
    .on_event = slider_hit_end,
    .to_canonical = slider_to_canonical,
    .from_canonical = slider_from_canonical,
    .canonical_derivative = slider_canonical_derivative,
    .drag = drag,
    .describe = describe,
};

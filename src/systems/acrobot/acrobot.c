/* body.h has the equations, and control.h the motor. */
#include "systems/acrobot/acrobot.h"

#include "base/maths.h"
#include "systems/acrobot/control.h"

#include <string.h>

typedef struct Acrobot {
    Model model;
    Body body;
    Control control;
    double start[ACROBOT_TOTAL];
    PointInfo points[BODY_POINT_COUNT];
    FigurePart parts[3];
    Vec2 goal_ends[2];
} Acrobot;

static const Body *body_of(const Model *model) { return &((const Acrobot *)model)->body; }
static const Control *control_of(const Model *model) { return &((const Acrobot *)model)->control; }

static void acrobot_derivative(const Model *model, double *scratch, double t, const double *y,
                               double *dydt) {
    (void)scratch, (void)t;
    body_derivative(body_of(model), y, y[HELD_TORQUE], dydt);
}

static Energy acrobot_energy(const Model *model, double *scratch, double t, const double *y) {
    (void)scratch, (void)t;
    const Terms terms = body_terms(body_of(model), y);
    return (Energy){terms.kinetic, terms.potential, y[ACROBOT_WORK]};
}

static void acrobot_signals(const Model *model, double *scratch, double t, const double *y,
                            double *out) {
    (void)scratch, (void)t;
    body_signals(body_of(model), y, out);
}

static void acrobot_pose(const Model *model, double *scratch, double t, const double *y,
                         PoseDetail detail, Pose *out) {
    (void)scratch, (void)t;
    body_points(body_of(model), y, out->points);
    if (detail < POSE_FORCES) return;
    const BodyMotion motion = body_motion(body_of(model), y);
    memcpy(out->tensions, motion.tensions, sizeof motion.tensions);
    if (model->figure.torque_count) out->torques[0] = (Torque){BODY_ELBOW, y[HELD_TORQUE]};
    if (detail < POSE_MOTION) return;
    memcpy(out->velocities, motion.velocities, sizeof motion.velocities);
    memcpy(out->accelerations, motion.accelerations, sizeof motion.accelerations);
    pose_infer_constraints(out, &model->figure);
    out->angles[0] = (Angle){out->points[BODY_PIVOT], 0, fold_angle(y[THETA1]), "\\theta_1"};
    out->angles[1] =
        (Angle){out->points[BODY_ELBOW], fold_angle(y[THETA1]), fold_angle(y[THETA2]), "\\theta_2"};
}

static void acrobot_before_step(const Model *model, double *scratch, double t, double dt,
                                double *y) {
    (void)scratch;
    control_choose(control_of(model), t, dt, y);
}

static const char *acrobot_refuses(const Model *model, Method method) {
    const bool refused = method_is_implicit(method) && !model->freedom;
    return refused ? "it needs coordinates and momenta, which only \"equations: full\" has" : NULL;
}

/* Copies the state, and gives the inertia at its angles. */
static Inertia copy_state(const Model *model, const double *from, double *to) {
    memmove(to, from, ACROBOT_TOTAL * sizeof *to);
    return body_inertia(body_of(model), maths_sincos(to[THETA2]).cos);
}

static void acrobot_to_canonical(const Model *model, double *scratch, double t, const double *y,
                                 double *z) {
    (void)scratch, (void)t;
    const double w1 = y[OMEGA1], w2 = y[OMEGA2];
    const Inertia inertia = copy_state(model, y, z);
    z[OMEGA1] = inertia.m11 * w1 + inertia.m12 * w2;
    z[OMEGA2] = inertia.m12 * w1 + inertia.m22 * w2;
}

static void acrobot_from_canonical(const Model *model, double *scratch, double t, const double *z,
                                   double *y) {
    (void)scratch, (void)t;
    const Inertia inertia = copy_state(model, z, y);
    inertia_solve(inertia, y[OMEGA1], y[OMEGA2], &y[OMEGA1]);
}

static void acrobot_canonical_derivative(const Model *model, double *scratch, double t,
                                         const double *z, double *dzdt) {
    (void)scratch, (void)t;
    body_canonical_derivative(body_of(model), z, z[HELD_TORQUE], dzdt);
}

/* Link 1 turns about the pivot with the elbow locked. For a point on link 2 the elbow bends too,
 * to the side that it is bent already. */
static bool acrobot_drag(const Model *model, double *scratch, const double *y, size_t point,
                         Vec2 target, Buffer *settings) {
    (void)scratch;
    if (point == BODY_PIVOT || point >= BODY_POINT_COUNT) return false;
    const BodyLink *links = body_of(model)->links;
    const double upper = links[0].length;
    const double lower = point == BODY_TIP       ? links[1].length
                         : point == BODY_CENTRE2 ? links[1].centre
                                                 : 0;
    double angles[2] = {maths_atan2(target.x, -target.y), fold_angle(y[THETA2])};
    if (lower > 0) {
        const double cosine =
            (vec_dot(target, target) - upper * upper - lower * lower) / (2 * upper * lower);
        angles[1] = copysign(maths_acos(clamp(cosine, -1, 1)), angles[1]);
        const SinCos bend = maths_sincos(angles[1]);
        angles[0] = fold_angle(angles[0] - maths_atan2(lower * bend.sin, upper + lower * bend.cos));
    }
    for (int i = 0; i < 2; i++)
        buffer_printf(settings, "system.links.%d.angle=%.6gdeg\nsystem.links.%d.velocity=0\n",
                      i + 1, angles[i] * 180 / PI, i + 1);
    return true;
}

/* Small swings about hanging rest have det(stiffness - omega^2 M) = 0. */
static void describe_modes(const Body *body, Buffer *out) {
    const Inertia m = body_inertia(body, 1);
    const double product = body->u * body->v / m.determinant;
    const double mean = (body->a * body->v + body->b * body->u) / (2 * m.determinant);
    const double fast = mean + sqrt(fmax(0, mean * mean - product));
    if (product > 0)
        buffer_printf(out, "periods of the normal modes: %.7g s, %.7g s\n",
                      2 * PI / sqrt(product / fast), 2 * PI / sqrt(fast));
}

static void acrobot_describe(const Model *model, Buffer *out) {
    describe_modes(body_of(model), out);
    control_describe(control_of(model), out);
}

static void acrobot_review(const Model *model, double t, const double *y, Diag *diag) {
    control_review(control_of(model), t, y, diag);
}

static BodyLink resolve_link(const AcrobotLink *link) {
    const double rod = link->mass * link->length * link->length / 12;
    return (BodyLink){link->length, link->mass,
                      is_set(link->centre) ? link->centre : link->length / 2,
                      is_set(link->inertia) ? link->inertia : rod, link->damping};
}

static bool build_body(Acrobot *acrobot, const AcrobotParams *params, Diag *diag) {
    const AcrobotLink *links = params->links.items;
    const Body body = body_make((BodyLink[]){resolve_link(&links[0]), resolve_link(&links[1])},
                                params->gravity, params->equations == EQUATIONS_SHORT);
    if (!(body_inertia(&body, 1).determinant > 1e-12 * body.a * body.b)) {
        const size_t light = body.b > 0 ? 0 : 1;
        diag_error(diag, origin_of(&links[light].origin, "inertia"),
                   "link %zu has no inertia to resist a turn", light + 1);
        return diag_hint(diag, "give it more \"inertia\", or move its \"center\" off the joint");
    }
    acrobot->body = body;
    for (size_t i = 0; i < 2; i++) {
        acrobot->start[THETA1 + i] = links[i].angle;
        acrobot->start[OMEGA1 + i] = links[i].velocity;
    }
    return true;
}

static Figure build_figure(Acrobot *acrobot, double goal) {
    const BodyLink *links = acrobot->body.links;
    PointInfo *points = acrobot->points;
    points[BODY_PIVOT] = (PointInfo){POINT_PIVOT, 0, "pivot", 0};
    points[BODY_ELBOW] = (PointInfo){POINT_JOINT, 1, "elbow", 0};
    points[BODY_TIP] = (PointInfo){POINT_JOINT, 2, NULL, 0};
    points[BODY_CENTRE1] = (PointInfo){POINT_CENTRE, 0, "center1", links[0].mass};
    points[BODY_CENTRE2] = (PointInfo){POINT_CENTRE, 0, "center2", links[1].mass};

    const double reach = links[0].length + links[1].length;
    acrobot->goal_ends[0] = (Vec2){-reach, goal};
    acrobot->goal_ends[1] = (Vec2){reach, goal};
    FigurePart *parts = acrobot->parts;
    parts[0] = (FigurePart){.kind = PART_ROD, .from = BODY_PIVOT, .to = BODY_ELBOW, .loaded = true};
    parts[1] = (FigurePart){.kind = PART_ROD, .from = BODY_ELBOW, .to = BODY_TIP, .loaded = true};
    parts[2] = (FigurePart){
        .kind = PART_LINE, .path = acrobot->goal_ends, .path_count = 2, .dashed = true};
    return (Figure){.points = points,
                    .parts = parts,
                    .part_count = is_set(goal) ? 3 : 2,
                    .point_count = BODY_POINT_COUNT,
                    .torque_count = acrobot->control.kind != CONTROL_NONE,
                    .angle_count = 2,
                    .tip = BODY_TIP,
                    .gravity = acrobot->body.gravity};
}

static const Model *acrobot_create(const ModelSetup *setup, Arena *arena, Diag *diag) {
    static const bool is_angle[] = {true, true};
    const AcrobotParams *params = setup->params;
    Acrobot *acrobot = ARENA_NEW(arena, Acrobot, 1);
    if (!acrobot) return diag_no_memory(diag), NULL;
    if (params->equations == EQUATIONS_SHORT && setup->integrator->warn) {
        diag_warning(diag, origin_of(&params->origin, "equations"),
                     "the short equations do not conserve energy");
        diag_hint(diag, "they serve to repeat published results; \"full\" is the true motion");
    }
    const Body *body = &acrobot->body;
    if (!build_body(acrobot, params, diag) ||
        !control_init(&acrobot->control, params->control, body, acrobot->start, setup, arena, diag))
        return NULL;
    acrobot->model = (Model){.class = &acrobot_class,
                             .size = ACROBOT_SIZE,
                             .held = ACROBOT_TOTAL - ACROBOT_SIZE,
                             .coordinates = 2,
                             .is_angle = is_angle,
                             .phase = 4,
                             .freedom = body->short_form ? 0 : 2,
                             .start = acrobot->start,
                             .energy_scale = body->u + body->v,
                             .built_in = true,
                             .has_energy = true,
                             .keeps_energy = !body->short_form,
                             .figure = build_figure(acrobot, params->goal),
                             .signals = body_signal_table,
                             .signal_count = BODY_SIGNAL_COUNT};
    return &acrobot->model;
}

static const Field acrobot_fields[] = {
    {FIELD("gravity", FIELD_REAL, AcrobotParams, gravity), .fallback = "9.80665",
     .dimension = DIM_ACCELERATION, .bounds = BETWEEN(0, 1e9), .help = "Downward."},
    {FIELD("links", FIELD_LIST, AcrobotParams, links), .item = &acrobot_link_item,
     .default_count = 2, .bounds = BETWEEN(2, 2),
     .help = "The link at the pivot, then the one beyond the elbow. The defaults are Sutton's."},
    {FIELD("equations", FIELD_CHOICE, AcrobotParams, equations), .fallback = "full",
     .choices = WORDS("full", "short"),
     .help = "`short` leaves out one centrifugal term, as some published code does, and so does "
             "not conserve energy."},
    {FIELD("control", FIELD_VARIANT, AcrobotParams, control), .kinds = &control_kinds,
     .fallback = "none", .help = "The motor at the elbow. Its torque is held through each step."},
    {FIELD("goal", FIELD_REAL, AcrobotParams, goal), .fallback = "none", .words = WORDS("none"),
     .dimension = DIM_LENGTH, .bounds = BETWEEN(-1e9, 1e9),
     .help = "Draws a line at this height above the pivot."},
};

const ModelClass acrobot_class = {
    .schema = {"acrobot", "Two rigid links on a free pivot, with a motor at the elbow.",
               FIELDS(AcrobotParams, acrobot_fields)},
    .create = acrobot_create,
    .derivative = acrobot_derivative,
    .energy = acrobot_energy,
    .signals = acrobot_signals,
    .pose = acrobot_pose,
    .refuses = acrobot_refuses,
    .before_step = acrobot_before_step,
    .to_canonical = acrobot_to_canonical,
    .from_canonical = acrobot_from_canonical,
    .canonical_derivative = acrobot_canonical_derivative,
    .drag = acrobot_drag,
    .describe = acrobot_describe,
    .review = acrobot_review,
};
